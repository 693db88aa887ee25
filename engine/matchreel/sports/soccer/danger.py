"""How much each second looks like a shot at goal, judged without seeing the ball.

A shot comes with the players deep in one end, in front of the goal and running hard, with the
camera swinging to the goalmouth. Whether it goes in, wide or to the keeper, they then ease off.
"""

import numpy as np
from scipy.ndimage import maximum_filter1d

from matchreel.domain.arrays import Floats
from matchreel.signals.series import mean_between, ramp
from matchreel.sports.soccer.restarts import Restart
from matchreel.sports.soccer.situation import Situation

NEARNESS = (0.25, 0.7)
"""From play that has barely crossed halfway, to play in the box."""
OFF_GOAL = (0.5, 0.12)
"""How far from the goal the camera points, where the other goal is 2 away."""
EFFORT = (0.45, 1.1)
EASING = (-0.1, 0.6)
RECENT_SECONDS, RETREAT = 11, (0.15, 0.04)
SET_PIECE_SECONDS = slice(2, 9)
"""In a packed box nobody can run, so the seconds after a set piece count as full effort."""
CHEER_WEIGHT = 1.5
COLLAPSE, SHOT_DELAY_SECONDS = (0.3, 1.5), (1.5, -1.0)
"""Where the running has already collapsed at the peak of danger, the shot was just before it.
Where it goes on, the shot is still to come."""


def pressing(situation: Situation) -> Floats:
    """1 while play is as deep as it has lately been. Running back out, or in joy, is no threat."""
    depth = np.abs(situation.depth)
    deepest = maximum_filter1d(depth, RECENT_SECONDS, origin=RECENT_SECONDS // 2, mode="nearest")
    return ramp(deepest - depth, *RETREAT)


def danger(situation: Situation, set_pieces: list[Restart], cheering: Floats) -> Floats:
    """For each second, from 0 to 1 in a silent video, and more with a cheer."""
    end = np.sign(mean_between(situation.depth, -1, 3))
    near = ramp(mean_between(situation.nearness, 0, 3), *NEARNESS)
    off_goal = np.abs(end * mean_between(np.nan_to_num(situation.aim), 1, 5) - 1)
    on_goal = np.where(np.isfinite(situation.aim), ramp(off_goal, *OFF_GOAL), near)

    before, after = (mean_between(situation.slower_pace, *window) for window in ((-3, 2), (3, 7)))
    effort = ramp(before, *EFFORT)
    for restart in set_pieces:
        seconds = effort[restart.second :][SET_PIECE_SECONDS]
        np.maximum(seconds, restart.certainty, out=seconds)
    eased = ramp(before - after, *EASING)
    seen = near * pressing(situation) * effort * (0.35 + 0.65 * on_goal) * (0.7 + 0.3 * eased)
    return np.asarray(seen * (1 + CHEER_WEIGHT * cheering))


def shot_time(situation: Situation, peak: int) -> float:
    pace = situation.slower_pace
    collapse = pace[max(0, peak - 4) : max(1, peak)].mean() - pace[peak : peak + 3].mean()
    time = peak + np.interp(collapse, COLLAPSE, SHOT_DELAY_SECONDS)
    return round(float(np.clip(time, 0, len(pace) - 1)), 1)
