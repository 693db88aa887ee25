"""Sends a few seconds of the match with a question about them."""

import asyncio

from telegram import InlineKeyboardMarkup

from matchreel.club.values import Doubt, Reel
from matchreel.domain.errors import NotAllowedError
from matchreel_bot import keyboards, texts
from matchreel_bot.delivery import UPLOAD_SECONDS, remember
from matchreel_bot.turn import Turn, reply_in


async def send(
    turn: Turn, reel: Reel, doubt: Doubt, caption: str, keyboard: InlineKeyboardMarkup
) -> None:
    if not turn.may_picture:
        raise NotAllowedError(texts.NO_PICTURES)
    pictures, (video, start, end) = turn.club.pictures, doubt.excerpt
    preview = await asyncio.to_thread(pictures.excerpt, video, start, end)
    still = await asyncio.to_thread(pictures.still, video, start)
    question = await turn.chats.bot.send_video(
        turn.place.chat,
        preview.read_bytes(),
        caption=caption,
        duration=end - start,
        width=doubt.size_wh[0],
        height=doubt.size_wh[1],
        thumbnail=still.read_bytes(),
        supports_streaming=True,
        protect_content=reel.needs_approval,
        reply_markup=keyboard,
        message_thread_id=turn.place.topic,
        reply_parameters=reply_in(turn.place, turn.message.message_id),
        write_timeout=UPLOAD_SECONDS,
    )
    remember(turn.chats, question, reel, video=video, start=str(start), end=str(end))


async def offer(turn: Turn, reel: Reel, moments: list[Doubt]) -> None:
    """The likeliest moments for a play that was missed."""
    for number, moment in enumerate(moments, 1):
        caption = texts.IS_IT_THIS + f" {texts.OR_ITS_TIME}" * (number == len(moments))
        await send(turn, reel, moment, caption, keyboards.changes_of(reel.id, [moment.question]))
