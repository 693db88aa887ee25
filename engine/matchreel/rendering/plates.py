"""Lettering on a dark, see-through plate that lies over the picture."""

from importlib.util import find_spec
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from matchreel.domain.arrays import Pixels

PLATE_RGBA = (10, 14, 12, 170)


def lettering(pixels: int, *, bold: bool = False) -> ImageFont.FreeTypeFont:
    """Matplotlib's DejaVu Sans, which has the accents and alphabets that names need."""
    package = find_spec("matplotlib")  # found, not imported: that takes half a second
    assert package
    assert package.origin
    fonts = Path(package.origin).parent / "mpl-data" / "fonts" / "ttf"
    return ImageFont.truetype(fonts / f"DejaVuSans{'-Bold' if bold else ''}.ttf", pixels)


def blank_plate(width: int, height: int, text_pixels: int) -> Image.Image:
    plate = Image.new("RGBA", (width, height))
    outline = (0, 0, width - 1, height - 1)
    ImageDraw.Draw(plate).rounded_rectangle(outline, text_pixels // 3, PLATE_RGBA)
    return plate


class Plate:
    def __init__(
        self, picture: Image.Image, corner_xy: tuple[int, int], frame_wh: tuple[int, int]
    ) -> None:
        left, top = np.clip(corner_xy, 0, frame_wh)
        rgba = np.asarray(picture, np.float32)[: frame_wh[1] - top, : frame_wh[0] - left]
        self._place = np.s_[top : top + rgba.shape[0], left : left + rgba.shape[1]]
        self._through = 1 - rgba[..., 3:] / 255
        self._ink = rgba[..., :3] * (1 - self._through)

    def draw_on(self, frame: Pixels) -> None:
        frame[self._place] = frame[self._place] * self._through + self._ink
