"""The library's schema. A change here needs a migration. Times are seconds since 1970."""

import time
from datetime import date
from enum import StrEnum
from typing import Any, ClassVar

from sqlalchemy import JSON, BigInteger, Double, ForeignKey, MetaData, String, select
from sqlalchemy.orm import DeclarativeBase, Mapped, column_property, mapped_column, relationship

from matchreel.domain.match import MarkAction

Json = dict[str, Any]
NEVER_REUSED = {"sqlite_autoincrement": True}
"""Old buttons and messages still name a deleted row, and must not find a new one in its place."""
FIRST_TEAM = 1
"""Every club has it."""


class Stage(StrEnum):
    """What a job is at. A video's goes through the first three, and a reel's the last two."""

    RECEIVE = "receive"
    """An interface is getting the file."""
    FETCH = "fetch"
    ANALYSE = "analyse"
    WAIT = "wait"
    """For the match's videos."""
    RENDER = "render"


class State(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


UNFINISHED = (State.WAITING, State.RUNNING)


class Approval(StrEnum):
    """Of a reel whose team has a child who is not to be shown."""

    ASKED = "asked"
    TOLD = "told"
    """The coaches have been asked in a chat too."""
    GIVEN = "given"
    REFUSED = "refused"


class Row(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_name)s",
            "ix": "ix_%(table_name)s_%(column_0_name)s",
        }
    )
    type_annotation_map: ClassVar = {Json: JSON, float: Double}


class MemberRow(Row):
    __tablename__ = "members"
    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    telegram_id: Mapped[int | None] = mapped_column(BigInteger, unique=True)
    owner: Mapped[bool] = mapped_column(default=False)
    removed_at: Mapped[float | None]
    joined_at: Mapped[float | None] = mapped_column(default=time.time)
    seen_at: Mapped[float | None]
    team_id: Mapped[int | None]
    """The one that they last chose to see."""
    memberships: Mapped[list["MembershipRow"]] = relationship(
        order_by="MembershipRow.team_id", lazy="selectin", viewonly=True
    )


class TeamRow(Row):
    __tablename__ = "teams"
    __table_args__ = NEVER_REUSED
    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    colour: Mapped[str | None]
    sport: Mapped[str | None]


class ChildRow(Row):
    __tablename__ = "children"
    __table_args__ = NEVER_REUSED
    id: Mapped[int] = mapped_column(primary_key=True)
    team_id: Mapped[int] = mapped_column(ForeignKey("teams.id", ondelete="CASCADE"))
    name: Mapped[str]
    number: Mapped[int | None]
    hidden: Mapped[bool] = mapped_column(default=False)


class MembershipRow(Row):
    __tablename__ = "memberships"
    member_id: Mapped[int] = mapped_column(
        ForeignKey("members.id", ondelete="CASCADE"), primary_key=True
    )
    team_id: Mapped[int] = mapped_column(
        ForeignKey("teams.id", ondelete="CASCADE"), primary_key=True
    )
    coach: Mapped[bool] = mapped_column(default=False)
    child_id: Mapped[int | None]
    removed_at: Mapped[float | None]


class TapRow(Row):
    """A live button, tapped at the pitch."""

    __tablename__ = "taps"
    __table_args__ = NEVER_REUSED
    id: Mapped[int] = mapped_column(primary_key=True)
    team_id: Mapped[int] = mapped_column(ForeignKey("teams.id", ondelete="CASCADE"))
    member_id: Mapped[int] = mapped_column(ForeignKey("members.id", ondelete="CASCADE"))
    at: Mapped[float]
    kind: Mapped[str]
    side: Mapped[str | None]
    name: Mapped[str | None]


class TakedownRow(Row):
    """Its spans are shown nowhere. A coach who puts them back empties them."""

    __tablename__ = "takedowns"
    __table_args__ = NEVER_REUSED
    id: Mapped[int] = mapped_column(primary_key=True)
    team_id: Mapped[int] = mapped_column(ForeignKey("teams.id", ondelete="CASCADE"))
    member_id: Mapped[int] = mapped_column(ForeignKey("members.id", ondelete="CASCADE"))
    what: Mapped[str]
    spans: Mapped[list[Json]] = mapped_column(JSON)
    reel_ids: Mapped[list[str]] = mapped_column(JSON)
    decided: Mapped[bool] = mapped_column(default=False)
    told: Mapped[bool] = mapped_column(default=False)
    """Whether the bot has deleted its copies and told the coaches."""
    member: Mapped[MemberRow] = relationship(lazy="joined")


class InvitationRow(Row):
    __tablename__ = "invitations"
    code: Mapped[str] = mapped_column(primary_key=True)
    for_owner: Mapped[bool]
    team_id: Mapped[int] = mapped_column(server_default="1")
    member_id: Mapped[int | None]
    """If it links this member with a Telegram account."""
    made_at: Mapped[float] = mapped_column(default=time.time)


class SignInRow(Row):
    """A secret that signs a member in: a link's, or the cookie of a browser that opened one."""

    __tablename__ = "passes"
    digest: Mapped[str] = mapped_column(primary_key=True)
    member_id: Mapped[int] = mapped_column(ForeignKey("members.id"), index=True)
    kind: Mapped[str]
    expires_at: Mapped[float]


class MatchRow(Row):
    __tablename__ = "matches"
    __table_args__ = NEVER_REUSED
    id: Mapped[int] = mapped_column(primary_key=True)
    sport: Mapped[str]
    sender_id: Mapped[int] = mapped_column(ForeignKey("members.id"))
    added_at: Mapped[float] = mapped_column(default=time.time)
    home_team: Mapped[str] = mapped_column(server_default="")
    away_team: Mapped[str] = mapped_column(server_default="")
    score: Mapped[str] = mapped_column(server_default="")
    team_id: Mapped[int] = mapped_column(server_default="1")
    played_on: Mapped[date | None]
    """If someone has said."""
    sender: Mapped[MemberRow] = relationship(lazy="joined")
    videos: Mapped[list["VideoRow"]] = relationship(
        order_by="(VideoRow.place.nulls_last(), VideoRow.id)", lazy="selectin", viewonly=True
    )


class VideoRow(Row):
    __tablename__ = "videos"
    __table_args__ = NEVER_REUSED
    id: Mapped[int] = mapped_column(primary_key=True)
    match_id: Mapped[int] = mapped_column(ForeignKey("matches.id", ondelete="CASCADE"), index=True)
    origin: Mapped[str]
    """The link, or an interface's own lasting name for the file."""
    name: Mapped[str]
    fingerprint: Mapped[str | None] = mapped_column(index=True)
    """None until the file is here."""
    seconds: Mapped[float] = mapped_column(default=0)
    upload_bytes: Mapped[int | None] = mapped_column(BigInteger)
    """The whole size of one that comes from the page, chunk by chunk."""
    sha256: Mapped[str | None]
    """Of the whole file, if it could be taken as the bytes arrived."""
    filmed_on: Mapped[date | None]
    place: Mapped[int | None]
    """Among its match's videos, once someone has put them in order."""
    job: Mapped["JobRow"] = relationship(lazy="joined", viewonly=True)


class ContentRow(Row):
    """Which file a fingerprint stands for."""

    __tablename__ = "contents"
    sha256: Mapped[str] = mapped_column(primary_key=True)
    fingerprint: Mapped[str] = mapped_column(unique=True)


class RemovalRow(Row):
    """A fingerprint or a job's id whose folders are to go. No folder goes for want of a row."""

    __tablename__ = "removals"
    name: Mapped[str] = mapped_column(primary_key=True)
    made_at: Mapped[float] = mapped_column(default=time.time)


class MarkRow(Row):
    __tablename__ = "marks"
    id: Mapped[int] = mapped_column(primary_key=True)
    sport: Mapped[str]
    fingerprint: Mapped[str] = mapped_column(index=True)
    second: Mapped[float]
    kind: Mapped[str | None]
    action: Mapped[MarkAction] = mapped_column(String)
    team: Mapped[str | None]
    person: Mapped[str] = mapped_column(server_default="")
    name: Mapped[str | None]
    team_id: Mapped[int | None]
    """Of a mark with a child's name, which no other team sees."""


class NoteRow(Row):
    """Only what was understood is kept, never a chat's own words."""

    __tablename__ = "notes"
    id: Mapped[int] = mapped_column(primary_key=True)
    match_id: Mapped[int] = mapped_column(ForeignKey("matches.id", ondelete="CASCADE"), index=True)
    sport: Mapped[str]
    note: Mapped[Json]


class LessonRow(Row):
    """A corrected play, as a few numbers. It outlives its match."""

    __tablename__ = "lessons"
    id: Mapped[int] = mapped_column(primary_key=True)
    sport: Mapped[str]
    traits: Mapped[list[float]] = mapped_column(JSON)
    kind: Mapped[str]


class DraftRow(Row):
    """A person's last reel of some videos."""

    __tablename__ = "drafts"
    person: Mapped[str] = mapped_column(primary_key=True)
    videos_key: Mapped[str] = mapped_column(primary_key=True)
    draft: Mapped[Json]
    fingerprints: Mapped[str] = mapped_column(server_default="")
    """Those videos', with spaces between."""


class JobRow(Row):
    """Taking in one video, or making one reel: who asked, the progress, and how it ended."""

    __tablename__ = "jobs"
    id: Mapped[str] = mapped_column(primary_key=True)
    member_id: Mapped[int] = mapped_column(ForeignKey("members.id"))
    video_id: Mapped[int | None] = mapped_column(ForeignKey("videos.id", ondelete="SET NULL"))
    stage: Mapped[str]
    state: Mapped[str] = mapped_column(index=True)
    made_at: Mapped[float] = mapped_column(default=time.time)
    share: Mapped[float] = mapped_column(default=0)
    seconds_left: Mapped[float | None]
    message: Mapped[str] = mapped_column(default="")
    """Why it failed or is held up. Once it is done, what the user should know."""
    attempt: Mapped[int] = mapped_column(server_default="0")
    """Raised when it is started afresh, after which no earlier attempt can change it."""


class ReelRow(Row):
    """It has the id of the job that makes it."""

    __tablename__ = "reels"
    id: Mapped[str] = mapped_column(ForeignKey("jobs.id"), primary_key=True)
    order: Mapped[Json]
    outcome: Mapped[Json | None] = mapped_column(JSON(none_as_null=True))
    approval: Mapped[str | None]
    job: Mapped[JobRow] = relationship(lazy="joined", viewonly=True)
    matches: Mapped[list["ReelMatchRow"]] = relationship(
        order_by="ReelMatchRow.match_id", lazy="selectin", viewonly=True
    )


class ReelMatchRow(Row):
    __tablename__ = "reel_matches"
    reel_id: Mapped[str] = mapped_column(
        ForeignKey("reels.id", ondelete="CASCADE"), primary_key=True
    )
    match_id: Mapped[int] = mapped_column(
        ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    team_id: Mapped[int] = column_property(
        select(MatchRow.team_id)
        .where(MatchRow.id == match_id)
        .correlate_except(MatchRow)
        .scalar_subquery()
    )


class RevisionRow(Row):
    """A member's changes to a reel that have not been rendered yet."""

    __tablename__ = "worksheets"
    reel_id: Mapped[str] = mapped_column(
        ForeignKey("reels.id", ondelete="CASCADE"), primary_key=True
    )
    member_id: Mapped[int] = mapped_column(ForeignKey("members.id"), primary_key=True)
    steps: Mapped[list[Json]] = mapped_column(JSON)


class ShareRow(Row):
    """A link that opens one reel for anyone who has it."""

    __tablename__ = "shares"
    token: Mapped[str] = mapped_column(primary_key=True)
    reel_id: Mapped[str] = mapped_column(ForeignKey("reels.id", ondelete="CASCADE"), index=True)
    member_id: Mapped[int] = mapped_column(ForeignKey("members.id"))
    expires_at: Mapped[float]

    member: Mapped[MemberRow] = relationship(lazy="joined")


class MemoRow(Row):
    """A small value that must outlast a restart, such as the state of a chat."""

    __tablename__ = "memos"
    topic: Mapped[str] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    content: Mapped[Json]
