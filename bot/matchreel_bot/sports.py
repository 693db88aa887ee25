"""Notes which sport someone films, when they name it or tap it."""

from matchreel.domain.match import Sport
from matchreel_bot import buttons, texts
from matchreel_bot.club import Turn


async def offer_sports(turn: Turn) -> None:
    await turn.say(f"Which sport? Now it is {turn.sport.label}.", buttons.sports(_open_match(turn)))


def choose_sport(turn: Turn, sport: Sport, match_id: int | None) -> None:
    """For this member's next videos, and for the given match."""
    turn.club.sports.choose(turn.member.id, sport)
    if match_id and turn.club.matches.find(match_id):
        turn.club.matches.set_sport(match_id, sport.name)
    elif turn.sport != sport:
        turn.conversation.chosen_at = 0  # so that the next request waits for its video


def hear_sport(turn: Turn, sport: Sport) -> None:
    choose_sport(turn, sport, _open_match(turn))


async def confirm_sport(turn: Turn) -> None:
    sport, match = turn.sport, turn.match
    if match:
        keyboard = buttons.lengths(match.id, sport)
        await turn.say(f"{sport.label}. How long should the reel be?", keyboard)
    else:
        await turn.say(f"{sport.label}, I will remember. {texts.NO_MATCH_YET}")


def _open_match(turn: Turn) -> int | None:
    """A match that has given a reel has the right sport, so another is for the next video."""
    match, reel = turn.match, turn.club.board.reel(turn.conversation.last_reel)
    return match.id if match and not (reel and reel.playable) else None
