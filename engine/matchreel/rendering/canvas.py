"""The reel's size and frame rate, and how a frame is put on it."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from matchreel.domain.arrays import Floats, Pixels
from matchreel.domain.cut_list import Clip
from matchreel.domain.request import Request
from matchreel.domain.source import Source
from matchreel.video.frames import fit_size

USUAL_SIDES, FULL_SIDES = (1280, 720), (1920, 1080)
MOST_ENLARGED = 2.0
FAIR_SHARE = 0.5
AIMED_SHARE = 0.65
"""Of the picture, what a frame of the same shape shows once someone has pointed it."""
BACKDROP_PIXELS = 24
"""A picture that does not fill the canvas sits on a copy of itself, shrunk to this to blur it."""
BACKDROP_LIGHT = 0.45


@dataclass(frozen=True)
class Canvas:
    size_wh: tuple[int, int]
    fps: int


def canvas_for(clips: Sequence[Clip], request: Request) -> Canvas:
    """It takes after the largest source that fills a fair part of the reel."""
    seconds: dict[tuple[int, int], float] = defaultdict(float)
    for clip in clips:
        seconds[clip.source.size_wh] += clip.seconds
    upright = sum(share for (w, h), share in seconds.items() if h > w) > sum(seconds.values()) / 2
    alike = {size: share for size, share in seconds.items() if (size[1] > size[0]) == upright}
    fair = (size for size, share in alike.items() if share >= FAIR_SHARE * max(alike.values()))
    width, height = max(fair, key=math.prod)
    fps = max(frame_rate(clip.source) for clip in clips)
    long, short = FULL_SIDES if request.full_quality else USUAL_SIDES
    if request.shape is None or (request.shape == "wide" and width > height):
        most = (long, short) if width >= height else (short, long)
        return Canvas(fit_size((width, height), (min(width, most[0]), min(height, most[1]))), fps)
    if min(width, height) < short and not request.plain:
        long, short = USUAL_SIDES
    most = {"wide": (long, short), "vertical": (short, long), "square": (short, short)}[
        request.shape
    ]
    within = (min(width, most[0]), min(height, most[1])) if request.plain else most
    return Canvas(fit_size(most, within), fps)


def aimed_shares(source_wh: tuple[int, int], canvas_wh: tuple[int, int]) -> tuple[float, float]:
    """How much of the picture's width and height a frame shows once someone has pointed it."""
    scales = np.divide(source_wh, canvas_wh)
    alike = scales.min() > AIMED_SHARE * scales.max()
    scale = max(scales.min() * (AIMED_SHARE if alike else 1), 1 / MOST_ENLARGED)
    across, down = (scale / scales).clip(0, 1).tolist()
    return across, down


def frame_rate(source: Source) -> int:
    """A whole rate of at most 30 that shows the source's frames evenly where one can."""
    fps = round(source.fps)
    if fps in (48, 50, 100):
        return 24 if fps == 48 else 25
    return fps if fps in (10, 12, 15, 20, 24, 25) else 30


def drawn(frame: Pixels, to_frame: Floats, covered: Floats, size_wh: tuple[int, int]) -> Pixels:
    """A new canvas. The affine `to_frame` takes its pixels to the frame's, and the picture fills
    the `covered` left, top, right and bottom of it."""
    left, top, right, bottom = np.clip(covered.round(), 0, size_wh * 2).astype(int).tolist()
    moved = to_frame.copy()
    moved[:, 2] += to_frame[:, :2] @ (left, top)
    picture: Pixels = cv2.warpAffine(
        frame,
        moved,
        (right - left, bottom - top),
        flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR,
        borderMode=cv2.BORDER_REFLECT,
    )
    if picture.shape[1::-1] == size_wh:
        return picture
    canvas = backdrop(picture, size_wh)
    canvas[top:bottom, left:right] = picture
    return canvas


def backdrop(picture: Pixels, size_wh: tuple[int, int]) -> Pixels:
    coarse = cv2.resize(picture, (4 * BACKDROP_PIXELS,) * 2, interpolation=cv2.INTER_NEAREST)
    tiny = cv2.resize(coarse, (BACKDROP_PIXELS,) * 2, interpolation=cv2.INTER_AREA)
    soft = cv2.GaussianBlur(cv2.resize(tiny, (4 * BACKDROP_PIXELS,) * 2), (0, 0), 6)
    return np.asarray(cv2.resize(cv2.convertScaleAbs(soft, alpha=BACKDROP_LIGHT), size_wh))
