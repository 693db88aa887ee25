"""Reads a chat message's time stamp, as a phone in any locale writes it."""

import json
import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from matchreel.domain.english import ORDINARY
from matchreel.domain.note import When

WORDS_FILE = Path(__file__).with_name("calendar_words.json")
"""Day periods, months and joining words. `training/calendar_words.py` makes it."""
TIME = re.compile(
    r"(?<![\d:/])(?<!\d\.)([01]?\d|2[0-4])(?:(:)|\.| ?[h時时點点시] ?)([0-5]\d)"
    r"(?:(?:[:.]| min |[分분] ?)([0-5]\d))?(?![.:/]?\d)[分분秒초]?"
)
MOST_WORDS = 4


@dataclass(frozen=True)
class Stamp:
    day: str
    """As it is written. It is empty if the stamp has only a time."""
    when: When
    unknown_word: str
    """Its letters that are neither a known day period nor a joining word, and may mean "pm"."""

    @property
    def fits_12_hours(self) -> bool:
        return 1 <= self.when.seconds // 3600 <= 12


def read_stamp(text: str) -> Stamp | None:
    """None unless the text is a time, perhaps with a date on one side, and a few words."""
    # In "17.05.25 14.30" either half could be the time: it is the shorter, or else the later.
    time = max(TIME.finditer(text), key=lambda t: (bool(t[2]), not t[4], t.start()), default=None)
    if time is None:
        return None
    before, after = text[: time.start()], text[time.end() :]
    date = re.match(r".*\d", before) or re.search(r"\d.*", after)
    day = date[0].strip() if date else ""
    beside = f"{before.removeprefix(day)} {after.removesuffix(day)}"
    if re.search(r"\d", beside) or len(re.findall(r"\d+", day)) not in (0, 2, 3):
        return None
    hour, (middle, unknown) = int(time[1]), _day_period(letters_of(beside))
    if is_prose(day) or (unknown and is_prose(beside)):
        return None
    hour = hour % 24 if middle is None or hour > 12 else hour_near(hour, middle)
    seconds = 3600 * hour + 60 * int(time[3]) + int(time[4] or 0)
    return Stamp(day, When("day", seconds, 1 if time[4] else 60), unknown)


def is_prose(text: str) -> bool:
    """Whether it has more words than a time stamp, or the words of a note."""
    words = re.findall(r"[^\W\d]{3,}", text.casefold())
    return len(words) > MOST_WORDS or "'" in text or not ORDINARY.isdisjoint(words)


def month_in(day: str) -> int | None:
    """The number of the month that a date names, in any language."""
    names = (letters_of(name) for name in (*re.split(r"\d+", day), *re.split(r"[\d\s]+", day)))
    return next(filter(None, map(_words()["months"].get, names)), None)


def hour_near(hour: int, middle: int) -> int:
    """Of the two hours of the day that a 12-hour clock may mean, the one nearer to `middle`."""
    earliest = middle - 6
    return (earliest + (hour - earliest) % 12) % 24


def letters_of(text: str) -> str:
    """In lower case and without dots or spaces, since "p. m." is written in many ways."""
    plain = unicodedata.normalize("NFKC", text).casefold()
    return "".join(sign for sign in plain if unicodedata.category(sign)[0] in "LM")


@lru_cache(256)
def _day_period(letters: str) -> tuple[int | None, str]:
    """The middle hour of the day period among a stamp's letters; or else the unknown letters."""
    periods, joining = _words()["day_periods"], ("", *_words()["joining"])

    def joins(rest: str) -> bool:
        return any(rest.removeprefix(word) in joining for word in joining if rest.startswith(word))

    if letters in periods or joins(letters):
        return periods.get(letters), ""
    for period in sorted(periods, key=len, reverse=True):
        before, found, after = letters.rpartition(period)
        if found and joins(before) and joins(after):
            return periods[period], ""
    return None, letters


@cache
def _words() -> Any:
    return json.loads(WORDS_FILE.read_text(encoding="utf-8"))
