"""Who belongs to the club. It is closed: people come in by a code, or on the owner's word."""

import secrets
import time

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from engine.domain.errors import NotAllowedError
from engine.library.database import Library
from engine.library.tables import Invitation, Member

INVITATION_DAYS = 7
CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
"""None that look alike, since a code may be typed."""
CODE_LENGTH = 12


class Members:
    def __init__(self, library: Library) -> None:
        self._library = library

    def all(self) -> list[Member]:
        with self._library.session() as session:
            return list(
                session.scalars(select(Member).filter_by(removed_at=None).order_by(Member.id))
            )

    def find(self, telegram_id: int) -> Member | None:
        with self._library.session() as session:
            return session.scalar(
                select(Member).filter_by(telegram_id=telegram_id, removed_at=None)
            )

    def claim_code(self) -> str | None:
        """A fresh code that makes its first user the owner; None once there is one."""
        with self._library.session() as session:
            session.execute(delete(Invitation).filter_by(for_owner=True))
            owned = session.scalar(select(Member).filter_by(owner=True))
            return None if owned else _invitation(session, for_owner=True)

    def invite(self, by: Member) -> str:
        _check_owner(by, "invite people")
        with self._library.session() as session:
            return _invitation(session, for_owner=False)

    def redeem(self, code: str, telegram_id: int, name: str) -> Member | None:
        """Someone who was removed needs an invitation that was made after that."""
        with self._library.session() as session:
            invitation = session.get(Invitation, code.strip().casefold())
            if invitation is None or invitation.made_at < time.time() - INVITATION_DAYS * 86400:
                return None
            member = _known(session, telegram_id, name)
            if (member.removed_at or 0) > invitation.made_at:
                return None
            member.removed_at = None
            if invitation.for_owner:
                member.owner = True
                session.delete(invitation)
            return member

    def admit(self, telegram_id: int, name: str) -> Member | None:
        """For someone in a group that the owner vouches for, unless they were removed."""
        with self._library.session() as session:
            member = _known(session, telegram_id, name)
            return None if member.removed_at else member

    def appoint_owner(self, telegram_id: int) -> None:
        """The operator's setting overrules an earlier claim."""
        with self._library.session() as session:
            session.execute(update(Member).values(owner=False))
            owner = _known(session, telegram_id, "")
            owner.owner, owner.removed_at = True, None

    def remove(self, member_id: int, by: Member) -> Member:
        _check_owner(by, "remove people")
        with self._library.session() as session:
            member = session.get_one(Member, member_id)
            if member.owner:
                raise NotAllowedError("The owner cannot be removed.")
            member.removed_at = time.time()
            return member


def _check_owner(member: Member, action: str) -> None:
    if not member.owner:
        raise NotAllowedError(f"Only the club's owner can {action}, so please ask them.")


def _invitation(session: Session, *, for_owner: bool) -> str:
    code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
    session.add(Invitation(code=code, for_owner=for_owner))
    return code


def _known(session: Session, telegram_id: int, name: str) -> Member:
    member = session.scalar(select(Member).filter_by(telegram_id=telegram_id))
    if member is None:
        member = Member(telegram_id=telegram_id, name="the owner", owner=False)
        session.add(member)
    member.name = name or member.name
    session.flush()
    return member
