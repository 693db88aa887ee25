"""The club as one object, which is all that an interface holds."""

from typing import TypeVar

from matchreel.club.address import PageAddress
from matchreel.club.early_plays import EarlyPlays
from matchreel.club.jobs import Jobs
from matchreel.club.matches import Matches
from matchreel.club.members import Members, check_owner
from matchreel.club.notes import Notes
from matchreel.club.pictures import Pictures
from matchreel.club.reels import Plan, Reels
from matchreel.club.revision import Revision
from matchreel.club.shares import Shares
from matchreel.club.sign_ins import SignIns
from matchreel.club.uploads import Uploads
from matchreel.club.values import Member, Reel
from matchreel.club.videos import Videos
from matchreel.domain import limits
from matchreel.domain.cut_list import Draft
from matchreel.domain.errors import SetupError
from matchreel.domain.heading import one_line
from matchreel.domain.match import Sport
from matchreel.domain.request import Request
from matchreel.jobs.queue import JobQueue
from matchreel.library.database import DATABASE_ERRORS, Library
from matchreel.library.disk import DiskUse, disk_use
from matchreel.library.memos import Memos
from matchreel.library.reels import Order

T = TypeVar("T")


class Club:
    passing_errors = DATABASE_ERRORS
    """What any call may raise while the database is away."""

    def __init__(self, library: Library, address: PageAddress | None = None) -> None:
        """`address` is the page's. Without one, it is where the page was last served."""
        self._library, self.settings, queue = library, library.settings, JobQueue(library)
        self.members, self.sign_ins = Members(library), SignIns(library)
        self.matches, self.notes = Matches(library, queue), Notes(library)
        self.videos, self.jobs = Videos(library, queue), Jobs(library, queue)
        self.uploads, self.pictures = Uploads(library, self.videos), Pictures(library)
        self.reels, self.shares = Reels(library, queue, self.notes), Shares(library)
        self.early_plays, self._profile = (
            EarlyPlays(library),
            Memos(library, "club", dict[str, str]),
        )
        self._address, self._addresses = address, Memos(library, "page", PageAddress)
        if address:
            self._addresses.put("reach", address)

    @property
    def address(self) -> PageAddress:
        if not (address := self._address or self._addresses.get("reach")):
            raise SetupError('The page has not been started yet, so run "matchreel serve" first.')
        return address

    @property
    def name(self) -> str:
        """Empty until the owner gives one."""
        return (self._profile.get("profile") or {}).get("name", "")

    def rename(self, member: Member, name: str) -> None:
        check_owner(member, "name the club")
        self._profile.put("profile", {"name": one_line(name)[: limits.NAME_CHARACTERS]})

    def sign_in_link(self, member: Member, reel_id: str | None = None) -> str:
        return self.address.sign_in(self.sign_ins.issue(member, "link"), reel_id)

    def revise(self, member: Member, reel: Reel) -> Revision:
        return Revision(self._library, self.reels, member, reel)

    def switch_sport(self, member: Member, reel: Reel, sport: Sport) -> Plan:
        """Says that a reel's match is of another sport, and plans a reel like it in that one."""
        self.matches.choose_sport(member, sport, reel.match_ids[0])
        asked = reel.draft.request
        request = Request(asked.seconds, sound=asked.sound, shape=asked.shape)
        return Plan(reel.match_ids, Order(Draft(request), sport=sport.name))

    def disk_use(self) -> DiskUse:
        return disk_use(self._library)

    def memos(self, topic: str, kind: type[T]) -> Memos[T]:
        """Where an interface keeps what it must remember across a restart."""
        return Memos(self._library, topic, kind)
