"""Drops boxes that cannot be players, judging from one picture alone.

The rules of shape are looser than in "A Parameterized Approach to Personalized Variable Length
Summarization of Soccer Matches", where they come from.
"""

import numpy as np

from matchreel.detection.colours import ground_colours
from matchreel.detection.detector import Boxes
from matchreel.domain.arrays import Flags, Floats, Pixels

NARROWEST_PIXELS = 3
"""Of a box. That paper's 5 would lose the far side of a wide view."""
WIDEST_SHAPE = 1.25
"""Width over height. That paper's limit of 1 would lose a full stride."""
QUORUM = 5
"""People needed before the majority can tell what the pitch looks like."""
GROUND_TOLERANCE = 13.0
"""CIELAB distance from the others' ground, with lightness discounted for shadows."""
LIGHTNESS_WEIGHT = 0.3
COMPANY, OTHER_LIGHT = 3, 2.5
"""Ground that this many share may differ this many times more: the pitch in sun and in shade."""
SIZE_TOLERANCE = 1.6
"""How many times taller or shorter than perspective predicts a player may be."""
PROPOSERS = 16
STEEPEST = 2.0
"""A player's height over the camera's: here a phone held at the waist."""


def prune_boxes(bgr: Pixels, boxes: Boxes) -> Boxes:
    """The boxes with a person's shape, standing on the pitch, at the size that suits the spot."""
    width, height = (boxes.xyxy[:, 2:] - boxes.xyxy[:, :2]).T
    boxes = boxes[(width >= NARROWEST_PIXELS) & (width <= WIDEST_SHAPE * height)]
    if len(boxes) >= QUORUM:
        boxes = boxes[_on_common_ground(ground_colours(bgr, boxes.xyxy), boxes.score)]
    if len(boxes) >= QUORUM:
        cut_off = boxes.xyxy[:, 3] >= len(bgr) - 2
        boxes = boxes[cut_off | _in_perspective(boxes)]
    return boxes


def _on_common_ground(ground: Floats, score: Floats) -> Flags:
    """The pitch is whatever most people stand on: green, grey, brown or a gym's floor."""
    weighted = ground * (LIGHTNESS_WEIGHT, 1, 1)
    alike = np.linalg.norm(weighted[:, None] - weighted, axis=2) < GROUND_TOLERANCE
    pitch = np.median(weighted[alike[np.argmax(alike @ score)]], axis=0)
    unlike_pitch = np.linalg.norm(weighted - pitch, axis=1) / GROUND_TOLERANCE
    in_company = alike.sum(axis=1) >= COMPANY
    return np.asarray(unlike_pitch < np.where(in_company, OTHER_LIGHT, 1))


def _in_perspective(boxes: Boxes) -> Flags:
    """On flat ground, height grows in line with how low the feet are.

    Every pair of the surest boxes proposes a line, and the one with most support is taken. Tall
    boxes have more say, since specks of noise are many.
    """
    feet, height = boxes.xyxy[:, 3], boxes.xyxy[:, 3] - boxes.xyxy[:, 1]
    weight = boxes.score**2 * np.minimum(height, 3 * np.quantile(height, 0.75)) ** 1.5
    surest = np.argsort(-weight)[:PROPOSERS]
    a, b = (pair.ravel() for pair in np.meshgrid(surest, surest))
    slope = ((height[a] - height[b]) / (feet[a] - feet[b] + 1e-3)).clip(0, STEEPEST)
    expected = height[a, None] + slope[:, None] * (feet - feet[a, None])
    misfit = np.abs(np.log(expected.clip(1) / height)) / np.log(SIZE_TOLERANCE)
    support = (1 - misfit**2).clip(0) @ weight
    return np.asarray(misfit[np.argmax(support)] < 1)
