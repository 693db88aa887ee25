"""The periods and events of footage that is long enough to show the pitch."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from matchreel.domain.arrays import Floats
from matchreel.domain.footage import Footage
from matchreel.domain.match import Period
from matchreel.signals.series import flags_for
from matchreel.sports.soccer import events, goals
from matchreel.sports.soccer.events import Event
from matchreel.sports.soccer.goals import CHEER_ODDS, Goal
from matchreel.sports.soccer.model import CLIP_SECONDS, Chances, Weights, pauses_of
from matchreel.sports.soccer.periods import BREAK_SECONDS, Spell, find_periods
from matchreel.sports.soccer.situation import Situation
from matchreel.sports.soccer.sound import SoundEvents

SURE_KICKOFF = 0.4
FAINTEST_GOAL = 0.004
"""A fainter one is not claimed even when the score says that a goal is missing."""
SHOT_SECONDS = 2.5
LATE_SECONDS = 5
"""Play is noticed up to this long after it starts. Nobody scores in the warm-up before it."""


@dataclass(frozen=True)
class Candidates:
    periods: list[Period]
    goals: list[tuple[Event, Event | None]]
    """Candidates, each with its kick-off if it has one."""
    others: list[Event]


def read_long_recording(
    chances: Chances,
    spells: list[Spell],
    situation: Situation,
    sounds: SoundEvents,
    footage: Footage,
    weights: Weights,
) -> Candidates:
    cheering, kickoffs = sounds.cheering(footage.seconds), goals.kickoffs(chances)
    shots = list(events.shots(chances.shot * np.exp(CHEER_ODDS / 2 * cheering), situation, sounds))
    corners = list(events.corners(chances, situation, shots))
    possible = goals.distinct(possible_goals(chances, spells, footage, cheering), weights)

    def with_kickoff(goal: Goal, probability: float) -> tuple[Event, Event | None]:
        event = events.goal_event(goal, probability, situation, corners, sounds)
        taker = situation.attacker(goal.second, -goal.end)
        restart = events.kickoff(goal.until, probability, taker) if goal.kicked_off else None
        return _with_its_shot(event, footage), restart

    likely = [goal for goal, probability in possible.items() if probability > SURE_KICKOFF]
    explained = {goal.until for goal in likely}
    openings = [at for at, sure in kickoffs.items() if sure > SURE_KICKOFF and at not in explained]
    return Candidates(
        find_periods(_joined_by_goals(spells, [goal.second for goal in likely]), openings, footage),
        [with_kickoff(*pair) for pair in possible.items() if pair[1] > FAINTEST_GOAL],
        [
            *corners,
            *shots,
            *(events.kickoff(second, kickoffs[second], None) for second in openings),
            *events.other_restarts(chances, situation),
        ],
    )


def possible_goals(
    chances: Chances, spells: list[Spell], footage: Footage, cheering: Floats
) -> list[Goal]:
    """Before every kick-off, and wherever the recording or the play stops."""
    paused = list(zip(footage.starts, pauses_of(footage), strict=True))[1:]
    clock = np.arange(footage.seconds, dtype=float)
    for start, pause in paused:
        clock[start:] += pause
    stops = [start for start, pause in paused if pause > goals.WAITS[0]]
    stops += [footage.seconds, *(min(spell.end, footage.seconds) for spell in spells)]
    breaks = [start for start, pause in paused if pause > BREAK_SECONDS]
    halves = [*spells[:1], *(b for a, b in pairwise(spells) if a.rightward != b.rightward)]
    breaks += [spell.start for spell in halves]
    bursts = {stop: footage.locate(stop - 1)[0].seconds < CLIP_SECONDS for stop in sorted(stops)}
    found = goals.candidates(chances, clock, bursts, breaks, cheering)
    playing = [(s.start and s.playing_from - LATE_SECONDS, s.end) for s in spells]
    in_play = flags_for(playing, footage.seconds)
    in_play |= flags_for(_gaps(spells), footage.seconds) & (chances.stopped.mean(axis=0) < 0.5)
    return [goal for goal in found if in_play[goal.second]]


def _gaps(spells: list[Spell]) -> list[tuple[int, int]]:
    """Those with no change of ends: a quarter's break, or penalties and goals in quick succession,
    which leave too little play for a spell."""
    return [(a.end, b.start) for a, b in pairwise(spells) if a.rightward == b.rightward]


def _joined_by_goals(spells: list[Spell], scored: list[int]) -> list[Spell]:
    joined = spells[:1]
    for spell in spells[1:]:
        gaps = _gaps([joined[-1], spell])
        if any(start <= second < end for start, end in gaps for second in scored):
            spell = replace(joined.pop(), end=spell.end)
        joined.append(spell)
    return joined


def _with_its_shot(goal: Event, footage: Footage) -> Event:
    """Moves a goal at the very start of a file into the chapter before, which has its shot."""
    start, _ = footage.span_at(goal.moment)
    if goal.moment - start > SHOT_SECONDS or pauses_of(footage)[footage.starts.index(start)]:
        return goal
    return replace(goal, moment=footage.span_at(start - 1)[1] - 0.1)
