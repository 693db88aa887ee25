"""The cards that open and close a reel: a few lines and the crest, over a blur of the match."""

import hashlib
from collections.abc import Callable, Generator
from dataclasses import dataclass
from io import BytesIO

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from matchreel.domain.arrays import Pixels
from matchreel.domain.cut_list import Card
from matchreel.domain.source import Source
from matchreel.rendering.canvas import Canvas, backdrop
from matchreel.rendering.lettering import ACCENT, WHITE, Layout, Plate, drawable, load_font
from matchreel.video.frames import read_frames

SMALL, NAME, SCORE, CREST, LINE = 0.95, 2.1, 3.4, 5.0, 1.45
"""In text heights."""
STILL_WH = (96, 96)


@dataclass(frozen=True)
class CardPlan:
    card: Card
    crest: bytes | None
    source: Source
    second: float
    """Of the source, for the backdrop."""
    count: int
    canvas: Canvas

    def digest(self, *encoding: object) -> str:
        everything = ascii((self.card, self.crest, self.second, self.count, self.canvas, encoding))
        return hashlib.sha256(everything.encode()).hexdigest()[:32]

    def frames(self, advance: Callable[[int], None]) -> Generator[Pixels]:
        size_wh, fps = self.canvas.size_wh, self.canvas.fps
        stills = list(read_frames(self.source, self.second, 1, fps=fps, size_wh=STILL_WH, rgb=True))
        frame = backdrop(stills[0] if stills else np.zeros((*STILL_WH, 3), np.uint8), size_wh)
        # It is whole from the first frame, which is what a chat shows before anyone taps.
        Plate(self._lettering(), 0, 0).draw_on(frame)
        for _ in range(self.count):
            advance(1)
            yield frame

    def _lettering(self) -> Image.Image:
        layout, card = Layout(self.canvas.size_wh), self.card
        unit, (width, height) = float(layout.text_pixels), layout.size_wh
        home, away = drawable(card.home), drawable(card.away)
        between = card.score or ("v" if home and away else "")
        if card.score and bool(home) != bool(away) and card.home and card.away:
            home = away = ""  # with one name left, the score could be read either way round
        lines = [
            (card.above.upper(), SMALL, ACCENT),
            (home if home or away or between else "Highlights", NAME, WHITE),
            (between, SCORE if card.score else SMALL * 1.2, WHITE if card.score else ACCENT),
            (away, NAME, WHITE),
            (card.below, SMALL, WHITE),
        ]
        lines = [line for line in lines if line[0]]
        down = (CREST + 0.8) * bool(self.crest) + LINE * sum(size + 0.2 for _, size, _ in lines)
        unit = min(unit, 0.86 * height / down)
        picture = Image.new("RGBA", layout.size_wh)
        top = (height * (0.92 if layout.upright else 1) - down * unit) / 2
        if self.crest:
            with Image.open(BytesIO(self.crest)) as opened:
                crest = ImageOps.pad(opened.convert("RGBA"), (round(CREST * unit),) * 2)
            picture.alpha_composite(crest, ((width - crest.width) // 2, round(top)))
            top += (CREST + 0.8) * unit
        for text, size, colour in lines:
            fitting = 100 * layout.clear_width / max(1, load_font(100).getlength(text))
            font, step = load_font(min(size * unit, fitting - 0.5)), LINE * (size + 0.2) * unit
            ImageDraw.Draw(picture).text((width / 2, top + step / 2), text, colour, font, "mm")
            top += step
        return picture
