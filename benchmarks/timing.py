"""How long something takes, and the most memory that its processes hold meanwhile."""

import os
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from simulation.faults import family
from simulation.shared import TEST_WEIGHTS

COMMAND = str(Path(sys.executable).with_name("matchreel"))


@dataclass
class Cost:
    seconds: float = 0.0
    peak_bytes: int = 0

    @property
    def time(self):
        return f"{self.seconds:.2f} s" if self.seconds < 10 else f"{self.seconds:.1f} s"

    @property
    def memory(self):
        return f"{self.peak_bytes / 1e9:.2f} GB"


@contextmanager
def costing(*processes):
    """Their children count too."""
    cost, began, ended = Cost(), time.perf_counter(), threading.Event()

    def watch():
        while not ended.wait(0.1):
            with suppress(psutil.Error):
                # A child that has not yet become FFmpeg shares all of its parent's memory.
                sizes = {member.memory_info().rss for member in family(*processes)}
                cost.peak_bytes = max(cost.peak_bytes, sum(sizes))

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield cost
    finally:
        cost.seconds = time.perf_counter() - began
        ended.set()


def timed(command, environment=None):
    words = list(map(str, command))
    process = subprocess.Popen(words, env=environment, stdout=subprocess.DEVNULL)
    with costing(process) as cost, process:
        process.wait()
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, words)
    return cost


def environment_for(home, detector="yolo"):
    settings = {"HOME": home, "WEIGHTS": TEST_WEIGHTS}
    settings["DETECTOR"] = "field" if detector == "field" else "auto"
    return os.environ | {f"MATCHREEL_{key}": str(value) for key, value in settings.items()}
