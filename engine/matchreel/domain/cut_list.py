"""The plan of a reel."""

from dataclasses import dataclass, field, replace

from matchreel.domain.footage import Spot
from matchreel.domain.kit import Lab
from matchreel.domain.match import Mark
from matchreel.domain.note import Note
from matchreel.domain.play import Play
from matchreel.domain.request import Request
from matchreel.domain.source import Source

UNDO_STEPS = 5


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
    moment: float = 0
    """The play's key moment, in seconds of the source."""
    speed: float = 1

    @property
    def seconds(self) -> float:
        """In the reel."""
        return (self.end - self.start) / self.speed

    @property
    def until(self) -> float:
        return self.at + self.seconds


@dataclass(frozen=True)
class Card:
    """Words that fill the picture for a moment."""

    seconds: float
    above: str = ""
    home: str = ""
    away: str = ""
    score: str = ""
    below: str = ""


@dataclass(frozen=True)
class Scoreline:
    """A result that someone has given. Each pair has the two sides in the same order."""

    result: tuple[int, int]
    names: tuple[str, str] = ("", "")
    verdict: str = ""
    goals: tuple[tuple[float, int], ...] = ()
    """Each one's key moment and side, if all are known."""
    shirts: tuple[Lab, ...] = ()
    named: bool = False
    """Whether it is known which of the names wears which shirt."""

    def at(self, time: float) -> tuple[int, int]:
        sides = [side for moment, side in self.goals if moment <= time]
        return sides.count(0), sides.count(1)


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
    slowed: tuple[Spot, ...] = ()
    """Plays whose slow replay was asked for."""
    before: "Draft | None" = field(default=None, compare=False)
    """What "undo" goes back to."""
    marks: tuple[Mark, ...] = ()
    """Those that have been made since then, and that "undo" takes back."""
    retracted: tuple[Mark, ...] = ()
    """Those that an "undo" has just taken back."""

    def after(self, earlier: "Draft", steps: int = UNDO_STEPS) -> "Draft":
        before = earlier.after(earlier.before, steps - 1) if earlier.before else earlier
        return replace(self, before=before if steps else None)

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
    replays: tuple[Clip, ...] = ()
    """Each follows the clip that it shows again, and has no number of its own."""
    opening: Card | None = None
    closing: Card | None = None
    scoreline: Scoreline | None = None

    @property
    def shown(self) -> list[Clip]:
        return sorted((*self.clips, *self.replays), key=lambda clip: clip.at)

    @property
    def seconds(self) -> float:
        return round(self.shown[-1].until + (self.closing.seconds if self.closing else 0), 3)
