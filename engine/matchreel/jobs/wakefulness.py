"""Keeps the computer from going to sleep while a job runs or a video arrives."""

from contextlib import ExitStack

from sqlalchemy import select

from matchreel.library.database import Library
from matchreel.library.disk import is_growing
from matchreel.library.tables import UNFINISHED, JobRow, Stage


class Wakefulness:
    def __init__(self, library: Library) -> None:
        self._library, self._held, self.awake = library, ExitStack(), False

    def follow_jobs(self) -> None:
        """To be called every few seconds, from one thread."""
        with self._library.session() as session:
            jobs = session.scalars(select(JobRow).where(JobRow.state.in_(UNFINISHED))).all()
        if (needed := any(map(self._needs_it, jobs))) and not self.awake:
            from wakepy import keep

            self._held.enter_context(keep.running(on_fail="pass"))  # a server never sleeps
        elif not needed:
            self._held.close()
        self.awake = needed

    def _needs_it(self, job: JobRow) -> bool:
        """Not a job that only waits, as for an upload that has been given up."""
        if job.stage == Stage.RECEIVE:
            return is_growing(self._library.incoming_folder(job.id))
        return job.stage != Stage.WAIT and not job.message
