"""The codes that let people in: to a team, as the owner, or as a member whom the page knows."""

import secrets
import time
from dataclasses import dataclass

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from matchreel.club.scope import Scope
from matchreel.club.values import Member, check_coach
from matchreel.library.database import Library
from matchreel.library.tables import InvitationRow, MemberRow

INVITATION_DAYS = 7
LINKING_SECONDS = 3600
CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
"""None that look alike, since a code may be typed."""
CODE_LENGTH = 12


@dataclass(frozen=True)
class Invitation:
    code: str
    expires_at: float


class Invitations:
    days = INVITATION_DAYS

    def __init__(self, library: Library, scope: Scope) -> None:
        self._library, self._scope = library, scope

    def make(self, by: Member) -> str:
        check_coach(by, team_id := self._scope.team_of(by), "invite people")
        with self._library.session() as session:
            return _new(session, team_id=team_id)

    def listed(self, by: Member) -> list[Invitation]:
        """The team's that still work."""
        check_coach(by, team_id := self._scope.team_of(by), "see the invitations")
        ours = select(InvitationRow).filter_by(team_id=team_id, for_owner=False, member_id=None)
        with self._library.session() as session:
            rows = session.scalars(ours.order_by(InvitationRow.made_at)).all()
        found = (Invitation(row.code, _expiry(row)) for row in rows)
        return [invitation for invitation in found if invitation.expires_at > time.time()]

    def revoke(self, by: Member, code: str) -> None:
        if any(invitation.code == code for invitation in self.listed(by)):
            with self._library.session() as session:
                session.execute(delete(InvitationRow).filter_by(code=code))

    def claim_code(self) -> str | None:
        """A fresh code that makes its first user on Telegram the owner; None once one is."""
        owned = select(MemberRow).where(MemberRow.owner, MemberRow.telegram_id.is_not(None))
        with self._library.session() as session:
            session.execute(delete(InvitationRow).filter_by(for_owner=True))
            return None if session.scalar(owned) else _new(session, for_owner=True)

    def linking_code(self, member: Member) -> str:
        """Whoever sends it to the bot first is this member there."""
        with self._library.session() as session:
            session.execute(delete(InvitationRow).filter_by(member_id=member.id))
            return _new(session, member_id=member.id)


def current(session: Session, code: str) -> InvitationRow | None:
    found = session.get(InvitationRow, code.strip().casefold()) if code.strip().isalnum() else None
    return found if found and _expiry(found) > time.time() else None


def _expiry(row: InvitationRow) -> float:
    return row.made_at + (LINKING_SECONDS if row.member_id else INVITATION_DAYS * 86400)


def _new(session: Session, *, for_owner: bool = False, **whose: int) -> str:
    code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
    session.add(InvitationRow(code=code, for_owner=for_owner, **whose))
    return code
