"""What goes into the YOLO network and what comes out, whatever runs it."""

from collections.abc import Callable

import cv2
import numpy as np

from matchreel.detection.detector import Boxes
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


def scaled_hw(bgr: Pixels, scale: float) -> tuple[int, int]:
    return max(1, round(bgr.shape[0] * scale)), max(1, round(bgr.shape[1] * scale))


def find_people(network: Network, bgr: Pixels, scale: float) -> Boxes:
    found = network(bgr, scale)
    found = found[found[:, 4] > LOWEST_SCORE]
    xywh = np.hstack([found[:, :2], found[:, 2:4] - found[:, :2]])
    kept = cv2.dnn.NMSBoxes(xywh.tolist(), found[:, 4].tolist(), 0, SAME_PERSON_IOU)
    return Boxes(found[:, :4] / scale, found[:, 4])[np.array(kept, int)]
