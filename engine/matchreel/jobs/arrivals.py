"""Puts a worker's spare time into the videos that are still arriving.

That is no step of a job: if it is not done, the analysis simply has more to do.
"""

import threading
from functools import partial

from matchreel.jobs.child import Children
from matchreel.jobs.queue import Task
from matchreel.jobs.runner import Answer, Result
from matchreel.library.database import Library
from matchreel.library.deletion import remove_deleted_files
from matchreel.library.tables import Stage
from matchreel.library.videos import arrival_of


class Arrivals:
    def __init__(self, library: Library, children: Children, stopping: threading.Event) -> None:
        self._library, self._children, self._stopping = library, children, stopping
        self._given_up: set[str] = set()

    def measure(self) -> None:
        """A round of each that has something new."""
        job_ids = {folder.name for folder in self._library.home.glob("incoming/*")}
        self._given_up &= job_ids
        for job_id in sorted(job_ids - self._given_up):
            if arrival_of(self._library, job_id).is_due and not self._children.are_busy(
                Stage.ANALYSE
            ):
                task, is_wanted = Task(job_id, 0, Stage.RECEIVE), partial(self._is_wanted, job_id)
                if self._children.run(Stage.ANALYSE, task, is_wanted) != Answer(Result.DONE):
                    self._given_up.add(job_id)
                remove_deleted_files(self._library)  # in case it was deleted while the child wrote

    def _is_wanted(self, job_id: str) -> bool:
        return arrival_of(self._library, job_id).has_begun and not self._stopping.is_set()
