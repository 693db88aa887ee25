"""Links that open one reel for people with no account."""

import re
import secrets
import time

from sqlalchemy import Select, delete, select

from matchreel.domain.errors import NotAllowedError
from matchreel.library.database import Library
from matchreel.library.tables import Member, Share

SHARE_DAYS = 30


class Shares:
    def __init__(self, library: Library) -> None:
        self._library = library

    def make(self, reel_id: str, by: Member) -> None:
        expiry, token = time.time() + SHARE_DAYS * 86400, secrets.token_urlsafe(18)
        with self._library.session() as session:
            session.add(Share(token=token, reel_id=reel_id, member_id=by.id, expires_at=expiry))

    def find(self, token: str) -> Share | None:
        if not re.fullmatch(r"[\w-]+", token, re.ASCII):
            return None
        with self._library.session() as session:
            return session.scalar(_live().filter_by(token=token))

    def answerable(self, member: Member) -> list[Share]:
        """A member's own links; for the owner, everyone's."""
        with self._library.session() as session:
            mine = _live() if member.owner else _live().filter_by(member_id=member.id)
            return list(session.scalars(mine))

    def revoke(self, token: str, by: Member) -> None:
        share = self.find(token)
        if share and not by.owner and share.member_id != by.id:
            raise NotAllowedError(f"Only {share.member.name} or the owner can turn that link off.")
        with self._library.session() as session:
            session.execute(delete(Share).filter_by(token=token))


def _live() -> Select[Share]:
    return select(Share).where(Share.expires_at > time.time()).order_by(Share.expires_at.desc())
