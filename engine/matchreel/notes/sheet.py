"""What was made of some notes, line by line."""

from dataclasses import dataclass

from matchreel.domain.errors import NotesError
from matchreel.domain.note import Note

NO_TIME, NO_EVENT, BREAK = "no time", "no event", "half-time or full time"
EXAMPLE = "23' goal Mia"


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
