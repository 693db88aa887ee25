"""Hands the board's jobs to DBOS. Every worker does so; a workflow's name makes that harmless."""

from collections.abc import Callable
from dataclasses import dataclass, field

from dbos import DBOS, SetWorkflowID

from matchreel.jobs.board import Board
from matchreel.jobs.portions import portions_in
from matchreel.library.states import Stage, State
from matchreel.library.tables import Job

PORTION = "portion"
GIVEN_UP = "The club's computer kept stopping on this, so I gave it up."


@dataclass
class Dispatcher:
    board: Board
    stage_workflow: Callable[[str, str], None]
    portion_workflow: Callable[[str, int], None]
    portions_at_once: int
    _enqueued: set[str] = field(default_factory=set)

    def dispatch(self) -> None:
        ready = {f"{job.id}/{job.stage}": job for job in self.board.ready()}
        self._enqueued &= ready.keys()
        for name, job in ready.items():
            if name not in self._enqueued and not self._portions_left(name, job):
                with SetWorkflowID(name):
                    DBOS.enqueue_workflow(job.stage, self.stage_workflow, job.id, job.stage)
                self._enqueued.add(name)

    def fail_abandoned(self) -> None:
        lost, names = ["ERROR", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"], list(self._enqueued)
        for workflow in DBOS.list_workflows(workflow_ids=names, status=lost) if names else []:
            self.board.stop(workflow.workflow_id.rpartition("/")[0], State.FAILED, GIVEN_UP)

    def _portions_left(self, name: str, job: Job) -> bool:
        """Takes those that this worker has room for. They go on no queue, whose limit would be the
        same for every machine. The analysis itself comes last, and measures whatever is missing."""
        video = self.board.video(job.id) if job.stage == Stage.ANALYSE else None
        if not (video and (count := portions_in(video.seconds))):
            return False
        mine = DBOS.list_workflows(name=PORTION, status="PENDING", executor_id=DBOS.executor_id)
        if (room := self.portions_at_once - len(mine)) <= 0:
            return True
        taken = {
            w.workflow_id: w.status for w in DBOS.list_workflows(workflow_id_prefix=f"{name}/")
        }
        free = [portion for portion in range(count) if f"{name}/{portion}" not in taken]
        for portion in free[:room]:
            with SetWorkflowID(f"{name}/{portion}"):
                DBOS.start_workflow(self.portion_workflow, job.id, portion)
        return bool(free or {"PENDING", "ENQUEUED"} & set(taken.values()))
