"""A job's progress, as a parent reads it."""

import math

from matchreel.jobs.board import Status
from matchreel.library.states import Stage, State

DOING = {
    Stage.RECEIVE: "Receiving the video",
    Stage.FETCH: "Fetching the video",
    Stage.ANALYSE: "Watching the match",
    Stage.RENDER: "Making your reel",
}


def doing(status: Status) -> str:
    job, words = status.job, DOING[Stage(status.job.stage)]
    if job.state == State.WAITING and status.ahead:
        return f"{words}: waiting, number {status.ahead + 1} in the queue"
    return words if job.share else f"{words}\u2026"


def how_far(status: Status) -> str:
    share, seconds = f"{status.job.share:.0%}", status.job.seconds_left
    if seconds is None:
        return share
    left = "under a minute" if seconds < 60 else f"about {math.ceil(seconds / 60)} min"
    return f"{share}, {left} left"
