"""The detector that needs no download: players are what is on the pitch but not of it.

The field model finds those who stand still. Background subtraction adds those whose kit is the
pitch's colour, and the parts of a body that rise above the pitch's far edge.
"""

from collections.abc import Sequence
from functools import reduce

import cv2
import numpy as np

from engine.detection.detector import Boxes, EarlierFrame
from engine.detection.field_model import FieldModel, far_boundary, learn_field
from engine.detection.pruning import pruned
from engine.detection.silhouettes import silhouettes
from engine.domain.arrays import Pixels

WORKING_PIXELS = 1280
"""The longer side of the picture that is searched."""
LOOKS_A_MODEL = 10
"""The pitch is learnt again this often, as the light and the view change."""
CHANGE_LEVELS = 22
"""A change in brightness that is more than noise."""
PINNED_LEVELS, PINNED_PIXELS = 6, 8
"""What changes less than this, while the scenery slides further than this, is an overlay."""
STILL_EVIDENCE, BACKDROP_EVIDENCE = np.uint8(200), np.uint8(50)
"""Out of 255, for what is not pitch and does not move: on the pitch, and beyond its far edge."""


class FieldWatcher:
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
        on_pitch = np.arange(len(field))[:, None] > boundary
        evidence = ~field & np.where(on_pitch, STILL_EVIDENCE, BACKDROP_EVIDENCE)
        if past := earlier[-3::-2]:
            moving, pinned = (
                cv2.resize(mask(earlier[-1].gray, past), field.shape[::-1])
                for mask in (_moving, _pinned)
            )
            evidence = cv2.max(evidence, moving) & ~pinned
        found = silhouettes(evidence, boundary)
        return pruned(bgr, Boxes(found.xyxy / scale, found.score))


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
