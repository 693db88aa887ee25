"""Links that open one reel for people with no account."""

import secrets
import time
from dataclasses import dataclass

from sqlalchemy import ColumnElement, delete, select, true

from matchreel.club.values import Member
from matchreel.domain.errors import NotAllowedError
from matchreel.library.database import Library
from matchreel.library.tables import ShareRow

SHARE_DAYS = 30


@dataclass(frozen=True)
class Share:
    token: str
    reel_id: str
    member: Member
    expires_at: float


class Shares:
    def __init__(self, library: Library) -> None:
        self._library = library

    def link_to(self, member: Member, reel_id: str) -> Share:
        """The member's own, which is made if they have none."""
        theirs = (ShareRow.member_id == member.id) & (ShareRow.reel_id == reel_id)
        if live := self._live(theirs):
            return live[0]
        share = ShareRow(token=secrets.token_urlsafe(18), reel_id=reel_id, member_id=member.id)
        share.expires_at = time.time() + SHARE_DAYS * 86400
        with self._library.session() as session:
            session.add(share)
        return Share(share.token, reel_id, member, share.expires_at)

    def find(self, token: str) -> Share | None:
        return (
            next(iter(self._live(ShareRow.token == token)), None) if token.isprintable() else None
        )

    def listed(self, member: Member) -> list[Share]:
        """A member's own links; for the owner, everyone's."""
        return self._live(true() if member.owner else ShareRow.member_id == member.id)

    def revoke(self, member: Member, token: str) -> None:
        if (share := self.find(token)) and not member.answers_for(share.member.id):
            raise NotAllowedError(f"Only {share.member.name} or the owner can turn that link off.")
        with self._library.session() as session:
            session.execute(delete(ShareRow).filter_by(token=token))

    def _live(self, condition: ColumnElement[bool]) -> list[Share]:
        live = select(ShareRow).where(condition, ShareRow.expires_at > time.time())
        with self._library.session() as session:
            rows = session.scalars(live.order_by(ShareRow.expires_at.desc()))
            return [Share(r.token, r.reel_id, Member.of(r.member), r.expires_at) for r in rows]
