"""The reel's size, and where each clip's picture goes in it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter1d

from matchreel.domain.arrays import Floats, Pixels
from matchreel.domain.cut_list import Clip
from matchreel.domain.request import Shape
from matchreel.domain.source import Source
from matchreel.video.frames import fit_size

LONG_SIDE, SHORT_SIDE = 1280, 720
SHAPES_WH: dict[Shape, tuple[int, int]] = {
    "wide": (LONG_SIDE, SHORT_SIDE),
    "vertical": (SHORT_SIDE, LONG_SIDE),
    "square": (SHORT_SIDE, SHORT_SIDE),
}
GLIDE_SECONDS = 0.9
"""How much the crop's path is smoothed, so that it moves like a camera on a tripod."""
BACKDROP_PIXELS = 24
"""A clip of another shape sits on a copy of itself, shrunk to this width to blur it."""


@dataclass(frozen=True)
class Canvas:
    size_wh: tuple[int, int]
    fps: int
    cropping: bool
    """Whether clips of another shape are cropped to fill it, or shown whole."""


def canvas_for(clips: Sequence[Clip], shape: Shape | None) -> Canvas:
    """It takes after the kind of source that fills most of the reel, and is never larger."""
    seconds: dict[tuple[int, int], float] = defaultdict(float)
    for clip in clips:
        seconds[clip.source.size_wh] += clip.seconds
    width, height = max(seconds, key=seconds.__getitem__)
    fps = max(frame_rate(clip.source) for clip in clips)
    if shape is None or (shape == "wide" and width > height):
        most = (LONG_SIDE, SHORT_SIDE) if width >= height else (SHORT_SIDE, LONG_SIDE)
        return Canvas(
            fit_size((width, height), (min(width, most[0]), min(height, most[1]))), fps, False
        )
    most = SHAPES_WH[shape]
    return Canvas(fit_size(most, (min(width, most[0]), min(height, most[1]))), fps, True)


def frame_rate(source: Source) -> int:
    """A whole rate of at most 30 that shows the source's frames evenly where one can."""
    fps = round(source.fps)
    if fps in (48, 50, 100):
        return 24 if fps == 48 else 25
    return fps if fps in (10, 12, 15, 20, 24, 25) else 30


class Framer:
    """Places the frames of one clip on the canvas."""

    def __init__(self, canvas: Canvas, source: Source, focus: Floats) -> None:
        """`focus` has shape (frames, 2): where the action is, in picture units."""
        self._canvas_wh = np.array(canvas.size_wh)
        ratios = self._canvas_wh / source.size_wh
        nearly_fits = ratios.max() / ratios.min() < 1.03
        scale = ratios.max() if canvas.cropping or nearly_fits else ratios.min()
        width, height = (np.array(source.size_wh) * scale / 2).round().astype(int).clip(1) * 2
        self.decode_wh = (int(width), int(height))
        """The size at which the clip's frames are wanted."""
        spare = np.array(self.decode_wh) - self._canvas_wh
        corners = (spare / 2 + focus * max(self.decode_wh)).clip(0, spare.clip(0))
        glide = GLIDE_SECONDS * canvas.fps
        self._corners = (
            gaussian_filter1d(corners, glide, axis=0, mode="nearest").round().astype(int)
        )

    def place(self, frame: Pixels, index: int) -> Pixels:
        """A new array, which the caller may draw on."""
        (left, top), (width, height) = self._corners[index], self._canvas_wh
        picture = frame[top : top + height, left : left + width]
        if picture.shape[:2] == (height, width):
            return picture.copy()
        blurred = cv2.resize(picture, (BACKDROP_PIXELS,) * 2, interpolation=cv2.INTER_AREA)
        canvas: Pixels = cv2.resize(cv2.blur(blurred, (5, 5)) // 2, (width, height))
        left, top = (self._canvas_wh - picture.shape[1::-1]) // 2
        canvas[top : top + picture.shape[0], left : left + picture.shape[1]] = picture
        return canvas
