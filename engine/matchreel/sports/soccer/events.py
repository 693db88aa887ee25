"""Events: goals, chances, attacks, corners and restarts, each with the seconds that show it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from matchreel.domain.arrays import Floats
from matchreel.domain.play import PlayKind
from matchreel.signals.series import peaks, sum_around
from matchreel.sports.soccer import kinds
from matchreel.sports.soccer.features import ENDS
from matchreel.sports.soccer.goals import Goal
from matchreel.sports.soccer.model import Chances
from matchreel.sports.soccer.situation import Situation
from matchreel.sports.soccer.sound import SoundEvents

CHANCE, ATTACK = 0.2, 0.02
"""The probability of a shot from which a moment is called so."""
SHOT_SECONDS, SECONDS_APART = 2.75, 9
SHOT_CORE, SHOT_SPAN = (-5.0, 5.5), (-10.0, 7.0)
"""The picture gives a shot's moment to within a few seconds, so its core is roomy."""
GOAL_CORE, GOAL_SPAN = (-5.5, 4.5), (-12.0, 7.0)
"""The core is short enough for six goals in a minute. The span has build-up and celebration."""
LEAD_SECONDS, TAIL_SECONDS = 4, 4
"""What a goal's clip has before the earliest guess at its moment, and after the latest."""
CORNER_CORE, CORNER_SPAN = (-4.0, 8.0), (-5.0, 12.0)
CORNER_SECONDS = 12
"""A shot or a goal this soon after a corner comes from it."""
RESTART_CORE, RESTART_SPAN = (-4.0, 3.0), (-4.0, 7.0)
RESTART_SECONDS, LIKELY_RESTART = 3, 0.35
BREAK_SECONDS, BREAK_LENGTH = 13, 0.85
"""A counter-attack carries the players this many half-lengths in this time."""
LIKELY, POSSIBLE = 0.45, 0.08
"""The probability from which a goal is claimed without the score, and from which it is shown."""
MOST_CONFIDENT = 0.95
"""Only a person makes a kind certain."""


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
    may_score: float = 0
    vague: float = 0
    """Both as in `Play`."""

    def covering(self, first: float, last: float) -> "Event":
        core = min(self.core[0], first), max(self.core[1], last)
        span = min(self.span[0], core[0]), max(self.span[1], core[1])
        return replace(self, core=core, span=span)


def around(moment: float, offsets: tuple[float, float]) -> tuple[float, float]:
    return moment + offsets[0], moment + offsets[1]


def likely_goal(moment: float, probability: float, team: int | None) -> Event:
    sure, what = min(probability, MOST_CONFIDENT), "Likely goal{for_team}"
    core, span = around(moment, GOAL_CORE), around(moment, GOAL_SPAN)
    return Event(kinds.GOAL, moment, core, span, what, sure, sure, team, may_score=sure)


def as_chance(goal: Event) -> Event:
    """For a candidate that is not claimed. The more likely it is, the more it is worth showing."""
    interest, what = min(1, CHANCE + 2 * goal.confidence), "Chance{for_team}, perhaps a goal"
    return replace(goal, kind=kinds.CHANCE, description=what, confidence=0.5, interest=interest)


def goal_event(
    goal: Goal, probability: float, situation: Situation, corners: list[Event], sounds: SoundEvents
) -> Event:
    moment = sounds.sharpened(goal.second, 6)
    event = likely_goal(moment, probability, situation.attacker(goal.second, goal.end))
    if moment == goal.second:  # no cheer has settled it, so the clip makes room for every guess
        event = event.covering(goal.doubt[0] - LEAD_SECONDS, goal.doubt[1] + TAIL_SECONDS)
        event = replace(event, vague=max(abs(edge - moment) for edge in goal.doubt))
    for corner in (c for c in corners if -2 < moment - c.moment <= CORNER_SECONDS):
        event = event.covering(*corner.core)
        span = event.core[0] - 1, event.span[1]  # before that, everyone is waiting
        what = f"{event.description} from a corner"
        return replace(event, span=span, origin=kinds.CORNER, description=what)
    return event


def shots(shot: Floats, situation: Situation, sounds: SoundEvents) -> Iterator[Event]:
    """`shot` is as `Chances.shot`."""
    for end, mass in zip(ENDS, sum_around(shot, SHOT_SECONDS), strict=True):
        for second in peaks(mass, ATTACK, SECONDS_APART):
            likely, goal = (
                min(float(mass[second]), MOST_CONFIDENT),
                situation.goal_name(second, end),
            )
            run = end * situation.depth[max(0, second - BREAK_SECONDS) : second + 1]
            countered = run.min() < 0 and run[-1] - run.min() > BREAK_LENGTH
            if likely >= CHANCE:
                kind, confidence, interest = kinds.CHANCE, likely, likely
                what = "Chance{for_team} " + ("on the break" if countered else f"at {goal}")
            else:
                kind = kinds.COUNTER_ATTACK if countered else kinds.ATTACK
                confidence, interest = (
                    0.6 + likely,
                    likely / CHANCE * kinds.ATTACK.worth / kind.worth,
                )
                what = f"{kind.label.capitalize()}{{for_team}} towards {goal}"
            moment, team = sounds.sharpened(second, 4), situation.attacker(second, end)
            core, span = around(moment, SHOT_CORE), around(moment, SHOT_SPAN)
            origin = kinds.COUNTER_ATTACK if countered and kind == kinds.CHANCE else None
            yield Event(kind, moment, core, span, what, confidence, interest, team, origin)


def corners(chances: Chances, situation: Situation, attempts: list[Event]) -> Iterator[Event]:
    """Each runs on to the shot that may come of it."""
    for end, likely, shot in zip(ENDS, chances.corner, chances.shot, strict=True):
        for second, sure in _restarts(likely):
            threat = float(shot[second : second + CORNER_SECONDS].sum())
            event = Event(
                kinds.CORNER,
                second,
                around(second, CORNER_CORE),
                around(second, CORNER_SPAN),
                f"Corner{{for_team}} at {situation.goal_name(second, end)}",
                confidence=sure,
                interest=min(1.0, 0.1 * sure + 1.3 * threat),
                team=situation.attacker(second, end),
            )
            for attempt in (a for a in attempts if -3 < a.moment - second < CORNER_SECONDS):
                event = event.covering(second, attempt.core[1])
            yield event


def other_restarts(chances: Chances, situation: Situation) -> Iterator[Event]:
    throw_in, free_kick = chances.throw_in.mean(axis=0), chances.free_kick.mean(axis=0)
    each = np.array([*chances.goal_kick, throw_in, free_kick])
    masses = sum_around(each, RESTART_SECONDS)
    for second, sure in _restarts(each.sum(axis=0)):
        which, depth = int(masses[:, second].argmax()), abs(float(situation.depth[second]))
        kind, team = kinds.RESTART, None
        what = f"Play restarts {'near goal' if depth > 0.5 else 'in midfield'}"
        if which < len(masses) - 1 and masses[which, second] > sure / 2:
            kind, what, sure = kinds.THROW_IN, "Throw-in", min(sure, float(masses[which, second]))
            if which < len(ENDS):
                kind, what = kinds.GOAL_KICK, "Goal kick{for_team}"
                team = situation.attacker(second, -ENDS[which])
        core, span = around(second, RESTART_CORE), around(second, RESTART_SPAN)
        yield Event(kind, second, core, span, what, sure, min(1, depth), team)


def kickoff(second: int, sure: float, taker: int | None) -> Event:
    core, span = around(second, RESTART_CORE), around(second, RESTART_SPAN)
    sure = min(sure, MOST_CONFIDENT)
    return Event(kinds.KICKOFF, second, core, span, "Kick-off{for_team}", sure, 0.5, taker)


def _restarts(likely: Floats) -> list[tuple[int, float]]:
    mass = sum_around(likely, RESTART_SECONDS).clip(0, MOST_CONFIDENT)
    seconds = peaks(likely * (mass > LIKELY_RESTART), 0.01, 12)
    return [(second, float(mass[second])) for second in sorted(seconds)]
