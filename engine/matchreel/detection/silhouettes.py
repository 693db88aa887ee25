"""Finds upright, body-shaped patches of every size in a map of evidence."""

import cv2
import numpy as np

from matchreel.detection.detector import Boxes
from matchreel.domain.arrays import Floats, Pixels

BODY_WH = (3, 9)
"""The map is shrunk until a body has this size, so one filter serves every distance."""
SIZE_STEP = 1.2
SHORTEST_SHARE, TALLEST_SHARE = 0.011, 0.8
"""Of the picture's longer side, and of its height."""
LEAST_CONTRAST = 0.3
"""How much fuller of evidence a body is than its surroundings, from 0 to 1."""
SIZE_PREFERENCE = 0.5
"""A whole body beats its own leg, which is as upright: scores grow with height to this power."""
KNEE_SHARE = 0.3
"""A player has the pitch behind them at least up to here. An advertising board has not."""
COVERED_SHARE = 0.35
MOST_CANDIDATES = 400


def find_silhouettes(evidence: Pixels, boundary: Floats) -> Boxes:
    """Bodies in a map from 0 to 255 that stand below `boundary`, a row for each column."""
    found = [Boxes.none()]
    height = max(BODY_WH[1], SHORTEST_SHARE * max(evidence.shape))
    level = evidence
    while height < TALLEST_SHARE * len(evidence):
        size_wh = np.array(evidence.shape[::-1]) * BODY_WH[1] / height
        if level.shape[1] > 2 * size_wh[0]:
            level = cv2.resize(level, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        small = cv2.resize(level, np.maximum(1, size_wh.round()).astype(int).tolist())
        found.append(_peaks(small, np.array(evidence.shape[::-1]) / small.shape[::-1]))
        height *= SIZE_STEP
    boxes = Boxes.joined(found)
    middle = boxes.xyxy[:, ::2].mean(axis=1).astype(int).clip(0, len(boundary) - 1)
    knees = boxes.xyxy[:, 1::2] @ (KNEE_SHARE, 1 - KNEE_SHARE)
    return _without_overlaps(boxes[knees > boundary[middle]])


def _peaks(small: Pixels, pixels_xy: Floats) -> Boxes:
    width, height = BODY_WH
    padded = cv2.copyMakeBorder(small, height, height, height, height, cv2.BORDER_REPLICATE)
    thirds = cv2.blur(padded, (width, height // 3))
    sides = cv2.blur(padded, (1, height))
    crossing = cv2.dilate(cv2.blur(padded, (1, 3)), np.ones((height + 4, 1)))

    def at(means: Pixels, across: int, down: int) -> Pixels:
        return means[height + down :, height + across :][: len(small), : small.shape[1]]

    chest, hips, legs = (at(thirds, 0, down) for down in (-3, 0, 3))
    # Legs are thin and often apart, so they count for less.
    trunk = cv2.min(chest, hips)
    body = cv2.addWeighted(trunk, 0.7, cv2.min(cv2.add(legs, legs), trunk), 0.3, 0)
    # Posts and the halfway line go on above or below; a player may have a neighbour on one side.
    beyond = cv2.max(at(thirds, 0, -6), at(thirds, 0, 6))
    beside = cv2.addWeighted(at(sides, -3, 0), 0.5, at(sides, 3, 0), 0.5, 0)
    through = cv2.min(at(crossing, -3, 0), at(crossing, 3, 0))  # a marking comes out on both sides
    around = cv2.max(cv2.addWeighted(beside, 0.4, through, 0.5, 0), beyond)
    contrast = cv2.subtract(body, around)
    peak = (contrast >= cv2.dilate(contrast, np.ones((5, 3)))) & (contrast > 255 * LEAST_CONTRAST)
    row, column = np.divmod(np.flatnonzero(peak), small.shape[1])
    centre = (np.column_stack([column, row]) + 0.5) * pixels_xy
    half = pixels_xy * (0.6 * width, 0.56 * height)  # head and feet add little evidence
    xyxy = np.hstack([centre - half, centre + half])
    return Boxes(xyxy.astype(np.float32), contrast[row, column] / np.float32(255))


def _without_overlaps(boxes: Boxes) -> Boxes:
    height = boxes.xyxy[:, 3] - boxes.xyxy[:, 1]
    boxes = boxes[np.argsort(-boxes.score * height**SIZE_PREFERENCE)[:MOST_CANDIDATES]]
    corner, far = boxes.xyxy[:, :2], boxes.xyxy[:, 2:]
    shared = (np.minimum(far[:, None], far) - np.maximum(corner[:, None], corner)).clip(0).prod(2)
    area = (far - corner).prod(axis=1)
    clashes = shared > COVERED_SHARE * np.minimum(area[:, None], area)
    kept = np.ones(len(boxes), bool)
    for index in range(len(boxes)):
        if kept[index]:
            kept[index + 1 :] &= ~clashes[index, index + 1 :]
    return boxes[kept]
