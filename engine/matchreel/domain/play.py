"""A stretch of a match in which one thing happens."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

STILL = 360
"""The direction of players who go nowhere. The others are 0 (left to right in the picture), 45
and so on, counter-clockwise."""
SHORTEST_CLIP_SECONDS = 4.0
"""Anything shorter is a flash that shows nothing."""

Trail = tuple[tuple[float, float, float, float], ...]
"""A player's places: the second of the file, then their x, feet and height in picture units."""


@dataclass(frozen=True)
class PlayKind:
    """One of a sport's kinds of play."""

    name: str
    label: str
    plural: str
    worth: float
    """Ordinary play, which only fills out a reel, is worth 1."""
    words: str = ""
    """Other ways to ask for it, with commas between."""
    within: tuple[str, ...] = ()
    """The broader kinds that it counts as: a goal is also a chance and an attack."""
    stand_in: str | None = None
    """For a kind that cannot be told from the video, the kind that it is found as."""
    against: tuple[str, ...] = ()
    """For a kind that is the other team's play: our defending is their attack."""
    opens: bool = False
    """Whether a score can come from it, and then counts as both."""
    scores: bool = False
    """Whether it changes the score. Such a play is only "likely" until someone confirms it."""
    outcome: bool = False
    """Whether it is how a play ended, which still counts as what it was: a touchdown is a pass."""
    told: bool = False
    """Whether only notes and corrections can show it, as with a yellow card."""

    @property
    def phrases(self) -> list[str]:
        """All that it is called."""
        return [self.label, self.plural, *filter(None, self.words.split(", "))]


@dataclass(frozen=True)
class Play:
    """Times are on the footage's timeline. Plays never overlap, nor cross from file to file."""

    start: float
    end: float
    moment: float
    """The key moment."""
    core: tuple[float, float]
    """The tightest cut that still tells the story."""
    kind: PlayKind
    description: str
    confidence: float
    """How sure the kind is, from 0 to 1. It is 1 only when a person has said so."""
    interest: float
    """How good it is of its kind, from 0 to 1."""
    team: str | None = None
    direction: int = STILL
    origin: str | None = None
    """The kind that it grew out of, such as the corner before a goal."""
    period: int = 1
    minute: str = ""
    trimmed: bool = False
    """Whether someone has set its ends, so that it is shown from one to the other."""
    traits: tuple[float, ...] = ()
    """The numbers that its kind was judged by, in a sport that learns from corrections."""
    noted: bool = False
    """Whether the match notes have it."""
    people: tuple[str, ...] = ()
    """Whom the notes name. Descriptions and captions leave them out unless names are asked for."""
    may_score: float = 0
    """The probability that it changed the score, until someone has said."""
    vague: float = 0
    """How many seconds the key moment may well be out, where that is known."""
    timed: bool = False
    """Whether `minute` is the match's own, and not merely counted from where the video starts."""
    fixture: str = ""
    """In a season, the match that it is from."""
    wearers: tuple[tuple[str, int], ...] = ()
    """The colours and shirt numbers that were asked for, and seen with the ball in it."""
    trail: Trail = ()
    """Of the player to watch."""

    @property
    def seconds(self) -> float:
        return self.end - self.start

    @property
    def worth(self) -> float:
        return self.kind.worth * (0.1 + 0.9 * self.interest)

    @property
    def label(self) -> str:
        doubtful = self.kind.scores and self.confidence < 1
        return f"likely {self.kind.label}" if doubtful else self.kind.label

    @property
    def is_spoken_for(self) -> bool:
        """Whether a note or a tag has it, so that no other play may take its place."""
        return self.noted or bool(self.people)

    def counts_as(self, kind: str) -> bool:
        return kind in (self.kind.name, *self.kind.within, self.origin)

    def holds(self, time: float) -> bool:
        return self.start <= time < self.end

    def cut_to(self, start: float, end: float) -> "Play":
        core = max(start, self.core[0]), min(end, self.core[1])
        return replace(self, start=start, end=end, core=core)


def outside_of(plays: Sequence[Play], new: Play) -> list[Play]:
    """What is left of the plays once the new one has its place."""
    left = []
    for play in plays:
        if play.end <= new.start or play.start >= new.end:
            left.append(play)
        elif not new.holds(play.moment):
            start, end = (play.start, new.start) if play.moment < new.start else (new.end, play.end)
            if play.is_spoken_for or end - start >= SHORTEST_CLIP_SECONDS:
                left.append(play.cut_to(start, end))
    return left
