"""The reel's typography: one face, one scale, and the places that phone apps leave clear."""

import unicodedata
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageFont, features

from matchreel.domain.arrays import Pixels

WHITE, INK, ACCENT = (255, 255, 255, 255), (12, 16, 20, 215), (255, 212, 59, 255)
TEXT_SHARE, SMALLEST_TEXT_PIXELS = 0.032, 10
"""The text's height, as a share of the side of a square with the picture's area."""
MARGIN_SHARE, CLEAR_TOP, CLEAR_BOTTOM, CLEAR_SIDES = 0.04, 0.13, 0.24, 0.14
"""In an upright reel, apps put their buttons over these shares of the picture."""
EMOJI = ("So", "Sk", "Me", "Cf", "Cs", "Co")
"""Unicode's categories of pictographs, and of what joins and tints them."""


@cache
def _font_file() -> Path:
    """Matplotlib's DejaVu Sans, which has the accents and alphabets that most names need."""
    package = find_spec("matplotlib")  # found, not imported: that takes half a second
    assert package
    assert package.origin
    return Path(package.origin).parent / "mpl-data" / "fonts" / "ttf" / "DejaVuSans-Bold.ttf"


def load_font(pixels: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_font_file(), max(1, round(pixels)))


@cache
def _letters() -> frozenset[int]:
    with TTFont(_font_file(), lazy=True) as font:
        return frozenset(font.getBestCmap())


def drawable(name: str) -> str:
    """The name without emoji, or nothing if a letter of it would come out wrong."""
    kept = [c for c in name if c.isascii() or unicodedata.category(c) not in EMOJI]
    kept = [c for c in kept if c not in "\ufe0e\ufe0f"]
    leftwards = any(unicodedata.bidirectional(c) in ("R", "AL") for c in kept)
    if (leftwards and not features.check("raqm")) or any(
        not c.isascii() and ord(c) not in _letters() for c in kept
    ):
        return ""
    return " ".join("".join(kept).split())


@dataclass(frozen=True)
class Layout:
    size_wh: tuple[int, int]

    @property
    def text_pixels(self) -> int:
        side = (self.size_wh[0] * self.size_wh[1]) ** 0.5
        return max(SMALLEST_TEXT_PIXELS, round(TEXT_SHARE * side))

    @property
    def upright(self) -> bool:
        return self.size_wh[1] > 1.2 * self.size_wh[0]

    @property
    def clear_width(self) -> float:
        return self.size_wh[0] * (1 - 2 * (CLEAR_SIDES if self.upright else MARGIN_SHARE))

    def plate(self, picture: Image.Image, *, at_top: bool) -> "Plate":
        """In a left corner, or in the middle of an upright reel. One too wide is shrunk."""
        (width, height), margin = self.size_wh, MARGIN_SHARE * min(self.size_wh)
        picture.thumbnail((self.clear_width, height), Image.Resampling.LANCZOS)
        left = (width - picture.width) / 2 if self.upright else margin
        top, bottom = (CLEAR_TOP * height, CLEAR_BOTTOM * height) if self.upright else (margin,) * 2
        return Plate(
            picture, round(left), round(top if at_top else height - bottom - picture.height)
        )


class Plate:
    """A see-through picture at its place in the frame."""

    def __init__(self, picture: Image.Image, left: int, top: int) -> None:
        rgba, (left, top) = np.asarray(picture, np.float32), (max(0, left), max(0, top))
        self._place = np.s_[top : top + picture.height, left : left + picture.width]
        self._ink, self._alpha = rgba[..., :3], rgba[..., 3:] / 255

    def draw_on(self, frame: Pixels, strength: float = 1) -> None:
        under = frame[self._place]
        inside = np.s_[: under.shape[0], : under.shape[1]]
        frame[self._place] = under + (self._ink[inside] - under) * (strength * self._alpha[inside])
