"""The detector that needs no download: players are what is on the pitch but not of it.

Colour finds those who stand still. Background subtraction adds those whose kit is the colour of
the pitch, or of the backdrop that they rise against.
"""

from collections.abc import Sequence
from functools import reduce

import cv2
import numpy as np

from matchreel.detection.detector import Boxes, EarlierFrame
from matchreel.detection.field_model import FieldModel, far_boundary, learn_field
from matchreel.detection.pruning import prune_boxes
from matchreel.detection.silhouettes import find_silhouettes
from matchreel.domain.arrays import Floats, Pixels

WORKING_PIXELS = 1280
"""The longer side of the picture that is searched."""
LOOKS_A_MODEL = 10
"""The pitch is learnt again this often, as the light and the view change."""
CHANGE_LEVELS = 22
"""A change in brightness that is more than noise."""
PINNED_LEVELS, PINNED_PIXELS = 6, 8
"""What changes less than this, while the scenery slides further than this, is an overlay."""
STILL_EVIDENCE = np.uint8(208)
"""Out of 255, for what is neither pitch nor backdrop but does not move."""
BACKDROP_SHARE = 0.12
"""The strip above the pitch's far edge that bodies stand against, as a share of the picture."""
BACKDROP_BINS = [10, 20, 20]
RARE_SHARE = 0.006
"""A colour that fills less of that strip is someone's kit."""


class FieldFinder:
    costly = False

    def __init__(self) -> None:
        self._model: FieldModel | None = None
        self._looks = 0

    def find(self, bgr: Pixels, earlier: Sequence[EarlierFrame]) -> Boxes:
        scale = min(1.0, WORKING_PIXELS / max(bgr.shape))
        ycrcb = cv2.cvtColor(cv2.resize(bgr, None, fx=scale, fy=scale), cv2.COLOR_BGR2YCrCb)
        if self._looks % LOOKS_A_MODEL == 0 or not (self._model and self._model.fits(ycrcb)):
            self._model = learn_field(ycrcb)
        self._looks += 1

        field = self._model.mask(ycrcb)
        boundary = far_boundary(field)
        evidence = ~field & ~_backdrop(ycrcb, boundary) & STILL_EVIDENCE
        if past := earlier[-3::-2]:
            moving, pinned = (
                cv2.resize(mask(earlier[-1].gray, past), field.shape[::-1])
                for mask in (_moving, _pinned)
            )
            evidence = cv2.max(evidence, moving) & ~pinned
        found = find_silhouettes(evidence, boundary)
        return prune_boxes(bgr, Boxes(found.xyxy / scale, found.score))


def _backdrop(ycrcb: Pixels, boundary: Floats) -> Pixels:
    """255 beyond the pitch's far edge, except on colours that are rare just beyond it."""
    rows = np.arange(int(boundary.max()), dtype=np.int16)[:, None]
    above = boundary.astype(np.int16) - rows
    beyond = np.zeros(ycrcb.shape[:2], np.uint8)
    strip = ((above > 0) & (above < BACKDROP_SHARE * len(ycrcb))).astype(np.uint8)
    if strip.any():
        top, channels, ranges = [ycrcb[: len(rows)]], [0, 1, 2], [0, 256] * 3
        counts = cv2.calcHist(top, channels, strip, BACKDROP_BINS, ranges)
        usual = cv2.Mat(
            (counts > RARE_SHARE * counts.sum()).astype(np.float32), wrap_channels=False
        )
        common = cv2.calcBackProject(top, channels, usual, ranges, 1)
        beyond[: len(rows)] = ((above > 0) & (common | ~strip)) * np.uint8(255)
    return beyond


def _moving(now: Pixels, past: Sequence[EarlierFrame]) -> Pixels:
    """255 where a frame differs from nearly all of the earlier ones, once they are aligned.

    The paper subtracts their mean, which leaves a ghost wherever a player has just been.
    """
    # Anything between a pixel's neighbours is the same edge, a little out of line.
    low = cv2.subtract(cv2.erode(now, np.ones((2, 2))), CHANGE_LEVELS)
    high = cv2.add(cv2.dilate(now, np.ones((2, 2))), CHANGE_LEVELS)
    agreeing = np.zeros_like(now)
    for frame in past:
        aligned = cv2.warpPerspective(
            frame.gray, frame.to_now, now.shape[::-1], now.copy(), borderMode=cv2.BORDER_TRANSPARENT
        )
        agreeing += cv2.inRange(aligned, low, high) & 1
    return np.asarray(cv2.compare(agreeing, len(past) // 4, cv2.CMP_LE))


def _pinned(now: Pixels, past: Sequence[EarlierFrame]) -> Pixels:
    """255 on logos, clocks and black bars, which stay put while the camera turns."""
    centre = np.array([[now.shape[::-1]]], np.float32) / 2
    slid = np.linalg.norm(cv2.perspectiveTransform(centre, past[-1].to_now) - centre)
    if slid < PINNED_PIXELS:
        return np.zeros_like(now)
    change = reduce(cv2.max, (cv2.absdiff(now, frame.gray) for frame in past))
    return np.asarray(cv2.compare(cv2.blur(change, (5, 5)), PINNED_LEVELS, cv2.CMP_LT))
