"""The list of jobs. Interfaces add to it and read it; workers take from it.

A job's id is chosen by whoever adds it, from the message that asked for it, so adding the same job
again after a crash adds nothing.
"""

import secrets
import shutil
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Select, func, select, update
from sqlalchemy.orm import Session, aliased

from matchreel.domain import limits
from matchreel.domain.errors import LimitError, NotAllowedError, RequestError
from matchreel.files import remove_scraps
from matchreel.jobs.orders import ORDER, OUTCOME, Order, StoredReel
from matchreel.library.chosen_sports import ChosenSports
from matchreel.library.database import Library
from matchreel.library.matches import Matches
from matchreel.library.states import UNFINISHED, Stage, State
from matchreel.library.tables import ClubMatch, Job, Member, Reel, ReelMatch, Video

PAGE_JOB = "page-"


def new_job_id() -> str:
    """For the page, where nothing is asked twice."""
    return PAGE_JOB + secrets.token_hex(8)


@dataclass(frozen=True)
class Arrival:
    """A video that is on its way."""

    job_id: str
    origin: str
    name: str
    stage: Stage
    """`FETCH` for a link, or `RECEIVE` for a file that the interface will put in its folder."""
    upload_bytes: int | None = None


@dataclass(frozen=True)
class Status:
    job: Job
    ahead: int
    """The jobs that the same queue will do first."""


class Board:
    def __init__(self, library: Library) -> None:
        self._library, self._matches = library, Matches(library)

    def take_in(self, member: Member, arrivals: Sequence[Arrival], match_id: int | None) -> int:
        """Adds videos to a match, or to a new one, and gives the match's id."""
        sport = ChosenSports(self._library).of(member.id)
        with self._library.session() as session:
            if earlier := session.scalar(
                select(Video).join(Job).where(Job.id == arrivals[0].job_id)
            ):
                return earlier.match_id
            match = session.get(ClubMatch, match_id) if match_id else None
            if match is None:
                _check_room(session, member)
                match = ClubMatch(sport=sport.name, sender_id=member.id)
                session.add(match)
                session.flush()
            if len(match.videos) + len(arrivals) > limits.VIDEOS_A_MATCH:
                raise LimitError(f"A match can have {limits.VIDEOS_A_MATCH} videos at most.")
            for arrival in arrivals:
                video = Video(match_id=match.id, origin=arrival.origin, name=arrival.name)
                video.upload_bytes = arrival.upload_bytes
                session.add(video)
                session.flush()
                session.merge(_job(arrival.job_id, member, arrival.stage, video.id))
            return match.id

    def order(self, job_id: str, member: Member, match_ids: Sequence[int], order: Order) -> None:
        with self._library.session() as session:
            if session.get(Job, job_id):
                return
            _check_room(session, member)
            present = list(session.scalars(select(ClubMatch.id).where(ClubMatch.id.in_(match_ids))))
            if not present:
                raise RequestError("That match has been deleted, so send its video again.")
            for row in (
                _job(job_id, member, Stage.RENDER),
                Reel(id=job_id, order=ORDER.dump_python(order, mode="json")),
                *(ReelMatch(reel_id=job_id, match_id=match_id) for match_id in present),
            ):
                session.add(row)
                session.flush()

    def reel(self, reel_id: str | None) -> StoredReel | None:
        with self._library.session() as session:
            if not reel_id or not (row := session.get(Reel, reel_id)):
                return None
            matches = sorted(session.scalars(select(ReelMatch.match_id).filter_by(reel_id=row.id)))
        outcome = OUTCOME.validate_python(row.outcome) if row.outcome else None
        folder = self._library.reel_folder(row.id)
        return StoredReel(row.id, tuple(matches), ORDER.validate_python(row.order), outcome, folder)

    def job(self, job_id: str) -> Job:
        with self._library.session() as session:
            return session.get_one(Job, job_id)

    def video(self, job_id: str) -> Video | None:
        with self._library.session() as session:
            return session.scalar(select(Video).join(Job).where(Job.id == job_id))

    def statuses(self, job_ids: Sequence[str]) -> list[Status]:
        with self._library.session() as session:
            queue = list(session.scalars(_ready()))
            jobs = session.scalars(select(Job).where(Job.id.in_(job_ids)).order_by(Job.made_at))
            return [Status(job, sum(_is_ahead(other, job) for other in queue)) for job in jobs]

    def unfinished(self, member: Member) -> list[Job]:
        with self._library.session() as session:
            return list(session.scalars(_unfinished().filter_by(member_id=member.id)))

    def intake(self, match_ids: Sequence[int]) -> list[Job]:
        """The jobs that are still taking in these matches' videos."""
        with self._library.session() as session:
            jobs = _unfinished().join(Video).where(Video.match_id.in_(match_ids))
            return list(session.scalars(jobs))

    def ready(self) -> list[Job]:
        """The unfinished jobs that wait for nothing but a worker, oldest first."""
        with self._library.session() as session:
            return list(session.scalars(_ready()))

    def report(self, job_id: str, **changes: object) -> bool:
        """Changes a job unless it has finished, as it has if someone cancelled it."""
        with self._library.session() as session:
            return change(session, job_id, **changes)

    def advance(self, job_id: str, done: Stage, due: Stage) -> None:
        """Only once, however many tries at the stage get this far."""
        moving = update(Job).filter_by(id=job_id, stage=done).where(Job.state.in_(UNFINISHED))
        with self._library.session() as session:
            session.execute(
                moving.values(stage=due, state=State.WAITING, share=0, seconds_left=None)
            )

    def stop(self, job_id: str, state: State, message: str = "") -> None:
        """Fails or cancels a job, and clears away what it had begun."""
        if self.report(job_id, state=state, message=message):
            self.clear_up(job_id)

    def cancel_for(self, member: Member) -> list[Job]:
        """Cancels a member's jobs, except for videos that someone else's reel is waiting for."""
        theirs = Job.state.in_(UNFINISHED) & (Job.member_id != member.id)
        awaited = select(ReelMatch.match_id).join(Job, Job.id == ReelMatch.reel_id).where(theirs)
        with self._library.session() as session:
            spared = set(session.scalars(select(Video.id).where(Video.match_id.in_(awaited))))
        jobs = [job for job in self.unfinished(member) if job.video_id not in spared]
        for job in sorted(jobs, key=lambda job: job.video_id is not None):
            self.stop(job.id, State.CANCELLED)
        return jobs

    def clear_up(self, job_id: str) -> None:
        job = self.job(job_id)
        shutil.rmtree(self._library.incoming_folder(job_id), ignore_errors=True)
        if job.state == State.DONE:
            remove_scraps(self._library.reel_folder(job_id))
        if job.state in (State.FAILED, State.CANCELLED):
            shutil.rmtree(self._library.reel_folder(job_id), ignore_errors=True)
            if job.video_id:
                self._matches.discard(job.video_id)


def change(session: Session, job_id: str, **changes: object) -> bool:
    changing = update(Job).where(Job.id == job_id, Job.state.in_(UNFINISHED)).values(**changes)
    return session.scalar(changing.returning(Job.id)) is not None


def _job(job_id: str, member: Member, stage: Stage, video_id: int | None = None) -> Job:
    return Job(id=job_id, member_id=member.id, video_id=video_id, stage=stage, state=State.WAITING)


def _unfinished() -> Select[Job]:
    return select(Job).where(Job.state.in_(UNFINISHED)).order_by(Job.made_at)


def _ready() -> Select[Job]:
    """A reel waits for its match's videos, though not for someone else's upload, which may have
    been given up. A season's reel makes do with what is there."""
    intake, reel = aliased(Job), aliased(Job)
    awaited = (intake.stage != Stage.RECEIVE) | (intake.member_id == reel.member_id)
    single = select(ReelMatch.reel_id).group_by(ReelMatch.reel_id).having(func.count() == 1)
    blocked = (
        select(ReelMatch.reel_id)
        .join(reel, reel.id == ReelMatch.reel_id)
        .join(Video, Video.match_id == ReelMatch.match_id)
        .join(intake, intake.video_id == Video.id)
        .where(intake.state.in_(UNFINISHED), awaited, ReelMatch.reel_id.in_(single))
    )
    return _unfinished().where(
        Job.stage != Stage.RECEIVE, (Job.state == State.RUNNING) | Job.id.not_in(blocked)
    )


def _is_ahead(other: Job, job: Job) -> bool:
    earlier = other.state == State.RUNNING or other.made_at < job.made_at
    return job.state == State.WAITING and other.stage == job.stage and earlier


def _check_room(session: Session, member: Member) -> None:
    """A match counts once, however many videos it has."""
    jobs = _unfinished().filter_by(member_id=member.id).outerjoin(Video).add_columns(Video.match_id)
    if len({match_id or job.id for job, match_id in session.execute(jobs)}) >= limits.JOBS_A_MEMBER:
        raise NotAllowedError(
            f"You have {limits.JOBS_A_MEMBER} jobs waiting, which is the limit, so send this again "
            "when one is done."
        )
