"""Takes in links and files, and works out which match they belong to."""

import time
from collections.abc import Sequence
from contextlib import suppress

from telegram import Animation, Document, Message, Video, VideoNote

from matchreel.domain import limits
from matchreel.domain.errors import LimitError, RequestError, VideoError
from matchreel.downloads.links import check_link
from matchreel.files import safe_name
from matchreel.jobs.board import Arrival
from matchreel.library.states import Stage, State
from matchreel.sports import sport_in
from matchreel_bot import buttons, texts
from matchreel_bot.club import Turn
from matchreel_bot.errands import new_errand, open_errand
from matchreel_bot.memory import Upload
from matchreel_bot.notes import file_waiting_notes
from matchreel_bot.ordering import ask, request_in
from matchreel_bot.sorting import same_match

CLOUD_BYTES = 20 * 2**20
"""The most that Telegram's own server lets a bot download."""
SOON_SECONDS = 12 * 3600
"""A video this soon after another may be the second half."""
JUST_ASKED_SECONDS = 180
"""A request this shortly before a video is meant for it."""
NO_VIDEO_TYPES = ("image/", "audio/", "text/", "application/pdf", "application/zip")

File = Video | Document | Animation | VideoNote


def file_in(message: Message) -> File | None:
    return message.video or message.animation or message.video_note or message.document


async def take(turn: Turn, links: Sequence[str], carrier: Message | None, text: str) -> None:
    """Starts work on the links, and on the file of `carrier`, before anything is asked."""
    club, conversation, now = turn.club, turn.conversation, time.time()
    if named := sport_in(text):
        club.sports.choose(turn.member.id, named)
    sport = club.sports.of(turn.member.id)
    with suppress(RequestError):  # kept now, so that it outlasts a link that is refused
        conversation.waiting_request = (
            text if request_in(turn, text, sport) else conversation.waiting_request
        )
    arrivals, uploads = _arrivals(turn, links, carrier)
    album = carrier.media_group_id if carrier else None
    current = (
        club.matches.find(conversation.match)
        if now - conversation.last_video_at < SOON_SECONDS
        else None
    )
    current = current if current and current.sport == sport.name else None
    same_album = bool(current and album and album == conversation.album)
    continues = same_album or bool(current and conversation.earlier_match)

    # After a crash this message is dealt with again, and then finds its own videos.
    repeated = club.board.statuses([arrivals[0].job_id])
    known = None if repeated else club.matches.holding([arrival.origin for arrival in arrivals])
    if known and (not continues or known.id == conversation.match):
        match = known.id
        if named:
            club.matches.set_sport(match, named.name)
    else:
        match = club.board.take_in(turn.member, arrivals, conversation.match if continues else None)
        key, errand = open_errand(turn, match) or new_errand(turn, match)
        errand.videos = list(dict.fromkeys([*errand.videos, *(a.job_id for a in arrivals)]))
        errand.uploads += uploads
        club.memory.errands.put(key, errand)

    if match != conversation.match or current is None:
        if now - conversation.asked_at < JUST_ASKED_SECONDS:
            conversation.waiting_request = conversation.waiting_request or conversation.last_request
        conversation.earlier_match = current.id if current and not known else None
        if conversation.earlier_match is None:
            conversation.last_request = conversation.last_reel = None
    conversation.match, conversation.album = match, album
    conversation.last_video_at = conversation.chosen_at = now
    if conversation.earlier_match and (answer := same_match(text)):
        conversation.waiting_request = (
            None if conversation.waiting_request == text else conversation.waiting_request
        )
        await settle(turn, *answer)
    else:
        await _go_on(turn, text, quietly=same_album, known=bool(known))


def _arrivals(
    turn: Turn, links: Sequence[str], carrier: Message | None
) -> tuple[list[Arrival], list[Upload]]:
    for link in links:
        check_link(link)
    arrivals = [Arrival(f"{turn.id}.{n}", link, "", Stage.FETCH) for n, link in enumerate(links)]
    if not (carrier and (file := file_in(carrier))):
        return arrivals, []
    upload = Upload(f"{turn.id}.file", file.file_id, _checked_name(turn, file))
    origin = f"telegram:{file.file_unique_id}"
    return [*arrivals, Arrival(upload.job, origin, upload.name, Stage.RECEIVE)], [upload]


async def _go_on(turn: Turn, text: str, *, quietly: bool = False, known: bool = False) -> None:
    """Orders the reel, or asks the one question that is still open."""
    conversation = turn.conversation
    assert conversation.match
    file_waiting_notes(turn)
    try:
        if request_in(turn, text):
            conversation.waiting_request = text
    except RequestError as doubt:
        await turn.say(f"I have the video. {doubt}")
    if conversation.waiting_request and not conversation.earlier_match:
        conversation.last_reel = None
        await ask(turn, conversation.waiting_request)
    elif quietly:
        return
    elif earlier := conversation.earlier_match:
        await turn.say(
            texts.SAME_OR_NEW, buttons.same_or_new(turn.user, conversation.match, earlier)
        )
    else:
        sport = turn.sport
        keyboard = buttons.lengths(conversation.match, sport)
        await turn.say(texts.how_long(sport, known=known), keyboard)


async def settle(turn: Turn, same: bool, text: str = "") -> None:
    """Acts on the answer to "same match or a new one?", and on any request that came with it."""
    club, conversation = turn.club, turn.conversation
    earlier, conversation.earlier_match = club.matches.find(conversation.earlier_match), None
    if not club.matches.find(conversation.match):
        conversation.match = earlier.id if earlier else None
        await turn.say(texts.GONE)
        return
    assert conversation.match
    if same and earlier:
        club.matches.merge(conversation.match, earlier.id)
        for key, errand in club.memory.errands.all().items():
            if errand.match == conversation.match:
                errand.match = earlier.id
                club.memory.errands.put(key, errand)
        conversation.match = earlier.id
        conversation.waiting_request = conversation.waiting_request or conversation.last_request
        if conversation.last_reel and conversation.waiting_request:  # it would lack the new part
            club.board.stop(conversation.last_reel, State.CANCELLED)
    conversation.last_reel = conversation.last_request = None
    await _go_on(turn, text)


def _checked_name(turn: Turn, file: File) -> str:
    if str(getattr(file, "mime_type", "")).startswith(NO_VIDEO_TYPES):
        raise VideoError(texts.NOT_A_VIDEO)
    most = limits.MATCH_BYTES if turn.club.library.settings.telegram_api else CLOUD_BYTES
    if (file.file_size or 0) > most:
        raise LimitError(texts.TOO_BIG)
    return safe_name(getattr(file, "file_name", None) or "video.mp4")
