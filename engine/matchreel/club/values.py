"""What the club tells an interface: plain values, read at one instant."""

import math
import re
import time
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import Self

from matchreel.domain.cut_list import Draft, HeldClip
from matchreel.domain.errors import NotAllowedError
from matchreel.domain.footage import Span
from matchreel.domain.heading import Heading
from matchreel.domain.match import Sport
from matchreel.domain.request import Corrections
from matchreel.files import safe_name
from matchreel.library.database import Library
from matchreel.library.disk import bytes_in
from matchreel.library.matches import day_of, heading_of, name_of, title_of
from matchreel.library.reels import (
    ORDER,
    OUTCOME,
    PICTURE_FILE,
    POSTER_FILE,
    REEL_FILE,
    Order,
    Outcome,
)
from matchreel.library.tables import (
    FIRST_TEAM,
    UNFINISHED,
    Approval,
    JobRow,
    MatchRow,
    MemberRow,
    ReelRow,
    Stage,
    State,
    VideoRow,
)
from matchreel.library.videos import arrived_path, is_missing, missing_words
from matchreel.rendering.exports import CutRow, cut_list_csv, youtube_chapters
from matchreel.requests.echo import echo
from matchreel.sports import sport_named

CLIP_REACH = 20
"""Seconds."""
ACTIVITIES = {
    Stage.RECEIVE: "Receiving the video",
    Stage.FETCH: "Fetching the video",
    Stage.ANALYSE: "Watching the match",
    Stage.WAIT: "Making your reel",
    Stage.RENDER: "Making your reel",
}


@dataclass(frozen=True)
class Member:
    id: int
    name: str
    owner: bool
    telegram_id: int | None
    teams: tuple[int, ...] = ()
    coached: tuple[int, ...] = ()
    team_id: int | None = None
    """The one of them that they see."""
    joined_at: float | None = None
    seen_at: float | None = field(default=None, compare=False)

    @classmethod
    def of(cls, row: MemberRow) -> Self:
        present = [membership for membership in row.memberships if not membership.removed_at]
        teams, coached = (
            tuple(m.team_id for m in present),
            tuple(m.team_id for m in present if m.coach),
        )
        chosen = row.team_id if row.owner or row.team_id in teams else next(iter(teams), None)
        who = row.id, row.name, row.owner, row.telegram_id
        return cls(*who, teams, coached, chosen, row.joined_at, row.seen_at)

    @property
    def presence(self) -> str:
        moments = {"Joined": self.joined_at, "last seen": self.seen_at}
        days = {words: time.localtime(at) for words, at in moments.items() if at}
        said = (f"{words} {d.tm_mday} {time.strftime('%b %Y', d)}" for words, d in days.items())
        return ", ".join(said) or "Not seen lately"

    def leads(self, team_id: int) -> bool:
        return self.owner or team_id in self.coached

    def answers_for(self, *member_ids: int) -> bool:
        """Whether this member may delete what is one of those members'. The owner always may."""
        return self.owner or self.id in member_ids


def check_owner(member: Member, action: str) -> None:
    if not member.owner:
        raise NotAllowedError(f"Only the club's owner can {action}, so please ask them.")


def check_coach(member: Member, team_id: int, action: str) -> None:
    if not member.leads(team_id):
        raise NotAllowedError(f"Only a coach or the club's owner can {action}, so please ask them.")


@dataclass(frozen=True)
class Job:
    """The work on one video, or on one reel."""

    id: str
    member_id: int
    video_id: int | None
    stage: Stage
    state: State
    share: float
    seconds_left: float | None
    message: str
    ahead: int = 0
    """The jobs that the same queue will do first."""

    @classmethod
    def of(cls, row: JobRow, ahead: int = 0) -> Self:
        where = row.id, row.member_id, row.video_id, Stage(row.stage), State(row.state)
        return cls(*where, row.share, row.seconds_left, row.message, ahead)

    @property
    def unfinished(self) -> bool:
        return self.state in UNFINISHED

    @property
    def running(self) -> bool:
        return self.state == State.RUNNING

    @property
    def failed(self) -> bool:
        return self.state == State.FAILED

    @property
    def receiving(self) -> bool:
        """Whether it waits for an interface to get its file."""
        return self.unfinished and self.stage == Stage.RECEIVE

    @property
    def problem(self) -> str:
        """Why it failed, or is held up; empty if all is well."""
        if self.unfinished and self.message:
            return f"{self.message} Nothing is lost, and I will try again by myself."
        return (self.message or "That did not work.") if self.failed else ""

    @property
    def activity(self) -> str:
        words = ACTIVITIES[self.stage]
        if self.problem or self.ahead:
            why = "held up" if self.problem else f"waiting, number {self.ahead + 1} in the queue"
            return f"{words}: {why}"
        return words if self.share else f"{words}\u2026"

    @property
    def how_far(self) -> str:
        if (seconds := self.seconds_left) is None:
            return f"{self.share:.0%}"
        left = "under a minute" if seconds < 60 else f"about {math.ceil(seconds / 60)} min"
        return f"{self.share:.0%}, {left} left"


@dataclass(frozen=True)
class Video:
    id: int
    match_id: int
    name: str
    fingerprint: str | None
    seconds: float
    size: int
    """The bytes of its file, once that has come whole."""
    job: Job
    """It counts as failed while the file is missing from the disk."""

    @classmethod
    def of(cls, library: Library, row: VideoRow) -> Self:
        job, path = Job.of(row.job), arrived_path(library, row)
        if not job.failed and is_missing(library, row):
            job = replace(job, state=State.FAILED, message=missing_words(row))
        size = bytes_in(path) if path else 0
        name = row.name or "A link"
        return cls(row.id, row.match_id, name, row.fingerprint, row.seconds, size, job)

    @property
    def warnings(self) -> list[str]:
        """What the user should know of it, such as that it is cut off."""
        lines = self.job.message.splitlines() if self.job.state == State.DONE else []
        return [line for line in lines if not line.startswith("Detector: ")]


@dataclass(frozen=True)
class ClubMatch:
    id: int
    title: str
    """Its day and its name."""
    day: date
    name: str
    heading: Heading
    sport: Sport
    sender: Member
    videos: tuple[Video, ...]
    team_id: int

    @classmethod
    def of(cls, library: Library, row: MatchRow) -> Self:
        videos = tuple(Video.of(library, video) for video in row.videos)
        sport, sender = sport_named(row.sport), Member.of(row.sender)
        called = title_of(row), day_of(row), name_of(row), heading_of(row)
        return cls(row.id, *called, sport, sender, videos, row.team_id)

    @property
    def pictured(self) -> tuple[str, int] | None:
        """The video and the second that stand for it."""
        shown = next((v for v in self.videos if v.fingerprint and v.size and v.seconds), None)
        return (shown.fingerprint, int(shown.seconds / 2)) if shown and shown.fingerprint else None

    @property
    def problem(self) -> str:
        return next((video.job.problem for video in self.videos if video.job.problem), "")

    @property
    def seconds(self) -> float:
        return sum(video.seconds for video in self.videos)

    @property
    def coming(self) -> list[Job]:
        """The jobs that are still taking in its videos."""
        return [video.job for video in self.videos if video.job.unfinished]

    @property
    def has_video(self) -> bool:
        """Whether any of its videos can be used, or is on its way."""
        return any(v.job.unfinished or (v.fingerprint and not v.job.failed) for v in self.videos)


@dataclass(frozen=True)
class Doubt:
    """A play that may have changed the score."""

    moment: float
    question: str
    excerpt: tuple[str, int, int]
    """The fingerprint of the video that shows it, and the first and last second there."""
    size_wh: tuple[int, int]
    """Of that video."""


@dataclass(frozen=True)
class Reel:
    """One that is on its way, has failed, waits for an answer, or is ready."""

    id: str
    match_ids: tuple[int, ...]
    order: Order
    outcome: Outcome | None
    job: Job
    folder: Path
    made_at: float
    team_id: int
    approval: str | None
    needs_approval: bool = False
    """Whether it may not go to a group or get a link yet."""
    withheld: bool = False
    """Whether it shows something that has been taken down."""

    @classmethod
    def of(
        cls, library: Library, row: ReelRow, withdrawn: Collection[Span], guarded: Collection[int]
    ) -> Self:
        """The `guarded` teams have a child who is not to be shown."""
        outcome = OUTCOME.validate_python(row.outcome) if row.outcome else None
        order, matches = ORDER.validate_python(row.order), tuple(m.match_id for m in row.matches)
        folder = library.reel_folder(row.id)
        team_id = next((link.team_id for link in row.matches), FIRST_TEAM)
        job, when = Job.of(row.job), row.job.made_at
        reel = cls(row.id, matches, order, outcome, job, folder, when, team_id, row.approval)
        unapproved = row.approval == Approval.REFUSED or (
            team_id in guarded and row.approval != Approval.GIVEN
        )
        return replace(reel, needs_approval=unapproved, withheld=reel.shows(withdrawn))

    @property
    def spans(self) -> list[Span]:
        """What its video shows. Of the earliest stored reels, only the key moments are known."""
        draft = self.draft
        held = [Span(clip.spot.fingerprint, clip.start, clip.end) for clip in draft.held]
        around = [
            Span(s.fingerprint, s.second - CLIP_REACH, s.second + CLIP_REACH) for s in draft.clips
        ]
        return (held or around) if self.playable else []

    @property
    def may_pass_on(self) -> bool:
        return not (self.needs_approval or self.withheld)

    def shows(self, spans: Collection[Span]) -> bool:
        return bool(spans) and any(span.overlaps(own) for own in self.spans for span in spans)

    @property
    def playable(self) -> bool:
        return bool(self.outcome and self.outcome.lines)

    @property
    def asks_team(self) -> bool:
        """Whether it waits to be told which team is ours. Its picture then shows both."""
        return bool(self.outcome and not self.outcome.lines)

    @property
    def asks_score(self) -> bool:
        """Whether knowing the score could make it better."""
        return bool(self.outcome and self.outcome.doubts and self.draft.request.score is None)

    @property
    def likelier_sport(self) -> Sport | None:
        name = self.outcome.likelier_sport if self.outcome else None
        return sport_named(name) if name else None

    @property
    def sport(self) -> Sport:
        return sport_named(self.order.sport)

    @property
    def draft(self) -> Draft:
        """What a change to it starts from."""
        if not self.outcome:
            return self.order.draft
        draft, rows = self.outcome.draft, self.clips
        if draft.held or len(rows) != len(draft.clips):
            return draft
        held = (
            HeldClip(spot, row.start, row.end, description=row.description)
            for spot, row in zip(draft.clips, rows, strict=True)
        )
        return replace(draft, held=tuple(held), seconds=self.outcome.seconds)

    @property
    def clips(self) -> list[CutRow]:
        """As its video has them."""
        return [row for row in self.outcome.rows if not row.is_replay] if self.outcome else []

    @property
    def version(self) -> str:
        """When it was asked for, which tells it from the match's other reels."""
        at = time.localtime(self.made_at)
        return f"{at.tm_mday} {time.strftime('%b, %H:%M', at)}"

    @property
    def asked(self) -> str:
        draft = self.draft
        edited = ", edited" * bool(draft.fixed and (draft.picks or draft.aims))
        return echo(self.order.draft.request, Corrections(), self.sport) + edited

    @property
    def understood(self) -> str:
        """What was asked, with the corrections to the reel before."""
        draft = self.order.draft
        return echo(draft.request, self.order.corrections, self.sport, fixed=draft.fixed)

    @property
    def file_name(self) -> str:
        name = (self.outcome.name or self.outcome.heading) if self.outcome else ""
        words = re.findall(r"[\w-]+", name.replace("\u2013", "-"))
        return safe_name(f"{' '.join(words) or 'reel'}.mp4")

    @property
    def table(self) -> bytes | None:
        """The cut list as CSV."""
        return cut_list_csv(self.outcome.rows, self.outcome.heading) if self.outcome else None

    @property
    def chapters(self) -> list[str]:
        """For YouTube."""
        return youtube_chapters(self.outcome.rows) if self.outcome and self.outcome.rows else []

    @property
    def video(self) -> Path:
        return self.folder / REEL_FILE

    @property
    def picture(self) -> Path:
        return self.folder / PICTURE_FILE

    @property
    def poster(self) -> Path:
        poster = self.folder / POSTER_FILE
        return poster if poster.exists() else self.picture
