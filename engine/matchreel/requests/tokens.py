"""Turns typed text into the grammar's tokens, forgiving case, punctuation and small typos."""

import re
import unicodedata
from collections.abc import Collection, Mapping

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from matchreel.domain.errors import RequestError
from matchreel.domain.match import EXAMPLE_NAME, Sport
from matchreel.requests.lexicon import FILLER, NUMBERS, kind_words_of, lexicon, words_of
from matchreel.requests.people import phrases_for
from matchreel.sports import all_sports

LONGEST_PHRASE = 4
WORD = re.compile(
    r"""
      \d+(?::\d+)+                    # 1:30
    | \d+-\d+                         # 3-1
    | [12](?:st|nd)\b
    | \d+(?:\.\d+)?
    | [^\W\d_]+
    | [,;.!?\n]
    """,
    re.VERBOSE,
)
REWRITES = [
    (r"[\u2018\u2019\u02bc`\u2032]", "'"),
    (r"[\u2010-\u2015\u2212]", "-"),
    (r"\bwe're\b", "we are"),
    (r"(?<=\d)(?:''|[\"\u201d])(?!\w)", " sec "),
    (r"\b(add\b[^,\d]*\d+)'", r"\1 timestamp"),  # a match minute is not a time in the video
    (r"(?<=\d)'", " min "),
    (r"\bu-?\d+s?\b|\bunder[ -]\d+s? (?=game|match|team|boys|girls)", " "),  # an age group
    (r"(?<!keep it )\bat(?= \d+(?::\d\d| ?min))", " timestamp "),
    (r"\b(\d)\.(15|30|45)(?= ?m)", r"\1:\2"),  # 1.30 min
    (r"\bthe first(?= \w+ (?:min|sec))", " last "),
    (r"(?:\bclips?|#) ?(?=\d+\b(?![.:]\d| ?(?:s|m|sec\w*|min\w*)\b))", " number "),
    (r"(?<=\d)\s*\u00b0", " degrees "),
    (r"(?<=\d),(?=\d\s*m)", "."),  # 1,5 min
    (r"(?<![\d.])\.(?=\d+\s*m)", " 0."),  # .5 min
    (r"(?<=\d) to (?=\d+:\d\d ?(?:-|to) ?\d+:)", " "),  # trim 3 to 1:20-1:31
    (r"(?<=\d)(?:\s*-\s*| to )(?=\d)", "-"),
    (r"\b1/2\b|\b1\u20442\b", " half "),
    (r"(?<!add )(?<!timestamp  )\b9:16\b", "vertical"),
    (r"\b16:9\b", "wide"),
    (r"\b(\d+)(?:st|nd|rd|th) (?:clip|one)\b", r" number \1 "),
    (r"'s\b", "s"),
    (r"'", ""),
    (r"->|>|\u2192", " then "),
    (r"[&+]", " and "),
    (r"=", " is "),
]


def tokens_of(text: str, sport: Sport, people: Collection[str] = ()) -> str:
    """The tokens, each with a space after it. Raises a question for a word that means nothing."""
    text = unicodedata.normalize("NFKD", text.replace("\u00b4", "'")).casefold()
    text = "".join(c for c in text if unicodedata.category(c) not in ("Mn", "Cf"))
    if kind := sport.scoring_kind:  # "the first goal" is no ranking
        text = re.sub(rf"\bthe first(?= {kind.label}\b)", " last ", text)
    for pattern, replacement in REWRITES:
        text = re.sub(pattern, replacement, text)
    phrases = phrases_for(people, words_of(sport)) | lexicon(sport)
    known = {word for phrase in phrases for word in phrase}
    typed = WORD.findall(text)
    own, foreign = kind_words_of(sport), _foreign(sport).keys() - known
    # Another sport's word is no slip for a common one: "sacks" are not socks.
    words = [_spelt(w, own if w in foreign else known) if w.isalpha() else w for w in typed]

    tokens: list[str] = []
    at = 0
    while at < len(words):
        sizes = range(min(LONGEST_PHRASE, len(words) - at), 0, -1)
        size = next((n for n in sizes if tuple(words[at : at + n]) in phrases), 0)
        if size:
            tokens.append(phrases[tuple(words[at : at + size])])
        elif words[at][0].isalpha() or words[at].endswith(("st", "nd")):
            raise _question(typed[at], phrases, sport, _is_a_name(words, at))
        else:
            tokens.append(words[at] if words[at][0].isdigit() else ",")
        at += size or 1
    return "".join(f"{token} " for token in tokens if token != FILLER)


def _spelt(word: str, known: Collection[str]) -> str:
    """The known word that this one is a slip for, or the word itself."""
    if word in known or len(word) < 4:
        return word
    near = [other for other in known if len(other) >= 4 and _is_slip(word, other)]
    # Between equals, a letter left out is likelier than a wrong one.
    return min(
        near, key=lambda other: (OSA.distance(word, other), -len(other), other), default=word
    )


def _is_slip(typed: str, meant: str) -> bool:
    """A wrong letter in a short word makes another word: "foul" is not four, nor "Fred" red."""
    slips = 1 if len(typed) < 8 else 2
    if meant in NUMBERS or OSA.distance(typed, meant, score_cutoff=slips) > slips:
        return False
    if sorted(typed) == sorted(meant):
        return True
    return typed[0] == meant[0] and (len(typed) != len(meant) or len(typed) > 4)


def _is_a_name(words: list[str], at: int) -> bool:
    return words[at - 1 : at] == ["of"] or words[at + 1 : at + 2] == ["first"]


def _foreign(sport: Sport) -> dict[str, Sport]:
    """The other sports' words for their plays."""
    others = (other for other in reversed(all_sports()) if other != sport)
    return {word: other for other in others for word in kind_words_of(other)}


def _question(
    word: str, phrases: Mapping[tuple[str, ...], str], sport: Sport, name: bool
) -> RequestError:
    if other := _foreign(sport).get(word):
        return RequestError(
            f'I could not place "{word}", as I take this video for {sport.label}; could you add '
            f'"{other.label}" if it is that, or say it like "{sport.example}"?'
        )
    meaningful = sorted(" ".join(phrase) for phrase, token in phrases.items() if token != FILLER)
    shown = word[:40]
    if close := process.extractOne(word, meaningful, scorer=fuzz.ratio, score_cutoff=76):
        return RequestError(f'I could not place "{shown}"; did you mean "{close[0]}"?')
    if name:
        example = sport.note_example.replace(EXAMPLE_NAME, shown.title())
        return RequestError(
            f'I could not place "{shown}"; if that is a player, could you give me match notes '
            f'that name them, such as "{example}"?'
        )
    return RequestError(f'I could not place "{shown}"; could you say it like "{sport.example}"?')
