"""Takes a child's name out of everything that a team has stored."""

import json
import re
from collections.abc import Collection
from dataclasses import replace

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from matchreel.domain.cut_list import Draft
from matchreel.domain.note import is_called, name_words
from matchreel.domain.request import Corrections
from matchreel.library.matches import NOTE
from matchreel.library.reels import ORDER, OUTCOME
from matchreel.library.tables import (
    UNFINISHED,
    DraftRow,
    MarkRow,
    MatchRow,
    NoteRow,
    ReelMatchRow,
    ReelRow,
    RevisionRow,
    TapRow,
    VideoRow,
)


class Forgetting:
    """`others` are the rest of the roster: with Mia goes "Mia Novak", but not "Mia B"."""

    def __init__(self, session: Session, team_id: int, name: str, others: Collection[str]) -> None:
        self._session, self._team_id, self._name, self._others = session, team_id, name, others
        self._matches = select(MatchRow.id).filter_by(team_id=team_id)
        linked = select(ReelMatchRow.reel_id).where(ReelMatchRow.match_id.in_(self._matches))
        self._reels = session.scalars(select(ReelRow).where(ReelRow.id.in_(linked))).all()

    @property
    def doomed_reels(self) -> list[str]:
        """Those that are of the child, or have the name in their picture."""
        return [reel.id for reel in self._reels if self._is_doomed(reel)]

    def forget(self) -> None:
        """In all but the `doomed_reels`."""
        session = self._session
        for mark in session.scalars(select(MarkRow).filter_by(team_id=self._team_id)):
            if mark.name and self._is_child(mark.name):
                session.delete(mark)
        for tap in session.scalars(select(TapRow).filter_by(team_id=self._team_id)):
            tap.name = None if tap.name and self._is_child(tap.name) else tap.name
        for row in session.scalars(select(NoteRow).where(NoteRow.match_id.in_(self._matches))):
            note = NOTE.validate_python(row.note)
            people = tuple(person for person in note.people if not self._is_child(person))
            row.note = NOTE.dump_python(replace(note, people=people), mode="json")
        for reel in self._reels:
            self._clear(reel)
        self._delete_drafts()

    def _clear(self, reel: ReelRow) -> None:
        if self._is_in(reel.order):
            order = ORDER.validate_python(reel.order)
            blank = replace(
                order, corrections=Corrections(), marks=(), remarks=(), text="", change=""
            )
            reel.order = ORDER.dump_python(
                replace(blank, draft=self._bare(order.draft)), mode="json"
            )
        if reel.outcome and self._is_in(reel.outcome):
            outcome = OUTCOME.validate_python(reel.outcome)
            warnings = tuple(line for line in outcome.warnings if not self._is_in(line))
            outcome = replace(outcome, draft=self._bare(outcome.draft), warnings=warnings)
            reel.outcome = OUTCOME.dump_python(outcome, mode="json", by_alias=True)

    def _delete_drafts(self) -> None:
        session, reel_ids = self._session, [reel.id for reel in self._reels]
        for row in session.scalars(select(RevisionRow).where(RevisionRow.reel_id.in_(reel_ids))):
            if self._is_in(row.steps):
                session.delete(row)
        videos = select(VideoRow.fingerprint).where(VideoRow.match_id.in_(self._matches))
        ours = set(session.scalars(videos))
        for draft in session.scalars(select(DraftRow)).all():
            if ours & set(draft.fingerprints.split()) and self._is_in(draft.draft):
                key = {"person": draft.person, "videos_key": draft.videos_key}
                session.execute(delete(DraftRow).filter_by(**key))

    def _bare(self, draft: Draft) -> Draft:
        request = draft.request
        without = tuple(w for w in request.without if not (w.person and self._is_child(w.person)))
        wearing = tuple(pair for pair in request.wearing if not self._is_child(pair[0]))
        request = replace(request, without=without, wearing=wearing)
        return replace(draft, request=request, before=None, marks=(), retracted=())

    def _is_doomed(self, reel: ReelRow) -> bool:
        request = ORDER.validate_python(reel.order).draft.request
        named = request.names and self._is_in((reel.outcome or {}).get("lines"))
        tagging = reel.job.state in UNFINISHED and self._is_in(reel.order)
        return (
            named or tagging or any(w.person and self._is_child(w.person) for w in request.wishes)
        )

    def _is_child(self, person: str) -> bool:
        if any(name_words(person) == name_words(other) for other in self._others):
            return False
        return is_called(person, self._name) or is_called(self._name, person)

    def _is_in(self, stored: object) -> bool:
        word = re.escape(self._name.split()[0])
        return bool(
            re.search(rf"\b{word}\b", json.dumps(stored, ensure_ascii=False), re.IGNORECASE)
        )
