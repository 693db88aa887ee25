"""The shots between an edited video's cuts, each classed by a vote of its frames."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np

from matchreel.domain.arrays import Ints
from matchreel.domain.footage import Footage
from matchreel.domain.signals import STEPS_A_SECOND, Signals
from matchreel.signals.series import quantiles

Framing = Literal["far", "medium", "close"]
FRAMINGS: tuple[Framing, ...] = ("far", "medium", "close")

FAR_HEIGHT, CLOSE_HEIGHT = 0.16, 0.43
"""Of the tallest person, in picture units. A wide picture is 0.56 high."""
FAR_BULK, CLOSE_BULK = 0.2, 0.55
"""As `Scenes.bulk`."""
FAR_EDGES = 0.1
"""A crowd is busier than this, however small its people."""


@dataclass(frozen=True)
class CameraShot:
    start: float
    end: float
    framing: Framing
    surface: float
    """Its usual share of grass."""
    replay: bool = False

    @property
    def seconds(self) -> float:
        return self.end - self.start


def find_shots(footage: Footage) -> list[list[CameraShot]]:
    """The shots of each file. One with no cuts is one shot."""
    signals = footage.signals
    votes, scenes = _framings(signals), signals.scenes
    cuts = np.flatnonzero(np.isfinite(scenes.cut))
    times = (cuts / STEPS_A_SECOND + scenes.cut[cuts]).astype(float).round(2).tolist()

    def shot(start: float, end: float) -> CameraShot:
        first = round(start * STEPS_A_SECOND)
        steps = slice(first, max(first + 1, math.floor(end * STEPS_A_SECOND + 1e-6)))
        framing = FRAMINGS[np.bincount(votes[steps], minlength=len(FRAMINGS)).argmax()]
        return CameraShot(start, end, framing, float(np.median(scenes.surface[steps])))

    return [
        [shot(*pair) for pair in pairwise([start, *(t for t in times if start < t < end), end])]
        for start, end in footage.spans
    ]


def _framings(signals: Signals) -> Ints:
    """For each step, an index into `FRAMINGS`: from colour, edges and how big the people are."""
    people, scenes = signals.people, signals.scenes
    tallest = quantiles(people.height, people.second, signals.seconds, 1).repeat(STEPS_A_SECOND)
    distant = (scenes.bulk < FAR_BULK) & (scenes.edges < FAR_EDGES) & ~(tallest > FAR_HEIGHT)
    near = (scenes.bulk > CLOSE_BULK) | (tallest > CLOSE_HEIGHT)
    return np.where(distant, 0, np.where(near, 2, 1))
