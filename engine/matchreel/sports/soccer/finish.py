"""Looks closely at a clip's finish, so that its framing has the goal as well as the players."""

import numpy as np

from matchreel.domain.arrays import Floats, Pixels
from matchreel.domain.match import Scene
from matchreel.signals.camera import Grid
from matchreel.sports.soccer.goal_frames import find_goal_frames
from matchreel.sports.soccer.model import CLIP_SECONDS
from matchreel.video.frames import fit_size, read_frames

STILLS_A_SECOND, STILL_SIDE = 2, 960
FINISH_SECONDS = (-2.0, 2.0)
"""Around a play's moment. In a short file, any second may be the finish."""
RIVAL_SHARE = 0.7
"""A frame that is this plain beside the plainest may be the goal, and the other a spare one."""
SEEN_STILLS = 2
"""With a goal in fewer stills near the finish, its place is unknown and the view goes wide."""
GOAL_MARGIN, ROWS_MARGIN = 0.035, 0.03
CLOSER = 0.3
"""A closer scene gives up this share of the players' side of the view, once the goal is found."""
BAR_LEVEL, WIDEST_BAR = 14, 0.3


def look_closely(scene: Scene, picture: Floats) -> tuple[Floats, Floats]:
    """As `CloseLook`."""
    times, needed, lone = scene.times, scene.needed.copy(), scene.source.seconds < CLIP_SECONDS
    if scene.finish is None and not lone:
        return needed, picture
    finish = times[-1] if scene.finish is None else np.clip(scene.finish, times[0], times[-1])
    first, last = times[[0, -1]] if lone else np.add(finish, FINISH_SECONDS).clip(*times[[0, -1]])
    count = int((last - first) * STILLS_A_SECOND) + 1
    size_wh = fit_size(scene.source.size_wh, (STILL_SIDE, STILL_SIDE))
    stills = read_frames(
        scene.source, first, count, fps=STILLS_A_SECOND, size_wh=size_wh, rgb=True, fast=True
    )
    goals, insides = {}, []
    for number, still in enumerate(stills):
        second = first + number / STILLS_A_SECOND
        insides.append(_between_bars(still))
        if (goal := _goal(still, needed[np.abs(times - second).argmin()])) is not None:
            goals[second] = goal
    if insides:
        picture = np.array([*np.median(insides, axis=0), *picture[1::2]])[[0, 2, 1, 3]]

    if sum(abs(second - finish) <= FINISH_SECONDS[1] for second in goals) < SEEN_STILLS:
        unsure = (times >= first) & (times <= last)
        needed[unsure, 0], needed[unsure, 2] = picture[0], picture[2]
    elif scene.closer:
        goal_x = np.interp(times, list(goals), [goal[::2].mean() for goal in goals.values()])
        seen = np.abs(times[:, None] - list(goals)).min(axis=1) < 1
        needed[seen, ::2] += CLOSER * (goal_x[:, None] - needed[:, ::2])[seen]
    for second, goal in goals.items():
        # The camera may be swinging to the goal, which is then further out just before.
        near = np.abs(times - second + 0.2) < 1.2 / STILLS_A_SECOND
        needed[near, :2] = np.minimum(needed[near, :2], goal[:2] - GOAL_MARGIN)
        needed[near, 2:] = np.maximum(needed[near, 2:], goal[2:] + GOAL_MARGIN)
    return needed, picture


def _goal(still: Pixels, players: Floats) -> Floats | None:
    """The box around all that may be the goal, of the frames that stand at the players' level."""
    frames = find_goal_frames(still)
    boxes = Grid(still.shape).units(frames[:, :4].reshape(-1, 2, 2)).reshape(-1, 4)
    level = (boxes[:, 3] > players[1] - ROWS_MARGIN) & (boxes[:, 3] < players[3] + ROWS_MARGIN)
    if not level.any():
        return None
    boxes = boxes[level & (frames[:, 4] >= RIVAL_SHARE * frames[level, 4].max())]
    return np.concatenate([boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)])


def _between_bars(still: Pixels) -> Floats:
    """The left and right of the picture. A screen recording's bars come and go as it is pinched."""
    lit = np.flatnonzero(np.quantile(still[::8].max(axis=2), 0.98, axis=0) > BAR_LEVEL)
    width = still.shape[1]
    if not len(lit) or lit[-1] - lit[0] < (1 - WIDEST_BAR) * width:
        lit = np.array([0, width - 1])
    return np.asarray((np.add(lit[[0, -1]], (0, 1)) - width / 2) / max(still.shape))
