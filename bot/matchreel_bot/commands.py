"""The commands, and the buttons that they and the other questions offer."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import replace

from matchreel.domain import timecode
from matchreel.domain.errors import NotAllowedError, RequestError
from matchreel.jobs.orders import StoredReel
from matchreel.library.match_notes import MatchNotes
from matchreel.library.matches import title
from matchreel.library.members import INVITATION_DAYS
from matchreel.library.tables import ClubMatch
from matchreel.sports import sport_named
from matchreel_bot import buttons, texts
from matchreel_bot.club import Turn
from matchreel_bot.errands import new_errand
from matchreel_bot.intake import settle
from matchreel_bot.notes import file_waiting_notes, show_notes
from matchreel_bot.ordering import ask, name_team
from matchreel_bot.page_links import ASK_ME, way_to_the_page
from matchreel_bot.sports import choose_sport, confirm_sport, offer_sports

MOST_BUTTONS = 40


async def show_help(turn: Turn) -> None:
    await turn.say(f"{texts.GROUP_HELP}\n\n{texts.HELP}" if turn.place.is_group else texts.HELP)


async def start(turn: Turn, word: str) -> None:
    """A member may come by a link of the bot's own, or by the one that makes them the owner."""
    if word == ASK_ME:
        await open_page(turn)
        return
    member = turn.club.members.redeem(word, turn.user, "")
    if member and member.owner and not turn.member.owner:
        await turn.say(texts.CLAIMED)
    await show_help(turn)


async def open_page(turn: Turn) -> None:
    way = way_to_the_page(turn.club, turn.member, turn.place)
    await turn.say(f"{texts.PAGE}\n{way}" if way else texts.PAGE_CLOSED)


async def list_matches(turn: Turn) -> None:
    if matches := turn.club.matches.all():
        await turn.say(
            "Which match would you like a reel of?", buttons.choices("match", _labels(matches))
        )
    else:
        await turn.say("The club has no matches yet. Send me a link or a video.")


async def show_status(turn: Turn) -> None:
    board = turn.club.board
    statuses = board.statuses([job.id for job in board.unfinished(turn.member)][:MOST_BUTTONS])
    await turn.say(
        "\n\n".join(map(texts.progress, statuses)) or "I have nothing under way for you."
    )


async def cancel(turn: Turn) -> None:
    jobs, conversation = turn.club.board.cancel_for(turn.member), turn.conversation
    conversation.waiting_request = conversation.earlier_match = None
    if any(job.video_id for job in jobs):
        await turn.say(
            "Cancelled. I have let go of the video too, so send it again if you need it."
        )
    else:
        await turn.say("Cancelled." if jobs else "I have nothing under way for you alone.")


async def offer_deletion(turn: Turn) -> None:
    member = turn.member
    if matches := [m for m in turn.club.matches.all() if member.owner or m.sender_id == member.id]:
        await turn.say("Which match should I delete?", buttons.choices("delete", _labels(matches)))
    else:
        await turn.say("You have sent no match that I could delete.")


async def invite(turn: Turn) -> None:
    if turn.place.is_group:
        raise NotAllowedError(
            "Everyone in this group can use me already. For a link, ask me in private."
        )
    link = f"https://t.me/{turn.club.bot.username}?start={turn.club.members.invite(turn.member)}"
    await turn.say(
        f"Forward this link to the parents. It works for {INVITATION_DAYS} days:\n{link}\n\n"
        "Or add me to the team's group, and everyone in it can use me."
    )


async def list_members(turn: Turn) -> None:
    if not turn.member.owner:
        raise NotAllowedError("Only the club's owner can see and remove members.")
    others = [(m.id, m.name) for m in turn.club.members.all() if not m.owner]
    if not others:
        await turn.say("You are the only member so far. Use /invite to bring in the parents.")
    for at in range(0, len(others), MOST_BUTTONS):
        names = dict(others[at : at + MOST_BUTTONS])
        await turn.say("Tap a member to remove them.", buttons.choices("remove", names))


COMMANDS: dict[str, tuple[Callable[[Turn], Awaitable[None]], str]] = {
    "matches": (list_matches, "The club's matches"),
    "notes": (show_notes, "The match's notes"),
    "sport": (offer_sports, "Choose the sport"),
    "page": (open_page, "The club's page, for big videos"),
    "status": (show_status, "What I am doing for you"),
    "cancel": (cancel, "Stop that"),
    "delete": (offer_deletion, "Delete a match"),
    "invite": (invite, "Invite parents (owner)"),
    "members": (list_members, "Remove a member (owner)"),
    "help": (show_help, "How this works"),
}


async def press(turn: Turn, data: str) -> None:
    """A button's data comes from the user's app, so each action checks who may do it."""
    club, conversation = turn.club, turn.conversation
    match data.split(":"):
        case ["match", match]:
            chosen = _choose(turn, match)
            conversation.match, conversation.earlier_match = chosen.id, None
            conversation.last_video_at, conversation.last_reel = (
                time.time(),
                None,
            )  # a late half may follow
            file_waiting_notes(turn)
            if conversation.waiting_request:
                await ask(turn, conversation.waiting_request)
            else:
                keyboard = buttons.lengths(chosen.id, turn.sport)
                await turn.rewrite(f"{title(chosen)}: how long?", keyboard)
        case ["length", match, seconds]:
            keyboard = buttons.rankings(_choose(turn, match).id, int(seconds), turn.sport)
            await turn.rewrite(texts.WHAT_FIRST, keyboard)
        case ["sports", match]:
            await turn.rewrite("Which sport is it?", buttons.sports(_choose(turn, match).id))
        case ["sport", match, name]:
            choose_sport(turn, sport_named(name), int(match) and _choose(turn, match).id)
            await confirm_sport(turn)
        case ["unnote", match]:
            keyboard = buttons.confirmation("unnote!", int(match), "Remove")
            await turn.say("Remove all of that match's notes, for everyone?", keyboard)
        case ["unnote!", match]:
            chosen = _choose(turn, match)
            MatchNotes(club.library, chosen.sport).remove(chosen.id)
            await turn.rewrite(f"{title(chosen)} has no notes now.")
        case ["ask", match, request]:
            _choose(turn, match)
            await ask(turn, request)
        case ["sort", user, match, earlier, answer]:
            if int(user) != turn.user:
                raise NotAllowedError(texts.NOT_YOURS)
            if club.matches.find(int(match)):  # it is gone once the two have been joined
                conversation.match, conversation.earlier_match = int(match), int(earlier)
                await settle(turn, answer == "same")
            await turn.rewrite("Same match." if answer == "same" else "A new match.")
        case ["team", reel, colour]:
            await name_team(turn, _reel(turn, reel), colour)
        case ["change", reel, request]:
            await ask(turn, request, _reel(turn, reel))
        case ["resend", reel]:
            key, errand = new_errand(turn, None)
            club.memory.errands.put(key, replace(errand, reel=_reel(turn, reel).id))
            await turn.rewrite("Sending it again.")
        case ["delete", match]:
            doomed = club.matches.check_may_delete(int(match), turn.member)
            question = f"Delete {title(doomed)}, with its video and reels? This cannot be undone."
            await turn.rewrite(question, buttons.confirmation("delete!", doomed.id, "Delete"))
        case ["delete!", match]:
            doomed = club.matches.check_may_delete(int(match), turn.member)
            club.matches.delete(doomed.id)
            await turn.rewrite(f"I have deleted {title(doomed)}.")
        case ["remove", member] if turn.member.owner:
            name = next((m.name for m in club.members.all() if m.id == int(member)), "them")
            keyboard = buttons.confirmation("remove!", int(member), "Remove")
            await turn.rewrite(f"Remove {name} from the club? Their matches stay.", keyboard)
        case ["remove!", member]:
            removed = club.members.remove(int(member), turn.member)
            club.board.cancel_for(removed)
            await turn.rewrite(f"I have removed {removed.name}.")
        case ["dismiss"]:
            await turn.rewrite("Nothing has changed.")
        case _:
            raise NotAllowedError(texts.NOT_YOURS)


def _choose(turn: Turn, match_id: str) -> ClubMatch:
    if not (match := turn.club.matches.find(int(match_id))):
        raise RequestError(texts.GONE)
    conversation = turn.conversation
    if match.id not in (
        conversation.match,
        conversation.earlier_match,
    ):  # or that question stays open
        conversation.match, conversation.earlier_match = match.id, None
    conversation.chosen_at = time.time()
    return match


def _reel(turn: Turn, reel_id: str) -> StoredReel:
    if not (reel := turn.club.board.reel(reel_id)):
        raise RequestError(texts.GONE)
    return reel


def _labels(matches: list[ClubMatch]) -> dict[int, str]:
    return {
        match.id: f"{title(match)} ({timecode.position(sum(v.seconds for v in match.videos))})"
        for match in matches[:MOST_BUTTONS]
    }
