"""Reads a clock's digits with a small network that `training/digits.py` makes from drawn clocks."""

import re
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from matchreel.domain.arrays import Floats, Pixels

MODEL = Path(__file__).with_name("digits.onnx")
SIGNS = "_0123456789:"
"""The first stands for nothing."""
STRIP_WH = (112, 24)
DIGIT_PIXELS, LAST_DIGIT_X = 13, 92
"""About how tall the digits are in a strip, and where the last one is."""
TIME = re.compile(r"(?:([0-2]):)?(\d{1,3}):([0-5]\d)")
"""With more hours than these, it is the time of day."""


def strip_at(gray: Pixels, last_digit_xy: tuple[float, float], digit_pixels: float) -> Pixels:
    scale = digit_pixels / DIGIT_PIXELS
    left, top = np.array(last_digit_xy) - scale * np.array([LAST_DIGIT_X, STRIP_WH[1] / 2])
    placing = np.array([[scale, 0, left], [0, scale, top]])
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return np.asarray(cv2.warpAffine(gray, placing, STRIP_WH, None, flags, cv2.BORDER_REPLICATE))


def levelled(strips: Pixels) -> Floats:
    """Shape (n, 1, height, width), scaled by the contrast around the last digits."""
    near = strips[:, 5:-5, LAST_DIGIT_X - 30 : LAST_DIGIT_X + 6].astype(np.float32)
    mean, spread = near.mean(axis=(1, 2), keepdims=True), near.std(axis=(1, 2), keepdims=True)
    return np.asarray(((strips - mean) / (spread + 4)).clip(-4, 4)[:, None], np.float32)


def read_times(strips: Pixels) -> tuple[Floats, Floats]:
    """For each strip the seconds that it shows, or NaN, and how sure its least sure sign is."""
    chances = _network().run(None, {"strips": levelled(strips)})[0]
    seconds, sureness = np.full(len(strips), np.nan), np.zeros(len(strips))
    for index, columns in enumerate(chances):
        spans = groupby(columns, np.argmax)
        signs = [(SIGNS[sign], max(map(np.max, span))) for sign, span in spans if sign]
        if time := TIME.fullmatch("".join(sign for sign, _ in signs)):
            seconds[index] = 3600 * int(time[1] or 0) + 60 * int(time[2]) + int(time[3])
            sureness[index] = min(chance for _, chance in signs)
    return seconds, sureness


@cache
def _network() -> Any:
    from matchreel.onnx_runtime import session

    return session(MODEL)
