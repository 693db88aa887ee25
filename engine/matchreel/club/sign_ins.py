"""The secrets that sign members in to the page. Only their digests are stored."""

import hashlib
import secrets
import time
from typing import Literal

from sqlalchemy import delete, select

from matchreel.club.values import Member
from matchreel.library.database import Library
from matchreel.library.tables import MemberRow, SignInRow

SignInKind = Literal["link", "browser"]
DAYS: dict[SignInKind, int] = {"link": 2, "browser": 400}
"""A link works more than once, since chat apps open it for a preview and in their own browser.
No browser keeps a cookie for longer than 400 days."""


class SignIns:
    days = DAYS

    def __init__(self, library: Library) -> None:
        self._library = library

    def issue(self, member: Member, kind: SignInKind) -> str:
        secret, now = secrets.token_urlsafe(18), time.time()
        expiry = now + DAYS[kind] * 86400
        with self._library.session() as session:
            session.execute(delete(SignInRow).where(SignInRow.expires_at < now))
            session.add(
                SignInRow(digest=_digest(secret), member_id=member.id, kind=kind, expires_at=expiry)
            )
        return secret

    def holder(self, secret: str, kind: SignInKind) -> Member | None:
        valid = (
            SignInRow.digest == _digest(secret),
            SignInRow.kind == kind,
            SignInRow.expires_at > time.time(),
        )
        present = select(MemberRow).filter_by(removed_at=None).join(SignInRow).where(*valid)
        with self._library.session() as session:
            return next(map(Member.of, session.scalars(present)), None)

    def withdraw_all(self, member: Member) -> None:
        """Signs a member out everywhere, as after a lost phone or a forwarded link."""
        with self._library.session() as session:
            session.execute(delete(SignInRow).filter_by(member_id=member.id))


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
