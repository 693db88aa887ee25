"""Gives one stage of a job a process of its own, which can be stopped, and can crash alone."""

import os
import subprocess
import sys
from contextlib import suppress

from engine.jobs.board import Board
from engine.library.database import Library
from engine.library.matches import Matches
from engine.library.states import UNFINISHED, Stage, State

CHECK_SECONDS = 0.4
CRASHES = {
    Stage.FETCH: "Something went wrong as I fetched that video, so please send it again.",
    Stage.ANALYSE: "That video broke my reader, so send it again, or export it as a new MP4 first.",
    Stage.RENDER: "Something went wrong as I made that reel, so please ask for it again.",
}


def run_in_child(library: Library, job_id: str, stage: Stage) -> None:
    board = Board(library)
    if board.job(job_id).stage == stage and board.report(job_id, state=State.RUNNING):
        fingerprint = board.fingerprint(job_id)
        command = [sys.executable, "-P", "-m", "engine.jobs.tasks", job_id]
        environment = {k: v for k, v in os.environ.items() if k != "MATCHREEL_TELEGRAM_TOKEN"}
        # The child ends when its input closes, so it never outlives a worker that was killed.
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, env=environment, start_new_session=True
        ) as child:
            while child.returncode is None:
                with suppress(subprocess.TimeoutExpired):
                    child.wait(CHECK_SECONDS)
                if board.job(job_id).state not in UNFINISHED and child.poll() is None:
                    child.kill()
        if fingerprint:  # if its match was deleted meanwhile, the child may have written after that
            Matches(library).remove_if_unused(fingerprint)
        if board.job(job_id).stage == stage:
            board.report(job_id, state=State.FAILED, message=CRASHES[stage])
    job = board.job(job_id)
    if job.state not in UNFINISHED or job.stage == Stage.ANALYSE:
        board.clear_up(job_id)
