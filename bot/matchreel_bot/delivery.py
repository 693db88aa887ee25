"""Puts a finished reel, or its question, in the chat."""

import httpx
from telegram import InputFile, Message
from telegram.constants import MessageLimit
from telegram.error import BadRequest, NetworkError, TelegramError

from matchreel.domain import timecode
from matchreel.domain.match import Sport
from matchreel.jobs.orders import PICTURE_FILE, REEL_FILE, Outcome, StoredReel
from matchreel.sports import sport_named
from matchreel_bot import buttons, texts
from matchreel_bot.club import Club, reply_in
from matchreel_bot.memory import Errand, Sent
from matchreel_bot.page_links import way_to_the_page

UPLOAD_SECONDS = 900
CONFIRMATION_SECONDS = 120


async def deliver(club: Club, key: str, errand: Errand, reel: StoredReel, notes: list[str]) -> None:
    """The reel is sent at most once. When it is unknown whether it arrived, the user decides."""
    outcome = reel.outcome
    assert outcome
    if not outcome.lines:
        question = await club.bot.send_photo(
            errand.place.chat,
            (reel.folder / PICTURE_FILE).read_bytes(),
            texts.WHICH_TEAM,
            reply_markup=buttons.teams(reel.id, outcome.teams),
            message_thread_id=errand.place.topic,
            reply_parameters=reply_in(errand.place, errand.asked_in),
        )
        _note(club, question, reel)
        return

    caption, *more = _listing(outcome, notes, sport_named(reel.order.sport))
    if errand.delivery == "due":
        await _send_once(club, key, errand, reel, caption)
    if errand.delivery == "begun":
        await club.say(errand.place, texts.UNSURE, buttons.resend(reel.id), errand.asked_in)
        return
    if outcome.squeezed and (member := club.members.find(errand.user)):
        way = way_to_the_page(club, member, errand.place, reel.id)
        more.append(f"{texts.SQUEEZED} {texts.IN_FULL}\n{way}" if way else texts.SQUEEZED)
    for page in more:
        _note(club, await club.say(errand.place, page), reel)


async def _send_once(club: Club, key: str, errand: Errand, reel: StoredReel, caption: str) -> None:
    assert reel.outcome
    video = InputFile((reel.folder / REEL_FILE).read_bytes(), REEL_FILE)
    thumbnail = InputFile((reel.folder / PICTURE_FILE).read_bytes(), PICTURE_FILE, attach=True)
    errand.delivery = "begun"
    club.memory.errands.put(key, errand)
    try:
        sent = await club.bot.send_video(
            errand.place.chat,
            video,
            duration=max(1, round(reel.outcome.seconds)),
            caption=caption,
            width=reel.outcome.size_wh[0],
            height=reel.outcome.size_wh[1],
            thumbnail=thumbnail,
            supports_streaming=True,
            reply_markup=buttons.changes(reel.id, sport_named(reel.order.sport)),
            message_thread_id=errand.place.topic,
            reply_parameters=reply_in(errand.place, errand.asked_in),
            write_timeout=UPLOAD_SECONDS,
            read_timeout=CONFIRMATION_SECONDS,
        )
    except TelegramError as error:
        refused = isinstance(error, BadRequest) or not isinstance(error, NetworkError)
        unsent = httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout
        if refused or isinstance(error.__cause__, unsent):
            errand.delivery = "due"
            club.memory.errands.put(key, errand)
            raise
        return
    _note(club, sent, reel)
    errand.delivery = "made"
    club.memory.errands.put(key, errand)


def _listing(outcome: Outcome, notes: list[str], sport: Sport) -> list[str]:
    """A caption, then further messages if the list of plays is too long for one."""
    heading = f"Your reel, {timecode.length(round(outcome.seconds))}"
    plays = "\n".join(f"{number}. {line}" for number, line in enumerate(outcome.lines, 1))
    body = "\n\n".join([plays, *notes, *outcome.notes, texts.how_to_change(sport)])
    whole = texts.pages(f"{heading}\n\n{body}", MessageLimit.CAPTION_LENGTH)
    return whole if len(whole) == 1 else [heading, *texts.pages(body, MessageLimit.MAX_TEXT_LENGTH)]


def _note(club: Club, message: Message, reel: StoredReel) -> None:
    club.memory.sent.put(f"{message.chat_id}:{message.message_id}", Sent(reel.id))
