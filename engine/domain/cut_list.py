"""The plan of a reel."""

from dataclasses import dataclass

from engine.domain.footage import Spot
from engine.domain.play import Play
from engine.domain.request import Request
from engine.domain.source import Source


@dataclass(frozen=True)
class Clip:
    source: Source
    start: float
    end: float
    """Seconds as a player shows them for the source."""
    at: float
    """Where the clip begins in the reel."""
    play: Play
    reason: str

    @property
    def seconds(self) -> float:
        return self.end - self.start


@dataclass(frozen=True)
class Draft:
    """What a follow-up such as "drop 3" needs to know of the reel that it answers."""

    request: Request
    clips: tuple[Spot, ...] = ()
    """Each clip's key moment."""
    picks: tuple[tuple[Spot, bool], ...] = ()
    """Plays that were kept (True) or dropped (False). The last word on a play holds."""


@dataclass(frozen=True)
class CutList:
    request: Request
    clips: tuple[Clip, ...]
    notes: tuple[str, ...]
    """What the user should know, a sentence each."""

    @property
    def seconds(self) -> float:
        return round(sum(clip.seconds for clip in self.clips), 3)
