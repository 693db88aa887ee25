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
Aim = tuple[float, float]
"""Where someone has pointed a clip's frame, as shares of the picture's width and height."""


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
    aim: Aim | None = None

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
class HeldClip:
    """A clip as it was last cut, in seconds of its spot's file."""

    spot: Spot
    start: float
    end: float
    kind: str | None = None
    team: str | None = None
    description: str = ""
    """These three stand in if its play is no longer among the match's."""
    replayed: bool | None = None
    """None if it had no claim to a slow replay."""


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
    held: tuple[HeldClip, ...] = ()
    seconds: float = 0
    """What the reel came to."""
    fixed: bool = False
    """Whether it has been edited by hand, so that its clips stay and its length follows."""
    aims: tuple[tuple[Spot, Aim | None], ...] = ()
    """The last word on a play holds, and None leaves it to the virtual camera."""
    spotlights: tuple[tuple[Spot, Aim], ...] = ()
    """Where someone has tapped the player to watch."""

    def after(self, earlier: "Draft", steps: int = UNDO_STEPS) -> "Draft":
        before = earlier.after(earlier.before, steps - 1) if earlier.before else earlier
        return replace(self, before=before if steps else None)

    def picking(self, spot: Spot, *, keep: bool) -> "Draft":
        clips = (*(other for other in self.clips if other != spot), *[spot] * keep)
        return replace(self, picks=(*self.picks, (spot, keep)), clips=clips)

    def trimming(self, trim: Trim) -> "Draft":
        """Nobody trims a clip that they do not want."""
        held = {clip.spot: clip for clip in self.held}
        ends = HeldClip(trim.spot, trim.start, trim.end)
        held[trim.spot] = replace(held.get(trim.spot, ends), start=trim.start, end=trim.end)
        kept = self.picking(trim.spot, keep=True)
        return replace(kept, trims=(*self.trims, trim), held=tuple(held.values()))

    def asking(self, request: Request) -> "Draft":
        """Slow motion is shared out afresh when it is turned on or off."""
        if request.slow_motion == self.request.slow_motion:
            return replace(self, request=request)
        held = tuple(replace(clip, replayed=None) for clip in self.held)
        slowed = () if request.slow_motion is False else self.slowed
        return replace(self, request=request, held=held, slowed=slowed)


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
