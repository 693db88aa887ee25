"""Follows the body inside each player's box, and takes the camera's motion out of its path.

A runner crosses twice their own width in one step, which is past what optical flow can follow
against trees and spectators. So each body is cut out at one standard size, in colour, and
searched for around the spot to which the camera alone would have carried it.
"""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from matchreel.domain.arrays import Flags, Floats, Ints, Pixels
from matchreel.domain.signals import STEPS_A_SECOND
from matchreel.signals.camera import Grid, Motion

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


@dataclass(frozen=True)
class Patches:
    """Some spots of a three-channel frame, each to be cut out at the standard size."""

    frame: Pixels
    centres: Floats
    scales: Floats
    """The frame's pixels to a standard one."""
    size_wh: Ints


Compare = Callable[[Patches, Patches], Floats]
"""The mean squared difference between each trunk and every place in its surroundings. Shape
(people, 2 * reach down + 1, 2 * reach across + 1)."""


def compare_on_cpu(trunks: Patches, surroundings: Patches) -> Floats:
    pairs = zip(_cut_out(surroundings), _cut_out(trunks), strict=True)
    sums = np.array([cv2.matchTemplate(around, trunk, cv2.TM_SQDIFF) for around, trunk in pairs])
    return np.asarray(sums / np.float32(3 * TRUNK_WH.prod()))


class Trajectories:
    """The people of one look, followed until the next."""

    def __init__(self, grid: Grid, xyxy: Floats, compare: Compare = compare_on_cpu) -> None:
        self._grid, self._compare = grid, compare
        self._size = xyxy[:, 2:] - xyxy[:, :2]
        self._stride = np.zeros((len(xyxy), 2), np.float32)
        self._places = [(xyxy, np.ones(len(xyxy), bool))]
        self._velocities: list[Floats] = []

    @property
    def xyxy(self) -> Floats:
        """Where the boxes are now, in pixels."""
        return self._places[-1][0]

    def after(self, steps: int) -> tuple[Floats, Flags]:
        """The boxes so many steps after the look, and which of them had not been lost."""
        return self._places[min(steps, len(self._places) - 1)]

    def velocities(self, steps: Ints) -> Floats:
        """In these steps after the look, as `People.path`."""
        known = np.stack([*self._velocities, np.full_like(self._stride, np.nan)], axis=1)
        return known[:, steps.clip(0, len(self._velocities))]

    def step(self, before: Pixels, after: Pixels, camera: Motion | None, steps: int = 1) -> None:
        """Takes two three-channel frames, so many steps apart."""
        xyxy, present = self._places[-1]
        present, camera = present & bool(camera), camera or Motion()
        start = xyxy[:, :2] + TRUNK_CENTRE * self._size
        units = self._grid.units(start).clip(-1, 1)  # further out, a lens's bend runs away
        carried = [
            self._grid.pixels(camera.times(step / steps).moved(units))
            for step in range(1, steps + 1)
        ]
        scale, found = self._size[:, 1:] / BODY_PIXELS, present & self._grid.holds(carried[-1])
        if len(sought := np.flatnonzero(found)):
            course = self._stride[sought]
            ahead = carried[-1][sought] + (steps - 1) * course * scale[sought]
            mismatch = self._compare(
                Patches(before, start[sought], scale[sought, 0], TRUNK_WH),
                Patches(after, ahead, scale[sought, 0], TRUNK_WH + 2 * REACH_XY),
            )
            # The first stride has no course to keep to, only a slight leaning to standing still.
            cost = SWERVE_COST / (steps**2 if self._velocities else 8)
            swerves = _best_fits(mismatch, course, cost) - course
            found[sought] = np.isfinite(swerves[:, 0])
            self._stride[sought] += np.nan_to_num(swerves) / steps
        velocity = np.where(found[:, None], self._stride * STEPS_A_SECOND / BODY_PIXELS, np.nan)
        for step, spot in enumerate(carried, 1):
            shift = spot - start + step * self._stride * scale
            there = found if step == steps else present & self._grid.holds(spot)
            self._places.append((xyxy + np.tile(shift, 2), there))
            self._velocities.append(velocity)


def _cut_out(patches: Patches) -> list[Pixels]:
    corners = patches.centres - patches.scales[:, None] * (patches.size_wh - 1) / 2
    placings = np.zeros((len(corners), 2, 3), np.float32)
    placings[:, 0, 0] = placings[:, 1, 1] = patches.scales
    placings[:, :, 2] = corners
    size_wh, flags = patches.size_wh.tolist(), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return [
        cv2.warpAffine(patches.frame, placing, size_wh, None, flags, cv2.BORDER_REPLICATE)
        for placing in placings
    ]


def _best_fits(mismatch: Floats, courses: Floats, cost: float) -> Floats:
    """Shape (people, 2): the strides in standard pixels; NaN where the body is gone."""
    down, across = np.indices(mismatch.shape[1:], np.float32) - REACH_XY[::-1, None, None]
    x, y = courses.T[..., None, None]
    costs = mismatch + cost * ((across - x) ** 2 + 4 * (down - y) ** 2)
    row, column = np.divmod(costs.reshape(len(costs), -1).argmin(axis=1), costs.shape[2])
    person = np.arange(len(costs))
    place = [_refined(mismatch[person, row], column), _refined(mismatch[person, :, column], row)]
    gone = mismatch[person, row, column] > MISMATCH_LEVELS**2
    return np.where(gone[:, None], np.nan, np.column_stack(place) - REACH_XY)


def _refined(values: Floats, index: Ints) -> Floats:
    """For each row, the bottom of the parabola through a minimum and its neighbours."""
    inner = index.clip(1, values.shape[1] - 2)
    before, here, after = np.take_along_axis(values, inner[:, None] + (-1, 0, 1), axis=1).T
    curve = before - 2 * here + after
    shift = ((before - after) / (2 * np.maximum(curve, 1e-9))).clip(-0.5, 0.5)
    return np.asarray(index + np.where((curve > 0) & (inner == index), shift, 0))
