"""Who belongs to the club. It is closed: people come in by a code, or on the owner's word."""

import secrets
import time

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from matchreel.club.values import Member
from matchreel.domain import limits
from matchreel.domain.errors import NotAllowedError, RequestError
from matchreel.domain.heading import one_line
from matchreel.library.database import Library
from matchreel.library.deletion import delete_reels
from matchreel.library.tables import (
    UNFINISHED,
    InvitationRow,
    JobRow,
    MemberRow,
    ShareRow,
    SignInRow,
)

INVITATION_DAYS = 7
CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
"""None that look alike, since a code may be typed."""
CODE_LENGTH = 12
UNNAMED_OWNER = "the owner"
ON_TELEGRAM = MemberRow.telegram_id.is_not(None)


class Members:
    invitation_days = INVITATION_DAYS

    def __init__(self, library: Library) -> None:
        self._library = library

    def all(self) -> list[Member]:
        present = select(MemberRow).filter_by(removed_at=None).order_by(MemberRow.id)
        with self._library.session() as session:
            return list(map(Member.of, session.scalars(present)))

    def removable(self, by: Member) -> list[Member]:
        check_owner(by, "see and remove members")
        return [member for member in self.all() if not member.owner]

    def find(self, telegram_id: int) -> Member | None:
        present = select(MemberRow).filter_by(telegram_id=telegram_id, removed_at=None)
        with self._library.session() as session:
            return next(map(Member.of, session.scalars(present)), None)

    def owner(self) -> Member:
        """A new club's owner is whoever started it, who has the link that is printed."""
        with self._library.session() as session:
            owners = (
                select(MemberRow).filter_by(owner=True).order_by(MemberRow.telegram_id.is_(None))
            )
            if not (owner := session.scalar(owners)):
                session.add(owner := MemberRow(name=UNNAMED_OWNER, owner=True))
                session.flush()
            return Member.of(owner)

    def rename(self, member: Member, name: str) -> None:
        with self._library.session() as session:
            session.get_one(MemberRow, member.id).name = _checked_name(name)

    def claim_code(self) -> str | None:
        """A fresh code that makes its first user on Telegram the owner; None once one is."""
        with self._library.session() as session:
            session.execute(delete(InvitationRow).filter_by(for_owner=True))
            owned = session.scalar(select(MemberRow).where(MemberRow.owner, ON_TELEGRAM))
            return None if owned else _invitation(session, for_owner=True)

    def invite(self, by: Member) -> str:
        check_owner(by, "invite people")
        with self._library.session() as session:
            return _invitation(session, for_owner=False)

    def redeem(self, code: str, telegram_id: int, name: str) -> Member | None:
        """Someone who was removed needs an invitation that was made after that."""
        with self._library.session() as session:
            if not (invitation := _current(session, code)):
                return None
            if invitation.for_owner:
                _be_the_owner(session, telegram_id)
            member = _known(session, telegram_id, name)
            if (member.removed_at or 0) > invitation.made_at:
                return None
            member.removed_at = None
            if invitation.for_owner:
                member.owner = True
                session.delete(invitation)
            return Member.of(member)

    def invites_to_the_page(self, code: str) -> bool:
        """The page cannot tell who is asking, so a removal ends every earlier invitation there."""
        with self._library.session() as session:
            invitation = _current(session, code)
            removal = session.scalar(select(func.max(MemberRow.removed_at))) or 0
            return bool(invitation and not invitation.for_owner and invitation.made_at > removal)

    def join(self, code: str, name: str) -> Member | None:
        if not self.invites_to_the_page(code):
            return None
        with self._library.session() as session:
            session.add(member := MemberRow(name=_checked_name(name), owner=False))
            session.flush()
            return Member.of(member)

    def admit(self, telegram_id: int, name: str) -> Member | None:
        """For someone in a group that the owner vouches for, unless they were removed."""
        with self._library.session() as session:
            member = _known(session, telegram_id, name)
            return None if member.removed_at is not None else Member.of(member)

    def appoint_owner(self, telegram_id: int) -> None:
        """The operator's setting overrules an earlier claim."""
        with self._library.session() as session:
            session.execute(update(MemberRow).where(ON_TELEGRAM).values(owner=False))
            _be_the_owner(session, telegram_id)
            owner = _known(session, telegram_id, "")
            owner.owner, owner.removed_at = True, None

    def remove(self, member_id: int, by: Member) -> Member:
        """Their matches stay, also those still being analysed. Their unmade reels go."""
        check_owner(by, "remove people")
        with self._library.session() as session:
            member = session.get_one(MemberRow, member_id)
            if member.owner:
                raise NotAllowedError("The owner cannot be removed.")
            member.removed_at = time.time()
            for table in (SignInRow, ShareRow):
                session.execute(delete(table).filter_by(member_id=member.id))
            reels = select(JobRow.id).filter_by(member_id=member.id, video_id=None)
            unmade = list(session.scalars(reels.where(JobRow.state.in_(UNFINISHED))))
        delete_reels(self._library, unmade)
        return Member.of(member)


def check_owner(member: Member, action: str) -> None:
    if not member.owner:
        raise NotAllowedError(f"Only the club's owner can {action}, so please ask them.")


def _invitation(session: Session, *, for_owner: bool) -> str:
    code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
    session.add(InvitationRow(code=code, for_owner=for_owner))
    return code


def _current(session: Session, code: str) -> InvitationRow | None:
    found = session.get(InvitationRow, code.strip().casefold()) if code.strip().isalnum() else None
    return found if found and found.made_at > time.time() - INVITATION_DAYS * 86400 else None


def _checked_name(typed: str) -> str:
    name = one_line(typed)
    if not 0 < len(name) <= limits.NAME_CHARACTERS:
        raise RequestError(f"Give a name of 1 to {limits.NAME_CHARACTERS} letters.")
    return name


def _be_the_owner(session: Session, telegram_id: int) -> None:
    """The page's owner and the bot's are one person, so one member where that can be."""
    unlinked = session.scalar(select(MemberRow).filter_by(owner=True, telegram_id=None))
    if unlinked and not session.scalar(select(MemberRow).filter_by(telegram_id=telegram_id)):
        unlinked.telegram_id = telegram_id


def _known(session: Session, telegram_id: int, name: str) -> MemberRow:
    member = session.scalar(select(MemberRow).filter_by(telegram_id=telegram_id))
    if member is None:
        member = MemberRow(telegram_id=telegram_id, name=UNNAMED_OWNER, owner=False)
        session.add(member)
    member.name = name or member.name
    session.flush()
    return member
