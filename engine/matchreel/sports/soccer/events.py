"""Events, and those of a long recording: chances, attacks, corners and restarts."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from matchreel.domain.arrays import Floats
from matchreel.domain.play import PlayKind
from matchreel.signals.series import peaks, ramp
from matchreel.sports.soccer import kinds
from matchreel.sports.soccer.danger import shot_time
from matchreel.sports.soccer.restarts import Restart
from matchreel.sports.soccer.situation import Situation
from matchreel.sports.soccer.sound import SoundEvents

CHANCE_DANGER, ATTACK_DANGER = 0.55, 0.15
SECONDS_APART = 11
SHOT_CORE, SHOT_SPAN = (-5.5, 4.5), (-10.0, 5.0)
"""The picture gives a shot's moment to within a few seconds, so its core is roomy."""
CORNER_CORE, CORNER_SPAN = (-4.0, 8.5), (-4.5, 12.0)
"""Most shots from a corner come within seven seconds of it."""
RESTART_CORE, RESTART_SPAN = (-4.0, 3.0), (-4.0, 7.0)
RESTART_LAG_SECONDS = 2
"""Away from the box, players set off about this long after the ball is played."""
THROW_IN_WING = 0.35
"""For a throw-in everyone in view has moved towards one touchline."""
RETREAT_SECONDS, GOAL_KICK_RETREAT, GOAL_KICK_AIM = 35, 0.15, 0.65
"""For a goal kick the players have left the goal, but the camera has stayed on it."""
BREAK_SECONDS, BREAK_LENGTH = 13, 0.85
"""A counter-attack carries the players this many half-lengths in this time."""
MOST_CONFIDENT = 0.9


@dataclass(frozen=True)
class Event:
    """Something that was noticed, before it is given its place among the other plays."""

    kind: PlayKind
    moment: float
    core: tuple[float, float]
    span: tuple[float, float]
    """As `Play.core`, and the most that is worth showing."""
    description: str
    """With `{for_team}` where " for red" goes if the team is known."""
    confidence: float
    interest: float
    team: int | None = None
    origin: PlayKind | None = None


def around(moment: float, offsets: tuple[float, float]) -> tuple[float, float]:
    return moment + offsets[0], moment + offsets[1]


def shots(situation: Situation, danger: Floats, sounds: SoundEvents) -> Iterator[Event]:
    for second in peaks(danger, ATTACK_DANGER, SECONDS_APART):
        end, threat = float(np.sign(situation.depth[second])), float(danger[second])
        run = end * situation.depth[max(0, second - BREAK_SECONDS) : second + 1]
        countered = run.min() < 0 and run[-1] - run.min() > BREAK_LENGTH
        goal = f"the {'right' if end > 0 else 'left'}-hand goal"
        if threat >= CHANCE_DANGER:
            kind, confidence = kinds.CHANCE, 0.45 * threat
            interest = float(0.85 * ramp(threat, 0.2, 1) + ramp(threat, 1, 4))
            what = "Chance{for_team} " + ("on the break" if countered else f"at {goal}")
        else:
            kind = kinds.COUNTER_ATTACK if countered else kinds.ATTACK
            interest, confidence = threat / CHANCE_DANGER, 0.5 + threat / 2
            what = f"{kind.label.capitalize()}{{for_team}} towards {goal}"
        moment = sounds.sharpened(shot_time(situation, second), 4)
        core, span = around(moment, SHOT_CORE), around(moment, SHOT_SPAN)
        confidence, interest = min(MOST_CONFIDENT, confidence), min(1.0, interest)
        team = situation.attacker(second, end)
        origin = kinds.COUNTER_ATTACK if countered and kind == kinds.CHANCE else None
        yield Event(kind, moment, core, span, what, confidence, interest, team, origin)


def corner(restart: Restart, situation: Situation, danger: Floats) -> Event:
    second, end = restart.second, float(situation.depth[restart.second])
    threat = float(danger[second : second + int(CORNER_SPAN[1])].max())
    return Event(
        kinds.CORNER,
        second,
        around(second, CORNER_CORE),
        around(second, CORNER_SPAN),
        f"Corner{{for_team}} at the {'right' if end > 0 else 'left'}-hand goal",
        confidence=MOST_CONFIDENT * (0.4 + 0.6 * restart.certainty),
        interest=min(1.0, 0.3 + 0.35 * restart.certainty + 0.5 * threat),
        team=situation.attacker(second, end),
    )


def other_restart(restart: Restart, situation: Situation) -> Event:
    moment = restart.second - RESTART_LAG_SECONDS
    waiting = slice(max(0, moment - 5), max(1, moment))
    depth, wing, aim = (
        float(v[waiting].mean()) for v in (situation.depth, situation.wing, situation.aim)
    )
    end = float(np.sign(depth))
    deepest = (end * situation.depth[max(0, moment - RETREAT_SECONDS) : waiting.stop]).max()
    if abs(wing) > THROW_IN_WING:
        side = "far" if wing > 0 else "near"
        kind, what, team = kinds.THROW_IN, f"Throw-in on the {side} side", None
    elif deepest - abs(depth) > GOAL_KICK_RETREAT and not end * aim < GOAL_KICK_AIM:
        kind, what, team = kinds.GOAL_KICK, "Goal kick{for_team}", situation.attacker(moment, -end)
    else:
        where = "near goal" if abs(depth) > 0.5 else "in midfield"
        kind, what, team = kinds.RESTART, f"Play restarts {where}", None
    core, span = around(moment, RESTART_CORE), around(moment, RESTART_SPAN)
    return Event(kind, moment, core, span, what, 0.6 * restart.certainty, abs(depth), team)


def kickoff(restart: Restart, taker: int | None) -> Event:
    moment, confidence = restart.second - 1, MOST_CONFIDENT * restart.certainty
    core, span = around(moment, RESTART_CORE), around(moment, RESTART_SPAN)
    return Event(kinds.KICKOFF, moment, core, span, "Kick-off{for_team}", confidence, 0.5, taker)
