"""The periods and events of footage that is long enough to show the pitch and its kick-offs."""

from dataclasses import dataclass, replace

from matchreel.domain.arrays import Floats
from matchreel.domain.footage import Footage
from matchreel.domain.match import Period
from matchreel.signals.series import runs
from matchreel.sports.soccer import events, kinds, restarts
from matchreel.sports.soccer.danger import danger
from matchreel.sports.soccer.events import Event
from matchreel.sports.soccer.goals import (
    CELEBRATION_SECONDS,
    GOAL_TO_KICKOFF_SECONDS,
    goal_before,
    likely_goal,
)
from matchreel.sports.soccer.periods import BREAK_SECONDS, Spell, find_periods
from matchreel.sports.soccer.situation import Situation
from matchreel.sports.soccer.sound import SoundEvents

SURE_KICKOFF, FAINTEST_KICKOFF = 0.5, 0.15
"""A fainter one is believed only when the score says that a goal is still missing."""
RESUMED_PACE, RESUMED_SECONDS = 0.9, 4
SHOT_SECONDS = 2.5
AROUND_A_GOAL_SECONDS = 40
"""Danger this close to a goal is its build-up or its celebration."""


@dataclass(frozen=True)
class Candidates:
    periods: list[Period]
    goals: list[tuple[Event, Event | None]]
    """Candidates, each with its kick-off if it has one."""
    others: list[Event]
    danger: Floats


def read_long_recording(
    spells: list[Spell], situation: Situation, sounds: SoundEvents, footage: Footage
) -> Candidates:
    corners, resumptions = restarts.corners(situation), restarts.other_restarts(situation)
    cheering = sounds.cheering(len(situation.pace))
    threat = danger(situation, corners + resumptions, cheering)

    goals: list[tuple[Event, Event | None]] = []
    openings, earliest, pauses = [], 0, footage.after_pauses(BREAK_SECONDS)
    for kickoff in restarts.kickoffs(situation, sounds, FAINTEST_KICKOFF):
        resumed = [start for start in pauses if start <= kickoff.second]
        since = max(earliest, _half_began(spells, kickoff.second), *resumed)
        if goal := goal_before(kickoff, since, situation, threat, corners, sounds):
            conceding = None if goal.team is None else 1 - goal.team
            goals.append((_with_its_shot(goal, footage), events.kickoff(kickoff, conceding)))
        elif kickoff.certainty >= SURE_KICKOFF:
            openings.append(kickoff)
        if kickoff.certainty >= SURE_KICKOFF:
            earliest = kickoff.second + 3
    periods = find_periods(spells, [kickoff.second for kickoff in openings])

    shots = list(events.shots(situation, threat, sounds))
    ends = [*(end for _, end in footage.spans), *(period.end for period in periods)]
    kicked_off = [goal.moment for goal, _ in goals]
    for shot in shots:
        if all(abs(moment - shot.moment) > AROUND_A_GOAL_SECONDS for moment in kicked_off):
            play_ends = any(_ends_play(shot.moment, end, situation) for end in ends)
            if confidence := _without_kickoff(shot, float(cheering[int(shot.moment)]), play_ends):
                goals.append((likely_goal(shot.moment, confidence, shot.team), None))

    others = [events.corner(corner, situation, threat) for corner in corners] + shots
    others += [events.kickoff(kickoff, None) for kickoff in openings]
    others += [events.other_restart(restart, situation) for restart in resumptions]
    return Candidates(periods, goals, others, threat)


def _with_its_shot(goal: Event, footage: Footage) -> Event:
    """Moves a goal at the very start of a file into the one before, which has its shot."""
    start, _ = footage.span_at(goal.moment)
    if start == 0 or goal.moment - start > SHOT_SECONDS:
        return goal
    return replace(goal, moment=footage.span_at(start - 1)[1] - 0.1)


def _ends_play(moment: float, end: float, situation: Situation) -> bool:
    """Whether play stays stopped until the recording or the period ends, short of a kick-off."""
    if not 0 < end - moment < GOAL_TO_KICKOFF_SECONDS[1]:
        return False
    running = situation.slower_pace[int(moment) + CELEBRATION_SECONDS : int(end)] > RESUMED_PACE
    return not runs(running, RESUMED_SECONDS)


def _without_kickoff(shot: Event, cheer: float, play_ends: bool) -> float:
    """The confidence that a shot went in. Only a full cheer at the very end is enough by itself;
    the other cases wait for a score that says a goal is missing."""
    if shot.kind != kinds.CHANCE:
        return 0
    if play_ends:
        return max(0.55 * cheer, 0.25 * shot.interest)
    return 0.2 * cheer if cheer > 0.5 else 0


def _half_began(spells: list[Spell], second: int) -> int:
    """When the teams began to play the way round that they do just after this second."""
    begun = [spell for spell in spells if spell.start <= second + 30]
    while len(begun) > 1 and begun[-2].rightward == begun[-1].rightward:
        begun.pop()
    return begun[-1].playing_from if begun else second
