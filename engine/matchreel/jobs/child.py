"""Gives one stage of a job a process of its own, which can be stopped, and can crash alone."""

import os
import subprocess
import sys
import time
from contextlib import suppress

from matchreel.jobs.board import Board
from matchreel.library.database import DATABASE_ERRORS, Library
from matchreel.library.matches import Matches
from matchreel.library.states import UNFINISHED, Stage, State

CHECK_SECONDS = 0.4
DATABASE_AWAY = 75
"""How a child says that the fault is not the job's."""
PAUSE_SECONDS = 2
KILLINGS = 2
"""A child that is killed once may have met a shutdown. Killed again, it is the video's doing."""
CRASHES = {
    Stage.FETCH: "Something went wrong as I fetched that video, so please send it again.",
    Stage.ANALYSE: "That video broke my reader, so send it again, or export it as a new MP4 first.",
    Stage.RENDER: "Something went wrong as I made that reel, so please ask for it again.",
}


def run_in_child(library: Library, job_id: str, stage: Stage, portion: int | None = None) -> None:
    """It waits for a database that is away for as long as that takes."""
    board, killings = Board(library), 0
    while True:
        with suppress(*DATABASE_ERRORS):
            due = board.job(job_id).stage == stage and board.report(job_id, state=State.RUNNING)
            code = _supervised(library, job_id, portion) if due else 0
            killings += code < 0
            if code != DATABASE_AWAY and (code >= 0 or killings >= KILLINGS):
                if code and board.job(job_id).stage == stage:
                    board.report(job_id, state=State.FAILED, message=CRASHES[stage])
                job = board.job(job_id)
                if job.state not in UNFINISHED or job.stage == Stage.ANALYSE:
                    board.clear_up(job_id)
                return
        time.sleep(PAUSE_SECONDS)


def _supervised(library: Library, job_id: str, portion: int | None) -> int:
    """The child's exit code; 0 if the job was cancelled."""
    board, cancelled = Board(library), False
    video = board.video(job_id)
    command = [sys.executable, "-P", "-m", "matchreel.jobs.tasks", job_id]
    command += [] if portion is None else [str(portion)]
    environment = {k: v for k, v in os.environ.items() if k != "MATCHREEL_TELEGRAM_TOKEN"}
    # The child ends when its input closes, so it never outlives a worker that was killed.
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, env=environment, start_new_session=True
    ) as child:
        while child.returncode is None:
            with suppress(subprocess.TimeoutExpired):
                child.wait(CHECK_SECONDS)
            with suppress(*DATABASE_ERRORS):
                if cancelled := board.job(job_id).state not in UNFINISHED:
                    child.kill()
    if video:  # if its match was deleted meanwhile, the child may have written after that
        Matches(library).remove_if_unused(video.fingerprint)
    return 0 if cancelled else child.returncode
