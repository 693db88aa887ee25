"""Answers what is no request: a question, thanks, the match's details, or a vague correction."""

import asyncio

from matchreel.club.values import Reel
from matchreel.domain.errors import AmbiguousError
from matchreel.requests.intent import ParsedRequest
from matchreel_bot import commands, keyboards, previews, teams, texts
from matchreel_bot.turn import Turn


async def answer(turn: Turn, message: ParsedRequest, reel: Reel | None) -> None:
    if message.topic == "help":
        await commands.show_help(turn)
    elif message.topic == "status":
        await commands.show_status(turn)
    elif message.topic in ("score", "scorers"):
        await _tell_the_score(turn, reel, scorers=message.topic == "scorers")
    elif message.topic == "details":
        await take_details(turn, message)
    elif message.topic == "child":
        await teams.take_claim(turn, message)
    elif message.topic == "thanks":
        await turn.say(texts.NOD)
    else:
        await turn.say(texts.hint(turn.sport) if turn.match else texts.NO_MATCH_YET)


async def asked_back(turn: Turn, message: ParsedRequest, reel: Reel) -> bool:
    """Whether a correction could mean several plays. They are then offered."""
    if not message.corrections.is_vague:
        return False
    revision = await asyncio.to_thread(turn.club.revise, turn.member, reel)
    if message.corrections.missed:
        await previews.offer(turn, reel, revision.likeliest(message))
        return True
    try:
        revision.check(message)
    except AmbiguousError as question:
        await turn.say(str(question), keyboards.changes_of(reel.id, question.answers))
        return True
    return False


async def take_tags(turn: Turn, message: ParsedRequest, reel: Reel) -> None:
    """Names alone change no picture, so no reel is made."""
    revision = await asyncio.to_thread(turn.club.revise, turn.member, reel)
    await turn.say(". ".join(revision.tag_clips(message.corrections.tags)) + ".")


async def take_details(turn: Turn, message: ParsedRequest) -> None:
    if not ((heading := message.stated.heading) and (match := turn.match)):
        turn.conversation.waiting_details = turn.text
        await turn.say(f"Noted. {texts.NO_MATCH_YET}")
        return
    renamed = turn.club.matches.add_details(match, heading)
    await turn.say(f"That match is now {renamed.title}. Its next reels will say so.")


async def _tell_the_score(turn: Turn, reel: Reel | None, *, scorers: bool) -> None:
    if not (reel and reel.playable):
        known = turn.match and turn.match.heading.score and turn.match.heading.text
        await turn.say(f"It was {known}." if known and not scorers else texts.NOTHING_KNOWN_YET)
        return
    revision = await asyncio.to_thread(turn.club.revise, turn.member, reel)
    await turn.say(revision.scorers() if scorers else revision.score())
