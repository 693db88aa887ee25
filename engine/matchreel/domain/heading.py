"""What a match is called: its teams, its score and its day."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import date

from matchreel.domain import limits
from matchreel.domain.errors import RequestError

SCORE = re.compile(r"(\d{1,3}) ?(?:[-:\u2010-\u2015\u2212 ]|to) ?(\d{1,3})")


@dataclass(frozen=True)
class Heading:
    home: str = ""
    away: str = ""
    score: str = ""
    day: date | None = None
    """Only if someone has corrected the camera's."""

    @property
    def text(self) -> str:
        between = self.score or ("v" if self.home and self.away else "")
        return " ".join(filter(None, (self.home, between, self.away)))

    def with_details(self, given: "Heading | None") -> "Heading":
        """A score stays only if the names that it belongs to do."""
        if not given:
            return self
        names = given.home or self.home, given.away or self.away
        score = given.score or self.score * (names == (self.home, self.away))
        return Heading(*names, score, self.day)

    @property
    def result(self) -> tuple[int, int] | None:
        numbers = SCORE.fullmatch(self.score)
        return (int(numbers[1]), int(numbers[2])) if numbers else None


def typed_heading(home: str, away: str, score: str) -> Heading:
    home, away, score = map(one_line, (home, away, score))
    if max(len(home), len(away)) > limits.NAME_CHARACTERS:
        raise RequestError(f"A team's name can have {limits.NAME_CHARACTERS} letters at most.")
    numbers = SCORE.fullmatch(score)
    if score and not numbers:
        raise RequestError('Write the score like "3-1", or leave it empty.')
    return Heading(home, away, f"{int(numbers[1])}\u2013{int(numbers[2])}" if numbers else "")


def one_line(typed: str) -> str:
    """With single spaces, and nothing that cannot be seen."""
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    return "".join(filter(str.isprintable, spaced)).strip()
