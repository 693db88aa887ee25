"""What each stage of a job does. `python -m matchreel.jobs.tasks JOB [PORTION]` runs what is due.

A stage may be run again after a crash, so each finds what an earlier try has done.
"""

import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from matchreel.domain.errors import MatchreelError, NoPlayError, SetupError, UnreachableError
from matchreel.domain.progress import Progress
from matchreel.domain.request import Request
from matchreel.domain.source import Source
from matchreel.downloads.links import is_link
from matchreel.jobs.board import Board
from matchreel.jobs.child import DATABASE_AWAY
from matchreel.jobs.portions import analyse_portion
from matchreel.library.database import DATABASE_ERRORS, Library
from matchreel.library.matches import Matches
from matchreel.library.states import Stage, State
from matchreel.library.tables import Job, Video
from matchreel.settings import read_settings
from matchreel.sports import all_sports
from matchreel.video.parts import open_parts
from matchreel.video.probe import probe

REPORT_SECONDS = 1.0
PAUSES_SECONDS = (2, 5, 10, 30, 60, 120, 240)
NICENESS = {Stage.FETCH: 5, Stage.RENDER: 5, Stage.ANALYSE: 15}
"""Answering people comes first, and a reel before an analysis."""


def fetch(library: Library, job: Job, progress: Progress) -> None:
    """Downloads a link, or finds the file that an interface received, and shelves it."""
    video, matches = _video_of(library, job), Matches(library)
    if video.fingerprint is None:
        folder = library.incoming_folder(job.id)
        path = folder / video.name
        if is_link(video.origin):
            path = _patient_download(video.origin, folder, library, progress)
        match = matches.find(video.match_id)
        open_parts([*(matches.paths(match) if match else []), path])  # the limits on a match
        matches.shelve(video.id, probe(path))
    Board(library).advance(job.id, Stage.FETCH, Stage.ANALYSE)


def analyse(library: Library, job: Job, progress: Progress) -> None:
    """A video is let go only if it shows no sport at all: the wrong one may have been tapped."""
    from matchreel.analysis import watch

    match = Matches(library).find(_video_of(library, job).match_id)
    assert match
    parts, told, refusals = _shelved(library, job), list[str](), list[NoPlayError]()
    for sport in sorted(all_sports(), key=lambda sport: sport.name != match.sport):
        try:
            watch(parts, sport, Request(), library.settings, progress, told.append)
            break
        except NoPlayError as refusal:
            refusals.append(refusal)
    else:
        raise refusals[0]
    Board(library).report(job.id, state=State.DONE, share=1, message="\n".join(told))


def render(library: Library, job: Job, progress: Progress) -> None:
    from matchreel.jobs.reel_task import make_reel

    make_reel(library, job, progress)


def _patient_download(link: str, folder: Path, library: Library, progress: Progress) -> Path:
    """A download that has begun is worth waiting for: after a power cut the router is slower to
    start than the computer."""
    from matchreel.downloads.download import download

    pauses = iter(PAUSES_SECONDS)
    while True:
        begun = folder.exists()
        try:
            return download(link, folder, library.settings.allowed_hosts, progress)
        except UnreachableError:
            if not (begun or any(folder.iterdir())) or (pause := next(pauses, None)) is None:
                raise
            time.sleep(pause)


def _video_of(library: Library, job: Job) -> Video:
    with library.session() as session:
        return session.get_one(Video, job.video_id)


def _shelved(library: Library, job: Job) -> tuple[Source, ...]:
    fingerprint = _video_of(library, job).fingerprint
    assert fingerprint
    return open_parts(list(library.video_folder(fingerprint).iterdir()))


def _reporting(board: Board, job_id: str) -> Progress:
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
                board.report(job_id, share=share, seconds_left=left)

    return report


def _end_with_the_worker() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main(job_id: str, portion: int | None) -> None:
    threading.Thread(target=_end_with_the_worker, daemon=True).start()
    library = Library(read_settings())
    board = Board(library)
    job = board.job(job_id)
    stage = Stage(job.stage)
    os.nice(NICENESS[stage])
    task = {Stage.FETCH: fetch, Stage.ANALYSE: analyse, Stage.RENDER: render}[stage]
    try:
        if portion is None:
            task(library, job, _reporting(board, job_id))
        else:
            analyse_portion(library, job_id, _shelved(library, job)[0], portion)
    except MatchreelError as refusal:
        board.report(job_id, state=State.FAILED, message=str(refusal))


if __name__ == "__main__":
    try:
        main(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else None)
    except (*DATABASE_ERRORS, SetupError):
        sys.exit(DATABASE_AWAY)
