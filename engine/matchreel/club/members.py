"""Who belongs to the club. It is closed: people come in by a code, or on the owner's word."""

import threading
import time

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from matchreel.club import invitations
from matchreel.club.scope import Scope
from matchreel.club.values import Member, check_coach, check_owner
from matchreel.domain import limits
from matchreel.domain.errors import NotAllowedError, RequestError
from matchreel.domain.heading import one_line
from matchreel.domain.note import name_words
from matchreel.library.database import Library
from matchreel.library.deletion import delete_reels
from matchreel.library.tables import (
    FIRST_TEAM,
    UNFINISHED,
    DraftRow,
    InvitationRow,
    JobRow,
    MarkRow,
    MatchRow,
    MemberRow,
    MembershipRow,
    RevisionRow,
    ShareRow,
    SignInRow,
    TakedownRow,
    TapRow,
)
from matchreel.library.teams import team_reels

UNNAMED_OWNER = "the owner"
TITLES = {"the", "owner", "admin", "coach", "club", "matchreel"}
"""A name of these words alone would pass for an office."""
SEEN_SECONDS = 600
"""How often a member's presence is noted."""
REPEAT_SECONDS = 120
ON_TELEGRAM = MemberRow.telegram_id.is_not(None)
_joining = threading.Lock()
_joined: dict[str, tuple[int, float]] = {}
"""Who came in with each form, and when: a double tap sends one twice."""


class Members:
    def __init__(self, library: Library, scope: Scope) -> None:
        self._library, self._scope = library, scope

    def all(self, team_id: int | None = None) -> list[Member]:
        """The owner and those in a team, by default the one that is listed."""
        present = select(MemberRow).filter_by(removed_at=None).order_by(MemberRow.id)
        with self._library.session() as session:
            members = list(map(Member.of, session.scalars(present)))
        team_id = team_id or self._scope.team_id
        return [m for m in members if m.owner or not team_id or team_id in m.teams]

    def removable(self, by: Member) -> list[Member]:
        """The owner may remove a coach, and a coach a parent."""
        check_coach(by, team_id := self._scope.team_of(by), "see and remove members")
        return [m for m in self.all(team_id) if not m.owner and (by.owner or not m.leads(team_id))]

    def in_charge_of(self, by: Member, member_id: int) -> Member:
        if not (found := next((m for m in self.removable(by) if m.id == member_id), None)):
            raise NotAllowedError("That is not a member whom you look after.")
        return found

    def find(self, telegram_id: int) -> Member | None:
        present = select(MemberRow).filter_by(telegram_id=telegram_id, removed_at=None)
        with self._library.session() as session:
            return next(map(Member.of, session.scalars(present)), None)

    def note_presence(self, member: Member) -> None:
        if time.time() - (member.seen_at or 0) > SEEN_SECONDS:
            with self._library.session() as session:
                session.execute(
                    update(MemberRow).filter_by(id=member.id).values(seen_at=time.time())
                )

    def owner(self) -> Member:
        """A new club's owner is whoever started it, who has the link that is printed."""
        with self._library.session() as session:
            owners = (
                select(MemberRow).filter_by(owner=True).order_by(MemberRow.telegram_id.is_(None))
            )
            if not (owner := session.scalar(owners)):
                session.add(owner := MemberRow(name=UNNAMED_OWNER, owner=True))
            return _value(session, owner)

    def rename(self, member: Member, name: str) -> None:
        with self._library.session() as session:
            session.get_one(MemberRow, member.id).name = _free_name(
                session, name, member.teams, member
            )

    def appoint(self, by: Member, member_id: int, *, coach: bool) -> None:
        check_owner(by, "appoint coaches")
        key = self.in_charge_of(by, member_id).id, self._scope.team_of(by)
        with self._library.session() as session:
            session.get_one(MembershipRow, key).coach = coach

    def redeem(self, code: str, telegram_id: int, name: str) -> Member | None:
        """Someone who was removed needs an invitation that was made after that."""
        with self._library.session() as session:
            if not (invitation := invitations.current(session, code)):
                return None
            if invitation.member_id:
                session.delete(invitation)
                return _link(session, invitation.member_id, telegram_id)
            if invitation.for_owner:
                _be_the_owner(session, telegram_id)
                session.delete(invitation)
            member = _known(session, telegram_id, name)
            if not _enter(session, member, invitation.team_id, invitation.made_at):
                return None
            member.owner |= invitation.for_owner
            return _value(session, member)

    def invited_team(self, code: str) -> int | None:
        """For the page. It cannot tell who is asking, so a removal from a team ends the team's
        earlier invitations there."""
        with self._library.session() as session:
            invitation = invitations.current(session, code)
            if not invitation or invitation.for_owner or invitation.member_id:
                return None
            ended = func.max(func.coalesce(MembershipRow.removed_at, MemberRow.removed_at))
            removals = select(ended).select_from(MembershipRow).join(MemberRow)
            removal = session.scalar(removals.where(MembershipRow.team_id == invitation.team_id))
            return invitation.team_id if invitation.made_at > (removal or 0) else None

    def join(self, code: str, name: str, form: str = "") -> Member | None:
        """The same `form` twice is one member."""
        if not (team_id := self.invited_team(code)):
            return None
        with _joining, self._library.session() as session:
            member_id, at = _joined.get(code + form, (0, 0))
            if form and time.time() - at < REPEAT_SECONDS:
                return Member.of(session.get_one(MemberRow, member_id))
            session.add(member := MemberRow(name=_free_name(session, name, [team_id]), owner=False))
            session.flush()
            _enter(session, member, team_id, time.time())
            _joined[code + form] = member.id, time.time()
            return _value(session, member)

    def join_too(self, code: str, member: Member) -> None:
        """For a member who opens an invitation, which may be another team's."""
        if team_id := self.invited_team(code):
            with self._library.session() as session:
                row = session.get_one(MemberRow, member.id)
                _enter(session, row, team_id, time.time())
                row.team_id = team_id

    def admit(self, telegram_id: int, name: str, team_id: int = FIRST_TEAM) -> Member | None:
        """For someone in a group that is vouched for, unless they were removed from its team."""
        with self._library.session() as session:
            member = _known(session, telegram_id, name)
            return _value(session, member) if _enter(session, member, team_id, 0) else None

    def appoint_owner(self, telegram_id: int) -> None:
        """The operator's setting overrules an earlier claim."""
        with self._library.session() as session:
            session.execute(update(MemberRow).where(ON_TELEGRAM).values(owner=False))
            _be_the_owner(session, telegram_id)
            owner = _known(session, telegram_id, "")
            owner.owner, owner.removed_at = True, None

    def remove(self, member_id: int, by: Member) -> Member:
        """From the team, and with their last team from the club. Their matches stay, also those
        still being analysed. Their links and unmade reels go, and so do the team's invitations."""
        member, team_id = self.in_charge_of(by, member_id), self._scope.team_of(by)
        theirs = team_reels(team_id)
        with self._library.session() as session:
            membership = session.get_one(MembershipRow, (member.id, team_id))
            membership.removed_at, membership.coach, membership.child_id = time.time(), False, None
            ordinary = {"team_id": team_id, "for_owner": False, "member_id": None}
            session.execute(delete(InvitationRow).filter_by(**ordinary))
            links = delete(ShareRow).filter_by(member_id=member.id)
            session.execute(links.where(ShareRow.reel_id.in_(theirs)))
            if member.teams == (team_id,):
                session.get_one(MemberRow, member.id).removed_at = membership.removed_at
                for table in (SignInRow, InvitationRow):
                    session.execute(delete(table).filter_by(member_id=member.id))
            reels = select(JobRow.id).filter_by(member_id=member.id).where(JobRow.id.in_(theirs))
            unmade = list(session.scalars(reels.where(JobRow.state.in_(UNFINISHED))))
        delete_reels(self._library, unmade)
        return member


def _value(session: Session, row: MemberRow) -> Member:
    session.flush()
    session.refresh(row)
    return Member.of(row)


def _enter(session: Session, member: MemberRow, team_id: int, invited_at: float) -> bool:
    """False if they were removed from the team after they were invited."""
    membership = session.get(MembershipRow, (member.id, team_id))
    removal = (membership.removed_at or member.removed_at) if membership else None
    if removal is not None and removal >= invited_at:
        return False
    if member.removed_at is not None:  # so that coming back to one team opens no other
        earlier = update(MembershipRow).filter_by(member_id=member.id, removed_at=None)
        session.execute(earlier.values(removed_at=member.removed_at))
    session.merge(MembershipRow(member_id=member.id, team_id=team_id, removed_at=None))
    member.removed_at = None
    return True


def _free_name(
    session: Session, typed: str, teams: tuple[int, ...] | list[int], own: Member | None = None
) -> str:
    name = one_line(typed)
    if not 0 < len(name) <= limits.NAME_CHARACTERS:
        raise RequestError(f"Give a name of 1 to {limits.NAME_CHARACTERS} letters.")
    if name_words(name) and set(name_words(name)) <= TITLES and not (own and own.owner):
        raise RequestError("Give your own name, so that the club knows who you are.")
    present = map(Member.of, session.scalars(select(MemberRow).filter_by(removed_at=None)))
    others = (
        m for m in present if (m.owner or set(m.teams) & set(teams)) and m.id != (own and own.id)
    )
    if name.casefold() in (other.name.casefold() for other in others):
        raise RequestError(
            f"There is a {name} already. If that is you, ask a coach for a new sign-in, or send "
            "/page to the bot. If not, add an initial."
        )
    return name


def _be_the_owner(session: Session, telegram_id: int) -> None:
    """The page's owner and the bot's are one person, so one member."""
    if unlinked := session.scalar(select(MemberRow).filter_by(owner=True, telegram_id=None)):
        _link(session, unlinked.id, telegram_id)


def _link(session: Session, member_id: int, telegram_id: int) -> Member:
    """Gives a member a Telegram account, with all that a twin has done there."""
    member = session.get_one(MemberRow, member_id)
    twin = session.scalar(select(MemberRow).filter_by(telegram_id=telegram_id))
    if twin and twin is not member:
        for old in twin.memberships:
            removal = old.removed_at or twin.removed_at
            if not (own := session.get(MembershipRow, (member.id, old.team_id))):
                session.add(own := MembershipRow(member_id=member.id, team_id=old.team_id))
                own.removed_at = removal
            if not (removal or own.removed_at):
                own.coach, own.child_id = bool(own.coach or old.coach), own.child_id or old.child_id
        member.owner |= twin.owner
        session.execute(update(MatchRow).filter_by(sender_id=twin.id).values(sender_id=member.id))
        for table in (JobRow, ShareRow, SignInRow, TapRow, TakedownRow):
            session.execute(update(table).filter_by(member_id=twin.id).values(member_id=member.id))
        was, now = f"member {twin.id}", f"member {member.id}"
        session.execute(update(MarkRow).filter_by(person=was).values(person=now))
        session.execute(delete(DraftRow).filter_by(person=was))
        for unkept in (RevisionRow, InvitationRow):
            session.execute(delete(unkept).filter_by(member_id=twin.id))
        session.execute(delete(MemberRow).filter_by(id=twin.id))
    member.telegram_id = telegram_id
    return _value(session, member)


def _known(session: Session, telegram_id: int, name: str) -> MemberRow:
    member = session.scalar(select(MemberRow).filter_by(telegram_id=telegram_id))
    if member is None:
        member = MemberRow(telegram_id=telegram_id, name=UNNAMED_OWNER, owner=False)
        session.add(member)
    member.name = name or member.name
    session.flush()
    return member
