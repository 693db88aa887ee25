"""Runs tasks in processes of their own, which can be stopped, and can crash alone."""

import os
import subprocess
import sys
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

from matchreel.jobs.queue import Task
from matchreel.jobs.runner import ANSWER, TASK, WORKER_VARIABLE, Answer, Result
from matchreel.library.tables import Stage

CHECK_SECONDS = 0.4
IDLE_SECONDS = 3
"""Starting a child costs more than a short clip does, so one waits this long for another task."""
CRASHES = {
    Stage.FETCH: "Something went wrong as I fetched that video.",
    Stage.ANALYSE: "Something went wrong as I watched that video.",
    Stage.RENDER: "Something went wrong as I made that reel.",
}


class Child:
    def __init__(self, stage: Stage) -> None:
        self.stage, pipe = stage, subprocess.PIPE
        environment = {k: v for k, v in os.environ.items() if k != "MATCHREEL_TELEGRAM_TOKEN"}
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "matchreel.jobs.runner", stage],
            bufsize=0,
            stdin=pipe,
            stdout=pipe,
            env=environment | {WORKER_VARIABLE: str(os.getpid())},
            start_new_session=True,
        )

    def run(self, task: Task, is_wanted: Callable[[], bool]) -> Answer | None:
        """None if it was stopped, since the task was no longer wanted."""
        assert self._process.stdin
        assert self._process.stdout
        with suppress(OSError):  # it has died, which its silence will show
            self._process.stdin.write(TASK.dump_json(task) + b"\n")
        with ThreadPoolExecutor(1) as reader:
            reply = reader.submit(self._process.stdout.readline)
            try:
                while True:
                    answered = wait([reply], CHECK_SECONDS).done
                    if not is_wanted():
                        return None
                    if answered:
                        break
            finally:
                if not reply.done():
                    self._process.kill()
        if reply.result().endswith(b"\n"):
            return ANSWER.validate_json(reply.result())
        return Answer(Result.FAILED, CRASHES[self.stage])

    def end(self) -> None:
        with self._process:
            self._process.kill()


class Children:
    """One worker's."""

    def __init__(self) -> None:
        self._lock, self._busy = threading.Lock(), Counter[Stage]()
        self._idle: dict[Child, threading.Timer] = {}

    def are_busy(self, stage: Stage) -> bool:
        return self._busy[stage] > 0

    def run(self, stage: Stage, task: Task, is_wanted: Callable[[], bool]) -> Answer | None:
        """As `Child.run`, in a child of this stage."""
        if stage == Stage.RENDER:  # which needs their memory
            self.dismiss()
        child, answer = self._take(stage), None
        try:
            answer = child.run(task, is_wanted)
        finally:
            reusable = answer == Answer(Result.DONE) and stage != Stage.RENDER
            self._put_back(child, reusable)
        return answer

    def dismiss(self, only: Child | None = None) -> None:
        """Ends those that are idle."""
        with self._lock:
            for child in [child for child in self._idle if only in (None, child)]:
                self._idle.pop(child).cancel()
                child.end()

    def _take(self, stage: Stage) -> Child:
        with self._lock:
            if child := next((child for child in self._idle if child.stage == stage), None):
                self._idle.pop(child).cancel()
            child = child or Child(stage)
            self._busy[stage] += 1
            return child

    def _put_back(self, child: Child, reusable: bool) -> None:
        with self._lock:
            self._busy[child.stage] -= 1
            if not reusable:
                return child.end()
            timer = self._idle[child] = threading.Timer(IDLE_SECONDS, self.dismiss, [child])
            timer.daemon = True
            return timer.start()
