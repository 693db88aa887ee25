"""Picks the people out of a note: the words that are neither ordinary nor the sport's."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from matchreel.domain import limits
from matchreel.domain.english import ORDINARY
from matchreel.domain.kit import COLOURS
from matchreel.domain.match import Sport
from matchreel.domain.request import THEM, US
from matchreel.notes.events import event_words

NAME_WORD = re.compile(r"[^\W\d_]+(?:['-](?!s\b)[^\W\d_]+)*")
PARTICLES = {"de", "da", "di", "del", "van", "von", "der", "den", "dos", "al", "el", "le", "la"}
BRIEF_WORDS = 6
"""In a note this short, a strange word is a name even without its capital."""
PROSE_WORDS = 12
MOST_PEOPLE = 4
SURNAMES = "White|Green|Black|Brown|Grey|Gray"
HELPER = (
    r"\b(?:assist(?:ed)?(?: by| from)?|set up by|pass from|cross from)\W+{0}\b"
    r"|\b{0}(?:'s)?\W+(?:assist|cross|pass|sets? up|finds|to (?-i:[A-Z]))"
)
SIDES = {
    THEM: r"\b(?:them|they|theirs?|opp(?:onents?|osition)?|against us|we conceded|other team)\b",
    US: r"\b(?:us|we|ours?)\b",
}


@dataclass(frozen=True)
class NameFinder:
    """Finds the names in a note, by what the whole set of notes shows about its words."""

    plain: frozenset[str]
    """Those that are no one's name."""
    capitalised: frozenset[str]
    """Those that have a capital even in the middle of a sentence."""

    @staticmethod
    def of(texts: Iterable[str], sport: Sport) -> "NameFinder":
        texts = list(texts)
        prose = " . ".join(text for text in texts if len(text.split()) > PROSE_WORDS)
        teams = " ".join(re.findall(r"\w \(([A-Z][^()]{1,40})\)", prose)).casefold().split()
        inside = re.findall(r"(?<=[^\W\d_] )[^\W\d_]+", " . ".join(texts))
        return NameFinder(
            ORDINARY | event_words(sport) | set(COLOURS) | set(teams),
            frozenset(word for word in inside if word.istitle()),
        )

    def in_note(self, text: str) -> tuple[str, ...]:
        text = re.sub(r"\[[A-Z_]+\]|'s\b", ",", text)
        words = list(NAME_WORD.finditer(text))
        strange = [word for word in words if not self._is_plain(word[0])]
        named = [word for word in strange if self._has_capital(word, len(words))]
        if not named and len(words) <= BRIEF_WORDS:
            named = [word for word in strange if not re.search(r"[a-z]{3}(?:ing|ed)$", word[0])]

        spans: list[list[int]] = []
        for word in named:
            between = text[spans[-1][1] : word.start()] if spans else ","
            if set(between.split()) <= PARTICLES:
                spans[-1][1] = word.end()
            else:
                spans.append([word.start(), word.end()])
        # An initial, or a surname that is a colour.
        ends = [re.match(rf" (?:[B-HJ-Z]|{SURNAMES})\b(?!')", text[end:]) for _, end in spans]
        people = dict.fromkeys(
            tidy_name(text[start:end] + (more[0] if more else ""))
            for (start, end), more in zip(spans, ends, strict=True)
        )
        helped = {name: re.search(HELPER.format(re.escape(name)), text, re.I) for name in people}
        return tuple(sorted(people, key=lambda name: bool(helped[name])))[:MOST_PEOPLE]

    def _is_plain(self, word: str) -> bool:
        parts = word.casefold().replace("'", "").split("-")
        return len(word) < 2 or all(part in self.plain for part in parts)

    def _has_capital(self, word: re.Match[str], among: int) -> bool:
        """In prose every sentence starts with one."""
        if not word[0][0].isupper() or (word[0].isupper() and len(word[0]) > 2):
            return False
        before, after = word.string[: word.start()].rstrip(), word.string[word.end() :]
        opens = not before or before[-1] in ".!?:-"
        followed = re.match(r", who\b| (?:\(|[A-Z]|\w+(?:s|ed)\b)", after)
        return among <= PROSE_WORDS or not opens or bool(followed) or word[0] in self.capitalised


def tidy_name(typed: str) -> str:
    name = " ".join(NAME_WORD.findall(typed))
    name = name.title() if name.islower() or (name.isupper() and len(name) > 2) else name
    return name[: limits.NAME_CHARACTERS]


def team_in_note(text: str, people: Iterable[str], sport: Sport) -> str | None:
    """The team, where a short note names it: "goal for blue", "they scored"."""
    for name in people:
        text = text.replace(name, "")
    plain = re.sub(sport.jargon.colour_terms, "", text.lower())
    if len(plain.split()) > PROSE_WORDS:
        return None
    said = {colour: rf"\b{colour}s?\b" for colour in COLOURS} | SIDES
    return next((team for team, words in said.items() if re.search(words, plain)), None)
