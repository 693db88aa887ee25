"""Where a job is."""

from enum import StrEnum


class Stage(StrEnum):
    RECEIVE = "receive"
    """An interface is getting the file."""
    FETCH = "fetch"
    ANALYSE = "analyse"
    RENDER = "render"


class State(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


UNFINISHED = (State.WAITING, State.RUNNING)
