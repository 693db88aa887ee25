"""A worker's child. `python -m matchreel.jobs.runner STAGE` runs the tasks that it is given.

Each comes as a line of JSON on standard input, and is answered with one on standard output.
"""

import os
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from functools import cache

import psutil
from pydantic import TypeAdapter

from matchreel.domain.errors import CrashError, MatchreelError, SetupError, UnreachableError
from matchreel.files import write_error
from matchreel.jobs.queue import Task
from matchreel.jobs.tasks import run_task
from matchreel.library.database import DATABASE_ERRORS, Library
from matchreel.library.tables import Stage
from matchreel.settings import read_settings

WORKER_VARIABLE = "MATCHREEL_WORKER_PID"
NICENESS = {Stage.FETCH: 5, Stage.RENDER: 5, Stage.ANALYSE: 15}
"""Answering people comes first, and a reel before an analysis."""
WATCH_SECONDS = 0.1


class Result(IntEnum):
    """How a task went. Of an analysis's portions, the highest counts."""

    DONE = 0
    FAILED = 1
    """It crashed, or a link did not answer. That may pass."""
    BLOCKED = 2
    """A setting or the disk is in the way, and the job is not at fault."""
    ENDED = 3
    """The job was refused, cancelled or taken over."""


@dataclass(frozen=True)
class Answer:
    result: Result
    reason: str = ""


TASK, ANSWER = TypeAdapter(Task), TypeAdapter(Answer)


def answer_to(task: Task) -> Answer:
    try:
        run_task(_library(), task)
    except (CrashError, UnreachableError) as fault:
        return Answer(Result.FAILED, str(fault))
    except MatchreelError as refusal:
        blocked = isinstance(refusal, SetupError)
        return Answer(Result.BLOCKED if blocked else Result.ENDED, str(refusal))
    except DATABASE_ERRORS:
        return Answer(Result.BLOCKED, "The club's database cannot be used just now.")
    except OSError as error:
        return Answer(Result.FAILED, str(write_error(error, read_settings().home)))
    return Answer(Result.DONE)


@cache
def _library() -> Library:
    return Library(read_settings())


def _end_with(worker: int) -> None:
    if sys.platform == "win32":  # where a launcher stands between the two
        psutil.Process(worker).wait()
    else:
        while os.getppid() == worker:
            time.sleep(WATCH_SECONDS)
    os._exit(1)


def main(stage: Stage) -> None:
    threading.Thread(target=_end_with, args=[int(os.environ[WORKER_VARIABLE])], daemon=True).start()
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(NICENESS[stage])
    with suppress(BrokenPipeError), os.fdopen(os.dup(1), "wb", buffering=0) as to_worker:
        os.dup2(2, 1)  # whatever a library prints is no answer
        for line in sys.stdin.buffer:
            to_worker.write(ANSWER.dump_json(answer_to(TASK.validate_json(line))) + b"\n")


if __name__ == "__main__":
    main(Stage(sys.argv[1]))
