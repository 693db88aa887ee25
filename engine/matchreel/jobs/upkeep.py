"""What every worker does from time to time: mends what a kill or a full disk has left, and clears
what has had its time."""

import shutil
import time

from dbos import DBOS
from sqlalchemy import select

from matchreel.files import SCRATCH, remove_abandoned
from matchreel.jobs.queue import ACTIVE, JobQueue, Task, attempt_of
from matchreel.library.database import Library
from matchreel.library.deletion import delete_match, delete_reels, remove_deleted_files
from matchreel.library.disk import bytes_in, renew_reserve
from matchreel.library.music import remove_unused_music
from matchreel.library.retention import look_at_clock
from matchreel.library.tables import UNFINISHED, JobRow, MatchRow, Stage, State, VideoRow
from matchreel.rendering.clip_cache import ClipCache
from matchreel.signals.store import remove_old_versions

UPLOAD_DAYS = 3
"""After its last chunk, an unfinished upload is kept this long."""
FAILED_REEL_DAYS = 7
WORKFLOW_SECONDS = 30
"""An ended workflow is kept this long, for whoever still waits to hear how it ended."""


def mend_jobs(library: Library, queue: JobQueue) -> None:
    """Gives every unfinished job a workflow, and no other job one.

    That covers an upgrade, a restored backup, and a kill between the library's commit and DBOS's.
    """
    if renew_reserve(library):  # on the full disk, a workflow may have died without a trace
        restart_jobs(library, queue, held_up_only=False)
    workflows = DBOS.list_workflows(load_input=False, load_output=False)
    with library.session() as session:
        jobs = list(session.scalars(select(JobRow).where(JobRow.state.in_(UNFINISHED))))
        arriving = select(VideoRow).join(JobRow).filter_by(stage=Stage.RECEIVE, state=State.WAITING)
        uploads = list(session.scalars(arriving))
    due = {(job.id, str(job.attempt)): job for job in jobs if job.stage != Stage.RECEIVE}
    active = {w.workflow_id: attempt_of(w.workflow_id) for w in workflows if w.status in ACTIVE}
    tried = {attempt_of(workflow.workflow_id) for workflow in workflows}
    for attempt in sorted(due.keys() - set(active.values()), key=lambda key: due[key].made_at):
        (queue.restart if attempt in tried else queue.start)(attempt[0])
    for video in uploads:
        if bytes_in(library.incoming_folder(video.job.id) / video.name) == video.upload_bytes:
            queue.received(video.job.id)
    if stale := [name for name, attempt in active.items() if attempt not in due]:
        DBOS.cancel_workflows(stale)
    ended = [w for w in workflows if attempt_of(w.workflow_id) not in {*due, *active.values()}]
    cutoff = 1000 * (time.time() - WORKFLOW_SECONDS)
    if old := [w.workflow_id for w in ended if (w.updated_at or 0) < cutoff]:
        DBOS.delete_workflows(old)
    remove_deleted_files(library)


def restart_jobs(library: Library, queue: JobQueue, *, held_up_only: bool) -> None:
    with library.session() as session:
        unfinished = select(JobRow).where(JobRow.state.in_(UNFINISHED)).order_by(JobRow.made_at)
        jobs = list(session.scalars(unfinished))
    for job in jobs:
        if job.stage != Stage.RECEIVE and (job.message or not held_up_only):
            queue.restart(job.id)


def clear_expired(library: Library) -> None:
    age_days, keep_days = look_at_clock(library), library.settings.keep_days
    with library.session() as session:
        matches = list(session.scalars(select(MatchRow)))
        failed = list(session.scalars(select(JobRow).filter_by(state=State.FAILED, video_id=None)))
    for match in matches:
        if keep_days and age_days(match.added_at) > keep_days:
            delete_match(library, match.id)
            continue
        for video in match.videos:
            job, path = video.job, library.incoming_folder(video.job.id) / video.name
            unfinished = job.stage == Stage.RECEIVE and bytes_in(path) < (video.upload_bytes or 0)
            touched = path.stat().st_mtime if unfinished and path.exists() else job.made_at
            if unfinished and age_days(touched) > UPLOAD_DAYS:
                why = f"The upload of {video.name} was never finished, so pick it again."
                task = Task(job.id, job.attempt, Stage.RECEIVE)
                task.report(library, state=State.FAILED, message=why)
                shutil.rmtree(path.parent, ignore_errors=True)
    delete_reels(library, [job.id for job in failed if age_days(job.made_at) > FAILED_REEL_DAYS])
    remove_abandoned(library.home.rglob(f"{SCRATCH}*"))
    ClipCache(library.home).tidy()
    remove_old_versions(library.home)
    remove_unused_music(library, age_days)
