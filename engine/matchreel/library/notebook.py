"""People's corrections to some videos, and their last reel of them."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter
from sqlalchemy import select
from sqlalchemy.orm import Session

from matchreel.domain.cut_list import Draft
from matchreel.domain.footage import Spot
from matchreel.domain.match import Lesson, Mark, Match, Sport
from matchreel.library.database import Library
from matchreel.library.tables import DraftRow, LessonRow, MarkRow

DRAFT = TypeAdapter(Draft)
MOST_LESSONS = 500
"""Older ones have been forgotten by then."""


@dataclass(frozen=True)
class Notebook:
    """Marks are filed with their video, so they hold whichever other parts it is given with."""

    library: Library
    sport: str
    fingerprints: Sequence[str]

    def marks(self) -> list[Mark]:
        wanted = (MarkRow.sport == self.sport) & MarkRow.fingerprint.in_(self.fingerprints)
        with self.library.session() as session:
            rows = session.scalars(select(MarkRow).where(wanted).order_by(MarkRow.id))
            return [
                Mark(Spot(row.fingerprint, row.second), row.kind, row.action, row.team)
                for row in rows
            ]

    def taught(self, match: Match, sport: Sport) -> Match:
        """With its plays named as the club's corrections to any match have taught."""
        if sport.learn is None:
            return match
        newest = select(LessonRow).filter_by(sport=self.sport).order_by(LessonRow.id.desc())
        with self.library.session() as session:
            rows = list(session.scalars(newest.limit(MOST_LESSONS)))
        # The last word on a play holds.
        lessons = {tuple(row.traits): row.kind for row in reversed(rows)}
        return sport.learn(match, [Lesson(*lesson) for lesson in lessons.items()])

    def last_draft(self, person: str) -> Draft | None:
        with self.library.session() as session:
            row = session.get(DraftRow, (person, self._key))
            return DRAFT.validate_python(row.draft) if row else None

    def record(
        self, session: Session, person: str, draft: Draft, marks: Sequence[Mark], match: Match
    ) -> None:
        """In the caller's transaction, so that corrections are kept exactly when their reel is."""
        content = DRAFT.dump_python(draft, mode="json")
        session.merge(DraftRow(person=person, videos_key=self._key, draft=content))
        session.add_all(
            MarkRow(
                sport=self.sport,
                fingerprint=mark.spot.fingerprint,
                second=mark.spot.second,
                kind=mark.kind,
                action=mark.action,
                team=mark.team,
            )
            for mark in marks
        )
        session.add_all(
            LessonRow(sport=self.sport, traits=list(play.traits), kind=mark.kind)
            for mark in marks
            if mark.action == "label" and (time := match.footage.time_of(mark.spot)) is not None
            for play in match.plays
            if play.traits and play.holds(time)
        )

    @property
    def _key(self) -> str:
        return hashlib.sha256(
            "/".join([self.sport, *sorted(self.fingerprints)]).encode()
        ).hexdigest()
