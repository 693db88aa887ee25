"""Where a point's clip starts and ends, and what was heard and seen in it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from matchreel.domain.arrays import Floats
from matchreel.domain.signals import STEPS_A_SECOND
from matchreel.sports.tennis.ears import Heard
from matchreel.sports.tennis.kinds import BREAK, REPLAY
from matchreel.sports.tennis.scenes import UNIT_SECONDS, Scene

TOSS_SECONDS, FLIGHT_SECONDS = 1.0, 1.0
"""Shown before the first hit, and after the last."""
LEAD_SECONDS, TAIL_SECONDS = 0.3, 0.5
"""Shown before and after the scene in any case."""
STEP_SECONDS = 1 / STEPS_A_SECOND
"""A cut may come this much before the first step that shows it."""
REACTION_SECONDS = 3.0
"""Applause for a point is heard within this long of its end."""


@dataclass(frozen=True)
class Point:
    """A rally or a missed serve, on the footage's timeline."""

    scene: Scene
    start: float
    end: float
    hits: Floats
    applauded: bool

    @property
    def looks(self) -> slice:
        """The whole seconds at which the players were seen during it."""
        return slice(math.ceil(max(self.start, self.scene.start - 1)), math.ceil(self.end))


def points_of(
    scenes: Sequence[Scene], span: tuple[int, float], cut: Floats, heard: Heard
) -> Iterator[Point]:
    """Of one file. A clip has some room around its scene, but stops at a cut or a neighbour."""
    played = [scene for scene in scenes if scene.kind != BREAK]
    cuts = np.flatnonzero(cut) * STEP_SECONDS
    halfway = [(one.end + other.start) / 2 for one, other in pairwise(played)]
    rooms = pairwise([span[0], *halfway, span[1]])
    for scene, (earliest, latest) in zip(played, rooms, strict=False):
        if scene.kind == REPLAY:
            continue
        earliest = cuts[cuts < scene.start + UNIT_SECONDS].max(initial=earliest)
        latest = (cuts[cuts > scene.end - UNIT_SECONDS] - STEP_SECONDS).min(initial=latest)
        hits = heard.hits(
            max(earliest, scene.start - TOSS_SECONDS),
            min(latest + UNIT_SECONDS, scene.end + UNIT_SECONDS),
        )
        start = (hits - TOSS_SECONDS).min(initial=scene.start - LEAD_SECONDS)
        end = (hits + FLIGHT_SECONDS).max(initial=scene.end + TAIL_SECONDS)
        applauded = heard.applauded(scene.end, min(span[1], scene.end + REACTION_SECONDS))
        yield Point(scene, float(max(start, earliest)), float(min(end, latest)), hits, applauded)
