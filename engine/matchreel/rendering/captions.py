"""The words over a reel: each clip's minute and kind, and the title with the teams and score."""

from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from matchreel.domain.arrays import Pixels
from matchreel.domain.heading import Heading
from matchreel.domain.play import Play

CAPTION_SHARE, TITLE_SHARE = 0.03, 0.05
"""The text's height, as a share of the side of a square with the picture's area."""
SMALLEST_TEXT_PIXELS = 11
PLATE_RGBA = (10, 14, 12, 170)
TITLE_SECONDS = 3.0
WIDEST_SHARE = 0.92
LINE, CREST, MARGIN = 1.35, 2.4, 0.55
"""In text heights."""


def load_font(pixels: int, *, bold: bool = False) -> ImageFont.FreeTypeFont:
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
    """A see-through picture at its place in the frame."""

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


def caption_text(play: Play, *, names: bool = False) -> str:
    whose = ", ".join(play.people[:2]) if names and play.people else play.team
    words = f"{play.label.capitalize()}, {whose}" if whose else play.label.capitalize()
    return f"{play.minute}  {words}".strip()


def caption_plate(text: str, size_wh: tuple[int, int]) -> Plate:
    """White on a dark plate in the lower left corner, where a sideline view has only grass."""
    pixels = max(SMALLEST_TEXT_PIXELS, round(CAPTION_SHARE * (size_wh[0] * size_wh[1]) ** 0.5))
    font = load_font(pixels)
    plate = blank_plate(round(font.getlength(text) + 1.2 * pixels), round(1.7 * pixels), pixels)
    ImageDraw.Draw(plate).text((plate.width / 2, plate.height / 2), text, "white", font, "mm")
    return Plate(plate, (pixels, size_wh[1] - pixels - plate.height), size_wh)


@dataclass(frozen=True)
class Title:
    """The teams, the score and the crest. It lies over the first clip, so it takes no time."""

    heading: Heading
    crest: Path | None


def title_plate(title: Title, size_wh: tuple[int, int]) -> Plate:
    heading, (width, height) = title.heading, size_wh
    lines = [heading.text]
    if heading.home and heading.away and len(heading.text) > 22 * width / height:
        lines = [heading.home, heading.score or "v", heading.away]
    indent = MARGIN + (CREST + MARGIN if title.crest else 0)
    across = indent + max(map(load_font(100, bold=True).getlength, lines)) / 100 + MARGIN
    down = max(len(lines) * LINE, CREST if title.crest else 0) + 2 * MARGIN
    pixels = max(1, int(min(TITLE_SHARE * (width * height) ** 0.5, WIDEST_SHARE * width / across)))

    plate = blank_plate(round(across * pixels), round(down * pixels), pixels)
    for number, line in enumerate(lines):
        x = (indent + across - MARGIN) / 2
        y = down / 2 + (number - (len(lines) - 1) / 2) * LINE
        font = load_font(pixels, bold=True)
        ImageDraw.Draw(plate).text((x * pixels, y * pixels), line, "white", font, "mm")
    if title.crest:
        with Image.open(title.crest) as opened:
            crest = ImageOps.pad(opened.convert("RGBA"), (round(CREST * pixels),) * 2)
        plate.alpha_composite(crest, (round(MARGIN * pixels), (plate.height - crest.height) // 2))
    return Plate(plate, ((width - plate.width) // 2, height - plate.height - pixels), size_wh)
