"""Things that go wrong with a club's computer. Each gives whether it found something to hit."""

import random
import resource
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil

from matchreel.jobs.heartbeat import DEAD_SECONDS

TASK = "matchreel.jobs.runner"
ANALYSING = f"{TASK} analyse"


@contextmanager
def full_disk(processes):
    """No write to any file succeeds, in `processes()` or in those that they start."""

    def limit(size):
        for process in processes():
            with suppress(psutil.Error):
                process.rlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    limit(0)
    try:
        yield
    finally:
        for _ in range(2):  # a child that was being started has the limit too
            limit(resource.RLIM_INFINITY)
            time.sleep(0.05)


@contextmanager
def paused(processes):
    for process in processes:
        with suppress(psutil.Error):
            process.suspend()
    try:
        yield
    finally:
        for process in processes:
            with suppress(psutil.Error):
                process.resume()


def family(*roots):
    """The running ones of these `Popen`s, with all their descendants."""
    found = []
    for root in roots:
        with suppress(psutil.Error):
            if root and root.poll() is None:
                found += [process := psutil.Process(root.pid), *process.children(recursive=True)]
    return found


def running(words, *roots):
    """Those of a family that have these words in their command."""
    found = []
    for process in family(*roots):
        with suppress(psutil.Error):
            found += [process] * (words in " ".join(process.cmdline()))
    return found


class Computer:
    """`serve`, a second worker and now and then a backup, with the faults that befall them."""

    def __init__(self, served, backup_folder, seed):
        self.served, self.backup_folder, self._rng = served, backup_folder, random.Random(seed)
        self.worker = self.backup = None
        self.faults = {
            "serve killed": lambda: self._stop(served.process, "kill"),
            "serve stopped": lambda: self._stop(served.process, "terminate"),
            "worker killed": lambda: self._stop(self.worker, "kill"),
            "backup killed": self._kill_backup,
            "task killed": lambda: self._kill(TASK),
            "FFmpeg killed": lambda: self._kill("/ffmpeg"),
            "process paused": self._pause_one,
            "worker paused until taken for dead": self._pause_worker,
            "disk full": self._fill_disk,
        }

    def keep_running(self):
        """As systemd would."""
        if not self.served.process or self.served.process.poll() is not None:
            self.served.start()
        if not self.worker or self.worker.poll() is not None:
            self.worker = self._run("worker")

    def start_backup(self):
        self.backup = self._run("backup", self.backup_folder)
        return self.backup

    def switch_off(self):
        for process in self._all():
            with suppress(psutil.Error):
                process.kill()
        for process in filter(None, self._roots):
            process.wait()

    @property
    def _roots(self):
        return self.served.process, self.worker, self.backup

    def _all(self):
        return family(*self._roots)

    def _run(self, *arguments):
        with self.served.log.open("a") as log:
            command = [sys.executable, "-m", "matchreel_cli", *arguments]
            return subprocess.Popen(command, env=self.served.environment, stdout=log, stderr=log)

    def _stop(self, process, how):
        """Only while it has a task in hand."""
        if hit := running(TASK, process):
            getattr(process, how)()
            process.wait()
        return bool(hit)

    def _kill(self, words):
        with suppress(IndexError, psutil.Error):
            self._rng.choice(running(words, *self._roots)).kill()
            return True
        return False

    def _kill_backup(self):
        """Only once it has opened its folder."""
        with suppress(IndexError, psutil.Error):
            process = family(self.backup)[0]
            if any(file.path.startswith(str(self.backup_folder)) for file in process.open_files()):
                process.kill()
                return True
        return False

    def _pause_one(self):
        with paused([self._rng.choice(self._all())]):
            time.sleep(self._rng.uniform(1, 4))
        return True

    def _pause_worker(self):
        if hit := running(TASK, self.worker):
            with paused(family(self.worker)):
                time.sleep(DEAD_SECONDS + self._rng.uniform(3, 10))
        return bool(hit)

    def _fill_disk(self):
        if hit := running(TASK, *self._roots):
            with full_disk(self._all):
                time.sleep(self._rng.uniform(1, 5))
        return bool(hit)
