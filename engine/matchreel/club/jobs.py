"""Following, retrying and cancelling the work on videos and reels."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from matchreel.club.scope import Scope
from matchreel.club.values import Job, Member, Video
from matchreel.domain import limits
from matchreel.domain.errors import NotAllowedError, RequestError
from matchreel.downloads.links import is_link
from matchreel.jobs.queue import JobQueue
from matchreel.library.database import Library
from matchreel.library.deletion import delete_match, delete_reels
from matchreel.library.tables import UNFINISHED, JobRow, ReelMatchRow, Stage, State, VideoRow
from matchreel.library.videos import arrived_path, missing_words

GONE = "That has been deleted, so send the match again or pick another."
UNFINISHED_JOBS = select(JobRow).where(JobRow.state.in_(UNFINISHED)).order_by(JobRow.made_at)


class Jobs:
    def __init__(self, library: Library, scope: Scope, queue: JobQueue) -> None:
        self._library, self._scope, self._queue = library, scope, queue

    def find(self, job_ids: Sequence[str]) -> list[Job]:
        """The oldest first. One that was cancelled or deleted is not among them."""
        with self._library.session() as session:
            queue = [job for job in session.scalars(UNFINISHED_JOBS) if not job.message]
            rows = (
                select(JobRow)
                .where(JobRow.id.in_(job_ids), self._scope.jobs)
                .order_by(JobRow.made_at)
            )
            return [
                Job.of(job, sum(_is_ahead(other, job) for other in queue))
                for job in session.scalars(rows)
            ]

    def open(self, member: Member) -> list[Job]:
        """A member's jobs that are unfinished, or have failed."""
        theirs = select(JobRow.id).filter_by(member_id=member.id).where(JobRow.state != State.DONE)
        with self._library.session() as session:
            job_ids = list(session.scalars(theirs))
        return self.find(job_ids)

    def retry(self, member: Member, job_id: str) -> list[str]:
        """Any member may. Gives the jobs that run again: this one and, for a video, the member's
        last reel of its match if that failed."""
        with self._library.session() as session:
            if not (
                job := session.scalar(select(JobRow).filter_by(id=job_id).where(self._scope.jobs))
            ):
                raise RequestError(GONE)
            video = session.get(VideoRow, job.video_id or 0)
            reels = select(JobRow).join(ReelMatchRow, ReelMatchRow.reel_id == JobRow.id)
            reels = reels.where(ReelMatchRow.match_id == (video.match_id if video else 0))
            newest = reels.where(JobRow.member_id == member.id).order_by(JobRow.made_at.desc())
            reel = session.scalar(newest)
        if not (Video.of(self._library, video).job if video else Job.of(job)).problem:
            return []
        if video and not (is_link(video.origin) or arrived_path(self._library, video)):
            raise RequestError(f"I do not have {video.name}, so please send it again.")
        self._queue.restart(job_id, even_if_ended=True, stage=Stage.FETCH if video else Stage.WAIT)
        return [job_id, *(self.retry(member, reel.id) if reel else ())]

    def fail(self, job_id: str, why: str) -> None:
        """For an interface that cannot get a job's file."""
        _fail(self._library, job_id, why)

    def cancel_all(self, member: Member) -> list[Job]:
        """Stops a member's jobs, except for videos that someone else's reel is waiting for.

        A video that has come whole is kept, as a failed job that can be tried again.
        """
        others = UNFINISHED_JOBS.where(JobRow.member_id != member.id).with_only_columns(JobRow.id)
        awaited = select(ReelMatchRow.match_id).where(ReelMatchRow.reel_id.in_(others))
        with self._library.session() as session:
            jobs = list(
                session.scalars(
                    UNFINISHED_JOBS.filter_by(member_id=member.id).where(self._scope.jobs)
                )
            )
            theirs = (
                VideoRow.id.in_([job.video_id for job in jobs]),
                VideoRow.match_id.not_in(awaited),
            )
            videos = list(session.scalars(select(VideoRow).where(*theirs)))
        jobs = [job for job in jobs if job.video_id in (None, *(video.id for video in videos))]
        delete_reels(self._library, [job.id for job in jobs if job.video_id is None])
        for video in videos:
            stop_video(self._library, video)
        self._queue.cancel([job.id for job in jobs])
        return list(map(Job.of, jobs))


def stop_video(library: Library, video: VideoRow) -> None:
    """Gives up on taking a video in. It is deleted only if it has never been here whole."""
    if arrived_path(library, video):
        _fail(library, video.job.id, f"The work on {video.name} was stopped; I have kept it.")
    elif video.fingerprint:
        _fail(library, video.job.id, missing_words(video))
    else:
        delete_match(library, video.match_id, video.id)


def _fail(library: Library, job_id: str, why: str) -> None:
    with library.session() as session:
        if (job := session.get(JobRow, job_id)) and job.state in UNFINISHED:
            job.state, job.message = State.FAILED, why


def check_job_limit(session: Session, member: Member) -> None:
    """A match counts once, however many videos it has."""
    jobs = UNFINISHED_JOBS.filter_by(member_id=member.id).outerjoin(VideoRow)
    pairs = session.execute(jobs.with_only_columns(JobRow.id, VideoRow.match_id))
    if len({match_id or job_id for job_id, match_id in pairs}) >= limits.JOBS_A_MEMBER:
        raise NotAllowedError(
            f"You have {limits.JOBS_A_MEMBER} jobs waiting, which is the limit, so send this again "
            "when one is done."
        )


def _is_ahead(other: JobRow, job: JobRow) -> bool:
    earlier = other.state == State.RUNNING or other.made_at < job.made_at
    queued = job.state == State.WAITING and job.stage not in (Stage.RECEIVE, Stage.WAIT)
    return queued and other.stage == job.stage and earlier
