"""Finds each play's snap and whistle in a track.

A snap is where everything is set and then breaks loose: the players run, and the camera goes back
with the ball and then downfield. A pan to the next line of scrimmage has neither the stillness
before it nor those stages, so each step is judged by the seconds on both sides of it.
"""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d, maximum_filter1d

from matchreel.domain.arrays import Floats, Ints
from matchreel.domain.signals import STEPS_A_SECOND
from matchreel.signals.series import peaks
from matchreel.sports.american_football.motion import MotionSteps
from matchreel.sports.american_football.prototypes import Classifiers

SHORTEST_STEPS, LONGEST_STEPS = round(2.4 * STEPS_A_SECOND), 24 * STEPS_A_SECOND
"""From a quick slant to a punt that is run back the length of the field."""
RESET_STEPS = 2 * STEPS_A_SECOND
"""No snap follows a whistle sooner."""
LIKELY_SNAP, POSSIBLE_SNAP = 0.8, -2.5
CLIP_STEPS = 40 * STEPS_A_SECOND
"""Log odds. A track this short was probably filmed for a play, so its best snap needs less."""
CERTAIN_SNAP, OWN_STEPS = 3.5, 7 * STEPS_A_SECOND
"""No play runs on through a snap with such odds, once its own throw or kick is past."""
SURELY_OVER = 0.8
"""A play ends once the whistle has gone with this probability: a late end costs a second or two,
and an early one the catch or the return."""
LEAST_YARDS = 3.0
"""A camera that turns less is only swaying."""
AROUND_SNAP = np.array(
    [-9, -6, -4, -2.6, -1.6, -0.8, -0.2, 0.4, 0.8, 1.2, 1.6, 2.2, 2.8, 3.4, 4, 5, 6, 8, 11]
)
AROUND_WHISTLE = np.array([-5, -3, -2, -1.2, -0.6, 0, 0.4, 1, 1.6, 2.4, 3.6, 6, 9])
"""The stretches, in seconds from a step, over which the motion around it is averaged."""
CREEP = 0.02
"""Pictures a second. Speeds count by their ratios above this, and hardly at all below it."""
SHUFFLE = 0.2
"""The same for the players, in body heights a second."""
EDGE_SECONDS = 8
"""Further from a track's end than this, the distance says nothing."""


@dataclass(frozen=True)
class Down:
    """Steps of a track."""

    snap: int
    whistle: int

    @property
    def steps(self) -> slice:
        return slice(self.snap, self.whistle + 1)


def find_downs(motion: MotionSteps, classifiers: Classifiers) -> list[Down]:
    """A track's downs. The surest snaps go first, so a throw is not taken for a play of its own."""
    odds = gaussian_filter1d(classifiers.snap.odds(snap_cues(motion)), 1)
    downs: list[Down] = []
    snaps = peaks(odds, POSSIBLE_SNAP, SHORTEST_STEPS)
    certain = [snap for snap in snaps if odds[snap] > CERTAIN_SNAP]
    for snap in snaps:
        if odds[snap] < LIKELY_SNAP and (downs or len(motion) > CLIP_STEPS):
            break
        others = [down.snap for down in downs if down.whistle + RESET_STEPS > snap]
        others += [other for other in certain if other > snap + OWN_STEPS]
        limit = min((other - RESET_STEPS for other in others), default=len(motion))
        if limit - snap > SHORTEST_STEPS:
            ending = classifiers.whistle.odds(whistle_cues(motion, snap))[: limit - snap]
            down = Down(snap, snap + SHORTEST_STEPS + _surely_over(ending[SHORTEST_STEPS:]))
            if _eventful(motion[down.steps]):
                downs.append(down)
    return sorted(downs, key=lambda down: down.snap)


def _surely_over(odds: Floats) -> int:
    passed = np.cumsum(np.exp(odds - odds.max()))
    return int(np.searchsorted(passed, SURELY_OVER * passed[-1]))


def _eventful(motion: MotionSteps) -> bool:
    return motion.travel_yards > LEAST_YARDS or motion.shows_running


def snap_cues(motion: MotionSteps) -> Floats:
    """Shape (steps, cues). They are the same whichever way the team plays."""
    steps = np.arange(len(motion))
    pan, tilt = (_averaged(speed, steps, AROUND_SNAP) for speed in (motion.pan, motion.tilt))
    soon = (AROUND_SNAP[:-1] > 0) & (AROUND_SNAP[:-1] < 6)
    ahead = pan[:, soon]
    way = np.sign((ahead * np.abs(ahead)).sum(axis=1, keepdims=True))
    top = np.hypot(pan, tilt)[:, soon].max(axis=1, keepdims=True) + CREEP
    return np.column_stack(
        [
            np.tanh(2 * way * pan / top),
            np.arcsinh(np.hypot(pan, tilt) / CREEP),
            np.abs(tilt[:, soon]).max(axis=1) / top[:, 0],
            _paces(motion, steps, AROUND_SNAP[2:-2]),
            _nearness(steps),
            _nearness(len(motion) - steps),
        ]
    )


def whistle_cues(motion: MotionSteps, snap: int) -> Floats:
    """Shape (steps from the snap on, cues)."""
    steps = np.arange(snap, min(snap + LONGEST_STEPS, len(motion)))
    pan, tilt = (_averaged(speed, steps, AROUND_WHISTLE) for speed in (motion.pan, motion.tilt))
    speed = np.hypot(motion.pan[steps], motion.tilt[steps])
    top = np.maximum.accumulate(speed) + CREEP
    place = np.cumsum(motion.pan[steps]) / STEPS_A_SECOND
    right, left = np.maximum.accumulate(place), -np.minimum.accumulate(place)
    way, reach = np.where(right > left, 1, -1), np.maximum(right, left) + CREEP
    elapsed = (steps - snap + 1) / STEPS_A_SECOND
    opening = speed[: round(1.6 * STEPS_A_SECOND)].max() + CREEP
    yards = motion[steps].view_yards
    lately = maximum_filter1d(speed, STEPS_A_SECOND, origin=STEPS_A_SECOND // 2)
    return np.column_stack(
        [
            np.tanh(2 * way[:, None] * pan / top[:, None]),
            np.arcsinh(4 * np.hypot(pan, tilt) / top[:, None]),
            _paces(motion, steps, AROUND_WHISTLE[1::2]),
            elapsed,
            np.log([elapsed, top * yards, reach * yards, opening / top]).T,
            np.log1p(np.minimum(right, left).clip(0) * yards),
            way * place / reach,
            np.minimum(right, left) / reach,
            np.log1p(np.cumsum((lately < top / 5) & (elapsed > 4)) / STEPS_A_SECOND),
            _nearness(len(motion) - steps),
        ]
    )


def _averaged(values: Floats, steps: Ints, edges: Floats) -> Floats:
    """Shape (steps, stretches). Beyond the track there is no motion."""
    offsets = np.round(edges * STEPS_A_SECOND).astype(int)
    sums = np.pad(np.cumsum(values), (1, 0))[(steps[:, None] + offsets).clip(0, len(values))]
    return np.asarray(np.diff(sums, axis=1) / np.diff(offsets))


def _paces(motion: MotionSteps, steps: Ints, edges: Floats) -> Floats:
    """The players' pace in each stretch, and for how much of the time anyone was seen."""
    seen = _averaged(np.isfinite(motion.pace).astype(float), steps, edges)
    pace = _averaged(np.nan_to_num(motion.pace), steps, edges) / seen.clip(0.1)
    return np.column_stack([np.arcsinh(pace / SHUFFLE), seen.mean(axis=1)])


def _nearness(steps: Ints) -> Floats:
    """Shape (n, 2): how close the track's end is, on two scales."""
    seconds = np.minimum(steps / STEPS_A_SECOND, EDGE_SECONDS)
    return np.column_stack([1 - seconds / EDGE_SECONDS, np.exp(-seconds)])
