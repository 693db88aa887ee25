"""Turns typed text into tokens, forgiving case, punctuation and small typos."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from matchreel.domain.errors import RequestError
from matchreel.domain.match import Sport
from matchreel.requests.language import Language, Lexicon, languages, lexicon
from matchreel.requests.people import NAMES_TOO, phrases_for
from matchreel.sports import all_sports

LONGEST_PHRASE = 6
UNKNOWN = ("_", "wish", "name", "who", "owner")
"""Tokens of words that are not in the lexicon: any word, one after "of", one with a capital, one
with both, and one with an apostrophe."""
WORD = re.compile(
    r"""
      (?P<age>\bu-?\d\d?s?\b)
    | (?P<clock>\d+(?::[0-5]\d){1,2}(?!\d))
    | (?P<pair>\d+[-:]\d+)
    | (?P<nth>\d+)(?:st|nd|rd|th)\b(?!\ half)
    | [12](?:st|nd)\b
    | (?P<n>\d+(?:\.\d+)?)
    | [^\W\d_]+(?:'[^\W\d_]+)*
    | (?P<stop>[,;.!?\n:])
    """,
    re.VERBOSE | re.IGNORECASE,
)
QUOTES = str.maketrans(
    "\u2018\u2019\u02bc`\u2032\u00b4\u2010\u2011\u2012\u2013\u2014\u2212", "''''''------"
)
OTHER_LANGUAGE = 'I only read English, sorry. Try something short, such as "{}".'


@dataclass(frozen=True)
class Token:
    name: str
    typed: str

    @property
    def category(self) -> str:
        return self.name.partition(":")[0]

    @property
    def value(self) -> str:
        return self.name.partition(":")[2]


@dataclass(frozen=True)
class Scan:
    language: Language
    tokens: tuple[Token, ...]
    cues: frozenset[str]


def scan(text: str, sport: Sport, people: Collection[str] = ()) -> Scan:
    """In the language that knows most of the words. Raises if it is one with no file."""
    text = unicodedata.normalize("NFKC", text.translate(QUOTES))
    text = "".join(c for c in text if unicodedata.category(c) != "Cf")
    scans = (_scan(text, language, sport, people) for language in languages())
    best = min(scans, key=lambda found: sum(t.name in UNKNOWN for t in found.tokens))
    words = [plain(word) for word in re.findall(r"[^\W\d_]+", text)]
    marks = set(words) & best.language.listed("foreign") - known_words(best.language, sport)
    strange = [t for t in best.tokens if t.name in UNKNOWN and not plain(t.typed).isascii()]
    if len(marks) > (len(words) > 4) or 2 * len(strange) > len(words):
        raise RequestError(OTHER_LANGUAGE.format(sport.example))
    return best


def plain(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold().replace("'", "").replace("\u0142", "l"))
    return "".join(c for c in letters if unicodedata.category(c) != "Mn")


def known_words(language: Language, sport: Sport) -> frozenset[str]:
    phrases = (*lexicon(language, sport), *language.cues)
    return frozenset(word for phrase in phrases for word in phrase) | language.listed("polite")


def _scan(text: str, language: Language, sport: Sport, people: Collection[str]) -> Scan:
    for pattern, replacement in language.table["spellings"]:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    known = known_words(language, sport)
    phrases = {**phrases_for(people, known), **lexicon(language, sport)}
    meant = {word for phrase, token in phrases.items() if token for word in phrase}
    others = {word for other in all_sports() for k in other.kinds for word in k.phrases}
    others -= {phrase[0] for phrase in phrases if len(phrase) == 1}
    known -= others
    found = list(WORD.finditer(text))
    words = [plain(match[0]) for match in found]
    cues = frozenset(_cues(words, language.cues))

    polite, shouted = language.listed("polite"), text.isupper()
    kept = [(m, word) for m, word in zip(found, words, strict=True) if word not in polite]
    found, words = [m for m, _ in kept], [word for _, word in kept]
    named = [
        not shouted and match[0][0].isupper() and at > 0 and not found[at - 1]["stop"]
        for at, match in enumerate(found)
    ]
    # A name is no slip, and nor is another sport's word: "sacks" are not socks.
    words = [
        word
        if word in known or word in others or (capital and len(word) < 7)
        else _spelt(word, meant)
        for word, capital in zip(words, named, strict=True)
    ]
    firsts = {person.split()[0] for person in people}
    return Scan(language, tuple(_tokens(found, words, named, phrases, known, firsts)), cues)


def _cues(words: Sequence[str], cues: Lexicon) -> Iterator[str]:
    for at in range(len(words)):
        rows = (tuple(words[at : at + size]) for size in range(1, LONGEST_PHRASE + 1))
        yield from (cues[row] for row in rows if row in cues)


def _tokens(
    found: Sequence[re.Match[str]],
    words: Sequence[str],
    named: Sequence[bool],
    phrases: Lexicon,
    known: Collection[str],
    people: Collection[str],
) -> Iterator[Token]:
    at = 0
    while at < len(words):
        sizes = range(min(LONGEST_PHRASE, len(words) - at), 0, -1)
        size = next((n for n in sizes if tuple(words[at : at + n]) in phrases), 0)
        match, typed = found[at], " ".join(m[0] for m in found[at : at + (size or 1)])
        spelt = typed.removesuffix("'s")
        if size <= 1 and spelt in people and (named[at] or spelt != typed or len(words) == 1):
            yield Token(f"person:{spelt}", typed)  # Chance's goals
            at += 1
            continue
        if size == 1 and named[at] and words[at] in NAMES_TOO and not phrases[(words[at],)]:
            size = 0  # highlights of Will
        if size:
            names = phrases[tuple(words[at : at + size])].split()
        elif match.lastgroup in ("stop", "age"):
            names = ["," if match["stop"] else "age"]
        elif match.lastgroup:
            number = match[match.lastgroup]
            names = [f"{match.lastgroup}:{number.replace(':', '-') if match['pair'] else number}"]
        elif words[at] in known and not named[at] and words[at - 1 : at] != ["no"]:
            names = []  # it is part of a cue or of a longer phrase
        elif typed.casefold().endswith("'s"):
            names = ["owner"]
        else:
            names = [UNKNOWN[2 * named[at] + (words[at - 1 : at] == ["of"])]]
        yield from (Token(name, typed * (not n)) for n, name in enumerate(names))
        at += size or 1


def _spelt(word: str, known: Collection[str]) -> str:
    """The known word that this one is a slip for, or the word itself."""
    if len(word) < 4 or not word.isalpha():
        return word
    near = [other for other in known if len(other) >= 4 and _is_slip(word, other)]
    # Between equals, a letter left out is likelier than a wrong one.
    return min(
        near, key=lambda other: (OSA.distance(word, other), -len(other), other), default=word
    )


def _is_slip(typed: str, meant: str) -> bool:
    """Most short words are one letter from another word: "foul" is not four, nor "goes" goals."""
    slips = 1 if len(typed) < 10 else 2
    if OSA.distance(typed, meant, score_cutoff=slips) > slips:
        return False
    if sorted(typed) == sorted(meant) or re.sub(r"(.)\1", r"\1", typed) == re.sub(
        r"(.)\1", r"\1", meant
    ):
        return True
    if typed[0] == meant[0] and typed[-1] == meant[-1] and len(meant) > len(typed) >= 5:
        return True
    return typed[0] == meant[0] and min(len(typed), len(meant)) >= 6 and not typed.startswith(meant)
