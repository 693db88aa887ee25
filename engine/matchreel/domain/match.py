"""What a sport makes of some footage."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Protocol

from matchreel.domain.arrays import Floats, Ints
from matchreel.domain.footage import Footage, Span, Spot
from matchreel.domain.heading import Heading
from matchreel.domain.kit import Team
from matchreel.domain.play import Play, PlayKind
from matchreel.domain.request import Request
from matchreel.domain.roster import Child
from matchreel.domain.signals import People
from matchreel.domain.source import Filming, Source

MarkAction = Literal["add", "label", "deny", "tag", "untag"]
NotedEvent = tuple[str, str | None]
"""The kind of play that a note tells of, and its origin."""

HIGHLIGHT = PlayKind("highlight", "highlight", "added moments", worth=50)
"""In every sport, a moment that someone added without saying what it is."""
EXAMPLE_NAME = "Mia"
NEVER = "(?!)"
"""A pattern that matches nothing."""


@dataclass(frozen=True)
class Period:
    """A half or a quarter, on the footage's timeline."""

    start: float
    end: float
    number: int
    first_minute: int = 0
    """The whole minutes that were played before it."""
    minutes: int | None = None
    """Its regular length; None if that is unknown."""

    def minute(self, time: float) -> str:
        """The minute of the match that is running: 23' from 22:00 to 22:59."""
        return f"{self.first_minute + int(max(0.0, time - self.start) // 60) + 1}'"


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
    """Footage with its plays, and what else a sport found in it."""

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
    """Shape (seconds, 4): the left, top, right and bottom of the action, in picture units."""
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
    likelier_sport: str | None = None
    """The name of a sport that the footage looks clearly more like."""
    filming: tuple[Filming, ...] = ()
    """Of each part."""
    heading: Heading = field(default_factory=Heading)
    roster: tuple[Child, ...] = ()
    withdrawn: tuple[Span, ...] = ()
    """What has been taken down."""

    def filming_of(self, part: Source) -> Filming:
        return dict(zip(self.footage.parts, self.filming, strict=False)).get(part, "steadily")


@dataclass(frozen=True)
class Scene:
    """A clip, as it is known before anything has looked at it closely."""

    source: Source
    times: Floats
    """Of each frame of the reel, in seconds of the source."""
    needed: Floats
    """As `Match.focus`, for each of them."""
    finish: float | None
    """The key moment, if it is one that must not be missed."""
    closer: bool
    """Whether it may show less, as a replay or an upright reel may."""


CloseLook = Callable[[Scene, Floats], tuple[Floats, Floats]]
"""From a scene and its picture's box, to a better `needed` and that box without any bars."""


@dataclass(frozen=True)
class Lesson:
    """Someone said that a play with these `Play.traits` is of this kind."""

    traits: tuple[float, ...]
    kind: str


@dataclass(frozen=True)
class Jargon:
    """How a sport's notes are worded, beyond its kinds' words. The strings are patterns."""

    counted: str = NEVER
    """Words after a number that make it a count, and no minute."""
    uncredited: str = NEVER
    """Words that put a play in nobody's reel."""
    colour_terms: str = NEVER
    """Words in which a colour is no team."""
    read_event: Callable[[str], NotedEvent | None] | None = None
    """What a lower-case note tells of. By default, the kinds' words do."""


class MatchReader(Protocol):
    def __call__(self, footage: Footage, request: Request, /, *files: Path | None) -> Match:
        """A pure function. It takes hints from the request, such as the score, and a file or None
        for each of `Sport.file_settings`."""


@dataclass(frozen=True)
class Sport:
    """All that the rest of the engine knows of a sport."""

    name: str
    kinds: tuple[PlayKind, ...]
    """From the best to the plainest."""
    read_match: MatchReader
    example: str
    """A request to show people."""
    note_example: str
    """A match note to show people, about `EXAMPLE_NAME`."""
    words: tuple[str, ...] = ()
    """What else people call the sport."""
    shortcuts: tuple[tuple[str, str], ...] = ()
    """Rankings for buttons: a label, and the request that it stands for."""
    stop_start: bool = False
    """Whether each play has a start and an end of its own, with waiting between, as rallies do."""
    can_be_skimmed: bool = False
    """Whether its plays are found as well when some of each second's steps are passed over."""
    start_name: str = "match start"
    """What the start of play is called."""
    half_minutes: tuple[int, ...] = ()
    """The lengths that a half may have, from the shortest. A sport with no halves has none."""
    minute: Callable[[Period, float], str] = Period.minute
    """How a time in a period is written in a caption."""
    jargon: Jargon = Jargon()
    learn: Callable[[Match, Sequence[Lesson]], Match] | None = None
    """Names a match's plays again, after the club's lessons from the oldest to the newest."""
    likeness: Callable[[Footage], float] | None = None
    """How much some footage looks like it, from 0 to 1. By default it is a game on a field."""
    close_look: CloseLook | None = None
    file_settings: tuple[str, ...] = ()
    """The fields of `Settings` that name files for `read_match`."""

    @property
    def label(self) -> str:
        return self.name.replace("-", " ").capitalize()

    @property
    def scoring_kind(self) -> PlayKind | None:
        """The kind of play that the score counts, if it counts one."""
        return next((kind for kind in self.kinds if kind.scores), None)

    def kind(self, name: str) -> PlayKind:
        return next(kind for kind in (*self.kinds, HIGHLIGHT) if kind.name == name)


@dataclass(frozen=True)
class Mark:
    """What a person has said about a moment. It holds for everyone's reels of the match."""

    spot: Spot
    kind: str | None
    action: MarkAction
    """Whether it is a moment of its own, or says what the play around it is, or is not."""
    team: str | None = None
    name: str | None = None
    """Of the child who is tagged, or no longer."""
    person: str = field(default="", compare=False)
    """Who said it, once it is stored."""
