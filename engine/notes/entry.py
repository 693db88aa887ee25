"""One remark, taken out of whatever form the notes came in."""

from dataclasses import dataclass

from engine.domain.note import When


@dataclass(frozen=True)
class Entry:
    text: str
    when: When | None = None
    """From a chat's time stamp or a table's column. A minute in the text is better."""
    day: str = ""
    """As a chat writes its date."""
    people: tuple[str, ...] = ()
    """From a table's column."""
    kind: str = ""
    """From a table's column, in its own words."""
    team: str = ""
