"""The big buttons for the touchline."""

from telegram import InlineKeyboardMarkup

from matchreel.club.service import Club
from matchreel.domain.match import Sport
from matchreel_bot import keyboards
from matchreel_bot.turn import Turn

LISTED = 12
ADVICE = "Tap as things happen. I will find them in the video when it comes."


async def start(turn: Turn) -> None:
    await turn.say(*_board(turn.club, turn.club.matches.usual_sport(turn.member)))


async def tap(turn: Turn, team_id: str, number: str) -> None:
    club = turn.club_for(int(team_id))
    sport = club.matches.usual_sport(turn.member)
    button = club.live.buttons(sport)[min(int(number), len(club.live.buttons(sport)) - 1)]
    tap_id = club.live.tap(turn.member, button)
    await turn.rewrite(*_board(club, sport))
    if button.is_ours and (names := {c.id: c.name for c in club.live.scorers()}):
        await turn.say(
            "Who scored?", keyboards.choices(f"scorer:{team_id}:{tap_id}", names, columns=3)
        )


async def name_scorer(turn: Turn, team_id: str, tap_id: str, child_id: str) -> None:
    club = turn.club_for(int(team_id))
    club.live.name(int(tap_id), int(child_id))
    await turn.rewrite(*_board(club, club.matches.usual_sport(turn.member)))


async def take_back(turn: Turn, team_id: str) -> None:
    club = turn.club_for(int(team_id))
    club.live.take_back(turn.member)
    await turn.rewrite(*_board(club, club.matches.usual_sport(turn.member)))


def _board(club: Club, sport: Sport) -> tuple[str, InlineKeyboardMarkup]:
    (score, lines), team_id = club.live.report(sport), club.teams.get().id
    keys = {b.label: f"live:{team_id}:{n}" for n, b in enumerate(club.live.buttons(sport))}
    keyboard = keyboards.column(keys | {"Take back my last tap": f"unlive:{team_id}"}, columns=2)
    return "\n".join([score, *(lines[:LISTED] or [ADVICE])]), keyboard
