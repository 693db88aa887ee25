"""Notes on their way from text: each entry as it was written, and what was made of it."""

from dataclasses import dataclass

from matchreel.domain import limits
from matchreel.domain.errors import NotesError
from matchreel.domain.note import Note, When

LINE_CHARACTERS = 1000
"""No event takes longer to tell, so the rest of a line is not read."""
NO_TIME, NO_EVENT, BREAK = "no time", "no event", "half-time or full time"
UNCLEAR_STAMP = "a time stamp that I cannot read for certain"


@dataclass(frozen=True)
class Entry:
    """One remark, taken out of whatever format the notes came in."""

    text: str
    when: When | None = None
    """From a chat's time stamp or a table's column. A minute in the text is better."""
    day: str = ""
    """As a chat or a table writes its date."""
    people: tuple[str, ...] = ()
    """From a table's column."""
    kind: str = ""
    """From a table's column, in its own words."""
    team: str = ""
    why_not: str = ""
    """Why it cannot become a note, if that is known already."""


def check_count(lines: int) -> None:
    if lines > 5 * limits.NOTES_A_MATCH:
        raise NotesError("That is far more than one match's notes, so send only this match's.")


@dataclass(frozen=True)
class Line:
    """An entry's text, with its note or the reason why it has none."""

    text: str
    note: Note | None = None
    why_not: str = ""


@dataclass(frozen=True)
class Sheet:
    """What was made of each line of some notes."""

    lines: tuple[Line, ...]
    day: str = ""
    """Of a chat that spans several, the day that was read."""
    example: str = ""
    """As `Sport.note_example`."""

    @property
    def notes(self) -> tuple[Note, ...]:
        return tuple(line.note for line in self.lines if line.note)

    def usable(self) -> "Sheet":
        """Itself, or a refusal that says what its lines lack."""
        if self.notes:
            return self
        lacking = {line.why_not: line.text[:60] for line in reversed(self.lines)}
        lack = next(
            (f'"{lacking[why]}" has {why}' for why in (UNCLEAR_STAMP, NO_TIME) if why in lacking),
            "no line has both a time and an event",
        )
        raise NotesError(f'I found no notes, as {lack}; write them like "{self.example}".')
