"""Gives a task a process of its own, which can be stopped, and can crash alone."""

import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum

from dbos import DBOS
from pydantic import TypeAdapter

from matchreel.jobs.queue import Task
from matchreel.jobs.tasks import EXIT_BLOCKED, EXIT_REFUSED, WORKER_VARIABLE
from matchreel.library.database import Library
from matchreel.library.deletion import remove_deleted_files
from matchreel.library.tables import Stage, State

CHECK_SECONDS = 0.4
CRASHES = {
    Stage.FETCH: "Something went wrong as I fetched that video.",
    Stage.ANALYSE: "Something went wrong as I watched that video.",
    Stage.RENDER: "Something went wrong as I made that reel.",
}


class Result(IntEnum):
    """How a task went. Of an analysis's portions, the highest counts."""

    DONE = 0
    FAILED = 1
    """It crashed, or a link did not answer. That may pass."""
    BLOCKED = 2
    """A setting or the disk is in the way, and the job is not at fault."""
    ENDED = 3
    """The job was refused, cancelled or taken over."""


def run_in_child(library: Library, task: Task) -> Result:
    """The reason for a failure goes to the job's row, not to DBOS, so it is deleted with it."""
    is_ours = still_ours()
    if not task.report(library, stage=task.stage, state=State.RUNNING):
        return Result.ENDED
    given = TypeAdapter(Task).dump_json(task).decode()
    command = [sys.executable, "-P", "-m", "matchreel.jobs.tasks", given]
    environment = {k: v for k, v in os.environ.items() if k != "MATCHREEL_TELEGRAM_TOKEN"}
    environment[WORKER_VARIABLE], pipe = str(os.getpid()), subprocess.PIPE
    # The child ends when its input closes, so it never outlives a worker that was killed.
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, env=environment, start_new_session=True
    ) as child:
        while child.returncode is None:
            with suppress(subprocess.TimeoutExpired):
                child.wait(CHECK_SECONDS)
            if not (ours := is_ours()):
                child.kill()
        assert child.stdout
        reason = child.stdout.read().decode() or CRASHES[task.stage]
    remove_deleted_files(library)  # in case its match was deleted while it wrote
    if not ours or child.returncode == 0:
        return Result.DONE if ours else Result.ENDED
    if child.returncode == EXIT_REFUSED:
        task.report(library, state=State.FAILED, message=reason)
        return Result.ENDED
    if task.failures:  # a fault that passes at once is not worth anyone's attention
        task.report(library, message=reason)
    return Result.BLOCKED if child.returncode == EXIT_BLOCKED else Result.FAILED


def still_ours() -> Callable[[], bool]:
    """A check, for a step, that its workflow has been neither cancelled nor taken over."""

    def claim() -> tuple[str, str | None, int | None] | None:
        status = DBOS.get_workflow_status(DBOS.workflow_id or "")
        return (status.status, status.executor_id, status.recovery_attempts) if status else None

    first = claim()
    return lambda: first is not None and claim() == ("PENDING", DBOS.executor_id, first[2])
