"""The club as one object, which is all that an interface holds."""

from copy import copy
from typing import Self, TypeVar

from matchreel.club.address import PageAddress
from matchreel.club.consent import Consent
from matchreel.club.early_plays import EarlyPlays
from matchreel.club.invitations import Invitations
from matchreel.club.jobs import Jobs
from matchreel.club.live import Live
from matchreel.club.matches import Matches
from matchreel.club.members import Members
from matchreel.club.notes import Notes
from matchreel.club.pictures import Pictures
from matchreel.club.reels import Plan, Reels
from matchreel.club.revision import Revision
from matchreel.club.scope import Scope
from matchreel.club.shares import Shares
from matchreel.club.sign_ins import SignIns
from matchreel.club.teams import Teams
from matchreel.club.uploads import Hashes, Uploads
from matchreel.club.values import Member, Reel, check_owner
from matchreel.club.videos import Videos
from matchreel.domain import limits
from matchreel.domain.cut_list import Draft
from matchreel.domain.errors import SetupError
from matchreel.domain.heading import one_line
from matchreel.domain.match import Sport
from matchreel.domain.request import Request
from matchreel.jobs.queue import JobQueue
from matchreel.library.database import DATABASE_ERRORS, Library
from matchreel.library.disk import DiskUse, disk_use, disk_warning
from matchreel.library.memos import Memos
from matchreel.library.reels import Order
from matchreel.library.tables import FIRST_TEAM

T = TypeVar("T")


class Club:
    passing_errors = DATABASE_ERRORS
    """What any call may raise while the database is away."""

    def __init__(self, library: Library, address: PageAddress | None = None) -> None:
        """`address` is the page's. Without one, it is where the page was last served."""
        self._library, self.settings, self._queue = library, library.settings, JobQueue(library)
        self.sign_ins, self.early_plays = SignIns(library), EarlyPlays(library)
        self._hashes: Hashes = {}
        self._profile = Memos(library, "club", dict[str, str])
        self._address, self._addresses = address, Memos(library, "page", PageAddress)
        if address:
            self._addresses.put("reach", address)
        self._limit_to(Scope())

    def seen_by(self, member: Member, group_team: int | None = None) -> Self:
        """The club with this member's teams alone. In a team's group, it has only that one."""
        teams = None if member.owner else frozenset(member.teams)
        scope = Scope(member, member.team_id or FIRST_TEAM, teams)
        (club := copy(self))._limit_to(
            Scope(member, group_team, frozenset([group_team]), public=True) if group_team else scope
        )
        return club

    def _limit_to(self, scope: Scope) -> None:
        library, queue = self._library, self._queue
        self.members, self.invitations = Members(library, scope), Invitations(library, scope)
        self.teams, self.notes = Teams(library, scope), Notes(library, scope)
        self.matches, self.videos = Matches(library, scope, queue), Videos(library, scope, queue)
        self.jobs, self.pictures = Jobs(library, scope, queue), Pictures(library, scope)
        self.uploads = Uploads(library, scope, self.videos, self._hashes)
        self.reels, self.live = Reels(library, scope, queue, self.teams), Live(library, self.teams)
        self.consent = Consent(library, scope, self.matches, self.reels)
        self.shares = Shares(library, self.reels, self.consent)

    @property
    def address(self) -> PageAddress:
        if not (address := self._address or self._addresses.get("reach")):
            raise SetupError('The page has not been started yet, so run "matchreel serve" first.')
        return address

    @property
    def name(self) -> str:
        """Empty until the owner gives one."""
        return (self._profile.get("profile") or {}).get("name", "")

    @property
    def bot_name(self) -> str | None:
        return (
            (self._profile.get("bot") or {}).get("name") if self.settings.telegram_token else None
        )

    def note_bot(self, name: str) -> None:
        self._profile.put("bot", {"name": name})

    def rename(self, member: Member, name: str) -> None:
        check_owner(member, "name the club")
        self._profile.put("profile", {"name": one_line(name)[: limits.NAME_CHARACTERS]})

    def sign_in_link(self, member: Member, reel_id: str | None = None) -> str:
        return self.address.sign_in(self.sign_ins.issue(member, "link"), reel_id)

    def sign_in_link_for(self, by: Member, member_id: int) -> str:
        """A way back in for someone in a coach's team. Whoever has it is that member, so only the
        owner may make one for a member of other teams too."""
        member = self.members.in_charge_of(by, member_id)
        if not all(map(by.leads, member.teams)):
            check_owner(by, "give a sign-in to a member of several teams")
        return self.sign_in_link(member)

    def revise(self, member: Member, reel: Reel) -> Revision:
        return Revision(self._library, self.reels, member, reel)

    def switch_sport(self, member: Member, reel: Reel, sport: Sport) -> Plan:
        """Says that a reel's match is of another sport, and plans a reel like it in that one."""
        self.matches.choose_sport(member, sport, reel.match_ids[0])
        asked = reel.draft.request
        request = Request(asked.seconds, sound=asked.sound, shape=asked.shape)
        return Plan(reel.match_ids, Order(Draft(request), sport=sport.name))

    def disk_use(self, member: Member) -> DiskUse:
        check_owner(member, "see the disk's use")
        return disk_use(self._library)

    def disk_warning(self) -> str | None:
        """For the owner."""
        return disk_warning(self._library)

    def memos(self, topic: str, kind: type[T]) -> Memos[T]:
        """Where an interface keeps what it must remember across a restart."""
        return Memos(self._library, topic, kind)
