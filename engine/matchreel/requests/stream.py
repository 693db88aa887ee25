"""The tokens of a message, and the patterns that the grammar's rules are made of.

Each rule takes its tokens out of the stream. Whatever is left at the end was not understood.
"""

import re
from typing import Any

from matchreel.domain.errors import RequestError

NUMBER = r"\d+(?:\.\d+)? "
CLOCK = r"\d+(?::[0-5]\d){1,2} "
MINUTES = rf"{NUMBER}min (?:(?:and )?{NUMBER}sec )?"
DURATION = rf"(?:{NUMBER}hour (?:{MINUTES})?|{MINUTES}|{NUMBER}sec )"
LENGTH = rf"(?:{CLOCK}(?:min |sec )?|{DURATION})"
TEAM = r"team:\w+ "
COLOUR = r"team:(?!us |them )\w+ "
KIND = r"kind:\S+ "
WAY = r"way:\S+ "
WHO = r"(?:team|person):\S+ "
FILTER = (
    rf"(?:(?:{WHO})?(?:longest )?(?:{WAY})?{KIND}(?:by {WHO}|{WHO}(?!kind|way|longest))?"
    rf"(?:(?:by )?{WAY}(?!kind))?|(?:{WHO})?(?:{WAY}|longest )|{WHO})"
)
UNIT_SECONDS = {"hour": 3600, "min": 60, "sec": 1}


class TokenStream:
    """The tokens that no rule has taken yet, and what the rules have made of the others."""

    def __init__(self, tokens: str) -> None:
        self.rest = tokens
        self.stated: dict[str, Any] = {}
        """The fields of the request that have been given."""

    def take(self, pattern: str, leaving: str = ", ") -> list[re.Match[str]]:
        """The matches that start on a token. Each is replaced by `leaving`."""
        rule = re.compile(rf"(?<!\S)(?:{pattern})")
        found = list(rule.finditer(self.rest))
        self.rest = rule.sub(leaving, self.rest)
        return found

    def has(self, words: str) -> bool:
        """Whether a token starts with any of these. Rules that cannot match need not be compiled,
        which takes longer than all the rest of a cut list."""
        return any(token.startswith(tuple(words.split())) for token in self.rest.split())

    def refuse(self, pattern: str, question: str) -> None:
        """Raises the question if the pattern, which could mean two things, is there."""
        if self.take(pattern):
            raise RequestError(question)

    def state(self, field: str, value: object, about: str) -> None:
        if self.stated.setdefault(field, value) != value:
            raise RequestError(f"That gives two {about}; which one do you want?")


def seconds_in(tokens: str) -> float:
    if ":" in tokens:
        fields = reversed(tokens.split()[0].split(":"))
        return float(sum(float(field) * 60**place for place, field in enumerate(fields)))
    amounts = re.findall(r"([\d.]+) (hour|min|sec)?", tokens)
    return round(sum(float(amount) * UNIT_SECONDS[unit or "sec"] for amount, unit in amounts), 1)


def value_of(category: str, tokens: str | None) -> str | None:
    """What follows the last `team:`, `person:`, `kind:` or `way:` among some tokens."""
    names: list[str] = re.findall(rf"{category}:(\S+)", tokens or "")
    if not names:
        return None
    return names[-1].replace("_", " ") if category in ("team", "person") else names[-1]
