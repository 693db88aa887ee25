"""Starts and cancels a job's workflows, from any process."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from sqlalchemy import URL, Engine, update
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from matchreel.library.database import Library
from matchreel.library.tables import UNFINISHED, JobRow, Stage, State, VideoRow

if TYPE_CHECKING:
    from dbos import DBOSClient

APPLICATION, WORKFLOW = "matchreel", "stage"
WORKFLOW_VERSION = "2"
"""Raised only when a workflow's steps change. Unfinished jobs then start afresh."""
RETRY_SECONDS = (2, 5, 10, 30, 60, 120, 240)
"""Between tries. Then the job fails, unless the computer's set-up is at fault: that is waited
for however long it takes."""
ACTIVE = ["ENQUEUED", "DELAYED", "PENDING"]


@dataclass(frozen=True)
class Task:
    """One try at one stage of a job."""

    job_id: str
    attempt: int
    stage: Stage
    failures: int = 0
    """How many tries at this stage have failed in a row."""
    portion: int | None = None
    """Of a long video's analysis."""

    @property
    def workflow_id(self) -> str:
        return f"{self.job_id}/{self.attempt}/{self.stage}/{self.failures}/{self.portion}"

    def update_job(self, session: Session, **changes: object) -> bool:
        """Changes the job, unless it has ended or has been started afresh."""
        current = update(JobRow).filter_by(id=self.job_id, attempt=self.attempt)
        changing = current.where(JobRow.state.in_(UNFINISHED)).values(**changes)
        return session.scalar(changing.returning(JobRow.id)) is not None

    def report(self, library: Library, **changes: object) -> bool:
        with library.session() as session:
            return self.update_job(session, **changes)


def attempt_of(workflow_id: str) -> tuple[str, str]:
    """The job and the attempt that a workflow belongs to."""
    job_id, attempt, *_ = *workflow_id.split("/"), ""
    return job_id, attempt


def workflow_database(library: Library) -> tuple[str, Engine]:
    """DBOS's own tables: in PostgreSQL beside the library's, and otherwise in a second file."""
    url: URL = library.url
    if url.drivername == "sqlite":
        url = url.set(database=str(library.home.absolute() / "workflows.sqlite"))
    return url.render_as_string(hide_password=False), library.connect(url)


class JobQueue:
    """If DBOS cannot be told, as before the first worker has run, a worker's upkeep tells it."""

    def __init__(self, library: Library) -> None:
        self._library = library

    def start(self, job_id: str) -> None:
        """Starting a job twice is harmless. One whose file is still coming is left alone."""
        with self._library.session() as session:
            job = session.get(JobRow, job_id)
        if job and job.state in UNFINISHED and job.stage != Stage.RECEIVE:
            task = Task(job.id, job.attempt, Stage(job.stage) if job.video_id else Stage.WAIT)
            with suppress(DBAPIError):
                self._client.enqueue(
                    {
                        "workflow_name": WORKFLOW,
                        "workflow_id": task.workflow_id,
                        "queue_name": task.stage,
                        "app_version": WORKFLOW_VERSION,
                    },
                    task,
                )

    def received(self, job_id: str, sha256: str | None = None) -> None:
        """Starts the job of a file that an interface has put in its folder, whole."""
        with self._library.session() as session:
            job = session.get(JobRow, job_id)
            if job and job.stage == Stage.RECEIVE:
                job.stage, job.state, job.message = Stage.FETCH, State.WAITING, ""
                job.share, job.seconds_left = 0, None
                session.get_one(VideoRow, job.video_id).sha256 = sha256
        self.start(job_id)

    def restart(self, job_id: str, *, even_if_ended: bool = False, **changes: object) -> None:
        """Begins a new attempt at once. What earlier ones measured or fetched is kept."""
        afresh = {"state": State.WAITING, "share": 0, "seconds_left": None, "message": ""}
        job = update(JobRow).filter_by(id=job_id)
        job = job if even_if_ended else job.where(JobRow.state.in_(UNFINISHED))
        self.cancel([job_id])
        with self._library.session() as session:
            session.execute(job.values(attempt=JobRow.attempt + 1, **afresh | changes))
        self.start(job_id)

    def cancel(self, job_ids: Collection[str]) -> None:
        if job_ids:
            with suppress(DBAPIError):
                prefixes = [f"{job_id}/" for job_id in job_ids]
                active = self._client.list_workflows(workflow_id_prefix=prefixes, status=ACTIVE)
                self._client.cancel_workflows([workflow.workflow_id for workflow in active])

    @cached_property
    def _client(self) -> "DBOSClient":
        from dbos import DBOSClient  # slow to import

        return DBOSClient(
            system_database_engine=workflow_database(self._library)[1],
            application_name=APPLICATION,
            retry_connection_errors=False,
            lazy=True,
        )
