"""Taking video down, and a coach's approval of reels where a child is not to be shown."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, select, update

from matchreel.club.matches import Matches
from matchreel.club.reels import Reels
from matchreel.club.scope import Scope
from matchreel.club.values import ClubMatch, Member, Reel, check_coach
from matchreel.club.wording import counted
from matchreel.domain import timecode
from matchreel.domain.errors import RequestError
from matchreel.domain.footage import Span
from matchreel.library.database import Library
from matchreel.library.deletion import delete_reels
from matchreel.library.tables import Approval, ReelRow, TakedownRow
from matchreel.library.teams import SPANS

DECISIONS = {
    "uphold": "Keep it out for good",
    "reels": "Delete only these reels",
    "restore": "Put it back",
}
OUTCOMES = {
    "uphold": "Those reels are deleted, and that video stays out of every later one.",
    "reels": "Those reels are deleted. New ones may show the same plays.",
    "restore": "It is back, and its links work again.",
}


@dataclass(frozen=True)
class Takedown:
    id: int
    team_id: int
    member: Member
    what: str
    spans: list[Span]
    reel_ids: list[str]
    """Those that showed any of it when it was asked for."""

    def covers(self, fingerprint: str, start: float, end: float) -> bool:
        return any(map(Span(fingerprint, start, end).overlaps, self.spans))

    @property
    def words(self) -> str:
        reels = counted(len(self.reel_ids), "reel")
        return f"{self.member.name} asks for {self.what} to be taken down. That stops {reels}."


class Consent:
    decisions = DECISIONS
    warning = (
        "Take this reel down? Its links stop at once, as do those of other reels with the same "
        "clips. The coach is told, and decides."
    )

    def __init__(self, library: Library, scope: Scope, matches: Matches, reels: Reels) -> None:
        self._library, self._scope, self._matches, self._reels = library, scope, matches, reels

    def take_down_reel(self, member: Member, reel: Reel, title: str) -> None:
        """It takes effect at once, for every reel that has any of the same clips."""
        if not reel.playable:
            raise RequestError("That reel has not been made, so there is nothing to take down.")
        self._record(member, reel.team_id, f"a reel of {title} ({reel.version})", reel.spans)

    def take_down_stretch(self, member: Member, match: ClubMatch, start: float, end: float) -> str:
        """The times run on through the match's videos. Gives the stretch in words."""
        spans, first = [], 0
        for video in self._matches.in_order(match):
            if video.fingerprint and start < first + video.seconds and first < end:
                within = max(0, start - first), min(video.seconds, end - first)
                spans.append(Span(video.fingerprint, *within))
            first += math.ceil(video.seconds)
        if not spans or start >= end:
            length = timecode.position(first)
            raise RequestError(f"Give a start and a later end, within the {length} that has come.")
        end = min(end, first)
        what = f"{timecode.position(start)} to {timecode.position(end)} of {match.title}"
        self._record(member, match.team_id, what, spans)
        return what

    def undecided(self, member: Member) -> list[Takedown]:
        return [found for found in self._where(~TakedownRow.decided) if member.leads(found.team_id)]

    def decide(self, member: Member, takedown_id: int, decision: str) -> str:
        """Gives what has been done, in words."""
        found = self._where((TakedownRow.id == takedown_id) & ~TakedownRow.decided)
        if not found or decision not in DECISIONS:
            raise RequestError("That has been decided already.")
        check_coach(member, found[0].team_id, "decide that")
        if decision != "restore":
            delete_reels(self._library, [reel.id for reel in self._reels.showing(found[0].spans)])
        with self._library.session() as session:
            row = session.get_one(TakedownRow, takedown_id)
            row.decided = True
            row.spans = row.spans if decision == "uphold" else []
            row.told |= decision == "restore"
        return OUTCOMES[decision]

    def untold(self) -> list[Takedown]:
        """Those that a chat has still to act on."""
        return self._where(~TakedownRow.told)

    def told(self, takedown: Takedown) -> None:
        with self._library.session() as session:
            session.execute(update(TakedownRow).filter_by(id=takedown.id).values(told=True))

    def ask_approval(self, member: Member, reel: Reel) -> bool:
        """Whether a reel may get a link. A coach who shares it approves it."""
        if reel.needs_approval and member.leads(reel.team_id):
            self.approve(member, reel, given=True)
        elif reel.needs_approval:
            self.request_approval(reel)
        return not reel.needs_approval or member.leads(reel.team_id)

    def request_approval(self, reel: Reel) -> None:
        if reel.approval is None:
            self._set_approval(reel, Approval.ASKED)

    def approve(self, member: Member, reel: Reel, *, given: bool) -> None:
        check_coach(member, reel.team_id, "approve a reel")
        self._set_approval(reel, Approval.GIVEN if given else Approval.REFUSED)

    def unapproved(self, member: Member) -> list[Reel]:
        waiting = self._reels.with_approval(Approval.ASKED, Approval.TOLD)
        return [reel for reel in waiting if reel.needs_approval and member.leads(reel.team_id)]

    def unannounced(self) -> list[Reel]:
        """Those that a chat has still to ask the coaches about. Each is given once."""
        for reel in (reels := self._reels.with_approval(Approval.ASKED)):
            self._set_approval(reel, Approval.TOLD)
        return reels

    def _set_approval(self, reel: Reel, approval: Approval) -> None:
        with self._library.session() as session:
            session.execute(update(ReelRow).filter_by(id=reel.id).values(approval=approval))

    def _record(self, member: Member, team_id: int, what: str, spans: Sequence[Span]) -> None:
        own = self._where((TakedownRow.member_id == member.id) & ~TakedownRow.decided)
        if any(earlier.spans == list(spans) for earlier in own):
            return
        row = TakedownRow(team_id=team_id, member_id=member.id, what=what)
        row.spans = SPANS.dump_python(list(spans), mode="json")
        row.reel_ids = [reel.id for reel in self._reels.showing(spans)]
        with self._library.session() as session:
            session.add(row)

    def _where(self, condition: ColumnElement[bool]) -> list[Takedown]:
        wanted = select(TakedownRow).where(condition, self._scope.covers(TakedownRow.team_id))
        with self._library.session() as session:
            return [
                Takedown(
                    r.id,
                    r.team_id,
                    Member.of(r.member),
                    r.what,
                    SPANS.validate_python(r.spans),
                    r.reel_ids,
                )
                for r in session.scalars(wanted.order_by(TakedownRow.id)).all()
            ]
