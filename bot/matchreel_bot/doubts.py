"""Shows a reel's doubtful moments one by one, each with "Goal?", and then makes the reel again."""

import asyncio
from contextlib import suppress

from telegram.error import BadRequest

from matchreel_bot import keyboards, previews, texts
from matchreel_bot.ordering import order
from matchreel_bot.turn import Turn


async def ask_next(turn: Turn, reel_id: str) -> None:
    club, reel = turn.club, turn.club.reels.get(reel_id)
    revision = await asyncio.to_thread(club.revise, turn.member, reel)
    if doubts := revision.doubts:
        caption = doubts[0].question + f" ({len(doubts)} to go)" * (len(doubts) > 1)
        keyboard = keyboards.yes_or_no(reel.id, doubts[0].moment)
        await previews.send(turn, reel, doubts[0], caption, keyboard)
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
