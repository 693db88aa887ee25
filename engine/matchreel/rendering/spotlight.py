"""Shows who to watch: a brief marker over one player, and a view that stays with them."""

import cv2
import numpy as np

from matchreel.domain.arrays import Floats, Pixels
from matchreel.domain.play import Trail
from matchreel.rendering.lettering import ACCENT

SHOWN = (-2.0, 0.4)
"""Seconds around the key moment, or around the nearest at which the player's place is known."""
SURROUNDINGS = (-2.6, -1.8, 2.6, 0.7)
"""In body heights, from the feet."""
MARKER = np.array([(0, -1.12), (-0.14, -1.36), (0.14, -1.36)])
LEAST_HEIGHT = 0.09
"""Of a player in picture units, for the marker's size."""


def following(needed: Floats, times: Floats, trail: Trail, *, also: bool) -> Floats:
    """The boxes that a clip needs, with the player's surroundings instead or `also`."""
    known = (times >= trail[0][0]) & (times <= trail[-1][0])
    x, feet, height = _places(times, trail)
    around = np.column_stack([x, feet, x, feet]) + np.outer(height, SURROUNDINGS)
    if also:
        around[:, :2], around[:, 2:] = (
            np.minimum(around, needed)[:, :2],
            np.maximum(around, needed)[:, 2:],
        )
    return np.where(known[:, None], around, needed)


def marked(frame: Pixels, time: float, moment: float, trail: Trail) -> Pixels:
    """A frame of the source, whole."""
    anchor = min(max(moment, trail[0][0] - SHOWN[0]), trail[-1][0])
    if not max(trail[0][0], anchor + SHOWN[0]) <= time <= min(trail[-1][0], anchor + SHOWN[1]):
        return frame
    (x,), (feet,), (height,) = _places(np.array([time]), trail)
    tip = np.array([x, feet]) + height * MARKER[0]
    corners = tip + max(height, LEAST_HEIGHT) * (MARKER - MARKER[0])
    points = (corners * max(frame.shape[:2]) + np.array(frame.shape[1::-1]) / 2) * 16
    frame, shape = frame.copy(), points.astype(np.int32)
    cv2.fillConvexPoly(frame, shape, ACCENT[:3], cv2.LINE_AA, 4)
    cv2.polylines(frame, [shape], True, (20, 20, 20), 1, cv2.LINE_AA, 4)
    return frame


def _places(times: Floats, trail: Trail) -> list[Floats]:
    known, *columns = np.array(trail).T
    return [np.interp(times, known, column) for column in columns]
