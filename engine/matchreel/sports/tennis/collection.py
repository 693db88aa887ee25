"""Reads a commentary collection: a text file with a sentence on each line."""

import logging
import re
import unicodedata
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from charset_normalizer import from_bytes

from matchreel.domain.errors import SetupError
from matchreel.domain.heading import one_line
from matchreel.sports.tennis.claims import BLANK, Claim, claims_of
from matchreel.sports.tennis.phrases import Hand

log = logging.getLogger(__name__)

DEFAULT = Path(__file__).with_name("commentary.txt")
MOST_BYTES = 1_000_000
LONGEST_LINE = 300
OPTIONAL, MOST_OPTIONAL = re.compile(r"\[([^][]*)\]"), 4
HANDED = re.compile(r"(.+) (?:is|plays) (left|right)\W?handed\.?", re.IGNORECASE)
LIST_MARK = re.compile(r"^([-*\u2022]|\d+[.)]) ")


@dataclass(frozen=True)
class Sentence:
    text: str
    claims: frozenset[Claim]


@dataclass(frozen=True)
class Collection:
    sentences: tuple[Sentence, ...] = ()
    hands: tuple[tuple[str, Hand], ...] = ()
    """Players' names, each with the hand that holds the racket."""

    def hand_of(self, name: str | None) -> Hand | None:
        return next((hand for who, hand in self.hands if name and who == _folded(name)), None)


def read_collection(path: Path) -> Collection:
    sentences: list[Sentence] = []
    hands: list[tuple[str, Hand]] = []
    unusable = []
    for number, typed in enumerate(_text(path).splitlines(), 1):
        line = LIST_MARK.sub("", one_line(typed))
        if not line or line.startswith("#"):
            continue
        if handed := HANDED.fullmatch(line):
            hands.append((_folded(handed[1]), "left" if handed[2].lower() == "left" else "right"))
        elif usable := [Sentence(text, said) for text in _forms(line) if (said := claims_of(text))]:
            sentences += usable
        else:
            unusable.append(number)
    if not sentences and not hands:
        raise SetupError(
            f"MATCHREEL_COMMENTARY names {path}, which has no sentence that I can check against a "
            'point; write one a line, like "{player} serves, and a long rally follows."'
        )
    if unusable:
        log.warning(
            "Left out of %s, since the video cannot show what they say: %d lines, first line %d.",
            *(path.name, len(unusable), unusable[0]),
        )
    return Collection(tuple(dict.fromkeys(sentences)), tuple(hands))


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise SetupError(f"MATCHREEL_COMMENTARY names {path}, which cannot be read.") from error
    if len(raw) > MOST_BYTES or (text := from_bytes(raw).best()) is None:
        raise SetupError(f"MATCHREEL_COMMENTARY names {path}; save it as plain text of under 1 MB.")
    return str(text)


def _forms(line: str) -> list[str]:
    """With and without each part in square brackets."""
    line = re.sub(BLANK.pattern, lambda blank: blank[0].lower(), line, flags=re.IGNORECASE)
    parts = OPTIONAL.split(line)
    if len(line) > LONGEST_LINE or len(parts) // 2 > MOST_OPTIONAL:
        return []
    choices = [("", part) if index % 2 else (part,) for index, part in enumerate(parts)]
    return [one_line("".join(chosen)).replace(" ,", ",") for chosen in product(*choices)]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
