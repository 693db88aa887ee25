"""What someone asks for."""

from dataclasses import dataclass, replace
from typing import Literal

from matchreel.domain.errors import WhichTeamError
from matchreel.domain.heading import Heading
from matchreel.domain.kit import Team, team_in

Shape = Literal["wide", "vertical", "square"]

DEFAULT_SECONDS = 60.0
LAST_CLIP, THAT_CLIP = 0, -1
"""The second is the reel's one clip of the kind in question."""
LAST, WINNING = -1, -1000
"""Places among plays that otherwise count from 1."""
FINISH = ("zoom", "steady", "slow_motion", "cards", "scoreboard", "levelling")
"""The fields of a request that "plain" turns off."""
US, THEM = "us", "them"


@dataclass(frozen=True)
class PlayFilter:
    """Some plays: of a kind, of a team, of a person, in some directions, or all of these."""

    kind: str | None = None
    team: str | None = None
    """`US`, `THEM` or a colour."""
    directions: tuple[int, ...] = ()
    person: str | None = None
    longest: bool = False
    """Whether the longer of two such plays always comes first."""
    number: int | None = None
    """On a shirt of `team`, or of ours."""


@dataclass(frozen=True)
class Score:
    team: str | None
    """Whose `scored` is, as in `PlayFilter.team`; None for a bare "3-1"."""
    scored: int
    conceded: int


@dataclass(frozen=True)
class Stretch:
    """A part of the match, in seconds of the video, since the first kick-off, or from the end."""

    start: float
    end: float
    clock: Literal["video", "match", "end"] = "video"


@dataclass(frozen=True)
class Request:
    seconds: float = DEFAULT_SECONDS
    wishes: tuple[PlayFilter, ...] = ()
    """In order of priority."""
    only: bool = False
    """Whether plays that no wish covers stay out."""
    without: tuple[PlayFilter, ...] = ()
    half: int | None = None
    season: bool = False
    """Whether it is about all of the season's matches."""
    sound: bool = True
    captions: bool = True
    shape: Shape | None = None
    """None keeps the shape of the video."""
    our_colour: str | None = None
    their_colour: str | None = None
    score: Score | None = None
    wearing: tuple[tuple[str, str], ...] = ()
    """People's names, each with the colour that they play in."""
    whole: bool = False
    """Whether the reel is as long as the wished-for plays need, and not `seconds`."""
    names: bool = False
    """Whether captions say whom the notes name."""
    replays: bool = False
    """Whether a stream's own replays may go in."""
    zoom: bool = True
    steady: bool = True
    cards: bool = True
    scoreboard: bool = True
    levelling: bool = True
    slow_motion: bool | None = None
    """None replays the goals only."""
    full_quality: bool = False
    volume: int = 0
    """Decibels."""
    music: str | None = None
    """Its name in the library."""
    stretch: Stretch | None = None
    count: int | None = None
    """The most clips."""
    places: tuple[int, ...] = ()
    """Of the wished-for plays in order of time, the only ones to show."""
    heading: Heading | None = None
    """In place of the match's own."""

    @property
    def plain(self) -> bool:
        return all(getattr(self, name) is False for name in FINISH)

    def picture_only(self) -> "Request":
        """With only what bears on how a clip is framed."""
        rest = dict.fromkeys(FINISH, not self.plain) | {"zoom": self.zoom, "steady": self.steady}
        return replace(Request(shape=self.shape), **rest)  # type: ignore[arg-type]

    @property
    def ranking(self) -> list[str]:
        return list(dict.fromkeys(wish.kind for wish in self.wishes if wish.kind))


@dataclass(frozen=True)
class Addition:
    """A moment that the reel missed."""

    second: float
    video: int | None = None
    """Counted from 1. Without it, the time runs on through the parts."""
    kind: str | None = None


@dataclass(frozen=True)
class Label:
    """As in "4 is a goal for blue", or "4 is not a goal"."""

    clip: int
    kind: str
    team: str | None = None
    denied: bool = False


@dataclass(frozen=True)
class Tag:
    """As in "3 is Leo's goal", or "3 is not Leo"."""

    clip: int
    name: str
    denied: bool = False


@dataclass(frozen=True)
class Nudge:
    """Seconds by which a clip is to start and to end later."""

    clip: int
    start: float
    end: float


@dataclass(frozen=True)
class Missed:
    """A play that the reel lacks, and whose time is known roughly at best."""

    kind: str
    stretch: Stretch | None = None


@dataclass(frozen=True)
class Corrections:
    """Changes to the reel before, whose clips count from 1, with `LAST_CLIP` for the last."""

    keep: tuple[int, ...] = ()
    drop: tuple[int, ...] = ()
    labels: tuple[Label, ...] = ()
    additions: tuple[Addition, ...] = ()
    stretch: float = 1.0
    extra_seconds: float = 0.0
    trims: tuple[tuple[int, float, float], ...] = ()
    """A clip, and where it is to start and end in its video."""
    slow: tuple[int, ...] = ()
    """Clips to replay in slow motion."""
    nudges: tuple[Nudge, ...] = ()
    missed: Missed | None = None
    undo: bool = False
    tags: tuple[Tag, ...] = ()
    alone: bool = False
    """Whether the clips that are not kept are dropped."""
    forget: tuple[int, ...] = ()
    """Clips whose added moment is to be removed from the match."""
    fit: bool = False
    """Whether the clips are to be chosen again, for the length that was asked."""

    @property
    def by_hand(self) -> bool:
        """Whether it edits single clips."""
        return bool(replace(self, stretch=1, extra_seconds=0, undo=False, fit=False))

    @property
    def only_tags(self) -> bool:
        return bool(self.tags) and not replace(self, tags=())

    @property
    def resizes(self) -> bool:
        return self.stretch != 1 or bool(self.extra_seconds) or self.fit

    def __bool__(self) -> bool:
        return self != Corrections()

    @property
    def is_vague(self) -> bool:
        """Whether the reel has to be looked at to tell which clip or time is meant."""
        return bool(self.missed or self.nudges or any(x.clip == THAT_CLIP for x in self.labels))

    def __add__(self, later: "Corrections") -> "Corrections":
        """Changes of length are left out: they are in the request as soon as they are read."""
        keep = tuple(number for number in self.keep if number not in later.drop)
        return Corrections(
            keep + later.keep,
            self.drop + later.drop,
            self.labels + later.labels,
            self.additions + later.additions,
            trims=self.trims + later.trims,
            slow=self.slow + later.slow,
            nudges=self.nudges + later.nudges,
            missed=later.missed,
            tags=self.tags + later.tags,
            alone=self.alone or later.alone,
            forget=self.forget + later.forget,
        )


def team_meant(who: str, request: Request, teams: tuple[Team, ...]) -> Team:
    """Which of two teams is `US`, `THEM` or a colour. Raises a question if that is unclear."""
    first, second = (team.name for team in teams)
    if who not in (US, THEM):
        if team := team_in(who, teams):
            return team
        raise WhichTeamError(f"I see teams in {first} and {second}; which do you mean by {who}?")
    own, other = request.our_colour, request.their_colour
    if who == THEM:
        own, other = other, own
    if own:
        return team_meant(own, request, teams)
    if other:
        return teams[1 - teams.index(team_meant(other, request, teams))]
    raise WhichTeamError(
        f'Which team is yours: could you add "we\'re in {first}" or "we\'re in {second}"?'
    )
