"""Adding videos to the club, as links or as files that an interface receives."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from sqlalchemy import select

from matchreel.club.jobs import GONE, check_job_limit, stop_video
from matchreel.club.matches import sport_choice
from matchreel.club.scope import Scope
from matchreel.club.values import Member, Video
from matchreel.domain.errors import LinkError, RequestError
from matchreel.downloads.links import INSTEAD, check_link, is_link, links_in
from matchreel.files import safe_name
from matchreel.jobs.queue import JobQueue
from matchreel.library.corrections import chosen_sport
from matchreel.library.database import Library
from matchreel.library.tables import JobRow, MatchRow, Stage, State, VideoRow
from matchreel.library.videos import arrived_path, check_match_fits

PAGE_JOB = "page-"


def new_job_id() -> str:
    """For where nothing is asked twice. The bot names a job after its message instead, so that
    dealing with the message again after a crash adds nothing."""
    return PAGE_JOB + secrets.token_hex(8)


@dataclass(frozen=True)
class NewVideo:
    job_id: str
    origin: str
    """The link, or an interface's own lasting name for the file."""
    name: str = ""
    upload_bytes: int | None = None

    @classmethod
    def link(cls, link: str, job_id: str | None = None) -> Self:
        check_link(link)
        return cls(job_id or new_job_id(), link)


class Videos:
    def __init__(self, library: Library, scope: Scope, queue: JobQueue) -> None:
        self._library, self._scope, self._queue = library, scope, queue

    def of_job(self, job_id: str) -> Video | None:
        with self._library.session() as session:
            row = session.scalar(
                select(VideoRow).join(JobRow).where(JobRow.id == job_id, self._scope.videos)
            )
        return Video.of(self._library, row) if row else None

    def match_with(self, videos: Sequence[NewVideo]) -> int | None:
        """The match that has all of these links or files already."""
        origins = {video.origin for video in videos}
        with self._library.session() as session:
            found = session.scalars(
                select(MatchRow)
                .where(self._scope.listed)
                .join(VideoRow)
                .filter_by(origin=min(origins))
            )
            return next((m.id for m in found if origins <= {v.origin for v in m.videos}), None)

    def add_links(self, member: Member, text: str, match_id: int | None = None) -> tuple[int, str]:
        """Adds the links in some text to a match. Gives the match's id, and the other words."""
        addresses, words = links_in(text)
        if not (links := [NewVideo.link(link) for link in addresses]):
            raise LinkError(
                "That is not a link. Copy the video's link, which starts with https://."
            )
        return self.add(member, links, match_id or self.match_with(links))[
            0
        ].match_id, words.strip()

    def add(
        self,
        member: Member,
        videos: Sequence[NewVideo],
        match_id: int | None,
        *,
        counted: bool = True,
    ) -> list[Video]:
        """Adds videos to a match, or to a new one. One that the match has already is not added
        twice, but is tried again if it had failed or has gone missing. A new match is not
        `counted` against the member's jobs while it may yet be joined to another."""
        sport = chosen_sport(self._library, *sport_choice(self._library, self._scope, member))
        again, team_id = self.of_job(videos[0].job_id), self._scope.team_of(member)
        match_id = again.match_id if again else match_id
        with self._library.session() as session:
            if match_id is None:
                if counted:
                    check_job_limit(session, member)
                session.add(
                    match := MatchRow(sport=sport.name, sender_id=member.id, team_id=team_id)
                )
                session.flush()
                match_id = match.id
            elif not session.scalar(
                select(MatchRow.id).filter_by(id=match_id).where(self._scope.matches)
            ):
                raise RequestError(GONE)
            earlier = session.scalars(select(VideoRow).filter_by(match_id=match_id)).all()
            rows = {row.origin: row for row in earlier}
            for new in (new for new in videos if new.origin not in rows):
                stage = Stage.FETCH if is_link(new.origin) else Stage.RECEIVE
                row = VideoRow(match_id=match_id, origin=new.origin, upload_bytes=new.upload_bytes)
                row.name = safe_name(new.name) if stage == Stage.RECEIVE else ""
                session.add(rows.setdefault(new.origin, row))
                session.flush()
                job = JobRow(id=new.job_id, member_id=member.id, video_id=row.id)
                job.stage, job.state = stage, State.WAITING
                session.add(job)
                session.flush()
                session.refresh(row)
            check_match_fits(self._library, [row for row in rows.values() if not _failed(row)])
        added = [rows[video.origin] for video in videos]
        for row in added:
            self._start(row, member)
        if all(_failed(row) for row in earlier):  # so these are a new try at the same thing
            for row in set(earlier) - set(added):
                stop_video(self._library, row)
        return [video for row in added if (video := self.of_job(row.job.id))]

    @staticmethod
    def suggests_upload(refusal: str) -> bool:
        """Whether a link's refusal says to upload the video on the page instead."""
        return INSTEAD in refusal

    def incoming_path(self, video: Video) -> Path:
        """Where an interface puts a file, before it calls `received`."""
        return self._library.incoming_folder(video.job.id) / video.name

    def received(self, job_id: str, sha256: str | None = None) -> None:
        self._queue.received(job_id, sha256)

    def _start(self, row: VideoRow, member: Member) -> None:
        if Video.of(self._library, row).job.problem:
            at_hand = is_link(row.origin) or arrived_path(self._library, row)
            stage = Stage.FETCH if at_hand else Stage.RECEIVE
            sender = row.job.member_id if row.fingerprint else member.id
            self._queue.restart(row.job.id, even_if_ended=True, stage=stage, member_id=sender)
        else:
            self._queue.start(row.job.id)


def _failed(video: VideoRow) -> bool:
    return video.job.state == State.FAILED
