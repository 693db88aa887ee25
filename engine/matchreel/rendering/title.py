"""The teams, the score and the crest. They lie over the first clip, so they take no time."""

from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

from matchreel.domain.heading import Heading
from matchreel.rendering.plates import Plate, blank_plate, lettering

TITLE_SECONDS = 3.0
TEXT_SHARE = 0.05
"""The text's height, as a share of the side of a square with the picture's area."""
WIDEST_SHARE = 0.92
LINE, CREST, MARGIN = 1.35, 2.4, 0.55
"""In text heights."""


@dataclass(frozen=True)
class Title:
    heading: Heading
    crest: Path | None


def title_plate(title: Title, size_wh: tuple[int, int]) -> Plate:
    heading, (width, height) = title.heading, size_wh
    lines = [heading.text]
    if heading.home and heading.away and len(heading.text) > 22 * width / height:
        lines = [heading.home, heading.score or "v", heading.away]
    indent = MARGIN + (CREST + MARGIN if title.crest else 0)
    across = indent + max(map(lettering(100, bold=True).getlength, lines)) / 100 + MARGIN
    down = max(len(lines) * LINE, CREST if title.crest else 0) + 2 * MARGIN
    pixels = max(1, int(min(TEXT_SHARE * (width * height) ** 0.5, WIDEST_SHARE * width / across)))

    plate = blank_plate(round(across * pixels), round(down * pixels), pixels)
    for number, line in enumerate(lines):
        x = (indent + across - MARGIN) / 2
        y = down / 2 + (number - (len(lines) - 1) / 2) * LINE
        font = lettering(pixels, bold=True)
        ImageDraw.Draw(plate).text((x * pixels, y * pixels), line, "white", font, "mm")
    if title.crest:
        with Image.open(title.crest) as opened:
            crest = ImageOps.pad(opened.convert("RGBA"), (round(CREST * pixels),) * 2)
        plate.alpha_composite(crest, (round(MARGIN * pixels), (plate.height - crest.height) // 2))
    return Plate(plate, ((width - plate.width) // 2, height - plate.height - pixels), size_wh)
