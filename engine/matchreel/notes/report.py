"""Says back what was made of some notes."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from matchreel.domain import timecode
from matchreel.domain.match import Sport
from matchreel.domain.note import KICKOFF, VIDEO_START, Note, When
from matchreel.notes.repeats import without_repeats
from matchreel.notes.sheet import BREAK, NO_EVENT, Line, Sheet

QUOTED_CHARACTERS = 60


def report(sheet: Sheet, sport: Sport, most: int | None = None) -> list[str]:
    """Lines for the user, with at `most` so many in each of its two lists."""
    count = "1 note" if len(sheet.notes) == 1 else f"{len(sheet.notes)} notes"
    day = f", from the chat of {sheet.day}" if sheet.day else ""
    understood = _some([note_words(note, sport) for note in sheet.notes], most)
    if repeats := len(sheet.notes) - len(without_repeats(sheet.notes, sport)):
        understood.append(f"  ({repeats} of these only repeat an event or the score.)")
    heading = [f"Understood {count}{day}:"] if understood else []
    return [*heading, *understood, *unread_lines(sheet, most)]


def unread_lines(sheet: Sheet, most: int | None) -> list[str]:
    unread = [line for line in sheet.lines if not line.note and line.why_not != BREAK]
    unread.sort(key=lambda line: line.why_not == NO_EVENT)  # a lost event matters more
    heading = [f"Not understood ({len(unread)}):"] if unread else []
    return [*heading, *_some(list(map(_quoted, unread)), most)]


def note_words(note: Note, sport: Sport) -> str:
    what = {KICKOFF: sport.start_name, VIDEO_START: "the video starts"}.get(note.kind)
    what = what or sport.kind(note.kind).label
    origin = f" ({sport.kind(note.origin).label})" if note.origin else ""
    team = f" for {note.team}" if note.team else ""
    return ", ".join([f"{when_words(note.when)} {what}{origin}{team}", *note.people])


def when_words(when: When) -> str:
    minute = int(when.seconds // 60) + 1
    if when.form == "minute":
        words = f"{minute - when.added}+{when.added}'" if when.added else f"{minute}'"
    elif when.form in ("day", "tap"):
        words = timecode.position(when.seconds // 60).rjust(5, "0")
    else:
        words = timecode.position(when.seconds) + " in the video" * (when.form == "video")
    return f"2nd half {words}" if when.half == 2 else words


def sheet_json(sheet: Sheet) -> list[dict[str, Any]]:
    return [
        {"line": line.text}
        | (asdict(line.note) if line.note else {"kind": None, "why_not": line.why_not})
        for line in sheet.lines
    ]


def _quoted(line: Line) -> str:
    cut = line.text[:QUOTED_CHARACTERS] + "\u2026" * (len(line.text) > QUOTED_CHARACTERS)
    return f'"{cut}": {line.why_not}'


def _some(lines: Sequence[str], most: int | None) -> list[str]:
    shown = [f"  {line}" for line in lines[:most]]
    return shown + [f"  and {len(lines) - len(shown)} more"] * (len(lines) > len(shown))
