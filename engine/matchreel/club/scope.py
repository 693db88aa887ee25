"""Which teams someone may see. Every look-up of the club's goes through it."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Select, select, true
from sqlalchemy.orm import InstrumentedAttribute

from matchreel.club.values import Member
from matchreel.library.tables import FIRST_TEAM, JobRow, MatchRow, ReelMatchRow, VideoRow


@dataclass(frozen=True)
class Scope:
    """By default it is the operator's, who sees everything."""

    member: Member | None = None
    team_id: int | None = None
    """The team whose matches are listed, and that new ones are added to."""
    team_ids: frozenset[int] | None = None
    """Those whose matches may be opened; None for all."""
    public: bool = False
    """Whether others see what the member sees, as in a group."""

    def oversees(self, team_id: int) -> bool:
        return not self.public and (self.member is None or self.member.leads(team_id))

    def team_of(self, member: Member) -> int:
        return self.team_id or member.team_id or FIRST_TEAM

    def covers(self, team: InstrumentedAttribute[int]) -> ColumnElement[bool]:
        return true() if self.team_ids is None else team.in_(self.team_ids)

    @property
    def matches(self) -> ColumnElement[bool]:
        return self.covers(MatchRow.team_id)

    @property
    def listed(self) -> ColumnElement[bool]:
        return MatchRow.team_id == self.team_id if self.team_id else self.matches

    @property
    def videos(self) -> ColumnElement[bool]:
        return VideoRow.match_id.in_(select(MatchRow.id).where(self.matches))

    def reels_beyond(self, matches: ColumnElement[bool]) -> Select[str]:
        """The ids of those that have any other match than these."""
        return select(ReelMatchRow.reel_id).join(MatchRow).where(~matches)

    @property
    def jobs(self) -> ColumnElement[bool]:
        own_video = JobRow.video_id.in_(select(VideoRow.id).where(self.videos))
        return own_video | (
            JobRow.video_id.is_(None) & JobRow.id.not_in(self.reels_beyond(self.matches))
        )
