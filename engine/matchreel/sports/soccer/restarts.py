"""Finds where play starts again after a wait, and which of those are kick-offs and corners."""

from dataclasses import dataclass

import numpy as np

from matchreel.domain.arrays import Floats
from matchreel.signals.series import mean_between, peaks, ramp
from matchreel.sports.soccer.situation import Situation
from matchreel.sports.soccer.sound import SoundEvents

WAITING_PACE = (0.75, 0.5)
"""From doubtful to certain that everyone is waiting, as a share of open play's pace."""
SUDDEN_START = (0.05, 0.35)
"""The rise in pace as the ball is played: from none to speak of, to a clear one."""

KICKOFF_SEPARATION = (0.5, 0.85)
"""In open play the teams' separation is about 0.3, since defenders keep goal-side."""
KICKOFF_OFF_CENTRE = (0.4, 0.18)
KICKOFF_OFF_AIM = (0.6, 0.25)
KICKOFF_WING = (0.6, 0.3)
"""Teams also stand apart when they go to their benches for a drink."""
CORNER_DEPTH = (0.58, 0.76)
"""For a corner nearly everyone is in the box. For a free kick they line up on its edge, at 0.65."""
CORNER_SPREAD = (0.36, 0.24)


@dataclass(frozen=True)
class Restart:
    second: int
    certainty: float


def kickoffs(situation: Situation, sounds: SoundEvents, lowest: float) -> list[Restart]:
    """Kick-offs: the only time that the teams stand either side of the middle, and then mix."""
    apart = mean_between(situation.own_halves, -6, 1)
    standing = (
        ramp(apart, *KICKOFF_SEPARATION)
        * ramp(np.abs(mean_between(situation.divide, -4, 1)), *KICKOFF_OFF_CENTRE)
        * ramp(mean_between(situation.pace, -8, -1), 0.95, 0.6)
        * ramp(np.abs(mean_between(np.nan_to_num(situation.aim), -3, 1)), *KICKOFF_OFF_AIM)
        * ramp(np.abs(mean_between(situation.wing, -4, 1)), *KICKOFF_WING)
    )
    mixing = ramp(apart - mean_between(situation.own_halves, 6, 22), 0.05, 0.35)
    moving_off = ramp(mean_between(situation.pace, 0, 7), 0.35, 0.65)
    likely = standing * mixing * moving_off * (0.4 + 0.6 * _sudden_start(situation))
    # They set off for some seconds, and the kick-off is where they are still furthest apart.
    timing = likely * apart**2
    found = []
    for second in peaks(timing, 0.01, 25):
        whistled = sounds.whistled(second - 5, second + 2)
        certainty = float(likely[max(0, second - 3) : second + 2].max())
        found.append(Restart(second, min(1.0, certainty * (1.25 if whistled else 1))))
    return sorted((k for k in found if k.certainty >= lowest), key=lambda kickoff: kickoff.second)


def corners(situation: Situation) -> list[Restart]:
    """Corners: everyone waits, packed in one box, and then moves at once."""
    depth = np.abs(situation.depth)
    packed = ramp(mean_between(depth, -4, 3), *CORNER_DEPTH)
    packed *= ramp(mean_between(situation.spread, -3, 2), *CORNER_SPREAD)
    # After a goal or a miss the players also stand in the box, but they are drifting out of it.
    staying = ramp(mean_between(depth, 1, 5) - mean_between(depth, -12, -2), -0.08, -0.01)
    # The players jostle as the ball comes in, and run harder still when it is cleared.
    poised = ramp(mean_between(situation.pace, -5, -1), 0.7, 0.4)
    likely = packed * staying * poised * _waited(situation, 11)
    return _timed(likely, situation, 0.25, 18)


def other_restarts(situation: Situation) -> list[Restart]:
    """Free kicks, throw-ins, goal kicks and penalties, which look much alike."""
    resumed = ramp(mean_between(situation.pace, 0, 7), 0.6, 0.9)
    likely = _waited(situation, 8) * resumed * situation.mapped
    return _timed(likely, situation, 0.4, 14)


def _waited(situation: Situation, seconds: int) -> Floats:
    return ramp(mean_between(situation.pace, -seconds, -1), *WAITING_PACE)


def _rise(situation: Situation) -> Floats:
    return mean_between(situation.pace, 0, 4) - mean_between(situation.pace, -5, -1)


def _sudden_start(situation: Situation) -> Floats:
    return ramp(_rise(situation), *SUDDEN_START)


def _timed(likely: Floats, situation: Situation, lowest: float, apart: int) -> list[Restart]:
    """The restarts whose certainty is at least `lowest`, each where the pace rises most sharply."""
    certainty = likely * _sudden_start(situation)
    from_rest = _rise(situation) / (0.1 + mean_between(situation.pace, -5, -1))
    seconds = sorted(peaks(np.where(certainty >= lowest, likely * from_rest, 0), 1e-3, apart))
    return [Restart(second, float(certainty[second])) for second in seconds]
