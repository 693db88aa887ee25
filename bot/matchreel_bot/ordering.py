"""Turns what someone typed into an order for a reel."""

import re
import time
from collections.abc import Sequence
from dataclasses import replace

from matchreel.domain.cut_list import Draft
from matchreel.domain.errors import RequestError
from matchreel.domain.match import Sport
from matchreel.domain.request import THEM, US, Corrections, Request
from matchreel.jobs.orders import Order, StoredReel
from matchreel.library.match_notes import MatchNotes
from matchreel.library.matches import title
from matchreel.library.states import UNFINISHED, State
from matchreel.requests.echo import echo
from matchreel.requests.reader import ParsedRequest, parse_request
from matchreel.sports import sport_named
from matchreel_bot import buttons, texts
from matchreel_bot.club import Turn
from matchreel_bot.errands import errand_for_reel, progress_text, show_progress
from matchreel_bot.notes import file_waiting_notes

MOST_BYTES = 49_000_000
"""Telegram lets a bot send 50 MB."""
PLAIN_REQUEST = re.compile(r"summ?ar|highlight|reel|recap|best", re.IGNORECASE)


def request_in(turn: Turn, text: str, sport: Sport | None = None) -> ParsedRequest | None:
    """None for words that ask for nothing, such as "thanks"."""
    sport = sport or turn.sport
    people = MatchNotes(turn.club.library, sport.name).people()
    people += [name for note in turn.conversation.waiting_notes for name in note.people]
    message = parse_request(text, sport, people)
    return message if message.fields or message.follows or PLAIN_REQUEST.search(text) else None


async def ask(turn: Turn, text: str, answering: StoredReel | None = None) -> None:
    """A request for the conversation's match, or a change to the reel that it answers."""
    club, conversation = turn.club, turn.conversation
    sport = sport_named(answering.order.sport) if answering else turn.sport
    message = request_in(turn, text, sport)
    file_waiting_notes(turn)
    if message is None:
        await turn.say(texts.hint(sport) if conversation.match else texts.NO_MATCH_YET)
        return
    last, match = (
        answering or club.board.reel(conversation.last_reel),
        club.matches.find(conversation.match),
    )
    only_details = message.fields and not message.fields & {"seconds", "wishes", "season"}
    fresh = Draft(message.following(Request()))
    if last and last.outcome and not last.outcome.lines and (colour := _colour_alone(message)):
        await name_team(turn, last, colour)
    elif last and last.order.sport == sport.name and (answering or message.follows or only_details):
        await _change(turn, last, message)
    elif message.stated.season:
        await _order(turn, _season(turn, sport), fresh, message.corrections, sport)
    elif conversation.earlier_match and match:
        conversation.waiting_request = text
        await turn.say(
            f"Noted. {texts.SAME_OR_NEW}",
            buttons.same_or_new(turn.user, match.id, conversation.earlier_match),
        )
    elif match and turn.match:
        conversation.asked_at = 0 if text == conversation.waiting_request else time.time()
        conversation.last_request = text
        await _order(turn, [match.id], fresh, message.corrections, sport)
    else:
        conversation.waiting_request = text
        understood = echo(fresh.request, message.corrections, sport)
        offer = buttons.choices("match", {match.id: f"Use {title(match)}"}) if match else None
        await turn.say(f"Understood: {understood}. {texts.NO_MATCH_YET}", offer)


async def name_team(turn: Turn, asking: StoredReel, colour: str) -> None:
    """Orders again what had to wait for this answer."""
    order = asking.order.for_team_in(colour)
    await _order(turn, asking.match_ids, order.draft, order.corrections, sport_named(order.sport))


async def _change(turn: Turn, reel: StoredReel, message: ParsedRequest) -> None:
    board, corrections = turn.club.board, message.corrections
    draft = reel.outcome.draft if reel.outcome else reel.order.draft
    # "drop 3" and, a moment later, "drop 5" are about the same list, and make one reel.
    pending = _pending(turn)
    if pending and (pending.match_ids, pending.order.draft.clips) == (reel.match_ids, draft.clips):
        board.stop(pending.id, State.CANCELLED)
        draft, corrections = pending.order.draft, pending.order.corrections + corrections
    sport = sport_named(reel.order.sport)
    matches = _season(turn, sport) if message.stated.season else reel.match_ids
    await _order(
        turn, matches, replace(draft, request=message.following(draft.request)), corrections, sport
    )


async def _order(
    turn: Turn, matches: Sequence[int], draft: Draft, corrections: Corrections, sport: Sport
) -> None:
    club, conversation = turn.club, turn.conversation
    order = Order(draft, corrections, MOST_BYTES, sport=sport.name)
    heading = f"Understood: {echo(draft.request, corrections, sport)}."
    pending = _pending(turn)
    if pending and (pending.match_ids, pending.order) == (tuple(matches), order):
        await turn.say(f"{heading} I am on it already.")
        return
    club.board.order(turn.id, turn.member, matches, order)
    conversation.last_reel, conversation.waiting_request, conversation.chosen_at = (
        turn.id,
        None,
        time.time(),
    )

    key, errand = errand_for_reel(turn, matches[0])
    errand.reel, errand.asked_in, errand.heading = turn.id, turn.message, heading
    club.memory.errands.put(key, errand)
    turn.remember()
    if errand.shown:
        await turn.say(heading)
    else:
        await show_progress(club, key, progress_text(club, errand) or heading)


def _pending(turn: Turn) -> StoredReel | None:
    """This person's last reel, if an earlier message ordered it and it is still to be made."""
    reel = turn.club.board.reel(turn.conversation.last_reel)
    return (
        reel
        if reel and reel.id != turn.id and turn.club.board.job(reel.id).state in UNFINISHED
        else None
    )


def _season(turn: Turn, sport: Sport) -> list[int]:
    if matches := turn.club.matches.season(sport.name):
        return [match.id for match in matches]
    raise RequestError("The club has no matches from this season yet, so send me one.")


def _colour_alone(message: ParsedRequest) -> str | None:
    """The answer to "which team is yours?", typed as "red" or as "we're in red"."""
    wishes = message.stated.wishes
    if message.fields == {"our_colour"}:
        return message.stated.our_colour
    bare = len(wishes) == 1 and not wishes[0].kind and wishes[0].team not in (US, THEM)
    return wishes[0].team if bare and "seconds" not in message.fields else None
