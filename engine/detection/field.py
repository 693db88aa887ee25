"""The detector that needs no download: players are what is on the pitch but not of it.

The field model finds those who stand still. Background subtraction adds those whose kit is the
pitch's colour, and the parts of a body that rise above the pitch's far edge.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from engine.detection.detector import Boxes, EarlierFrame
from engine.detection.field_model import FieldModel, far_boundary, learn_field
from engine.detection.pruning import pruned
from engine.domain.arrays import Floats, Pixels

WORKING_PIXELS = 1280
"""The longer side of the picture that is searched."""
LOOKS_A_MODEL = 10
"""The pitch is learnt again this often, as the light and the view change."""
CHANGE_LEVELS = 22
"""A change in brightness that is more than noise."""
SHORTEST_SHARE = 0.009
"""The shortest player, as a share of the picture's longer side."""
THINNEST_SHAPE = 0.14
"""Width over height. Posts and the halfway line are thinner."""
LEAST_FILL = 0.25
"""The share of its box that a body fills, which a slanting line does not."""


class FieldWatcher:
    def __init__(self) -> None:
        self._model: FieldModel | None = None
        self._looks = 0

    def find(self, bgr: Pixels, earlier: Sequence[EarlierFrame]) -> Boxes:
        scale = min(1.0, WORKING_PIXELS / max(bgr.shape))
        ycrcb = cv2.cvtColor(cv2.resize(bgr, None, fx=scale, fy=scale), cv2.COLOR_BGR2YCrCb)
        if self._model is None or self._looks % LOOKS_A_MODEL == 0:
            self._model = learn_field(ycrcb)
        self._looks += 1

        field = self._model.mask(ycrcb)
        boundary = far_boundary(field)
        on_pitch = np.arange(len(field))[:, None] > boundary
        moving = _moving(earlier, field.shape[::-1])
        bodies = np.where(on_pitch, ~field | moving, moving)
        found = _upright_blobs(bodies, moving, boundary)
        return pruned(bgr, Boxes(found.xyxy / scale, found.score))


def _moving(frames: Sequence[EarlierFrame], size_wh: tuple[int, ...]) -> Pixels:
    """255 where the newest frame differs from nearly all of the earlier ones, once aligned.

    The paper subtracts their mean, which leaves a ghost wherever a player has just been.
    """
    past = frames[-3::-2]
    if not past:
        return np.zeros(size_wh[::-1], np.uint8)
    now = frames[-1].gray
    # Anything between a pixel's neighbours is the same edge, a little out of line.
    low, high = (f(now, np.ones((2, 2))) for f in (cv2.erode, cv2.dilate))
    low, high = cv2.subtract(low, CHANGE_LEVELS), cv2.add(high, CHANGE_LEVELS)
    agreeing = np.zeros_like(now)
    for frame in past:
        aligned = cv2.warpPerspective(
            frame.gray, frame.to_now, now.shape[::-1], now.copy(), borderMode=cv2.BORDER_TRANSPARENT
        )
        agreeing += cv2.inRange(aligned, low, high) & 1
    moving = cv2.compare(agreeing, len(past) // 4, cv2.CMP_LE)
    return np.asarray(cv2.resize(moving, size_wh, interpolation=cv2.INTER_NEAREST))


def _upright_blobs(bodies: Pixels, moving: Pixels, boundary: Floats) -> Boxes:
    shortest = max(6, round(SHORTEST_SHARE * max(bodies.shape)))
    # Opening wipes out the pitch's markings; closing joins a shirt to its shorts and socks.
    bodies = cv2.morphologyEx(bodies, cv2.MORPH_OPEN, np.ones((shortest // 2 | 1, 1)))
    bodies = cv2.morphologyEx(bodies, cv2.MORPH_CLOSE, np.ones((shortest * 2 // 3 | 1, 3)))
    x, y, width, height, area = cv2.connectedComponentsWithStats(bodies)[2][1:].T
    keep = (
        (height >= shortest)
        & (width >= THINNEST_SHAPE * height)
        & (area >= LEAST_FILL * width * height)
        & (y + height > boundary[x + width // 2] + 0.25 * height)
    )
    corners = np.column_stack([x, y, x + width, y + height])[keep]
    stirring = np.array([moving[y1:y2, x1:x2].mean() / 255 for x1, y1, x2, y2 in corners])
    return Boxes(corners.astype(np.float32), np.minimum(1, 0.4 + 2 * stirring).astype(np.float32))
