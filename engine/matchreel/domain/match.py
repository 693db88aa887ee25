"""What a sport makes of some footage."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from matchreel.domain.arrays import Floats, Ints
from matchreel.domain.footage import Footage, Spot
from matchreel.domain.kit import Team
from matchreel.domain.play import Kind, Play
from matchreel.domain.request import Request
from matchreel.domain.signals import People

MarkAction = Literal["add", "label", "deny"]

HIGHLIGHT = Kind("highlight", "highlight", "added moments", worth=50)
"""In every sport, a moment that someone added without saying what it is."""


@dataclass(frozen=True)
class Period:
    """A half or a quarter, on the footage's timeline."""

    start: float
    end: float
    number: int
    first_minute: int = 0
    """The whole minutes that were played before it."""
    minutes: int | None = None
    """Its regular length, after which the clock reads 45+1'; None if that is unknown."""

    def minute(self, time: float) -> str:
        """As football counts: 23' runs from 22:00 to 22:59."""
        minute = int(max(0.0, time - self.start) // 60) + 1
        if self.minutes is not None and minute > self.minutes:
            return f"{self.first_minute + self.minutes}+{minute - self.minutes}'"
        return f"{self.first_minute + minute}'"


@dataclass(frozen=True)
class ClockRun:
    """A stretch of the footage's timeline in which some clock keeps time with the video."""

    start: float
    end: float
    offset: float
    """Add this to a time in the video to get the clock's seconds."""
    half: int | None = None


def period_at(periods: Sequence[Period], time: float) -> Period:
    """The last period to have started; before the first, the first."""
    return next((period for period in reversed(periods) if period.start <= time), periods[0])


@dataclass(frozen=True)
class Match:
    footage: Footage
    plays: tuple[Play, ...]
    """In order of time."""
    periods: tuple[Period, ...]
    teams: tuple[Team, ...]
    """Two, or none when the shirts cannot be told apart."""
    players: People
    """Those of the people in view who are playing."""
    player_team: Ints
    """For each of them an index into `teams`, or -1."""
    focus: Floats
    """Shape (seconds, 2): where the action is, in picture units."""
    curves: Mapping[str, Floats]
    """Named values for each second, to draw on the timeline."""
    warnings: tuple[str, ...] = ()
    """What the user should know, a sentence each."""
    cues: Mapping[str, Floats] = field(default_factory=dict)
    """For some kinds, how much each second looks like one, from 0 to about 1."""
    clock: tuple[ClockRun, ...] = ()
    """The game clock, where the picture shows one."""
    replays: tuple[tuple[float, float], ...] = ()
    """The stretches of an edited video that show something again. No play lies in one."""


@dataclass(frozen=True)
class Lesson:
    """Someone said that a play with these `Play.traits` is of this kind."""

    traits: tuple[float, ...]
    kind: str


@dataclass(frozen=True)
class Sport:
    name: str
    kinds: tuple[Kind, ...]
    read_match: Callable[[Footage, Request], Match]
    """A pure function. It takes hints from the request, such as the score."""
    example: str
    """A request to show people."""
    note_example: str
    """A match note to show people."""
    words: tuple[str, ...] = ()
    """What else people call the sport."""
    learn: Callable[[Match, Sequence[Lesson]], Match] | None = None
    """Names a match's plays again, after the club's lessons from the oldest to the newest."""
    read_event: Callable[[str], tuple[str, str | None] | None] | None = None
    """The kind and origin of what a lower-case note tells of. By default, the kinds' words do."""

    own_files: Callable[[], Sequence[Path]] = tuple
    """The club's files that `read_match` reads, so that it is run again when one changes."""
    shortcuts: tuple[tuple[str, str], ...] = ()
    """Rankings for buttons: a label, and the request that it stands for."""
    stop_start: bool = False
    """Whether each play has a start and an end of its own, with waiting between, as rallies do."""

    @property
    def label(self) -> str:
        return self.name.replace("-", " ").capitalize()

    @property
    def counts_goals(self) -> bool:
        """Whether the score says how many plays of some kind there are."""
        return any(kind.scores for kind in self.kinds)

    def kind(self, name: str) -> Kind:
        return next(kind for kind in (*self.kinds, HIGHLIGHT) if kind.name == name)


@dataclass(frozen=True)
class Mark:
    """What a person has said about a moment. It holds for everyone's reels of the match."""

    spot: Spot
    kind: str | None
    action: MarkAction
    """Whether it is a moment of its own, or says what the play around it is, or is not."""
    team: str | None = None
