"""Finds players with YOLO: what the network takes and gives, where it looks, and at what scale."""

from collections import deque
from collections.abc import Callable, Sequence

import cv2
import numpy as np

from matchreel.detection.detector import Boxes, EarlierFrame
from matchreel.detection.pruning import prune_boxes
from matchreel.domain.arrays import Floats, Pixels

STRIDE = 32
"""The network takes sides that are multiples of this."""
PADDING_GREY = 114
LOWEST_SCORE = 0.15
"""Lower than is usual, since distant players score low and pruning follows."""
SAME_PERSON_IOU = 0.5

Network = Callable[[Pixels, float], Floats]
"""Searches a BGR picture at so many times its size. It gives rows of (x1, y1, x2, y2, score) in
pixels of the scaled picture, and may be called from many threads."""
LOOK_PIXELS = 400_000
"""What a look may cost. The network's time is in proportion to its pixels."""
SURVEY_PIXELS = 1_200_000
"""What the occasional search of the whole picture may cost."""
GLANCE_PIXELS = 70_000
"""Enough for the players so near the camera that they stick out of the band."""
LOOKS_A_GLANCE, LOOKS_A_SURVEY = 4, 30
PLAYER_PIXELS = 40
"""The height at which the smaller players are shown to the network."""
GLIMPSED_PIXELS = 28
"""The height below which the network begins to miss them."""
LARGEST_SCALE = 2.0
SMALLEST_LOOK_PIXELS = 150_000
"""Even in a close-up, look hard enough to notice when the view widens."""
REMEMBERED_LOOKS = 5
FEWEST_FOR_A_BAND = 4


def scaled_hw(bgr: Pixels, scale: float) -> tuple[int, int]:
    return max(1, round(bgr.shape[0] * scale)), max(1, round(bgr.shape[1] * scale))


def find_people(network: Network, bgr: Pixels, scale: float) -> Boxes:
    found = network(bgr, scale)
    found = found[found[:, 4] > LOWEST_SCORE]
    xywh = np.hstack([found[:, :2], found[:, 2:4] - found[:, :2]])
    kept = cv2.dnn.NMSBoxes(xywh.tolist(), found[:, 4].tolist(), 0, SAME_PERSON_IOU)
    return Boxes(found[:, :4] / scale, found[:, 4])[np.array(kept, int)]


class YoloFinder:
    """Searches the band of rows in which players were just seen, scaled to suit their size."""

    def __init__(self, network: Network, thorough: bool) -> None:
        self._network = network
        self.costly = not thorough
        self._looks_a_survey = 1 if thorough else LOOKS_A_SURVEY
        self._looks = 0
        self._recent: deque[Floats] = deque([Boxes.none().xyxy], maxlen=REMEMBERED_LOOKS)

    def find(self, bgr: Pixels, earlier: Sequence[EarlierFrame]) -> Boxes:
        seen = np.concatenate(self._recent)
        if self._looks % self._looks_a_survey == 0:
            boxes = self._search(bgr, SURVEY_PIXELS, seen if self._looks_a_survey == 1 else None)
        elif len(seen) < FEWEST_FOR_A_BAND:
            boxes = self._search(bgr, LOOK_PIXELS, None)
        else:
            boxes = self._search_band(bgr, seen)
        boxes = prune_boxes(bgr, boxes)
        self._looks += 1
        self._recent.append(boxes.xyxy)
        return boxes

    def _search(self, bgr: Pixels, budget: int, seen: Floats | None) -> Boxes:
        area = bgr.shape[0] * bgr.shape[1]
        scale = min(LARGEST_SCALE, (budget / area) ** 0.5)
        if seen is not None and len(seen):
            suited = PLAYER_PIXELS / float(np.quantile(seen[:, 3] - seen[:, 1], 0.2))
            scale = min(scale, max(suited, (SMALLEST_LOOK_PIXELS / area) ** 0.5))
        # In whole strides, none of the width goes on padding.
        scale = max(1, round(scale * bgr.shape[1] / (2 * STRIDE))) * 2 * STRIDE / bgr.shape[1]
        return find_people(self._network, bgr, scale)

    def _search_band(self, bgr: Pixels, seen: Floats) -> Boxes:
        height = seen[:, 3] - seen[:, 1]
        glance_scale = (GLANCE_PIXELS / (bgr.shape[0] * bgr.shape[1])) ** 0.5
        small = seen[height <= max(GLIMPSED_PIXELS / glance_scale, float(np.median(height)))]
        margin = 0.3 * np.median(height) + 0.02 * len(bgr)
        top = int(np.clip(np.quantile(small[:, 1], 0.02) - margin, 0, len(bgr) - STRIDE))
        bottom = int(np.clip(np.quantile(small[:, 3], 0.99) + margin, top + STRIDE, len(bgr)))
        band = self._search(bgr[top:bottom], LOOK_PIXELS, seen)
        band = Boxes(band.xyxy + np.array([0, top, 0, top], np.float32), band.score)

        def inside(boxes: Boxes) -> Floats:
            """Pixels between each box and the nearest edge that the band cuts into the picture."""
            above = boxes.xyxy[:, 1] - (top or -np.inf)
            below = (bottom if bottom < len(bgr) else np.inf) - boxes.xyxy[:, 3]
            return np.asarray(np.minimum(above, below))

        # Someone who comes near the camera first sticks out of the band.
        if (inside(band) > 2).all() and len(small) == len(seen) and self._looks % LOOKS_A_GLANCE:
            return band
        rest = self._search(bgr, GLANCE_PIXELS, None)
        return Boxes.joined([band[inside(band) > 2], rest[inside(rest) <= 2]])
