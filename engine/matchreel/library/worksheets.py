"""Changes to a reel that someone is still making. Nobody else sees them until it is rendered."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter

from matchreel.domain.cut_list import Draft
from matchreel.domain.match import Mark
from matchreel.library.database import Library
from matchreel.library.tables import WorksheetRow

MOST_STEPS = 30
"""How far back changes can be undone."""


@dataclass(frozen=True)
class Step:
    """Everything that has been changed so far."""

    draft: Draft
    marks: tuple[Mark, ...] = ()


STEPS = TypeAdapter(list[Step])


@dataclass(frozen=True)
class Worksheet:
    library: Library
    reel_id: str
    member_id: int

    def steps(self) -> list[Step]:
        with self.library.session() as session:
            row = session.get(WorksheetRow, (self.reel_id, self.member_id))
            return STEPS.validate_python(row.steps) if row else []

    def keep(self, steps: Sequence[Step]) -> None:
        content = STEPS.dump_python(list(steps[-MOST_STEPS:]), mode="json")
        with self.library.session() as session:
            session.merge(
                WorksheetRow(reel_id=self.reel_id, member_id=self.member_id, steps=content)
            )
