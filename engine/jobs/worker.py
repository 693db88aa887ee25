"""Runs the board's jobs as DBOS workflows, which a restart picks up where they stopped."""

import itertools
import logging
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from dbos import DBOS, SetWorkflowID
from filelock import FileLock, Timeout

from engine.jobs.board import Board
from engine.jobs.child import run_in_child
from engine.jobs.pulse import Pulse
from engine.jobs.uploads import Uploads
from engine.library.database import Library
from engine.library.matches import Matches
from engine.library.states import Stage, State

WORKFLOW_VERSION = "1"
"""DBOS only resumes workflows of its own version, so this must not follow the code's."""
AT_ONCE = {Stage.FETCH: 3, Stage.ANALYSE: 1, Stage.RENDER: 1}
"""Each stage has its own queue, so a reel never waits behind an analysis."""
RESTARTS = 10
"""A job that has been running at this many restarts may be what brings the machine down."""
POLL_SECONDS = 0.25
SWEEP_SECONDS = 60

log = logging.getLogger(__name__)


@contextmanager
def working(library: Library) -> Iterator[None]:
    """A worker runs in the background for as long as this is open."""
    stopping = threading.Event()

    @DBOS.step(name="perform", retries_allowed=True, max_attempts=8)  # the database may be away
    def perform(job_id: str, stage: str) -> None:
        run_in_child(library, job_id, Stage(stage))

    @DBOS.workflow(name="stage", max_recovery_attempts=RESTARTS)
    def workflow(job_id: str, stage: str) -> None:
        perform(job_id, stage)

    def dispatch(pulse: Pulse) -> None:
        board, enqueued, swept = Board(library), set[str](), -float("inf")
        while not stopping.wait(POLL_SECONDS):
            try:
                ready = {f"{job.id}/{job.stage}": job for job in board.ready()}
                for name, job in ready.items():
                    if name not in enqueued:
                        with SetWorkflowID(name):  # which makes enqueueing it twice harmless
                            DBOS.enqueue_workflow(job.stage, workflow, job.id, job.stage)
                enqueued = set(ready)
                for dead in pulse.beat():
                    DBOS.recover_workflows([dead])
                if time.monotonic() - swept > SWEEP_SECONDS:
                    swept = time.monotonic()
                    _fail_abandoned(board, list(ready))
                    Matches(library).delete_expired()
                    Uploads(library).give_up_stale()
            except Exception:
                log.exception("Jobs could not be handed out; trying again.")
                stopping.wait(5)

    url = library.url
    if url.drivername == "sqlite":
        url = url.set(database=str(library.home.absolute() / "workflows.sqlite"))
    with _worker_name(library) as name:
        DBOS(
            config={
                "name": "matchreel",
                "system_database_url": url.render_as_string(hide_password=False),
                "application_version": WORKFLOW_VERSION,
                "executor_id": name,
                "log_level": "WARNING",
            }
        )
        DBOS.launch()
        for stage, at_once in AT_ONCE.items():
            DBOS.register_queue(
                stage.value, worker_concurrency=at_once, polling_interval_sec=POLL_SECONDS
            )
        dispatcher = threading.Thread(
            target=dispatch, args=(Pulse(library, name),), name="dispatcher", daemon=True
        )
        dispatcher.start()
        try:
            yield
        finally:
            stopping.set()
            dispatcher.join()
            DBOS.destroy()


def _fail_abandoned(board: Board, names: list[str]) -> None:
    lost = ["ERROR", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"]
    for workflow in DBOS.list_workflows(workflow_ids=names, status=lost) if names else []:
        job_id = workflow.workflow_id.rpartition("/")[0]
        board.stop(
            job_id, State.FAILED, "The club's computer kept stopping on this, so I gave it up."
        )


@contextmanager
def _worker_name(library: Library) -> Iterator[str]:
    """The first name that no worker on this machine holds, so a restarted one finds its jobs."""
    for number in itertools.count(1):
        name = f"{socket.gethostname()}-{number}"
        try:
            lock = FileLock(library.home / "workers" / f"{name}.lock").acquire(timeout=0)
        except Timeout:
            continue
        with lock:
            yield name
        return
