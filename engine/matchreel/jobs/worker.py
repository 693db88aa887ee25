"""Runs the board's jobs as DBOS workflows, which a restart picks up where they stopped."""

import itertools
import logging
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from dbos import DBOS
from filelock import FileLock, Timeout

from matchreel.jobs.board import Board
from matchreel.jobs.child import run_in_child
from matchreel.jobs.dispatch import PORTION, Dispatcher
from matchreel.jobs.portions import cores_a_portion
from matchreel.jobs.pulse import Pulse
from matchreel.jobs.systemd import report_alive
from matchreel.jobs.uploads import Uploads
from matchreel.library.database import DATABASE_ERRORS, Library
from matchreel.library.matches import Matches
from matchreel.library.states import Stage
from matchreel.library.volume import check_volume
from matchreel.rendering.clip_cache import ClipCache
from matchreel.signals.measure import usable_cores

WORKFLOW_VERSION = "1"
"""DBOS only resumes workflows of its own version, so this must not follow the code's."""
AT_ONCE = {Stage.FETCH: 3, Stage.ANALYSE: 1, Stage.RENDER: 1}
"""Each stage has its own queue, so a reel never waits behind an analysis."""
RESTARTS = 10
"""A job that has been running at this many restarts may be what brings the machine down."""
POLL_SECONDS = 0.25
SWEEP_SECONDS = 60
RETRY_SECONDS = 2

log = logging.getLogger(__name__)


@contextmanager
def working(library: Library) -> Iterator[None]:
    """A worker runs in the background for as long as this is open."""
    check_volume(library)
    portions = max(1, usable_cores() // cores_a_portion())
    turns = threading.Semaphore(portions)  # a dead worker's portions all come at once

    @DBOS.step(name="perform")
    def perform(job_id: str, stage: str, portion: int | None = None) -> None:
        with nullcontext() if portion is None else turns:
            run_in_child(library, job_id, Stage(stage), portion)

    @DBOS.workflow(name="stage", max_recovery_attempts=RESTARTS)
    def stage_workflow(job_id: str, stage: str) -> None:
        perform(job_id, stage)

    @DBOS.workflow(name=PORTION, max_recovery_attempts=RESTARTS)
    def portion_workflow(job_id: str, portion: int) -> None:
        perform(job_id, Stage.ANALYSE, portion)

    with _worker_name(library) as name:
        _launch(library, name)
        stopping = threading.Event()
        dispatcher = Dispatcher(Board(library), stage_workflow, portion_workflow, portions)
        pulse = Pulse(library, name, lambda dead: DBOS.recover_workflows([dead]))
        rounds = threading.Thread(
            target=_make_rounds, args=(library, dispatcher, pulse, stopping), daemon=True
        )
        rounds.start()
        try:
            yield
        finally:
            stopping.set()
            rounds.join()
            DBOS.destroy()


def _launch(library: Library, name: str) -> None:
    url = library.url
    if url.drivername == "sqlite":
        url = url.set(database=str(library.home.absolute() / "workflows.sqlite"))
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


def _make_rounds(
    library: Library, dispatcher: Dispatcher, pulse: Pulse, stopping: threading.Event
) -> None:
    swept = -float("inf")
    while not stopping.wait(POLL_SECONDS):
        try:
            pulse.beat()
            dispatcher.dispatch()
            if time.monotonic() - swept > SWEEP_SECONDS:
                swept = time.monotonic()
                report_alive()
                dispatcher.fail_abandoned()
                Matches(library).delete_expired()
                Uploads(library).give_up_stale()
                ClipCache(library.home).tidy()
        except Exception as error:
            log.warning(
                "Jobs could not be handed out: %s",
                error,
                exc_info=not isinstance(error, DATABASE_ERRORS),
            )
            stopping.wait(RETRY_SECONDS)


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
