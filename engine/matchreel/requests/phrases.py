"""Groups a message's tokens into phrases, by the patterns that together explain most of them.

Every pattern is tried on the same tokens, and none changes them, so their order hardly matters.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from matchreel.requests.language import Pattern
from matchreel.requests.tokens import Token

Tokens = tuple[Token, ...]
UNIT_SECONDS = {"hour": 3600, "min": 60, "tick": 60, "sec": 1, "second": 1}


@dataclass(frozen=True)
class Phrase:
    meaning: str
    """Empty for a token that no pattern explains."""
    tokens: Tokens
    groups: Mapping[str, Tokens]

    def __getitem__(self, group: str) -> Tokens:
        return self.groups.get(group, ())

    @property
    def typed(self) -> str:
        return typed(self.tokens)


def phrases_of(tokens: Tokens, patterns: Sequence[Pattern]) -> list[Phrase]:
    """With the fewest tokens left over, and then the fewest phrases."""
    text = "".join(f"{token.name} " for token in tokens)
    offsets = list(accumulate((len(token.name) + 1 for token in tokens), initial=0))
    index, names = {offset: n for n, offset in enumerate(offsets)}, {t.name for t in tokens}
    possible = [pattern for pattern in patterns if pattern.needs <= names]
    best: dict[int, tuple[int, int, list[Phrase]]] = {len(tokens): (0, 0, [])}
    for at in reversed(range(len(tokens))):
        options = []
        for pattern in possible:
            if (found := pattern.regex.match(text, offsets[at])) and found[0]:
                groups = {
                    name: tokens[index[found.start(name)] : index[found.end(name)]]
                    for name, value in found.groupdict().items()
                    if value
                }
                options.append(Phrase(pattern.meaning, tokens[at : index[found.end()]], groups))
        options.append(Phrase("", tokens[at : at + 1], {}))
        costs = (
            (left + (not phrase.meaning), count + 1, [phrase, *rest])
            for phrase in options
            for left, count, rest in [best[at + len(phrase.tokens)]]
        )
        best[at] = min(costs, key=lambda cost: cost[:2])
    return best[0][2]


def typed(tokens: Tokens) -> str:
    return " ".join(token.typed for token in tokens if token.typed and token.name != ",")


def value_of(category: str, tokens: Tokens) -> str | None:
    """Of the last such token. A kind may be singular or plural, and a team a pronoun."""
    alike = category, {"kind": "kinds", "team": "pronoun"}.get(category)
    values = [token.value for token in tokens if token.category in alike]
    if not values:
        return None
    return values[-1].replace("_", " ") if category in ("team", "person") else values[-1]


def numbers_in(tokens: Tokens) -> list[float]:
    """Ordinals too. A pair gives both of its numbers."""
    words = {"one": "1", "first": "1", "second": "2"}
    digits = (t.value if t.category in ("n", "nth", "pair") else words.get(t.name) for t in tokens)
    return [float(number) for value in digits if value for number in value.split("-")]


def seconds_in(tokens: Tokens) -> float:
    """Of a range, the most."""
    total, amount, unit = 0.0, 0.0, 1
    for token in tokens:
        if token.category == "clock":
            fields = reversed(token.value.split(":"))
            return float(sum(int(field) * 60**place for place, field in enumerate(fields)))
        if token.name in UNIT_SECONDS:
            unit = UNIT_SECONDS[token.name]
            total, amount = total + amount * unit, 0
        elif token.name == "half":
            total, amount = (total, amount + 0.5) if amount else (total + unit / 2, 0)
        elif numbers := numbers_in((token,)):
            amount = numbers[-1]
    return round(total + amount, 1)
