"""The cheers, whistles and strikes of a match. A silent video has none."""

from dataclasses import dataclass

import numpy as np

from matchreel.domain.arrays import Floats
from matchreel.domain.footage import Footage
from matchreel.domain.signals import TICKS_A_SECOND
from matchreel.signals.sound_events import Cheer, cheers, strikes, whistles

REACTION_SECONDS = 0.8
"""From the ball crossing the line until the cheer takes off."""
FLIGHT_SECONDS = 2.5
"""A shot that a cheer answers was struck at most this long before it."""


@dataclass(frozen=True)
class SoundEvents:
    """Times are on the footage's timeline."""

    cheers: list[Cheer]
    whistles: list[float]
    strikes: list[float]

    def cheering(self, seconds: int) -> Floats:
        """For each second, the strength of a cheer that answers it."""
        curve = np.zeros(seconds)
        for cheer in self.cheers:
            cause = round(cheer.start - REACTION_SECONDS)
            answered = slice(max(0, cause - 1), cause + 2)
            curve[answered] = np.maximum(curve[answered], cheer.strength)
        return curve

    def whistled(self, start: float, end: float) -> bool:
        return any(start <= time <= end for time in self.whistles)

    def cause_of(self, cheer: Cheer) -> float:
        """The strike that a cheer answers, if one was heard."""
        struck = [time for time in self.strikes if 0.3 < cheer.start - time < FLIGHT_SECONDS]
        return struck[-1] if struck else cheer.start - REACTION_SECONDS

    def sharpened(self, moment: float, reach: float) -> float:
        """A moment that the picture gives roughly, moved to the cause of a cheer close by."""
        near = [cheer for cheer in self.cheers if abs(self.cause_of(cheer) - moment) <= reach]
        best = max(near, key=lambda cheer: cheer.strength, default=None)
        return self.cause_of(best) if best and best.strength > 0.3 else moment


def find_sound_events(footage: Footage) -> SoundEvents:
    """Cheers are sought file by file, as each has its own noise, and whistles over them all."""
    sound, sounds = footage.signals.sound, []
    for start, end in footage.spans:
        own = sound[start * TICKS_A_SECOND : int(end * TICKS_A_SECOND)]
        sounds += [Cheer(start + c.start, start + c.end, c.strength) for c in cheers(own)]
    return SoundEvents(sounds, whistles(sound), strikes(sound))
