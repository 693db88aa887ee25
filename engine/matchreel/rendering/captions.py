"""The words over a clip. They say only what is known: doubts stay in the list beside the reel."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image, ImageDraw

from matchreel.domain.cut_list import Clip, CutList, Scoreline
from matchreel.domain.kit import Lab
from matchreel.domain.play import Play
from matchreel.rendering.lettering import ACCENT, INK, WHITE, Layout, Plate, drawable, load_font

Colour = tuple[int, ...]
SURE = 0.9
SHOWN_SECONDS, FADE_SECONDS, REACTION_SECONDS = 3.5, 0.2, 0.8
NAME_LETTERS = 14
"""A longer team name is left to the cards, and its shirt stands for it."""
HEIGHT, PADDING, SWATCH, ROUNDING = 1.8, 0.55, 0.35, 0.3
"""In text heights."""
SHARPER = 2
"""Plates are drawn this much larger and shrunk, for smooth corners."""


@dataclass(frozen=True)
class Cell:
    text: str
    """With none, it is a stripe of its colour."""
    ground: Colour = INK
    ink: Colour = WHITE


@dataclass(frozen=True)
class Caption:
    cells: tuple[Cell, ...]
    at_top: bool = False
    seconds: tuple[float, float] = (-1, 1e6)
    """When it comes and goes, from the clip's start in the reel."""
    fades: bool = False

    def strength(self, second: float) -> float:
        within = min(second - self.seconds[0], self.seconds[1] - second)
        return min(1, max(0, within / FADE_SECONDS)) if self.fades else float(within >= 0)

    def plate(self, layout: Layout) -> Plate:
        pixels = SHARPER * layout.text_pixels
        font, height = load_font(pixels), round(HEIGHT * pixels)
        widths = [
            round(font.getlength(c.text) + 2 * PADDING * pixels if c.text else SWATCH * pixels)
            for c in self.cells
        ]
        cells, left = Image.new("RGBA", (sum(widths), height)), 0
        for cell, width in zip(self.cells, widths, strict=True):
            cells.paste(cell.ground, (left, 0, left + width, height))
            ImageDraw.Draw(cells).text(
                (left + width / 2, height / 2), cell.text, cell.ink, font, "mm"
            )
            left += width
        outline, picture = Image.new("L", cells.size), Image.new("RGBA", cells.size)
        ImageDraw.Draw(outline).rounded_rectangle((0, 0, *cells.size), ROUNDING * pixels, 255)
        picture.paste(cells, mask=outline)
        return layout.plate(picture.reduce(SHARPER), at_top=self.at_top)


def shirt_rgb(shirt: Lab) -> Colour:
    """A little brighter than it was filmed, as shade dulls a kit."""
    rgb = cv2.cvtColor(np.array([[shirt]], np.float32), cv2.COLOR_Lab2RGB)[0, 0]
    return tuple((255 * rgb / rgb.max().clip(0.75)).astype(int).tolist())


def captions_of(clip: Clip, cut_list: CutList) -> tuple[Caption, ...]:
    play, asked, scoreline = clip.play, cut_list.request, cut_list.scoreline
    reaction = clip.moment - clip.start + REACTION_SECONDS
    captions = []
    if scoreline and scoreline.goals and asked.scoreboard:
        before, after = (scoreline.at(play.moment + offset) for offset in (-0.01, 0.01))
        change = reaction if before != after and clip.speed == 1 else -1
        captions += [Caption(_score(scoreline, before), True, (-1, change))] * (change > 0)
        captions += [Caption(_score(scoreline, after), True, (change + 1e-6, 1e6))]
    elif asked.captions and (fixture := drawable(play.fixture)):
        captions.append(Caption((Cell(fixture),), at_top=True))
    if clip.speed < 1:
        captions.append(Caption((Cell("REPLAY", ACCENT, INK[:3]),)))
    elif asked.captions:
        counted = bool(scoreline and play.moment in dict(scoreline.goals))
        cells = tuple(_about(play, counted=counted, names=asked.names))
        # A goal is not announced before it is scored.
        start = min(reaction, clip.seconds - 1.5) if play.kind.scores else FADE_SECONDS
        seconds = round(start, 2), round(start + SHOWN_SECONDS, 2)
        captions += [Caption(cells, seconds=seconds, fades=True)] * bool(cells)
    return tuple(captions)


def _about(play: Play, *, counted: bool, names: bool) -> Iterator[Cell]:
    told = play.confidence == 1 or play.noted or counted
    plain_to_see = play.confidence >= SURE and play.kind.worth > 1 and not play.kind.scores
    people = ", ".join(filter(None, map(drawable, play.people[:2]))) if names else ""
    if play.timed and play.minute:
        yield Cell(play.minute, WHITE, INK[:3])
    if told and play.kind.scores:
        yield Cell(play.kind.label.upper(), ACCENT, INK[:3])
    elif told or plain_to_see:
        yield Cell(play.kind.label.capitalize())
    if people:
        yield Cell(people)


def _score(scoreline: Scoreline, score: tuple[int, int]) -> tuple[Cell, ...]:
    names = [drawable(name) for name in scoreline.names]
    named = scoreline.named and all(0 < len(name) <= NAME_LETTERS for name in names)
    first, second = (
        (Cell("", shirt_rgb(shirt)), *[Cell(name)] * named)
        for shirt, name in zip(scoreline.shirts, names, strict=True)
    )
    numbers = Cell("{} \u2013 {}".format(*score), *((WHITE, INK[:3]) if named else (INK, WHITE)))
    return *first, numbers, *second[::-1]
