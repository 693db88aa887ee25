"""Shows a reel's doubtful moments one by one, each with "Goal?", and then makes the reel again."""

import asyncio
from contextlib import suppress

from telegram.error import BadRequest

from matchreel_bot import keyboards, texts
from matchreel_bot.delivery import UPLOAD_SECONDS, remember
from matchreel_bot.ordering import order
from matchreel_bot.turn import Turn, reply_in


async def ask_next(turn: Turn, reel_id: str) -> None:
    club, reel = turn.club, turn.club.reels.get(reel_id)
    revision = await asyncio.to_thread(club.revise, turn.member, reel)
    if doubts := revision.doubts:
        doubt, (video, start, end) = doubts[0], doubts[0].excerpt
        preview = await asyncio.to_thread(club.pictures.excerpt, *doubt.excerpt)
        still = await asyncio.to_thread(club.pictures.still, video, start)
        question = await turn.chats.bot.send_video(
            turn.place.chat,
            preview.read_bytes(),
            caption=doubt.question + f" ({len(doubts)} to go)" * (len(doubts) > 1),
            duration=end - start,
            width=doubt.size_wh[0],
            height=doubt.size_wh[1],
            thumbnail=still.read_bytes(),
            supports_streaming=True,
            reply_markup=keyboards.yes_or_no(reel.id, doubt.moment),
            message_thread_id=turn.place.topic,
            reply_parameters=reply_in(turn.place, turn.message.message_id),
            write_timeout=UPLOAD_SECONDS,
        )
        remember(turn.chats, question, reel)
    elif revision.steps:
        await order(turn, revision.plan())
    else:
        await turn.say(texts.NO_DOUBTS)


async def take_answer(turn: Turn, reel_id: str, moment: str, answer: str) -> None:
    revision = await asyncio.to_thread(turn.club.revise, turn.member, turn.club.reels.get(reel_id))
    if not await asyncio.to_thread(revision.settle, float(moment), scored=answer == "yes"):
        return  # a second tap
    with suppress(BadRequest):  # someone has deleted the message
        await turn.message.edit_caption(f"{turn.text.partition('?')[0]}? {answer.title()}.")
    await ask_next(turn, reel_id)
