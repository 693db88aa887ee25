"""The library's schema. A change here needs a migration. Times are seconds since 1970."""

import time
from typing import Any, ClassVar

from sqlalchemy import JSON, BigInteger, Double, ForeignKey, MetaData, String
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from matchreel.domain.match import MarkAction

Json = dict[str, Any]
NEVER_REUSED = {"sqlite_autoincrement": True}
"""Old buttons and messages still name a deleted row, and must not find a new one in its place."""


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


class Member(Row):
    __tablename__ = "members"
    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    telegram_id: Mapped[int | None] = mapped_column(BigInteger, unique=True)
    owner: Mapped[bool] = mapped_column(default=False)
    removed_at: Mapped[float | None]


class Invitation(Row):
    __tablename__ = "invitations"
    code: Mapped[str] = mapped_column(primary_key=True)
    for_owner: Mapped[bool]
    made_at: Mapped[float] = mapped_column(default=time.time)


class Pass(Row):
    """A secret that signs a member in: a link's, or the cookie of a browser that opened one."""

    __tablename__ = "passes"
    digest: Mapped[str] = mapped_column(primary_key=True)
    member_id: Mapped[int] = mapped_column(ForeignKey("members.id"), index=True)
    kind: Mapped[str]
    expires_at: Mapped[float]


class ClubMatch(Row):
    __tablename__ = "matches"
    __table_args__ = NEVER_REUSED
    id: Mapped[int] = mapped_column(primary_key=True)
    sport: Mapped[str]
    sender_id: Mapped[int] = mapped_column(ForeignKey("members.id"))
    added_at: Mapped[float] = mapped_column(default=time.time)
    home_team: Mapped[str] = mapped_column(server_default="")
    away_team: Mapped[str] = mapped_column(server_default="")
    score: Mapped[str] = mapped_column(server_default="")
    sender: Mapped[Member] = relationship(lazy="joined")
    videos: Mapped[list["Video"]] = relationship(
        order_by="Video.id", lazy="selectin", viewonly=True
    )


class Video(Row):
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


class MarkRow(Row):
    __tablename__ = "marks"
    id: Mapped[int] = mapped_column(primary_key=True)
    sport: Mapped[str]
    fingerprint: Mapped[str] = mapped_column(index=True)
    second: Mapped[float]
    kind: Mapped[str | None]
    action: Mapped[MarkAction] = mapped_column(String)
    team: Mapped[str | None]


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


class Job(Row):
    """Taking in one video, or making one reel."""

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
    """Why it failed, or what the user should know."""


class Reel(Row):
    """It has the id of the job that makes it."""

    __tablename__ = "reels"
    id: Mapped[str] = mapped_column(ForeignKey("jobs.id"), primary_key=True)
    order: Mapped[Json]
    outcome: Mapped[Json | None] = mapped_column(JSON(none_as_null=True))


class ReelMatch(Row):
    __tablename__ = "reel_matches"
    reel_id: Mapped[str] = mapped_column(
        ForeignKey("reels.id", ondelete="CASCADE"), primary_key=True
    )
    match_id: Mapped[int] = mapped_column(
        ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True, index=True
    )


class WorksheetRow(Row):
    """A member's changes to a reel that have not been rendered yet."""

    __tablename__ = "worksheets"
    reel_id: Mapped[str] = mapped_column(
        ForeignKey("reels.id", ondelete="CASCADE"), primary_key=True
    )
    member_id: Mapped[int] = mapped_column(ForeignKey("members.id"), primary_key=True)
    steps: Mapped[list[Json]] = mapped_column(JSON)


class Share(Row):
    """A link that opens one reel for anyone who has it."""

    __tablename__ = "shares"
    token: Mapped[str] = mapped_column(primary_key=True)
    reel_id: Mapped[str] = mapped_column(ForeignKey("reels.id", ondelete="CASCADE"), index=True)
    member_id: Mapped[int] = mapped_column(ForeignKey("members.id"))
    expires_at: Mapped[float]

    member: Mapped[Member] = relationship(lazy="joined")


class Memo(Row):
    """What an interface must remember across a restart."""

    __tablename__ = "memos"
    topic: Mapped[str] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    content: Mapped[Json]
