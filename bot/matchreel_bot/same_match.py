"""The question "same match or a new one?". Each video is a match of its own until the answer."""

import asyncio
from contextlib import suppress

from matchreel.domain.errors import LimitError, VideoError
from matchreel_bot import keyboards, texts
from matchreel_bot.delivery import remember
from matchreel_bot.turn import Turn


def open_ones(turn: Turn) -> list[int]:
    """The matches that the question is about, as they came."""
    asked = *turn.conversation.undecided, turn.conversation.match
    return [match.id for match in map(turn.club.matches.find, asked) if match]


async def ask(turn: Turn, opening: str = "") -> None:
    conversation, place = turn.conversation, turn.place
    assert conversation.match
    assert conversation.earlier_match
    if (
        (earlier := turn.club.matches.find(conversation.earlier_match))
        and earlier.pictured
        and turn.may_picture
    ):
        turn.save()
        with suppress(VideoError):
            video, second = earlier.pictured
            still = await asyncio.to_thread(turn.club.pictures.still, video, second)
            sent = await turn.chats.bot.send_photo(
                place.chat, still.read_bytes(), earlier.title, message_thread_id=place.topic
            )
            remember(turn.chats, sent, None, video=video, start=str(second), end=str(second + 1))
    keyboard = keyboards.same_or_new(turn.user, conversation.match, conversation.earlier_match)
    await turn.say(opening + texts.same_or_new(earlier, len(open_ones(turn))), keyboard)


async def settle(turn: Turn, *, same: bool, up_to: int | None) -> bool:
    """Takes the answer for the open matches `up_to` one, and gives whether any were joined.
    The question stays open for those that it does not settle."""
    conversation = turn.conversation
    waiting = open_ones(turn) or [turn.club.matches.get(conversation.match or 0).id]
    earlier, joined = turn.club.matches.find(conversation.earlier_match), []
    answered = waiting[: waiting.index(up_to) + 1] if up_to in waiting else waiting
    try:
        for match in answered if same and earlier else ():
            _join(turn, match, conversation.earlier_match or 0)
            joined.append(match)
    except LimitError as refusal:
        await turn.say(f"{refusal} For now I keep the new video as a match of its own.")
    settled, *rest = [earlier.id, *waiting[len(joined) :]] if earlier and joined else waiting
    conversation.match, conversation.undecided = [settled, *rest][-1], rest[:-1]
    conversation.earlier_match = settled if rest else None
    return bool(joined)


def _join(turn: Turn, match: int, into: int) -> None:
    turn.club.matches.merge(match, into)
    replies = turn.chats.state.replies
    for key, reply in replies.all().items():
        if reply.match == match:
            reply.match = into
            replies.put(key, reply)
