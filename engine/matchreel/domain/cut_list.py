"""The plan of a reel."""

from dataclasses import dataclass, replace

from matchreel.domain.footage import Spot
from matchreel.domain.note import Note
from matchreel.domain.play import Play
from matchreel.domain.request import Request
from matchreel.domain.source import Source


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
class Trim:
    """The ends that someone has chosen for the play at a spot, in seconds of that spot's file."""

    spot: Spot
    start: float
    end: float


@dataclass(frozen=True)
class Draft:
    """What a follow-up such as "drop 3" needs to know of the reel that it answers."""

    request: Request
    clips: tuple[Spot, ...] = ()
    """Each clip's key moment."""
    picks: tuple[tuple[Spot, bool], ...] = ()
    """Plays that were kept (True) or dropped (False). The last word on a play holds."""
    trims: tuple[Trim, ...] = ()
    notes: tuple[Note, ...] = ()
    """Those that came with the request, for a match that is not in the library."""

    def picking(self, spot: Spot, *, keep: bool) -> "Draft":
        return replace(self, picks=(*self.picks, (spot, keep)))

    def trimming(self, trim: Trim) -> "Draft":
        """Nobody trims a clip that they do not want."""
        return replace(self.picking(trim.spot, keep=True), trims=(*self.trims, trim))


@dataclass(frozen=True)
class CutList:
    request: Request
    clips: tuple[Clip, ...]
    warnings: tuple[str, ...]
    """What the user should know, a sentence each."""

    @property
    def seconds(self) -> float:
        return round(sum(clip.seconds for clip in self.clips), 3)
