"""The reels that the club has made, and what went wrong for a member."""

import shutil
import time

from sqlalchemy import delete, func, select

from matchreel.domain.errors import NotAllowedError
from matchreel.jobs.board import PAGE_JOB, Board
from matchreel.jobs.orders import StoredReel
from matchreel.library.database import Library
from matchreel.library.states import UNFINISHED, State
from matchreel.library.tables import Job, Member, Reel, ReelMatch

MOST_REELS = 30
FAILURE_DAYS = 7


class Gallery:
    def __init__(self, library: Library) -> None:
        self._library, self._board = library, Board(library)

    def reels(self, member: Member, match_id: int | None) -> list[tuple[StoredReel, Job]]:
        """Of a match, or with None of seasons, the newest first: all that play, and this member's
        that are on their way."""
        showing = select(ReelMatch.reel_id).group_by(ReelMatch.reel_id)
        if match_id is None:
            showing = showing.having(func.count() > 1)
        else:
            showing = showing.having(func.count() == 1, func.min(ReelMatch.match_id) == match_id)
        wanted = Job.id.in_(showing), Job.state.in_((*UNFINISHED, State.DONE))
        with self._library.session() as session:
            newest = select(Job).where(*wanted).order_by(Job.made_at.desc()).limit(MOST_REELS)
            jobs = list(session.scalars(newest))
        return [
            (reel, job)
            for job in jobs
            if (reel := self._board.reel(job.id))
            # A question that is not the newest has been answered.
            if reel.playable
            or (job.member_id == member.id and (job is jobs[0] or not reel.outcome))
        ]

    def delete(self, reel_id: str, by: Member) -> None:
        """Its share links go with it."""
        if not by.owner and self._board.job(reel_id).member_id != by.id:
            raise NotAllowedError("Only whoever made a reel, or the owner, can delete it.")
        self._board.stop(reel_id, State.CANCELLED)
        with self._library.session() as session:
            session.execute(delete(Reel).filter_by(id=reel_id))
        shutil.rmtree(self._library.reel_folder(reel_id), ignore_errors=True)

    def failures(self, member: Member) -> list[Job]:
        """Of what was asked on the page, which may have been closed since."""
        recent = Job.made_at > time.time() - FAILURE_DAYS * 86400
        unread = Job.id.startswith(PAGE_JOB), Job.message != "", recent
        with self._library.session() as session:
            failed = select(Job).filter_by(member_id=member.id, state=State.FAILED)
            return list(session.scalars(failed.where(*unread).order_by(Job.made_at)))

    def dismiss(self, job: Job) -> None:
        with self._library.session() as session:
            session.get_one(Job, job.id).message = ""
