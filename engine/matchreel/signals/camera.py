"""Measures the camera's pan, tilt and zoom from how the scenery slides."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from matchreel.domain.arrays import Flags, Floats, Pixels

CORNERS = 160
FEWEST_CORNERS = 60
"""With fewer left in view, new ones are picked."""
FEWEST_AGREEING = 10
AGREEING_SHARE = 0.25
TOLERANCE = 0.0015
"""How far a point may stray from the fitted motion, in picture units."""
SMEAR = 0.03
"""And this share of the move on top, for blur and a rolling shutter."""
PINNED = 0.0002
"""A point that moves less than this is on a logo, unless the camera is still."""
SPREAD = 0.12
"""Scenery spans at least this much of the picture (a standard deviation); one player does not."""
USUAL_BEND = 1.3
"""Bend over pan for a phone's lens, which is assumed where the points cannot tell."""


@dataclass(frozen=True)
class Motion:
    """The picture's motion under a camera that turns and zooms, in picture units."""

    pan: float = 0.0
    tilt: float = 0.0
    zoom: float = 0.0
    roll: float = 0.0
    bend: float = 0.0

    def times(self, factor: float) -> "Motion":
        return Motion(*(factor * term for term in vars(self).values()))

    def moved(self, xy: Floats) -> Floats:
        """Where the scenery at these points goes."""
        terms = np.array([self.pan, self.tilt, self.zoom, self.roll, self.bend])
        after = xy
        for _ in range(3):  # the model is stated at the midpoint of the move
            after = xy + _design((xy + after) / 2) @ terms
        return after


def carried(xy: Floats, motions: Sequence[Motion | None], start: int, end: int) -> Floats:
    """Where the scenery at some points of one step is at another, which may be earlier."""
    back = [motion.times(-1) for motion in reversed(motions[end:start]) if motion]
    for motion in filter(None, [*motions[start:end], *back]):
        xy = motion.moved(xy)
    return xy.astype(np.float32)


class Grid:
    """Converts between a frame's pixels and picture units."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.size_wh = np.array([shape[1], shape[0]], np.float32)
        self.unit = float(self.size_wh.max())

    def units(self, pixels: Floats) -> Floats:
        return np.asarray((pixels - self.size_wh / 2) / self.unit)

    def pixels(self, units: Floats) -> Floats:
        return np.asarray(units * self.unit + self.size_wh / 2, np.float32)

    def holds(self, pixels: Floats) -> Flags:
        return np.asarray(((pixels >= 0) & (pixels < self.size_wh)).all(axis=-1))

    def homography(self, motion: Motion) -> Floats:
        corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * self.size_wh
        moved = self.pixels(motion.moved(self.units(corners)))
        return np.asarray(cv2.getPerspectiveTransform(corners, moved))


class CameraFollower:
    """Follows corners in the scenery from frame to frame."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._corners: Floats = np.zeros((0, 2), np.float32)
        self._last = Motion()

    def step(
        self, before: Pixels, after: Pixels, people: Floats, *, renew: bool, steps: int = 1
    ) -> Motion | None:
        """The motion between two frames so many steps apart, ignoring the `people` boxes; None if
        it is unknown."""
        if renew or len(self._corners) < FEWEST_CORNERS:
            self._corners = _corners(before, people)
        motion = self._follow(before, after, self._last.times(steps))
        if motion is None:
            motion = self._follow(before, after, _coarse_shift(before, after))
        if motion is None:
            self._corners = self._corners[:0]
        self._last = (motion or Motion()).times(1 / steps)
        return motion

    def _follow(self, before: Pixels, after: Pixels, guess: Motion) -> Motion | None:
        grid, start = self._grid, self._corners
        if len(start) < FEWEST_AGREEING:
            return None
        expected = grid.pixels(guess.moved(grid.units(start)))
        end, found, _ = cv2.calcOpticalFlowPyrLK(
            before,
            after,
            start,
            expected.copy(),
            winSize=(15, 15),
            maxLevel=3,
            criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 12, 0.02),
            flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        )
        found = found.ravel().astype(bool) & grid.holds(end)
        old, new = grid.units(start[found]), grid.units(end[found])
        needed = max(FEWEST_AGREEING, int(AGREEING_SHARE * grid.holds(expected).sum()))
        # A score bug or a black bar can hold more corners than the scenery, so points that stand
        # exactly still are heard only when the others agree on nothing.
        free = np.linalg.norm(new - old, axis=1) > PINNED
        motion = fit_motion(old[free], new[free], needed) or fit_motion(old, new, needed)
        if motion:
            self._corners = end[found]
        return motion


def fit_motion(old: Floats, new: Floats, needed: int, slack: float = 1.0) -> Motion | None:
    """The motion on which at least `needed` well-spread pairs of points agree."""
    if len(old) < needed:
        return None
    shift = new - old
    distance = float(np.median(np.linalg.norm(shift, axis=1)))
    tolerance = slack * TOLERANCE + SMEAR * distance
    # A similarity cannot bend, so it only makes the first, loose cut.
    loose = tolerance + 0.04 * distance
    _, agree = cv2.estimateAffinePartial2D(
        old, new, ransacReprojThreshold=loose, maxIters=200, refineIters=0
    )
    agree, design = agree.ravel().astype(bool), _design((old + new) / 2)
    lens = 0.03 * np.array([[USUAL_BEND, 0, 0, 0, -1]])
    for limit in (tolerance + loose / 2, tolerance, tolerance):
        if agree.sum() < needed:
            return None
        rows = np.vstack([design[agree].reshape(-1, 5), lens])
        terms = np.linalg.lstsq(rows, np.pad(shift[agree].ravel(), (0, 1)))[0]
        agree = np.linalg.norm(design @ terms - shift, axis=1) < limit
    if agree.sum() < needed or np.linalg.norm(old[agree].std(axis=0)) < SPREAD:
        return None
    return Motion(*terms.tolist())


def scenery_mask(shape: tuple[int, ...], people: Floats) -> Pixels:
    """255 except on and around the boxes."""
    mask = np.full(shape, 255, np.uint8)
    for left, top, right, bottom in people:
        margin = 0.2 * (bottom - top)
        corners = np.array([[left - margin, top - margin], [right + margin, bottom + margin]])
        cv2.rectangle(mask, *corners.astype(int).tolist(), 0, cv2.FILLED)
    return mask


def _design(xy: Floats) -> Floats:
    """Shape (n, 2, 5): how each point shifts for a unit of pan, tilt, zoom, roll and bend."""
    design = np.zeros((len(xy), 2, 5))
    design[:, 0, 0] = design[:, 1, 1] = -1
    design[:, :, 2] = xy
    design[:, :, 3] = xy[:, ::-1] * (-1, 1)
    design[:, :, 4] = -xy * xy[:, :1]
    return design


def _corners(gray: Pixels, people: Floats) -> Floats:
    half = cv2.pyrDown(gray)
    mask = scenery_mask(half.shape, people / 2)
    found = cv2.goodFeaturesToTrack(half, CORNERS, 0.001, max(half.shape) / 28, mask=mask)
    return np.zeros((0, 2), np.float32) if found is None else found.reshape(-1, 2) * 2


def _coarse_shift(before: Pixels, after: Pixels) -> Motion:
    """A first guess for a pan too sudden for optical flow."""
    old, new = (cv2.pyrDown(cv2.pyrDown(frame)).astype(np.float32) for frame in (before, after))
    window = cv2.createHanningWindow(old.shape[::-1], cv2.CV_32F)
    pan, tilt = -np.array(cv2.phaseCorrelate(old, new, window)[0]) / max(old.shape)
    return Motion(pan, tilt, bend=USUAL_BEND * pan)
