"""What each stage of a job does.

A task may be run again after a crash, so each finds what an earlier try has done.
"""

import math
import shutil
import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import select

from matchreel.analysis import analyse
from matchreel.detection.choice import choose_detector
from matchreel.domain.errors import MatchreelError, NoPlayError, UnreachableError, VideoError
from matchreel.domain.match import Sport
from matchreel.domain.progress import Progress, no_progress
from matchreel.domain.request import Request
from matchreel.domain.source import Source
from matchreel.downloads.links import is_link
from matchreel.jobs.queue import Task
from matchreel.library.database import DATABASE_ERRORS, Library
from matchreel.library.disk import check_room_to_work
from matchreel.library.matches import load_recordings
from matchreel.library.tables import JobRow, MatchRow, Stage, State, VideoRow
from matchreel.library.videos import (
    arrival_of,
    arrived_path,
    missing_words,
    store_video,
    stored_source,
)
from matchreel.signals.early import adopt_measured, measure_arrived
from matchreel.signals.piece import PIECE_SECONDS, is_skimmed, pieces_of
from matchreel.sports import DEFAULT_SPORT, all_sports, sport_named
from matchreel.video.parts import is_sidecar
from matchreel.video.probe import probe

PIECES_A_PORTION = 4
"""Enough that starting a process costs little, and few enough to share a video among workers."""
PORTIONS_AT_ONCE = 2
"""On each worker, whose cores they share."""
USUAL_CLIP_SECONDS = 6
REPORT_SECONDS, PACE_SECONDS = 1.0, 600
"""How often progress is noted, and how far back stored pieces count towards the pace."""


def run_task(library: Library, task: Task) -> None:
    check_room_to_work(library)
    if task.stage == Stage.RENDER:
        from matchreel.jobs.reel import make_reel

        return make_reel(library, task, _reporting(library, task))
    with library.session() as session:
        video = session.scalar(select(VideoRow).join(JobRow).where(JobRow.id == task.job_id))
    if video and task.stage == Stage.RECEIVE:
        return _measure_arrived(library, video)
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


def _measure_arrived(library: Library, video: VideoRow) -> None:
    """What is wrong with the video is left for the analysis to find."""
    arrival, (sport, _) = arrival_of(library, video.job.id), _about_match(library, video)
    if arrival.is_due:
        with suppress(VideoError, Timeout), arrival.lock(timeout=0):
            measure_arrived(arrival, choose_detector(library.settings), sport)


def _about_match(library: Library, video: VideoRow) -> tuple[Sport, float]:
    """The chosen sport, and the seconds of video, counting each that is still to come as a clip."""
    with library.session() as session:
        sport = session.scalar(select(MatchRow.sport).filter_by(id=video.match_id))
        lengths = session.scalars(select(VideoRow.seconds).filter_by(match_id=video.match_id))
        seconds = sum(length or USUAL_CLIP_SECONDS for length in lengths)
    return sport_named(sport or DEFAULT_SPORT), seconds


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
                _store(library, video, path)
        except VideoError:
            if is_link(video.origin) or not is_sidecar(video.name):
                raise
            why = f"{video.name} is not a video, so I left it out."
            task.report(library, state=State.DONE, message=why)
    shutil.rmtree(folder, ignore_errors=True)  # with its lock, which Windows keeps while it is held


def _store(library: Library, video: VideoRow, path: Path) -> None:
    arrival = arrival_of(library, video.job.id)
    try:
        with arrival.lock():
            adopt_measured(arrival, store_video(library, video, probe(path)), library.home)
    finally:
        shutil.rmtree(arrival.folder, ignore_errors=True)


def _download(library: Library, task: Task, link: str) -> Path:
    from matchreel.downloads.download import download

    folder = library.incoming_folder(task.job_id)
    try:
        hosts, arrival = library.settings.allowed_hosts, arrival_of(library, task.job_id)
        return download(link, folder, hosts, _reporting(library, task), arrival)
    except VideoError as refusal:
        if not isinstance(refusal, UnreachableError):  # so no part of it is worth keeping
            shutil.rmtree(folder, ignore_errors=True)
        raise


def _analyse(library: Library, task: Task, video: VideoRow, source: Source) -> None:
    """It fails only if the video shows no sport at all: the wrong one may have been tapped."""
    chosen, seconds = _about_match(library, video)
    settings, progress, refusals = library.settings, _reporting(library, task), []
    detector = choose_detector(settings)
    for sport in sorted(all_sports(), key=lambda sport: sport.name != chosen.name):
        try:
            _, warnings = analyse(
                (source,), sport, Request(), settings, progress, detector, seconds
            )
        except NoPlayError as refusal:
            refusals.append(refusal)
        else:
            task.report(library, state=State.DONE, share=1, message="\n".join(warnings))
            return _read_whole_match(library, video.match_id, chosen)
    raise refusals[0]


def _read_whole_match(library: Library, match_id: int, sport: Sport) -> None:
    """Once its last video is in, so that a season's reel need not read them all at once."""
    with library.session() as session:
        match = session.get(MatchRow, match_id)
        states = [video.job.state for video in match.videos] if match else []
    if len(states) > 1 and set(states) == {State.DONE}:
        with suppress(MatchreelError):  # a reel will say why
            for recording in load_recordings(library, [match_id], sport.name)[0]:
                analyse(recording.parts, sport, Request(), library.settings, no_progress)


def _measure_portion(library: Library, task: Task, video: VideoRow, source: Source) -> None:
    from matchreel.signals.measure import Measurer  # OpenCV is slow to import
    from matchreel.threads import usable_cores

    measurer = Measurer(choose_detector(library.settings), library.home)
    pieces = pieces_of(source, is_skimmed(source, *_about_match(library, video)))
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
