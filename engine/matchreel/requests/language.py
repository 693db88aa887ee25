"""A language's words and patterns, read from its file in `languages/`."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from matchreel.domain.kit import COLOURS, OTHER_NAMES
from matchreel.domain.match import Sport

Lexicon = Mapping[tuple[str, ...], str]
"""From the words of a phrase to its tokens, with spaces between. A filler has none."""

SYMBOL = re.compile(r"\w+=|[A-Z_]{2,}|[A-Z]|[a-z_,][\w]*(?::[\w*-]+)?|\{[\d,]+\}|[!&^$()|?*+]")


@dataclass(frozen=True)
class Pattern:
    meaning: str
    source: str
    """A regular expression over tokens that each have a space after them."""
    needs: frozenset[str]
    """Tokens that it cannot match without. They spare most patterns from being compiled."""

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self.source)


@dataclass(frozen=True, eq=False)
class Language:
    table: Mapping[str, Any]

    def listed(self, name: str) -> frozenset[str]:
        return frozenset(self.table[name].replace(",", " ").split())

    @cached_property
    def cues(self) -> Lexicon:
        return _by_phrase(self.table["cues"])

    @cached_property
    def patterns(self) -> list[Pattern]:
        return [
            Pattern(meaning, self._regex(text), _needs(text))
            for meaning, texts in self.table["patterns"].items()
            for text in texts
        ]

    def _regex(self, text: str) -> str:
        symbols = iter(SYMBOL.findall(text))
        return "".join(self._piece(symbol, symbols) for symbol in symbols)

    def _piece(self, symbol: str, rest: Iterator[str]) -> str:
        """One symbol, with those that it governs."""
        if symbol.endswith("=") or symbol in "!&":
            opening = {"!": "?!", "&": "?="}.get(symbol, f"?P<{symbol[:-1]}>")
            return f"({opening}{self._piece(next(rest), rest)})"
        if symbol == "(":
            inside = (self._piece(inner, rest) for inner in iter(rest.__next__, ")"))
            return f"(?:{''.join(inside)})"
        if symbol.isupper():
            return f"(?:{self._regex(self.table['parts'][symbol])})"
        if symbol[0] in "|?*+{":
            return symbol
        edges = {"^": "(?:^|(?<=, ))", "$": "(?=, |$)"}
        return edges.get(symbol) or "(?:{} )".format(symbol.replace("*", r"\S+"))


@cache
def languages() -> list[Language]:
    files = sorted(Path(__file__).with_name("languages").glob("*.toml"))
    return [Language(tomllib.loads(file.read_text("utf-8"))) for file in files]


@cache
def lexicon(language: Language, sport: Sport) -> Lexicon:
    """A sport's own words win over common ones."""
    table = language.table
    entries = _by_phrase({"": table["filler"]}) | _numbers(table) | _by_phrase(table["words"])
    own = dict.fromkeys((sport.name, *sport.words), "")
    for colour in COLOURS:
        for name in (colour, *OTHER_NAMES.get(colour, ())):
            own |= dict.fromkeys((name, f"{name}s"), f"team:{colour}")
        for shade, words in table["shades"].items():
            own |= {f"{word} {colour}": f"team:{shade}_{colour}" for word in words.split(", ")}
    for kind in sport.kinds:
        for phrase in kind.phrases[1:] if sport.stop_start else ():
            own |= {
                f"{size} {phrase}": f"{size}est kinds:{kind.name}" for size in ("long", "short")
            }
    for kind in sport.kinds:
        for team, text in table["scoring"].items() if kind.scores else ():
            for phrase in text.split(", "):
                own |= dict.fromkeys(
                    (phrase, f"{kind.label} {phrase}", f"{kind.plural} {phrase}"),
                    f"{team} kinds:{kind.name}",
                )
        singular = {p for p in kind.phrases if f"{p}s" in kind.phrases} | {kind.label}
        own |= {p: f"kind{'s' * (p not in singular)}:{kind.name}" for p in kind.phrases}
    entries |= {tuple(phrase.replace("-", " ").split()): token for phrase, token in own.items()}
    kinds = {kind.name for kind in sport.kinds}
    return {
        phrase: tokens
        for phrase, tokens in entries.items()
        if kinds >= set(re.findall(r"kinds?:(\w+)", tokens))
    }


def _by_phrase(table: Mapping[str, str]) -> dict[tuple[str, ...], str]:
    return {tuple(p.split()): key for key, text in table.items() for p in text.split(",")}


def _numbers(table: Mapping[str, Any]) -> dict[tuple[str, ...], str]:
    units, entries = table["numbers"].split(), dict[tuple[str, ...], str]()
    entries |= {(word,): f"n:{value}" for value, word in enumerate(units)}
    for tens, word in enumerate(table["tens"].split(), 2):
        entries[(word,)] = f"n:{10 * tens}"
        entries |= {(word, unit): f"n:{10 * tens + n}" for n, unit in enumerate(units[1:10], 1)}
    return entries | {(word,): f"nth:{n}" for n, word in enumerate(table["ordinals"].split(), 1)}


def _needs(text: str) -> frozenset[str]:
    while (flat := re.sub(r"\([^()]*\)", "X", text)) != text:
        text = flat
    plain = (word.rpartition("=")[2] for word in text.split())
    return frozenset(word for word in plain if re.fullmatch("[a-z_]{2,}", word))
