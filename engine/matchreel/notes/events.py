"""Tells what a note is about, by its words as written and then by stem, sound and near spelling."""

import re
from functools import cache, lru_cache

import jellyfish
import snowballstemmer
from rapidfuzz.distance import OSA

from matchreel.domain.english import ORDINARY
from matchreel.domain.match import NotedEvent, Sport

WORD = r"[^\W\d_]+"
PICTURES = r"[\u2600-\u27bf\U0001f300-\U0001faff]"
SLIPPERY_WORDS = 10
"""Longer notes are a reporter's, who can spell, and hold too many words that are nearly events."""


def event_in(text: str, sport: Sport) -> tuple[NotedEvent | None, str]:
    """The event, and the text with its spelling mended, so that no slip is taken for a name."""
    text = re.sub(WORD, lambda word: _unstretched(word[0], sport), text)
    if not ORDINARY.isdisjoint(re.findall(WORD, text.casefold())):
        text = re.sub(PICTURES, " ", text)  # beside "good luck", a ball is decoration
    event = _as_written(text, sport)
    if len(text.split()) > SLIPPERY_WORDS:
        return event, text
    # Beside an event that is spelt right, a word with a capital is a name.
    mended = re.sub(
        WORD, lambda word: word[0] if event and word[0].istitle() else _meant(word[0], sport), text
    )
    return _as_written(mended, sport) or event, mended


@cache
def event_words(sport: Sport) -> frozenset[str]:
    phrases = [phrase for k in sport.kinds for phrase in k.phrases]
    return frozenset(re.findall(WORD, " ".join(phrases)))


def _as_written(text: str, sport: Sport) -> NotedEvent | None:
    plain = " ".join(re.sub(r"['*_~\"]", "", text).casefold().split())
    if sport.jargon.read_event:
        return sport.jargon.read_event(plain)
    said = [
        (len(phrase), kind.name)
        for kind in sport.kinds
        for phrase in kind.phrases
        if re.search(rf"\b{re.escape(phrase.replace('-', ' '))}\b", plain.replace("-", " "))
    ]
    return (max(said)[1], None) if said else None


def _unstretched(word: str, sport: Sport) -> str:
    """GOOOAL and yesss."""
    if not re.search(r"(.)\1\1", word, re.IGNORECASE):
        return word
    single = re.sub(r"(.)\1+", r"\1", word.casefold())
    return single if single in event_words(sport) or single in ORDINARY else word


@lru_cache(4096)
def _meant(word: str, sport: Sport) -> str:
    """The event's word that this one stands for, or itself."""
    typed, known = word.casefold(), event_words(sport)
    if typed in ORDINARY or typed in known or len(typed) < 3 or not typed.isascii():
        return word
    stem = snowballstemmer.stemmer("english").stemWord
    labels = sorted({part for kind in sport.kinds for part in kind.label.split()} - ORDINARY)
    near = [
        other
        for other in (*labels, *sorted(w for w in known if len(w) > 4))
        if stem(typed) == stem(other) or _is_slip(typed, other, name=word.istitle())
    ]
    return min(near, key=lambda other: OSA.distance(typed, other), default=word)


def _is_slip(typed: str, meant: str, *, name: bool) -> bool:
    """A wrong letter makes another short word, a goat or a Gail, unless it sounds alike."""
    distance = OSA.distance(typed, meant, score_cutoff=3)
    if distance <= 2 and set(typed) == set(meant):
        return typed[0] == meant[0] or distance == 1
    alike = jellyfish.metaphone(typed) == jellyfish.metaphone(meant)
    if len(meant) <= 4:
        return alike and distance <= 2 and typed[:2] == meant[:2] and not (name and distance > 1)
    return (alike and distance <= len(meant) // 3) or (distance == 1 and typed[0] == meant[0])
