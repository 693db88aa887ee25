"""Reads a commentary file: a sentence on each line, and what each claims of a point.

A sentence is used only where all that it claims was seen.
"""

import logging
import re
import unicodedata
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from charset_normalizer import from_bytes

from matchreel.domain.english import ORDINARY
from matchreel.domain.errors import SetupError
from matchreel.domain.heading import one_line
from matchreel.sports.tennis import phrases
from matchreel.sports.tennis.phrases import Hand

log = logging.getLogger(__name__)

DEFAULT = Path(__file__).with_name("commentary.txt")
MOST_BYTES = 1_000_000
LONGEST_LINE = 300
OPTIONAL, MOST_OPTIONAL = re.compile(r"\[([^][]*)\]"), 4
HANDED = re.compile(r"(.+) (?:is|plays) (left|right)\W?handed\.?", re.IGNORECASE)
LIST_MARK = re.compile(r"^([-*\u2022]|\d+[.)]) ")
PLAYER, OPPONENT, BOTH = "{player}", "{opponent}", "both"
BLANK = re.compile(r"\{(player|opponent|shots|seconds)\}")
POINT = r"(rally|exchange|point|duel|battle|one)"
OF_A_PLAYER = {
    phrases.SERVE: r"serv(es?|ing|ed|ice)(?! (line|box|game))",
    phrases.NET: (
        r"((comes?|moves?|coming|moving|steps?|press(es)?) (in|forward)( to(wards?)? the net)?"
        r"|(to|at|towards?|approach(es|ing)?) the net|approach(es|ing)?)"
    ),
    phrases.WIDE: r"((pulled|drawn|dragged|forced|pushed|stretched|runs?)( out)?|(?<=\})) wide",
    phrases.FOREHAND: r"forehands?",
    phrases.BACKHAND: r"backhands?",
}
RETURN = r"(return(s|ing)?|receiv(es|ing))"
"""Says that the other one serves."""
OF_THE_RALLY = {
    phrases.SHORT: rf"(short|quick|brief|swift)(?=( \w+)? {POINT})|soon over|over quickly",
    phrases.LONG: rf"(long|lengthy|extended)(?=( \w+)? {POINT})|marathon|on and on",
    phrases.BASELINES: r"baselines?|back of the court",
    phrases.APPLAUSE: r"applau\w+|clap\w*",
    phrases.RALLY: r"rall(y|ies)|exchanges?|points?|duel|battle",
}
UNOBSERVABLE = re.compile(
    r"\b(w[io]n(s|ner|ners|ning)?|los(e|es|t|ing)|beat\w*|scor\w+|takes?|took|claims?|earns?|gets?"
    r"|goes to|point (to|for)|saves?|holds?|breaks?|broken?|seals?|clinch\w*|finish\w*|puts?|kills?"
    r"|dominat\w+|control\w*|dictat\w+|prevail\w*|triumph\w*|outlast\w*|outplay\w*|edges?|belongs?"
    r"|aces?|faults?|errors?|miss\w*|fail\w*|unable|over-?hits?|out|nets?|netted|long|short|wide"
    r"|lobs?|smash\w*|overheads?|volley\w*|drop\w*|slic\w+|\w*spin|pass(es|ed|ing)?|lines?|corners?"
    r"|cross-?court|cross|deep|middle|fast|quick|slow|big|huge|power\w*|hard|first|second|let"
    r"|games?|sets?|match|deuce|advantage|love|leads?|tie-?break\w*|longest|best|shortest"
    r"|no|not|never|neither|nor|without|cannot|\w+n't|he|she|his|her|him"
    r"|two|three|four|five|six|seven|eight|nine|ten|twenty|dozen|\d+)\b"
)
"""What is left of a sentence besides its claims must have none of these: the outcome, the score,
the ball's flight, a number, a denial or a guess at who someone is."""
NAME = re.compile(r"(?<=[\w,;}] )(?!I\b)[^\W\d_]")
"""The first letter of a word inside a sentence. A capital there starts someone's name."""
OPENING_SUBJECT = re.compile(r"(?:^|[.!?] )([^\W\d_]+)(?:'s| and| \w+(?:s|ed))\b")
"""A sentence's first word has a capital anyway, but before a verb it is a name unless common."""
OWNED = re.compile(r"\b(is|was) \{\w+\}'s(?! \w)")
"""As in "the point is Mia's"."""
SOMEONE = re.compile(r"\{player\}|\{opponent\}|\bboth( players)?")
OPENS_A_CLAUSE = re.compile(
    r"(^|[,;:.!]|\b(and|as|while|before|then|when|until|which|where|with))$"
)


@dataclass(frozen=True)
class Claim:
    phrase: str
    who: str | None = None
    """`PLAYER` or `OPPONENT`; None if it is about the whole rally."""


@dataclass(frozen=True)
class Sentence:
    text: str
    claims: frozenset[Claim]


@dataclass(frozen=True)
class Commentary:
    sentences: tuple[Sentence, ...] = ()
    hands: tuple[tuple[str, Hand], ...] = ()
    """Players' names, each with the hand that holds the racket."""

    def hand_of(self, name: str | None) -> Hand | None:
        return next((hand for who, hand in self.hands if name and who == _folded(name)), None)


def read_commentary(path: Path) -> Commentary:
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
    return Commentary(tuple(dict.fromkeys(sentences)), tuple(hands))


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


def claims_of(sentence: str) -> frozenset[Claim]:
    """What a sentence claims; nothing if it says what cannot be seen, or is unclear of whom."""
    text = sentence.casefold().replace("\u2019", "'")
    claims = {Claim(phrases.COUNTED)} if "{shots}" in text else set()
    rest = text
    for phrase, pattern in [*OF_A_PLAYER.items(), (RETURN, RETURN), *OF_THE_RALLY.items()]:
        for found in re.finditer(rf"(?:\b|(?<=\}}))(?:{pattern})\b", text):
            if phrase != phrases.RALLY:
                rest = rest[: found.start()] + " " * len(found[0]) + rest[found.end() :]
            if phrase in OF_THE_RALLY:
                claims.add(Claim(phrase))
            elif not (people := _subjects(text, found)):
                return frozenset()
            elif phrase == RETURN:
                claims |= {Claim(phrases.SERVE, _other(who)) for who in people}
            else:
                claims |= {Claim(phrase, who) for who in people}
    named = any(letter.isupper() for letter in NAME.findall(sentence))
    named |= not ORDINARY.issuperset(OPENING_SUBJECT.findall(rest))
    rest = BLANK.sub("", rest)
    unsafe = named or OWNED.search(text) or UNOBSERVABLE.search(rest) or re.search(r"[][{}]", rest)
    return frozenset(() if unsafe else claims)


def _subjects(text: str, claim: re.Match[str]) -> tuple[str, ...]:
    """Whoever follows "from" or "by", or else was last named, if they can be the subject."""
    if after := re.match(rf" (?:from|by) ({SOMEONE.pattern})", text[claim.end() :]):
        who = after[1]
    else:
        *_, last = None, *SOMEONE.finditer(text, 0, claim.start())
        if last is None:
            return ()
        adjacent = text[last.end() : claim.start()].strip() in ("", "'s")
        if not (adjacent or OPENS_A_CLAUSE.search(text[: last.start()].rstrip())):
            return ()
        who = last[0]
    return (PLAYER, OPPONENT) if who.startswith(BOTH) else (who,)


def _other(who: str) -> str:
    return OPPONENT if who == PLAYER else PLAYER
