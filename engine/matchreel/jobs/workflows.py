"""A job as DBOS workflows: one for each stage, on that stage's queue, which enqueues the next.

A failure never deletes anything. One that may pass is tried again as a delayed workflow, since a
step's own retries would hold the queue's place through every pause.
"""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from dbos import DBOS, SetEnqueueOptions, SetWorkflowID
from sqlalchemy import select

from matchreel.jobs.child import Children
from matchreel.jobs.queue import RETRY_SECONDS, WORKFLOW, Task
from matchreel.jobs.runner import Result
from matchreel.jobs.tasks import PORTIONS_AT_ONCE, portions_in
from matchreel.library.database import DATABASE_ERRORS, Library
from matchreel.library.deletion import remove_deleted_files
from matchreel.library.tables import UNFINISHED, JobRow, ReelRow, Stage, State, VideoRow

PORTIONS = "portions"
AT_ONCE = {
    Stage.FETCH: 3,
    Stage.ANALYSE: PORTIONS_AT_ONCE,
    PORTIONS: PORTIONS_AT_ONCE,
    Stage.WAIT: None,
    Stage.RENDER: 1,
}
"""On each worker. Every stage has its own queue, so a reel never waits behind an analysis."""
NEXT = {Stage.FETCH: Stage.ANALYSE, Stage.WAIT: Stage.RENDER}
POLL_SECONDS = 0.2

T = TypeVar("T")


def register_workflows(library: Library, children: Children) -> None:
    def run_in_child(library: Library, task: Task) -> Result:
        return _run_and_report(library, children, task)

    def step(work: Callable[..., T], *arguments: object) -> T:
        return DBOS.run_step(
            {
                "name": work.__name__,
                "retries_allowed": True,
                "max_attempts": 6,
                "should_retry": lambda error: isinstance(error, DATABASE_ERRORS),
            },
            lambda: work(library, *arguments),
        )

    @DBOS.workflow(name="portion")
    def run_portion(task: Task) -> Result:
        return step(run_in_child, task)

    @DBOS.workflow(name=WORKFLOW)
    def run_stage(task: Task) -> None:
        portions = []
        for number in range(step(_count_portions, task) if task.stage == Stage.ANALYSE else 0):
            with SetWorkflowID((portion := replace(task, portion=number)).workflow_id):
                portions.append(DBOS.enqueue_workflow(PORTIONS, run_portion, portion))
        result = max((portion.get_result() for portion in portions), default=Result.DONE)
        if result == Result.DONE:
            result = step(_wait_for_videos if task.stage == Stage.WAIT else run_in_child, task)
        if following := step(_conclude, task, result):
            pause = RETRY_SECONDS[: following.failures][-1] if following.failures else None
            with SetWorkflowID(following.workflow_id), SetEnqueueOptions(delay_seconds=pause):
                DBOS.enqueue_workflow(following.stage, run_stage, following)


def register_queues() -> None:
    for name, at_once in AT_ONCE.items():
        DBOS.register_queue(
            str(name),
            worker_concurrency=at_once,
            polling_interval_sec=POLL_SECONDS,
            on_conflict="always_update",
        )


def _run_and_report(library: Library, children: Children, task: Task) -> Result:
    """The reason for a failure goes to the job's row, not to DBOS, so it is deleted with it."""
    is_ours = _still_ours()
    if not task.report(library, stage=task.stage, state=State.RUNNING):
        return Result.ENDED
    answer = children.run(task.stage, task, is_ours)
    remove_deleted_files(library)  # in case its match was deleted while it wrote
    if answer is None:
        return Result.ENDED
    if answer.result == Result.ENDED:
        task.report(library, state=State.FAILED, message=answer.reason)
    elif answer.result != Result.DONE and task.failures:
        # A fault that passes at once is not worth anyone's attention.
        task.report(library, message=answer.reason)
    return answer.result


def _still_ours() -> Callable[[], bool]:
    """A check, for a step, that its workflow has been neither cancelled nor taken over."""

    def claim() -> tuple[str, str | None, int | None] | None:
        status = DBOS.get_workflow_status(DBOS.workflow_id or "")
        return (status.status, status.executor_id, status.recovery_attempts) if status else None

    first = claim()
    return lambda: first is not None and claim() == ("PENDING", DBOS.executor_id, first[2])


def _count_portions(library: Library, task: Task) -> int:
    with library.session() as session:
        seconds = select(VideoRow.seconds).join(JobRow).where(JobRow.id == task.job_id)
        return portions_in(session.scalar(seconds) or 0)


def _wait_for_videos(library: Library, task: Task) -> Result:
    """A reel waits for its match's videos, though not for someone else's upload, which may have
    been given up. A season's reel makes do with what is there."""
    is_ours = _still_ours()
    while is_ours():
        with library.session() as session:
            if not (reel := session.get(ReelRow, task.job_id)):
                break
            coming = select(JobRow.id).join(VideoRow).filter_by(match_id=reel.matches[0].match_id)
            awaited = (JobRow.stage != Stage.RECEIVE) | (JobRow.member_id == reel.job.member_id)
            coming = coming.where(JobRow.state.in_(UNFINISHED), awaited)
            if len(reel.matches) > 1 or not session.scalar(coming):
                return Result.DONE
        time.sleep(2 * POLL_SECONDS)
    return Result.ENDED


def _conclude(library: Library, task: Task, result: Result) -> Task | None:
    """Notes how a task went, and gives the one that follows, if any."""
    waiting = {"state": State.WAITING, "share": 0, "seconds_left": None}
    if result == Result.DONE and (stage := NEXT.get(task.stage)):
        moved_on = task.report(library, stage=stage, message="", **waiting)
        return replace(task, stage=stage, failures=0) if moved_on else None
    if result in (Result.DONE, Result.ENDED):
        return None
    if result == Result.FAILED and task.failures >= len(RETRY_SECONDS):
        task.report(library, state=State.FAILED)
        return None
    return replace(task, failures=task.failures + 1) if task.report(library, **waiting) else None
