"""A worker: DBOS with our workflows, a heartbeat, and the upkeep."""

import itertools
import logging
import os
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from dbos import DBOS
from dbos import error as dbos_error
from filelock import FileLock, Timeout

from matchreel.jobs.arrivals import Arrivals
from matchreel.jobs.child import Children
from matchreel.jobs.heartbeat import BEAT_SECONDS, Heartbeat
from matchreel.jobs.queue import APPLICATION, WORKFLOW_VERSION, JobQueue, workflow_database
from matchreel.jobs.upkeep import clear_expired, mend_jobs, restart_jobs
from matchreel.jobs.wakefulness import Wakefulness
from matchreel.jobs.workflows import register_queues, register_workflows
from matchreel.library.database import DATABASE_ERRORS, Library
from matchreel.library.disk import check_volume

ARRIVAL_SECONDS, MEND_SECONDS, CLEAR_SECONDS = 1, 5, 60

log = logging.getLogger(__name__)


@contextmanager
def working(library: Library) -> Iterator[None]:
    """A worker runs in the background for as long as this is open."""
    check_volume(library)
    register_workflows(library, children := Children())
    queue, stopping = JobQueue(library), threading.Event()
    with _worker_name(library) as name:
        _launch(library, name)
        heartbeat = Heartbeat(library, name, lambda dead: DBOS.recover_workflows([dead]))

        def beat() -> None:
            heartbeat.beat()
            _report_to_systemd()

        heartbeat.beat()
        restart_jobs(library, queue, held_up_only=True)  # someone may have mended a setting
        chores = {
            beat: BEAT_SECONDS,
            lambda: mend_jobs(library, queue): MEND_SECONDS,
            Wakefulness(library).follow_jobs: MEND_SECONDS,
            lambda: clear_expired(library): CLEAR_SECONDS,
            Arrivals(library, children, stopping).measure: ARRIVAL_SECONDS,
        }
        threads = [
            threading.Thread(target=_repeat, args=(*chore, stopping), daemon=True)
            for chore in chores.items()
        ]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            stopping.set()
            for thread in threads:
                thread.join()
            DBOS.destroy(destroy_registry=True)
            children.dismiss()


def _launch(library: Library, name: str) -> None:
    url, engine = workflow_database(library)
    DBOS(
        config={
            "name": APPLICATION,
            "system_database_url": url,
            "system_database_engine": engine,
            "application_version": WORKFLOW_VERSION,
            "executor_id": name,
            "log_level": "ERROR",
        }
    )
    DBOS.logger.addFilter(_is_no_cancellation)
    DBOS.launch()
    register_queues()


def _is_no_cancellation(record: logging.LogRecord) -> bool:
    """DBOS logs a cancelled workflow as a crash."""
    cancelled = dbos_error.DBOSAwaitedWorkflowCancelledError
    return not (record.exc_info and record.exc_info[0] is cancelled)


def _repeat(chore: Callable[[], object], seconds: float, stopping: threading.Event) -> None:
    while not stopping.is_set():
        try:
            chore()
        except Exception as error:
            expected = isinstance(error, (*DATABASE_ERRORS, OSError))
            log.warning("The worker's upkeep was held up: %s", error, exc_info=not expected)
        stopping.wait(seconds)


def _report_to_systemd() -> None:
    """Where systemd has started the worker, it restarts one that stops saying this."""
    if sys.platform == "linux" and (address := os.environ.get("NOTIFY_SOCKET")):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
            line.setblocking(False)
            line.sendto(b"READY=1\nWATCHDOG=1", address.replace("@", "\0", 1))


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
