"""What each stage of a job does. `python -m matchreel.jobs.tasks TASK` runs one, given as JSON.

A task may be run again after a crash, so each finds what an earlier try has done.
"""

import math
import os
import shutil
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil
from filelock import FileLock
from pydantic import TypeAdapter
from sqlalchemy import select

from matchreel.analysis import analyse
from matchreel.detection.choice import choose_detector
from matchreel.domain.errors import (
    CrashError,
    MatchreelError,
    NoPlayError,
    SetupError,
    UnreachableError,
    VideoError,
)
from matchreel.domain.progress import Progress, no_progress
from matchreel.domain.request import Request
from matchreel.domain.source import Source
from matchreel.downloads.links import is_link
from matchreel.files import write_error
from matchreel.jobs.queue import Task
from matchreel.library.database import DATABASE_ERRORS, Library
from matchreel.library.disk import check_room_to_work
from matchreel.library.tables import JobRow, MatchRow, Stage, State, VideoRow
from matchreel.library.videos import arrived_path, missing_words, store_video, stored_source
from matchreel.settings import read_settings
from matchreel.signals.piece import PIECE_SECONDS, pieces_of
from matchreel.sports import all_sports
from matchreel.video.parts import is_sidecar
from matchreel.video.probe import probe

EXIT_FAILED, EXIT_REFUSED, EXIT_BLOCKED = 1, 65, 75
"""With any of these, standard output has the reason."""
WORKER_VARIABLE = "MATCHREEL_WORKER_PID"
PIECES_A_PORTION = 4
"""Enough that starting a process costs little, and few enough to share a video among workers."""
PORTIONS_AT_ONCE = 2
"""On each worker, whose cores they share."""
REPORT_SECONDS, PACE_SECONDS = 1.0, 600
"""How often progress is noted, and how far back stored pieces count towards the pace."""
NICENESS = {Stage.FETCH: 5, Stage.RENDER: 5, Stage.ANALYSE: 15}
"""Answering people comes first, and a reel before an analysis."""


def run_task(library: Library, task: Task) -> None:
    check_room_to_work(library)
    if task.stage == Stage.RENDER:
        from matchreel.jobs.reel import make_reel

        return make_reel(library, task, _reporting(library, task))
    with library.session() as session:
        video = session.scalar(select(VideoRow).join(JobRow).where(JobRow.id == task.job_id))
    if video and task.stage == Stage.FETCH:
        return _fetch(library, task, video)
    if video:
        if not (source := stored_source(library, video.fingerprint)):
            raise VideoError(missing_words(video))
        (_analyse if task.portion is None else _measure_portion)(library, task, video, source)
    return None


def portions_in(seconds: float) -> int:
    """A long video is measured in portions, which any worker can take. A short one has none."""
    count = math.ceil(seconds / (PIECES_A_PORTION * PIECE_SECONDS))
    return count if count > 1 else 0


def _fetch(library: Library, task: Task, video: VideoRow) -> None:
    """Downloads a link, or finds the file that an interface received, and stores it."""
    folder = library.incoming_folder(task.job_id)
    with FileLock(folder / ".lock"):  # a worker that was thought dead may still be at it
        with library.session() as session:
            video = session.get_one(VideoRow, video.id)
        path = arrived_path(library, video)
        if path is None and not is_link(video.origin):
            raise VideoError(missing_words(video))
        path = path or _download(library, task, video.origin)
        try:
            if path.parent == folder:
                store_video(library, video, probe(path))
        except VideoError:
            if is_link(video.origin) or not is_sidecar(video.name):
                raise
            why = f"{video.name} is not a video, so I left it out."
            task.report(library, state=State.DONE, message=why)
    shutil.rmtree(folder, ignore_errors=True)  # with its lock, which Windows keeps while it is held


def _download(library: Library, task: Task, link: str) -> Path:
    from matchreel.downloads.download import download

    folder = library.incoming_folder(task.job_id)
    try:
        return download(link, folder, library.settings.allowed_hosts, _reporting(library, task))
    except VideoError as refusal:
        if not isinstance(refusal, UnreachableError):  # so no part of it is worth keeping
            shutil.rmtree(folder, ignore_errors=True)
        raise


def _analyse(library: Library, task: Task, video: VideoRow, source: Source) -> None:
    """It fails only if the video shows no sport at all: the wrong one may have been tapped."""
    with library.session() as session:
        chosen = session.scalar(select(MatchRow.sport).filter_by(id=video.match_id))
    settings, progress, refusals = library.settings, _reporting(library, task), []
    detector = choose_detector(settings)
    for sport in sorted(all_sports(), key=lambda sport: sport.name != chosen):
        try:
            _, warnings = analyse((source,), sport, Request(), settings, progress, detector)
        except NoPlayError as refusal:
            refusals.append(refusal)
        else:
            task.report(library, state=State.DONE, share=1, message="\n".join(warnings))
            return
    raise refusals[0]


def _measure_portion(library: Library, task: Task, _video: VideoRow, source: Source) -> None:
    from matchreel.signals.measure import Measurer, usable_cores

    measurer, pieces = Measurer(choose_detector(library.settings), library.home), pieces_of(source)
    stored, cores = measurer.store.pictures, max(1, usable_cores() // PORTIONS_AT_ONCE)
    ours = pieces[(task.portion or 0) * PIECES_A_PORTION :][:PIECES_A_PORTION]
    missing = [piece for piece in ours if not stored.holds(piece)]
    for first in range(0, len(missing), cores):
        measurer.measure_all(missing[first : first + cores], no_progress, cores)
        # The store knows what every worker has done.
        times = [at for at in map(stored.stored_at, pieces) if at is not None]
        recent = [time.time() - at for at in times if at > time.time() - PACE_SECONDS]
        pace = max(recent) / (len(recent) - 1) if len(recent) > PIECES_A_PORTION else None
        left = pace and pace * (len(pieces) - len(times))
        task.report(library, share=len(times) / len(pieces), seconds_left=left, message="")


def _reporting(library: Library, task: Task) -> Progress:
    began = reported = time.monotonic()

    def report(_activity: str, share: float) -> None:
        nonlocal began, reported
        now = time.monotonic()
        if share == 0:
            began = now
        elif now - reported > REPORT_SECONDS:
            reported = now
            left = (now - began) * (1 - share) / share if share > 0.02 else None
            with suppress(*DATABASE_ERRORS):
                task.report(library, share=share, seconds_left=left, message="")

    return report


def _end_with_the_worker() -> None:
    if sys.platform == "win32":  # where a waiting read would hold up every import of a DLL
        psutil.Process(int(os.environ[WORKER_VARIABLE])).wait()
    else:
        os.read(sys.stdin.fileno(), 1)
    os._exit(EXIT_FAILED)


def main(task: Task) -> tuple[int, str]:
    """The exit code, and the reason for it."""
    threading.Thread(target=_end_with_the_worker, daemon=True).start()
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(NICENESS[task.stage])
    try:
        run_task(Library(settings := read_settings()), task)
    except (CrashError, UnreachableError) as fault:
        return EXIT_FAILED, str(fault)
    except MatchreelError as refusal:
        return EXIT_BLOCKED if isinstance(refusal, SetupError) else EXIT_REFUSED, str(refusal)
    except DATABASE_ERRORS:
        return EXIT_BLOCKED, "The club's database cannot be used just now."
    except OSError as error:
        return EXIT_FAILED, str(write_error(error, settings.home))
    return 0, ""


if __name__ == "__main__":
    with os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace") as to_worker:
        os.dup2(2, 1)  # whatever a library prints is no reason
        code, reason = main(TypeAdapter(Task).validate_json(sys.argv[1]))
        to_worker.write(reason)
    sys.exit(code)
