"""Turns what someone typed into an order for a reel."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot import texts
from bot.club import Turn
from bot.errands import new_errand, open_errand, progress_text, show_progress
from engine.asking.echo import echo
from engine.asking.reader import Message, read_message
from engine.domain.cut_list import Draft
from engine.domain.errors import RequestError
from engine.domain.request import THEM, US, Corrections, Request
from engine.jobs.orders import Order, StoredReel
from engine.library.states import State

MOST_BYTES = 49_000_000
"""Telegram lets a bot send 50 MB."""
PLAIN_REQUEST = re.compile(r"summ?ar|highlight|reel|recap|best", re.IGNORECASE)


def request_in(turn: Turn, text: str) -> Message | None:
    """None for words that ask for nothing, such as "thanks"."""
    message = read_message(text, turn.club.sport)
    return message if message.fields or message.follows or PLAIN_REQUEST.search(text) else None


async def ask(turn: Turn, text: str, answering: StoredReel | None = None) -> None:
    """A request for the conversation's match, or a change to the reel that it answers."""
    club, conversation = turn.club, turn.conversation
    message = request_in(turn, text)
    if message is None:
        await turn.say(texts.HINT if conversation.match else texts.NO_MATCH_YET)
        return
    last = answering or club.board.reel(conversation.last_reel)
    if last and last.outcome and not last.outcome.lines and (colour := _colour_alone(message)):
        await name_team(turn, last, colour)
    elif last and (
        answering
        or message.follows
        or (not message.fields & {"seconds", "wishes", "season"} and message.fields)
    ):
        await _change(turn, last, message)
    elif message.stated.season:
        await _order(turn, _season(turn), Draft(message.following(Request())), message.corrections)
    elif conversation.earlier_match:
        conversation.waiting_request = text
        await turn.say(f"Noted. {texts.SAME_OR_NEW}")
    elif match := club.matches.find(conversation.match):
        conversation.last_request = text
        await _order(turn, [match.id], Draft(message.following(Request())), message.corrections)
    else:
        conversation.waiting_request = text
        understood = echo(message.following(Request()), message.corrections, club.sport)
        await turn.say(f"Understood: {understood}. {texts.NO_MATCH_YET}")


async def name_team(turn: Turn, asking: StoredReel, colour: str) -> None:
    """Orders again what had to wait for this answer."""
    draft = asking.order.draft
    request = draft.request
    # A colour that fitted neither team was meant for ours.
    wishes = [replace(w, team=US) if w.team not in (None, US, THEM) else w for w in request.wishes]
    request = replace(request, wishes=tuple(wishes), our_colour=colour, their_colour=None)
    await _order(turn, asking.match_ids, replace(draft, request=request), asking.order.corrections)


async def _change(turn: Turn, reel: StoredReel, message: Message) -> None:
    draft = reel.outcome.draft if reel.outcome else reel.order.draft
    if reel.outcome is None and not reel.order.corrections:  # not made yet, so this replaces it
        turn.club.board.stop(reel.id, State.CANCELLED)
    request = message.following(draft.request)
    matches = _season(turn) if message.stated.season else reel.match_ids
    await _order(turn, matches, replace(draft, request=request), message.corrections)


async def _order(
    turn: Turn, matches: Sequence[int], draft: Draft, corrections: Corrections
) -> None:
    club = turn.club
    club.board.order(turn.id, turn.member, matches, Order(draft, corrections, MOST_BYTES))
    turn.conversation.last_reel, turn.conversation.waiting_request = turn.id, None
    turn.remember()

    key, errand = open_errand(turn, matches[0]) or new_errand(turn, matches[0])
    if errand.reel and errand.reel != turn.id:
        key, errand = new_errand(turn, matches[0])
    if errand.reel is None and (begun := club.memory.errands.get(key)):
        errand = begun
    errand.reel, errand.asked_in = turn.id, turn.message
    errand.heading = f"Understood: {echo(draft.request, corrections, club.sport)}."
    club.memory.errands.put(key, errand)
    if errand.shown:
        await turn.say(errand.heading)
    else:
        await show_progress(club, key, progress_text(club, errand) or errand.heading)


def _season(turn: Turn) -> list[int]:
    if matches := turn.club.matches.season():
        return [match.id for match in matches]
    raise RequestError("The club has no matches from this season yet, so send me one.")


def _colour_alone(message: Message) -> str | None:
    """The answer to "which team is yours?", typed as "red" or as "we're in red"."""
    wishes = message.stated.wishes
    if message.fields == {"our_colour"}:
        return message.stated.our_colour
    bare = len(wishes) == 1 and not wishes[0].kind and wishes[0].team not in (US, THEM)
    return wishes[0].team if bare and "seconds" not in message.fields else None
