"""One remark, taken out of whatever form the notes came in."""

from dataclasses import dataclass

from matchreel.domain import limits
from matchreel.domain.errors import NotesError
from matchreel.domain.note import When

LINE_CHARACTERS = 1000
"""No event takes longer to tell, so the rest of a line is not read."""


@dataclass(frozen=True)
class Entry:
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


def check_count(lines: int) -> None:
    if lines > 5 * limits.NOTES_A_MATCH:
        raise NotesError("That is far more than one match's notes, so send only this match's.")
