"""Takes a child's name out of everything that a team has stored."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from matchreel.domain.footage import Span
from matchreel.domain.note import is_called, name_words
from matchreel.library.reels import ORDER, OUTCOME
from matchreel.library.tables import (
    Approval,
    DraftRow,
    MarkRow,
    MatchRow,
    MemberRow,
    MembershipRow,
    MemoRow,
    NoteRow,
    ReelRow,
    RevisionRow,
    ShareRow,
    TakedownRow,
    TapRow,
    VideoRow,
)
from matchreel.library.teams import SPANS, team_reels

SENTENCES = ("text", "change", "words", "remarks", "notes", "waiting_request")
"""The keys under which stored JSON has what someone typed, or was told."""
TAG_REACH = (-12, 8)
"""Seconds around a tag that its play may cover."""


class Forgetting:
    """`others` are the rest of the roster: with Mia goes "Mia Novak", but not "Mia B"."""

    def __init__(self, session: Session, team_id: int, name: str, others: Collection[str]) -> None:
        self._session, self._team_id, self._name, self._others = session, team_id, name, others
        self._matches = select(MatchRow.id).filter_by(team_id=team_id)
        self._reels = self._all(ReelRow, ReelRow.id.in_(team_reels(team_id)))
        tags = self._all(MarkRow, MarkRow.team_id == team_id)
        self._tags = [mark for mark in tags if self._is_child(mark.name)]

    @property
    def doomed_reels(self) -> list[str]:
        """Those that are of the child, or have the name in their picture."""
        return [reel.id for reel in self._reels if self._is_doomed(reel)]

    def keep_hidden(self, coach_id: int) -> None:
        """For a child who is not to be shown, whose tags are about to go."""
        spans = [
            Span(tag.fingerprint, *(max(0, tag.second + reach) for reach in TAG_REACH))
            for tag in self._tags
            if tag.action == "tag"
        ]
        row = TakedownRow(team_id=self._team_id, member_id=coach_id, what="", reel_ids=[])
        row.spans, row.decided, row.told = SPANS.dump_python(spans, mode="json"), True, True
        self._session.add(row)
        unapproved = [reel.id for reel in self._reels if reel.approval != Approval.GIVEN]
        self._session.execute(delete(ShareRow).where(ShareRow.reel_id.in_(unapproved)))

    def forget(self) -> None:
        """In all but the `doomed_reels`."""
        for tag in self._tags:
            self._session.delete(tag)
        for tap in self._all(TapRow, TapRow.team_id == self._team_id):
            tap.name = None if self._is_child(tap.name) else tap.name
        for note in self._all(NoteRow, NoteRow.match_id.in_(self._matches)):
            note.note = self._without(note.note)
        for reel in self._reels:
            reel.order, reel.outcome = self._without(reel.order), self._without(reel.outcome)
        for sheet in self._all(RevisionRow, RevisionRow.reel_id.in_(team_reels(self._team_id))):
            sheet.steps = self._without(sheet.steps)
        videos = select(VideoRow.fingerprint).where(VideoRow.match_id.in_(self._matches))
        ours = set(self._session.scalars(videos))
        for draft in self._all(DraftRow):
            if ours & set(draft.fingerprints.split()):
                draft.draft = self._without(draft.draft)
        members = select(MembershipRow.member_id).filter_by(team_id=self._team_id)
        for member in self._all(MemberRow, MemberRow.owner | MemberRow.id.in_(members)):
            for chat in self._all(MemoRow, MemoRow.key.endswith(f":{member.telegram_id}")):
                chat.content = self._without(chat.content)

    def _all(self, table: Any, *conditions: Any) -> list[Any]:
        return list(self._session.scalars(select(table).where(*conditions)))

    def _without(self, stored: Any, key: str = "") -> Any:
        """Stored JSON, less the wishes, tags and sentences that have the child."""
        if isinstance(stored, dict):
            return {name: self._without(value, name) for name, value in stored.items()}
        if isinstance(stored, list):
            kept = (item for item in stored if not self._is_about_child(item, key))
            return [self._without(item, key) for item in kept]
        if key == "description" and isinstance(stored, str):
            return stored.partition(":")[0] if self._is_named_in(stored) else stored
        return "" if self._is_about_child(stored, key) else stored

    def _is_about_child(self, item: Any, key: str) -> bool:
        if isinstance(item, dict):
            return self._is_child(item.get("person")) or self._is_child(item.get("name"))
        if key in ("people", "wearing"):
            return self._is_child(item[0] if isinstance(item, list) else item)
        first, said = name_words(self._name)[0], key in SENTENCES and isinstance(item, str)
        return said and not {first, f"{first}s"}.isdisjoint(name_words(item))

    def _is_doomed(self, reel: ReelRow) -> bool:
        request = ORDER.validate_python(reel.order).draft.request
        rows = OUTCOME.validate_python(reel.outcome).rows if reel.outcome else ()
        named = request.names and any(self._is_named_in(row.description) for row in rows)
        return named or any(self._is_child(wish.person) for wish in request.wishes)

    def _is_named_in(self, description: str) -> bool:
        return any(map(self._is_child, description.partition(":")[2].split(",")))

    def _is_child(self, person: object) -> bool:
        if not (isinstance(person, str) and (words := name_words(person))):
            return False
        if words in map(name_words, self._others) or person.startswith("member "):
            return False
        return is_called(person, self._name) or is_called(self._name, person)
