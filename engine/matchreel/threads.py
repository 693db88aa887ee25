"""Runs long tasks side by side, with one count of their progress."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from typing import TypeVar

import cv2
import psutil

TASK_BYTES = 10**9
"""A computer runs at most one task at a time for so much of its memory."""

Item = TypeVar("Item")
Result = TypeVar("Result")


def usable_cores() -> int:
    """OpenCV's count, since it heeds a container's limit."""
    cores: int = cv2.getNumberOfCPUs()
    memory: int = psutil.virtual_memory().total
    return max(1, min(cores, memory // TASK_BYTES))


def map_in_threads(
    task: Callable[[Item, Callable[[int], None]], Result],
    items: Iterable[Item],
    at_once: int,
    report: Callable[[int], None],
) -> list[Result]:
    """Each task is given a function to call with the steps that it has just done. `report` gets
    their total. When one task fails, the others stop at their next step."""
    done, counting, stopping = 0, threading.Lock(), threading.Event()

    def advance(steps: int) -> None:
        nonlocal done
        if stopping.is_set():
            raise CancelledError
        with counting:
            done += steps
            report(done)

    with ThreadPoolExecutor(at_once) as pool:
        try:
            futures = [pool.submit(task, item, advance) for item in items]
            for future in as_completed(futures):
                future.result()
            return [future.result() for future in futures]
        finally:
            stopping.set()
            pool.shutdown(cancel_futures=True)
