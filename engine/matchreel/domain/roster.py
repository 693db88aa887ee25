"""A team's children, as a coach types or pastes them."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from matchreel.domain import limits
from matchreel.domain.errors import RequestError
from matchreel.domain.heading import one_line
from matchreel.domain.note import is_called, name_words

MOST_CHILDREN = 60
NAME = r"[^\W\d_][\w'\u2019-]*(?<!\d)(?:\.? [^\W\d_][\w'\u2019-]*(?<!\d))*"
HEADINGS = re.compile(
    r"\b(?:first|names?|shirt|numbers?|no|nr|players?|squad|roster)\b\.?", re.IGNORECASE
)


@dataclass(frozen=True)
class Child:
    id: int
    name: str
    number: int | None = None
    hidden: bool = False
    """Whether they are not to be shown."""

    @property
    def label(self) -> str:
        return self.name if self.number is None else f"{self.number} {self.name}"


def read_roster(text: str) -> dict[str, int | None]:
    """From lines such as "7 Leo" or "Mia B, 4", or a list with commas between."""
    lines = [line for line in text.splitlines() if line.strip()]
    entries: list[str] = []
    for line in (one_line(HEADINGS.sub(" ", line.replace("\t", " , "))) for line in lines):
        several = len(re.findall(r"\d+", line)) > 1 or (
            len(lines) == 1 and not re.search(r"\d", line)
        )
        entries += re.split(r"[,;]| and ", line) if several else [line]
    roster: dict[str, int | None] = {}
    for entry in entries:
        name, numbers = " ".join(re.findall(NAME, entry)), re.findall(r"\d+", entry)
        if not name and not numbers:
            continue
        if (
            not name
            or len(name) > limits.NAME_CHARACTERS
            or len("".join(numbers)) > 2
            or numbers[1:]
        ):
            raise RequestError(f'I cannot read "{entry.strip()[:40]}". Write a line like "7 Leo".')
        name = name.title() if name.islower() or name.isupper() else name
        if any(name_words(name) == name_words(other) for other in roster):
            raise RequestError(f'Two children are called {name}, so add an initial: "{name} B".')
        roster[name] = int(numbers[0]) if numbers else None
    if not roster:
        raise RequestError('Write a child on each line, like "7 Leo".')
    return roster


def children_called(name: str, roster: Collection[Child]) -> list[Child]:
    """The one whose whole name it is, or else all whose name has it."""
    found = [child for child in roster if is_called(child.name, name)]
    return [child for child in found if is_called(name, child.name)] or found


def namesakes(name: str, roster: Collection[str], noted: Collection[str]) -> list[str]:
    """The others that `name` would cover, though it is someone's whole name: Mia is not Mia B."""

    def longer(names: Collection[str]) -> list[str]:
        known = any(name_words(other) == name_words(name) for other in names)
        return [n for n in names if known and is_called(n, name) and not is_called(name, n)]

    return longer(roster) + [n for n in longer([*roster, *noted]) if len(name_words(n)[-1]) == 1]
