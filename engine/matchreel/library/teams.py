"""What a team has said that bears on its reels: its kit, its roster and what must not be shown."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter
from sqlalchemy import Select, select, update
from sqlalchemy.orm import Session

from matchreel.domain.footage import Span
from matchreel.domain.roster import Child, children_called
from matchreel.library.database import Library
from matchreel.library.tables import (
    Approval,
    ChildRow,
    MatchRow,
    ReelMatchRow,
    ReelRow,
    TakedownRow,
    TeamRow,
)

CREST_FILE, CRESTS_FOLDER = "crest.png", "crests"
SPANS = TypeAdapter(list[Span])


@dataclass(frozen=True)
class ClubTeam:
    id: int
    name: str
    """Empty for the one team of a club that has never thought about teams."""
    colour: str | None
    sport: str | None
    roster: tuple[Child, ...]

    def hides(self, name: str) -> bool:
        return any(child.hidden for child in children_called(name, self.roster))

    @property
    def needs_approval(self) -> bool:
        return any(child.hidden for child in self.roster)


def load_team(session: Session, team_id: int) -> ClubTeam:
    row = session.get_one(TeamRow, team_id)
    children = session.scalars(select(ChildRow).filter_by(team_id=team_id).order_by(ChildRow.name))
    roster = tuple(Child(c.id, c.name, c.number, c.hidden) for c in children)
    return ClubTeam(row.id, row.name, row.colour, row.sport, roster)


def team_reels(team_id: int) -> Select[str]:
    return select(ReelMatchRow.reel_id).join(MatchRow).where(MatchRow.team_id == team_id)


def reopen_approvals(session: Session, team_id: int) -> None:
    """They were given before it was known that a child in them must not be shown."""
    given = update(ReelRow).filter_by(approval=Approval.GIVEN)
    session.execute(given.where(ReelRow.id.in_(team_reels(team_id))).values(approval=None))


def withdrawn_spans(session: Session) -> list[Span]:
    """Of every team, since two may have been sent the same file."""
    stored = session.scalars(select(TakedownRow.spans))
    return [span for spans in stored for span in SPANS.validate_python(spans)]


def crest_path(library: Library, team_id: int | None) -> Path:
    """Where a team's is kept, or with None the club's."""
    return library.home / (f"{CRESTS_FOLDER}/{team_id}.png" if team_id else CREST_FILE)


def crest_of(library: Library, team_id: int | None) -> Path | None:
    """The team's own, or else the club's."""
    paths = (crest_path(library, whose) for whose in (team_id, None))
    return next((path for path in paths if path.exists()), None)
