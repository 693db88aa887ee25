"""What people have said about videos: their sport, corrections, and each person's last reel."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from matchreel.domain.cut_list import Draft
from matchreel.domain.footage import Spot
from matchreel.domain.match import Lesson, Mark, Match, Sport
from matchreel.domain.source import Source
from matchreel.editing.corrections import Edit
from matchreel.library.database import Library
from matchreel.library.memos import Memos
from matchreel.library.tables import DraftRow, LessonRow, MarkRow
from matchreel.library.teams import load_team, reopen_approvals
from matchreel.sports import DEFAULT_SPORT, sport_named

DRAFT = TypeAdapter(Draft)
MOST_LESSONS = 500
"""Older ones have been forgotten by then."""


def chosen_sport(library: Library, chooser: str, usual: str | None = None) -> Sport:
    """The last that a member named for a team, or that a video was cut as, by its fingerprint."""
    choice = Memos(library, "sport", dict[str, str]).get(chooser)
    return sport_named(choice["sport"] if choice else usual or DEFAULT_SPORT)


def choose_sport(library: Library, chooser: str, sport: Sport, usual: str | None = None) -> None:
    if sport != chosen_sport(library, chooser, usual):
        Memos(library, "sport", dict[str, str]).put(chooser, {"sport": sport.name})


@dataclass(frozen=True)
class CorrectionStore:
    """The corrections to some videos. Marks are filed with their own video, so they hold
    whichever other parts it is given with."""

    library: Library
    sport: Sport
    parts: Sequence[Source]
    team_id: int | None = None
    """Whose tags count."""

    def marks(self) -> list[Mark]:
        wanted = MarkRow.sport == self.sport.name, MarkRow.fingerprint.in_(self._fingerprints)
        ours = MarkRow.name.is_(None) | (MarkRow.team_id == self.team_id)
        with self.library.session() as session:
            rows = session.scalars(select(MarkRow).where(*wanted, ours).order_by(MarkRow.id))
            return [
                Mark(Spot(r.fingerprint, r.second), r.kind, r.action, r.team, r.name, r.person)
                for r in rows
            ]

    def apply_lessons(self, match: Match) -> Match:
        """Names a match's plays as the club's corrections to any match have taught."""
        if self.sport.learn is None:
            return match
        newest = select(LessonRow).filter_by(sport=self.sport.name).order_by(LessonRow.id.desc())
        with self.library.session() as session:
            rows = list(session.scalars(newest.limit(MOST_LESSONS)))
        # The last word on a play holds.
        lessons = {tuple(row.traits): row.kind for row in reversed(rows)}
        return self.sport.learn(match, [Lesson(*lesson) for lesson in lessons.items()])

    def last_draft(self, person: str) -> Draft | None:
        with self.library.session() as session:
            row = session.get(DraftRow, (person, self._key))
            return DRAFT.validate_python(row.draft) if row else None

    def record(self, session: Session, person: str, made: Edit) -> None:
        """In the caller's transaction, so that corrections are kept exactly when their reel is."""
        draft, videos = DRAFT.dump_python(made.draft, mode="json"), " ".join(self._fingerprints)
        session.merge(
            DraftRow(person=person, videos_key=self._key, draft=draft, fingerprints=videos)
        )
        sport, footage = self.sport.name, made.match.footage
        for mark in made.retracted:
            session.execute(delete(MarkRow).filter_by(**self._columns(mark)))
        for mark in made.marks:
            self._add(session, person, mark)
            if mark.action == "label" and (time := footage.time_of(mark.spot)) is not None:
                session.add_all(
                    LessonRow(sport=sport, traits=list(play.traits), kind=mark.kind)
                    for play in made.match.plays
                    if play.traits and play.holds(time)
                )

    def tag(self, person: str, mark: Mark) -> None:
        """It changes no clip, so it need not wait for a reel."""
        with self.library.session() as session:
            self._add(session, person, mark)

    def _add(self, session: Session, person: str, mark: Mark) -> None:
        session.add(MarkRow(person=person, **self._columns(mark)))
        if mark.name and self.team_id and load_team(session, self.team_id).hides(mark.name):
            reopen_approvals(session, self.team_id)

    def _columns(self, mark: Mark) -> dict[str, object]:
        what = {"kind": mark.kind, "action": mark.action, "team": mark.team, "name": mark.name}
        team_id = self.team_id if mark.name else None
        return {"sport": self.sport.name, "team_id": team_id, **vars(mark.spot), **what}

    @property
    def _fingerprints(self) -> list[str]:
        return sorted(part.fingerprint for part in self.parts)

    @property
    def _key(self) -> str:
        return hashlib.sha256("/".join([self.sport.name, *self._fingerprints]).encode()).hexdigest()
