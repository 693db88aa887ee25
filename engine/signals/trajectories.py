"""Follows the body inside each player's box, and takes the camera's motion out of its path.

A runner crosses twice their own width in one step, which is past what optical flow can follow
against trees and spectators. So each body is cut out at one standard size, in colour, and
searched for around the spot to which the camera alone would have carried it.
"""

import cv2
import numpy as np

from engine.domain.arrays import Floats, Pixels
from engine.domain.signals import STEPS_A_SECOND
from engine.signals.camera import Grid, Motion

BODY_PIXELS = 18
"""The standard height of a whole body."""
TRUNK_WH = np.array([5, 10])
TRUNK_CENTRE = np.array([0.5, 0.42], np.float32)
"""In shares of the box. Limbs swing, so they say little of the run."""
REACH_XY = np.array([18, 6])
"""The search on each side: a sprint of 5 body heights a second, less when foreshortened."""
SWERVE_COST = 6.0
"""Added to the mismatch for each squared pixel off the present course, which keeps a path from
jumping to a team-mate."""
MISMATCH_LEVELS = 45
"""The root-mean-square difference at which the best fit is no longer the same body."""


class Trajectories:
    """The people of one look, followed until the next."""

    def __init__(self, grid: Grid, xyxy: Floats) -> None:
        self._grid = grid
        self._size = xyxy[:, 2:] - xyxy[:, :2]
        self._stride = np.zeros((len(xyxy), 2), np.float32)
        self._alive = np.ones(len(xyxy), bool)
        self._step = 0
        self.xyxy = xyxy.copy()
        """Where the boxes are now, in pixels."""
        self.path = np.full((len(xyxy), STEPS_A_SECOND, 2), np.nan, np.float32)
        """As `People.path`."""

    def step(self, before: Pixels, after: Pixels, camera: Motion | None) -> None:
        """Takes two successive three-channel frames."""
        if camera is None:
            self._alive[:] = False
            return
        start = self.xyxy[:, :2] + TRUNK_CENTRE * self._size
        carried = self._grid.pixels(camera.moved(self._grid.units(start)))
        self._alive &= self._grid.holds(carried)
        scale = self._size[:, 1:] / BODY_PIXELS
        for person in np.flatnonzero(self._alive):
            trunk = _cut_out(before, start[person], scale[person, 0], TRUNK_WH)
            around = _cut_out(after, carried[person], scale[person, 0], TRUNK_WH + 2 * REACH_XY)
            stride = _best_fit(trunk, around, self._stride[person] if self._step else None)
            self._alive[person] = stride is not None
            self._stride[person] = 0 if stride is None else stride

        self.xyxy = self.xyxy + np.tile(carried - start + self._stride * scale, 2)
        velocity = self._stride * STEPS_A_SECOND / BODY_PIXELS
        self.path[self._alive, self._step] = velocity[self._alive]
        self._step += 1


def _cut_out(frame: Pixels, centre: Floats, scale: float, size_wh: Floats) -> Pixels:
    left, top = centre - scale * (size_wh - 1) / 2
    placing = np.array([[scale, 0, left], [0, scale, top]], np.float32)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    cut: Pixels = cv2.warpAffine(
        frame, placing, size_wh.tolist(), None, flags, cv2.BORDER_REPLICATE
    )
    return cut


_ACROSS = np.arange(-REACH_XY[0], REACH_XY[0] + 1, dtype=np.float32)
_DOWN = np.arange(-REACH_XY[1], REACH_XY[1] + 1, dtype=np.float32)[:, None]


def _best_fit(trunk: Pixels, around: Pixels, course: Floats | None) -> tuple[float, float] | None:
    """The stride in standard pixels; None if the body is gone."""
    mismatch = cv2.matchTemplate(around, trunk, cv2.TM_SQDIFF) / trunk.size
    # The first stride has no course to keep to, only a slight leaning to standing still.
    (x, y), cost = ((0, 0), SWERVE_COST / 8) if course is None else (course, SWERVE_COST)
    column, row = cv2.minMaxLoc(mismatch + cost * ((_ACROSS - x) ** 2 + 4 * (_DOWN - y) ** 2))[2]
    if mismatch[row, column] > MISMATCH_LEVELS**2:
        return None
    return (
        _refined(mismatch[row], column) - REACH_XY[0],
        _refined(mismatch[:, column], row) - REACH_XY[1],
    )


def _refined(values: Floats, index: int) -> float:
    """The bottom of the parabola through a minimum and its neighbours."""
    if not 0 < index < len(values) - 1:
        return index
    before, here, after = values[index - 1 : index + 2].tolist()
    curve = before - 2 * here + after
    return (
        float(index + max(-0.5, min(0.5, (before - after) / (2 * curve)))) if curve > 0 else index
    )
