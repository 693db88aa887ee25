"""Reads notes: the entries of the match's day, each in the light of the ones before."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from matchreel.domain import limits
from matchreel.domain.errors import NotesError
from matchreel.domain.match import Sport
from matchreel.domain.note import When
from matchreel.notes.days import likely_days
from matchreel.notes.events import event_in
from matchreel.notes.formats import entries_in, split_list
from matchreel.notes.halves import with_halves
from matchreel.notes.lines import read_line
from matchreel.notes.names import Names
from matchreel.notes.sheet import NO_TIME, Entry, Line, Sheet, check_count

MATCH_DAY_NOTES = 2
"""A day of a chat with this many events had a match."""
HEADING_WORDS = 2


def read_notes(
    text: str, sport: Sport, *, filmed: date | None = None, sent: When | None = None
) -> Sheet:
    """`filmed` picks the day of a long chat. `sent` is when a forwarded message was written."""
    days: dict[str, list[Entry]] = {}
    for entry in entries_in(text):
        days.setdefault(entry.day, []).append(entry if entry.when else replace(entry, when=sent))
    undated, best = days.pop("", []), Sheet((), example=sport.note_example)
    for day in likely_days(list(days), filmed) or [""]:
        lines = _read([*undated, *days.get(day, [])], sport)
        sheet = replace(best, lines=lines, day=day if len(days) > 1 else "")
        best = sheet if len(sheet.notes) > len(best.notes) or not best.lines else best
        if len(best.notes) >= MATCH_DAY_NOTES:
            break
    return best


def _read(entries: Sequence[Entry], sport: Sport) -> tuple[Line, ...]:
    check_count(len(entries))
    lines = with_halves(list(_lines(entries, sport)))
    if sum(line.note is not None for line in lines) > limits.NOTES_A_MATCH:
        raise NotesError(f"A match can have {limits.NOTES_A_MATCH} notes at most, so send fewer.")
    return tuple(lines)


def _lines(entries: Sequence[Entry], sport: Sport) -> Iterator[Line]:
    """In "Goals: Mia 23', 31', Zoe 41'", each part has what it lacks from the one before."""
    names, heading = Names.of((entry.text for entry in entries), sport), None
    for entry in entries:
        last = None
        for text in [entry.text] if entry.kind else split_list(entry.text):
            line = read_line(
                replace(entry, text=text), names, sport, last.kind if last else heading
            )
            if last and line.note and line.note.kind == last.kind and not line.note.people:
                unsaid = not event_in(text, sport)[0] or "(" in text
                line = replace(line, note=replace(line.note, people=last.people * unsaid))
            if line.why_not == NO_TIME and len(text.split()) <= HEADING_WORDS:
                heading = (event := event_in(text, sport)[0]) and event[0]
            elif not line.note and not last:
                heading = None
            last = line.note
            yield line
