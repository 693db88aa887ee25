"""Where a point's clip starts and ends, and what was heard and seen in it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from matchreel.domain.arrays import Floats
from matchreel.domain.signals import STEPS_A_SECOND
from matchreel.sports.tennis.kinds import BREAK, REPLAY
from matchreel.sports.tennis.phases import UNIT_SECONDS, Phase
from matchreel.sports.tennis.sound import HitsAndApplause

TOSS_SECONDS, FLIGHT_SECONDS = 1.0, 1.0
"""Shown before the first hit, and after the last."""
LEAD_SECONDS, TAIL_SECONDS = 0.3, 0.5
"""Shown before and after the phase in any case."""
STEP_SECONDS = 1 / STEPS_A_SECOND
"""A cut may come this much before the first step that shows it."""
REACTION_SECONDS = 3.0
"""Applause for a point is heard within this long of its end."""


@dataclass(frozen=True)
class Point:
    """A rally or a missed serve, on the footage's timeline."""

    phase: Phase
    start: float
    end: float
    hits: Floats
    applauded: bool

    @property
    def looks(self) -> slice:
        """The whole seconds at which the players were seen during it."""
        return slice(math.ceil(max(self.start, self.phase.start - 1)), math.ceil(self.end))


def points_of(
    phases: Sequence[Phase], span: tuple[int, float], cut: Floats, heard: HitsAndApplause
) -> Iterator[Point]:
    """One file's points. A clip has room around its phase, but stops at a cut or a neighbour."""
    played = [phase for phase in phases if phase.kind != BREAK]
    cuts = np.flatnonzero(cut) * STEP_SECONDS
    halfway = [(one.end + other.start) / 2 for one, other in pairwise(played)]
    rooms = pairwise([span[0], *halfway, span[1]])
    for phase, (earliest, latest) in zip(played, rooms, strict=False):
        if phase.kind == REPLAY:
            continue
        earliest = cuts[cuts < phase.start + UNIT_SECONDS].max(initial=earliest)
        latest = (cuts[cuts > phase.end - UNIT_SECONDS] - STEP_SECONDS).min(initial=latest)
        hits = heard.hits(
            max(earliest, phase.start - TOSS_SECONDS),
            min(latest + UNIT_SECONDS, phase.end + UNIT_SECONDS),
        )
        start = (hits - TOSS_SECONDS).min(initial=phase.start - LEAD_SECONDS)
        end = (hits + FLIGHT_SECONDS).max(initial=phase.end + TAIL_SECONDS)
        applauded = heard.applauded(phase.end, min(span[1], phase.end + REACTION_SECONDS))
        yield Point(phase, float(max(start, earliest)), float(min(end, latest)), hits, applauded)
