"""What someone wrote down during a match. It knows what and who, but only roughly when."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

Form = Literal["minute", "stopwatch", "day", "video", "tap"]
"""23', 23:10, a time of day, a place in the video, or the time of a live tap. Which clock a
`stopwatch` time is on stays open until the notes meet the video."""

KICKOFF, VIDEO_START = "kickoff", "video_start"
ANCHORS = (KICKOFF, VIDEO_START)
"""Notes of these kinds set the clocks, and get no clip."""


@dataclass(frozen=True)
class When:
    form: Form
    seconds: float
    """The earliest that it can mean: 22 minutes for 23', and 46 for 45+2."""
    vague: float = 1
    """How many seconds it covers."""
    half: int | None = None
    added: int = 0
    """The 2 of 45+2."""


@dataclass(frozen=True)
class Note:
    when: When
    kind: str
    origin: str | None = None
    """As `Play.origin`."""
    people: tuple[str, ...] = ()
    """Whoever did it comes first."""
    team: str | None = None
    """As `PlayFilter.team`."""
    tally: int | None = None
    """Both teams' total, if it gives the score."""
    remark: bool = False
    """Whether it only gives the score or praise, which may be about an earlier note's event."""


def is_called(person: str, name: str) -> bool:
    """Mia Novak is called "mia", "Novak" and "Mia Novak"."""
    return set(name_words(name)) <= set(name_words(person))


def name_words(name: str) -> list[str]:
    """Without capitals, accents and apostrophes, which people leave out as they please."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    plain = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'\u2019")
    return re.findall(r"[^\W\d_]+", plain)
