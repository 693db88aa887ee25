"""A long video is analysed in portions of a few pieces, which any worker can take."""

import math
import time

from matchreel import gpu
from matchreel.detection.choice import choose_detector
from matchreel.domain.source import Source
from matchreel.jobs.board import Board
from matchreel.library.database import Library
from matchreel.signals.piece import PIECE_SECONDS, pieces_of

PIECES = 3
"""Enough that starting a process costs little, and few enough that little is lost with it."""
RECENT_SECONDS = 600
"""The pieces that were stored in this time give the pace."""


def portions_in(seconds: float) -> int:
    """None in a short video, which is simply analysed."""
    count = math.ceil(seconds / (PIECES * PIECE_SECONDS))
    return count if count > 1 else 0


def cores_a_portion() -> int:
    """On a GPU, a portion's pieces run side by side, so that their pictures can be batched."""
    return PIECES if gpu.has_driver() else 1


def analyse_portion(library: Library, job_id: str, source: Source, portion: int) -> None:
    from matchreel.signals.measure import Measurer

    measurer = Measurer(choose_detector(library.settings), library.home)
    shelf, pieces = measurer.store.pictures, pieces_of(source)
    missing = [piece for piece in pieces[portion * PIECES :][:PIECES] if not shelf.holds(piece)]
    cores = cores_a_portion()
    for first in range(0, len(missing), cores):
        measurer.measure_all(missing[first : first + cores], lambda *_: None, cores)
        # The shelf knows what every worker has done.
        times = [at for at in map(shelf.stored_at, pieces) if at is not None]
        recent = [at for at in times if at > time.time() - RECENT_SECONDS]
        pace = (time.time() - min(recent)) / (len(recent) - 1) if len(recent) > PIECES else None
        left = pace and pace * (len(pieces) - len(times))
        Board(library).report(job_id, share=len(times) / len(pieces), seconds_left=left)
