"""Reads notes: each entry's time, event and people, and what the lines say about each other."""

import re
from calendar import month_abbr
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise

from engine.domain import limits
from engine.domain.errors import NotesError
from engine.domain.match import HIGHLIGHT, Sport
from engine.domain.note import KICKOFF, VIDEO_START, Note, When
from engine.notes.entry import Entry
from engine.notes.events import event_in
from engine.notes.layouts import entries_in, split_list
from engine.notes.names import Names, team_in_note, tidy_name
from engine.notes.times import take_half, take_time

NO_TIME, NO_EVENT, BREAK = "no time", "no event", "half-time or full time"
EXAMPLE = "23' goal Mia"
MATCH_DAY_NOTES = 3
"""A day of a chat with this many events had a match."""
REMARK_WORDS = 10
"""A note up to this long with a minute and no known event is still a moment worth a clip."""
STARTED = (
    r"\bkick(?:ed|ing|s)?[ -]?off\b|\bk\.?o\b|\bunder ?way\b|\bwe(?: are|'?re) off\b"
    r"|\b(?:game|match) (?:has )?(?:re)?(?:start|beg[aiu]n)|^\W*(?:has )?(?:re)?(?:start|beg[aiu]n)"
    r"(?:s|ed|ing)?(?: at)?\W*(?:$|[.!])"
)
PAUSED = r"\bh\.?/?t\b|\bhalf[ -]?time\b|\bend of the first half|\bfirst half ends"
ENDED = r"\bf\.?/?t\b|\bfull[ -]?time\b|\bfinal (?:whistle|score)|\b(?:match|half) ends"
ELSEWHEN = r"\b(?:last|next) (?:week|year|season|game|match|time)\b|\b(?:yesterday|tomorrow)\b"


@dataclass(frozen=True)
class Line:
    text: str
    note: Note | None = None
    why_not: str = ""


@dataclass(frozen=True)
class Sheet:
    """What was made of each line of some notes."""

    lines: tuple[Line, ...]
    day: str = ""
    """Of a chat that spans several, the day that was read."""

    @property
    def notes(self) -> tuple[Note, ...]:
        return tuple(line.note for line in self.lines if line.note)

    def usable(self) -> "Sheet":
        """Itself, or a refusal that says what its lines lack."""
        if self.notes:
            return self
        timeless = next((line.text[:60] for line in self.lines if line.why_not == NO_TIME), None)
        lack = f'"{timeless}" has no time' if timeless else "no line has both a time and an event"
        raise NotesError(f'I found no notes, as {lack}; write them like "{EXAMPLE}".')


def read_notes(
    text: str, sport: Sport, *, filmed: date | None = None, sent: When | None = None
) -> Sheet:
    """`filmed` picks the day of a long chat. `sent` is when a forwarded message was written."""
    days: dict[str, list[Entry]] = {}
    for entry in entries_in(text):
        days.setdefault(entry.day, []).append(replace(entry, when=entry.when or sent))
    undated = days.pop("", [])
    candidates = [day for day in days if filmed and _is_day(day, filmed)] or list(days) or [""]
    best = Sheet(())
    for day in reversed(candidates):
        sheet = Sheet(_read([*undated, *days.get(day, [])], sport), day if len(days) > 1 else "")
        best = sheet if len(sheet.notes) > len(best.notes) or not best.lines else best
        if len(best.notes) >= MATCH_DAY_NOTES:
            break
    return best


def _is_day(written: str, day: date) -> bool:
    """Day and month may be either way round."""
    numbers = [int(n) for n in re.findall(r"\d+", written)]
    numbers += [n for n, name in enumerate(month_abbr) if name and name in written.title()]
    dated = [day.day, day.month]
    years: tuple[list[int], ...] = ([], [day.year], [day.year % 100])
    return any(sorted(numbers) == sorted(dated + year) for year in years)


def _read(entries: Sequence[Entry], sport: Sport) -> tuple[Line, ...]:
    if len(entries) > 10 * limits.NOTES_A_MATCH:
        raise NotesError("That is far more than one match's notes, so send only this match's.")
    names = Names.of((entry.text for entry in entries), sport)
    lines = _with_halves([line for entry in entries for line in _lines_of(entry, names, sport)])
    if sum(line.note is not None for line in lines) > limits.NOTES_A_MATCH:
        raise NotesError(f"A match can have {limits.NOTES_A_MATCH} notes at most, so send fewer.")
    return tuple(lines)


def _lines_of(entry: Entry, names: Names, sport: Sport) -> Iterator[Line]:
    """In "Goals: Mia 23', 31', Zoe 41'", each part has what it lacks from the one before."""
    last = None
    for text in split_list(entry.text):
        line = _line(replace(entry, text=text), names, sport)
        if last and line.note and line.note.kind == HIGHLIGHT.name:
            note = replace(line.note, kind=last.kind, people=line.note.people or last.people)
            line = replace(line, note=note)
        last = line.note
        yield line


def _line(entry: Entry, names: Names, sport: Sport) -> Line:
    shown = ", ".join(filter(None, (entry.kind, *entry.people, entry.text))) or entry.team
    chatted = entry.when is not None and entry.when.form == "day" and not entry.kind
    when, written, text = entry.when, None, entry.text
    if when is None or chatted:
        written, text = take_time(text, bare=when is None)
        when = written if written and (when is None or written.form != "stopwatch") else when
    told = f"{entry.kind} {text}".strip()
    if chatted and (re.search(r"\?\W*$", told) or re.search(ELSEWHEN, told, re.IGNORECASE)):
        return Line(shown, why_not=NO_EVENT)

    event, text = event_in(text, sport)
    if entry.kind:
        event = _typed_event(entry.kind, text, sport) or event
    if anchor := _anchor(entry, told, written or when, event and event[0]):
        return Line(shown, anchor)
    if re.search(f"{PAUSED}|{ENDED}", f"{entry.kind} {entry.text}", re.IGNORECASE) and not event:
        return Line(shown, why_not=BREAK)
    if when is None:
        return Line(shown, why_not=NO_TIME if event else NO_EVENT)

    people = tuple(map(tidy_name, entry.people)) or names.in_note(text)
    # "Pitch 3" and "12 September" have a number too.
    timed = take_time(entry.text, bare=False)[0] or (entry.when and not chatted)
    remark = timed and len(told.split()) <= REMARK_WORDS
    if event is None and not (remark and when.form != "day" and not re.search(r"time\b", told)):
        return Line(shown, why_not=NO_EVENT)
    kind, origin = event or (HIGHLIGHT.name, None)
    return Line(shown, Note(when, kind, origin, people, team_in_note(entry.team or text)))


def _typed_event(kind: str, text: str, sport: Sport) -> tuple[str, str | None] | None:
    """A table's column names the event, and a short remark beside it may qualify it."""
    brief = len(text.split()) <= REMARK_WORDS // 2
    alone = event_in(kind, sport)[0]
    return (alone and brief and event_in(f"{kind} {text}", sport)[0]) or alone


def _anchor(entry: Entry, told: str, when: When | None, kind: str | None) -> Note | None:
    if when is None or kind not in (None, KICKOFF):
        return None
    if re.search(r"\b(?:video|recording|film\w*) (?:start|beg[aiu]n)", told, re.IGNORECASE):
        return Note(when, VIDEO_START)
    half, rest = take_half(told)
    half = half or when.half or take_half(entry.text)[0]
    if re.search(STARTED, rest, re.IGNORECASE) or (half and not re.search(r"\w{3}", rest)):
        return Note(replace(when, half=half), KICKOFF)
    return None


def _with_halves(lines: list[Line]) -> list[Line]:
    """Minutes after a line such as "HT" are the second half's, whichever way the page runs."""
    times = [line.note.when.seconds for line in lines if line.note]
    backwards = sum(b < a for a, b in pairwise(times)) > max(1, len(times) / 2)
    ordered = lines[::-1] if backwards else lines
    turn = next((at for at, line in enumerate(ordered) if _is_interval(line)), None)
    if turn is None:
        return lines
    halved = [
        replace(line, note=replace(note, when=replace(note.when, half=1 + (at >= turn))))
        if (note := line.note) and note.when.half is None and not note.when.added
        else line
        for at, line in enumerate(ordered)
    ]
    return halved[::-1] if backwards else halved


def _is_interval(line: Line) -> bool:
    if line.note:
        return line.note.kind == KICKOFF and line.note.when.half == 2
    half, rest = take_half(line.text)
    heading = half == 2 and not re.search(r"\w{3}", rest)
    return heading or (line.why_not == BREAK and bool(re.search(PAUSED, line.text, re.IGNORECASE)))
