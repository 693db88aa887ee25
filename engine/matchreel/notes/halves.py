"""The lines that mark a kick-off or half-time, and what they mean for the minutes around them."""

import re
from dataclasses import replace
from itertools import pairwise

from matchreel.domain.note import KICKOFF, VIDEO_START, Note, When
from matchreel.notes.sheet import BREAK, Entry, Line
from matchreel.notes.times import take_half

STARTED = (
    r"\bkick(?:ed|ing|s)?[ -]?off\b|\bk\.?o\b|\bunder ?way\b|\bwe(?: are|'?re) off\b"
    r"|\b(?:game|match) (?:has )?(?:re)?(?:start|beg[aiu]n)|^\W*(?:has )?(?:re)?(?:start|beg[aiu]n)"
    r"(?:s|ed|ing)?(?: at)?\W*(?:$|[.!])"
)
PAUSED = r"\bh\.?/?t\b|\bhalf[ -]?time\b|\bend of the first half|\bfirst half ends"
ENDED = r"\bf\.?/?t\b|\bfull[ -]?time\b|\bfinal (?:whistle|score)|\b(?:match|half) ends"


def anchor_in(entry: Entry, told: str, when: When | None, kind: str | None) -> Note | None:
    """The note, if the entry says when play or the video starts."""
    if when is None or kind not in (None, KICKOFF):
        return None
    if re.search(r"\b(?:video|recording|film\w*) (?:start|beg[aiu]n)", told, re.IGNORECASE):
        return Note(when, VIDEO_START)
    half, rest = take_half(told)
    half = half or when.half or take_half(entry.text)[0]
    if re.search(STARTED, rest, re.IGNORECASE) or (half and not re.search(r"\w{3}", rest)):
        return Note(replace(when, half=half), KICKOFF)
    return None


def is_break(text: str, *, eventful: bool) -> bool:
    """Whether it is about a break, as "FT, goals from Mia" is and "goal before HT" is not."""
    where = r"^[\W\d]*" if eventful else ""
    return bool(re.search(f"{where}(?:{PAUSED}|{ENDED})", text, re.IGNORECASE))


def with_halves(lines: list[Line]) -> list[Line]:
    """Minutes after a line such as "HT" are the second half's, whichever way the page runs."""
    times = [line.note.when.seconds for line in lines if line.note]
    backwards = sum(b < a for a, b in pairwise(times)) > max(1, len(times) / 2)
    ordered = lines[::-1] if backwards else lines
    first = next((at for at, line in enumerate(ordered) if line.note), len(ordered))
    turns = (at for at, line in enumerate(ordered) if _is_interval(line, first < at))
    if (turn := next(turns, None)) is None:
        return lines
    halved = [
        replace(line, note=replace(note, when=replace(note.when, half=1 + (at >= turn))))
        if (note := line.note) and note.when.half is None and not note.when.added
        else line
        for at, line in enumerate(ordered)
    ]
    return halved[::-1] if backwards else halved


def _is_interval(line: Line, after_notes: bool) -> bool:
    """Whether the second half begins here. A half-time score may also be in a heading."""
    if line.note:
        return line.note.kind == KICKOFF and line.note.when.half == 2
    half, rest = take_half(line.text)
    if half == 2 and not re.search(r"\w{3}", rest):
        return True
    paused, ended = (re.search(words, line.text, re.IGNORECASE) for words in (PAUSED, ENDED))
    final = ended or len(re.findall(r"\d ?[-:] ?\d", line.text)) > 1
    return after_notes and line.why_not == BREAK and bool(paused) and not final
