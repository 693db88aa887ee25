"""Puts a finished reel, or its question, in the chat."""

from dataclasses import replace

import httpx
from telegram import InputFile, Message
from telegram.constants import MessageLimit
from telegram.error import BadRequest, NetworkError, TelegramError

from matchreel.club.values import Reel
from matchreel.domain import timecode
from matchreel_bot import keyboards, texts
from matchreel_bot.state import PendingReply
from matchreel_bot.turn import Chats, reply_in

UPLOAD_SECONDS = 900
CONFIRMATION_SECONDS = 120
APPROVAL = "approval"


async def deliver(
    chats: Chats, key: str, reply: PendingReply, reel: Reel, warnings: list[str]
) -> None:
    """The reel is sent at most once. When it is unknown whether it arrived, the user decides."""
    outcome = reel.outcome
    assert outcome
    if not outcome.lines and reply.place.is_group and reel.needs_approval:
        keyboard = keyboards.teams(reel.id, outcome.teams)
        remember(
            chats, await chats.say(reply.place, texts.WHICH_TEAM, keyboard, reply.asked_in), reel
        )
        return
    if not outcome.lines:
        question = await chats.bot.send_photo(
            reply.place.chat,
            reel.picture.read_bytes(),
            texts.WHICH_TEAM,
            reply_markup=keyboards.teams(reel.id, outcome.teams),
            message_thread_id=reply.place.topic,
            reply_parameters=reply_in(reply.place, reply.asked_in),
        )
        remember(chats, question, reel)
        return

    caption, *more = _listing(reel, warnings)
    if reply.delivery == "due":
        await _send_once(chats, key, reply, reel, caption)
    if reply.delivery == "begun":
        await chats.say(reply.place, texts.UNSURE, keyboards.resend(reel.id), reply.asked_in)
        return
    if outcome.squeezed and (member := chats.club.members.find(reply.user)):
        link = chats.page_link(member, reply.place, reel.id)
        more.append(f"{texts.SQUEEZED} {texts.IN_FULL}\n{link}" if link else texts.SQUEEZED)
    for page in more:
        remember(chats, await chats.say(reply.place, page), reel)


async def is_held_back(chats: Chats, key: str, reply: PendingReply, reel: Reel) -> bool:
    """Whether a finished reel may not go to this chat now. The chat is told why, once, and the
    reply is dropped unless a coach's approval may still come."""
    member, group = (
        chats.club.members.find(reply.user),
        chats.state.groups.get(str(reply.place.chat)),
    )
    club = member and chats.club.seen_by(member, group.team if group else None)
    if not (member and club and club.reels.find(reel.id)):
        why = None
    elif not club.reels.may_watch(reel):
        why = texts.TAKEN_DOWN
    elif not (reply.place.is_group and reel.playable and reel.needs_approval):
        return False
    elif reel.approval == "refused":
        why = texts.NOT_APPROVED
    else:  # a coach, too, has not seen it yet
        if APPROVAL not in reply.reported:
            club.consent.request_approval(reel)
            await chats.say(reply.place, texts.AWAITS_APPROVAL, answering=reply.asked_in)
            chats.state.replies.put(key, replace(reply, reported=[*reply.reported, APPROVAL]))
        return True
    chats.state.replies.drop(key)
    if why:
        await chats.say(reply.place, why, answering=reply.asked_in)
    return True


async def _send_once(chats: Chats, key: str, reply: PendingReply, reel: Reel, caption: str) -> None:
    assert reel.outcome
    video = InputFile(reel.video.read_bytes(), reel.file_name)
    thumbnail = InputFile(reel.picture.read_bytes(), reel.picture.name, attach=True)
    reply.delivery = "begun"
    chats.state.replies.put(key, reply)
    try:
        sent = await chats.bot.send_video(
            reply.place.chat,
            video,
            duration=max(1, round(reel.outcome.seconds)),
            caption=caption,
            width=reel.outcome.size_wh[0],
            height=reel.outcome.size_wh[1],
            thumbnail=thumbnail,
            supports_streaming=True,
            protect_content=not reel.may_pass_on,
            reply_markup=keyboards.changes(reel),
            message_thread_id=reply.place.topic,
            reply_parameters=reply_in(reply.place, reply.asked_in),
            write_timeout=UPLOAD_SECONDS,
            read_timeout=CONFIRMATION_SECONDS,
        )
    except TelegramError as error:
        refused = isinstance(error, BadRequest) or not isinstance(error, NetworkError)
        unsent = httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout
        if refused or isinstance(error.__cause__, unsent):
            reply.delivery = "due"
            chats.state.replies.put(key, reply)
            raise
        return
    remember(chats, sent, reel)
    reply.delivery = "made"
    chats.state.replies.put(key, reply)


def _listing(reel: Reel, warnings: list[str]) -> list[str]:
    """A caption, then further messages if the list of plays is too long for one."""
    outcome = reel.outcome
    assert outcome
    heading = f"Your reel, {timecode.length(round(outcome.seconds))}"
    plays = "\n".join(f"{number}. {line}" for number, line in enumerate(outcome.lines, 1))
    body = "\n\n".join(
        [
            plays,
            *dict.fromkeys([*warnings, *outcome.warnings]),
            *[texts.NOT_TO_FORWARD] * reel.needs_approval,
            texts.how_to_change(reel),
        ]
    )
    whole = texts.pages(f"{heading}\n\n{body}", MessageLimit.CAPTION_LENGTH)
    return whole if len(whole) == 1 else [heading, *texts.pages(body, MessageLimit.MAX_TEXT_LENGTH)]


def remember(chats: Chats, message: Message, reel: Reel | None, **preview: str) -> None:
    """What a message shows, so that a reply finds its reel and a takedown deletes it."""
    about = ({"reel": reel.id} if reel else {}) | preview
    chats.state.reel_messages.put(f"{message.chat_id}:{message.message_id}", about)
