"""Gets a match's signals: stored pieces as they are, and the others measured side by side."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from pathlib import Path

import cv2

from matchreel import gpu
from matchreel.detection.detector import Detector
from matchreel.domain.progress import Progress
from matchreel.domain.signals import Signals
from matchreel.domain.source import Source
from matchreel.signals import picture, sound
from matchreel.signals.piece import Piece, pieces_of
from matchreel.signals.store import Store

PIECE_BYTES = 10**9
"""A computer measures at most one piece at a time for so much of its memory."""
MOST_THREADS = 12
"""Past this, the threads of one process mostly wait for the interpreter."""


def usable_cores() -> int:
    """OpenCV's count, since it heeds a container's limit."""
    cores: int = cv2.getNumberOfCPUs()
    if not hasattr(os, "sysconf"):
        return cores
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return max(1, min(cores, memory // PIECE_BYTES))


def decoder_threads(pieces: Sequence[Piece], at_once: int, cores: int) -> list[int]:
    """A decoder wastes least with one thread, but a round of few or short pieces has cores to
    spare. Each piece gets its share of them."""
    rounds = [pieces[first : first + at_once] for first in range(0, len(pieces), at_once)]
    return [
        max(1, round(cores * piece.seconds / sum(other.seconds for other in together)))
        for together in rounds
        for piece in together
    ]


class Measurer:
    """Measures and stores pieces with one detector."""

    def __init__(self, detector: Detector, home: Path) -> None:
        self._detector, self.store = detector, Store(home, detector.key)

    def signals(self, parts: Sequence[Source], progress: Progress) -> Signals:
        """The parts end to end, each rounded up to whole seconds."""
        known = {piece: self.store.get(piece) for part in parts for piece in pieces_of(part)}
        if missing := [piece for piece, signals in known.items() if signals is None]:
            known |= self.measure_all(missing, progress, usable_cores())
        return Signals.joined([signals for signals in known.values() if signals is not None])

    def measure(
        self, piece: Piece, each_second: Callable[[], None], threads: int, device: str | None
    ) -> Signals:
        heard = sound.measure_sound(piece)
        self.store.sounds.put(piece, [heard])
        if stored := self.store.get(piece):  # only the sound's measurement was new
            return stored
        watcher = self._detector.watch(piece.source.seconds, device)
        seen = picture.measure_picture(piece, watcher, each_second, threads, device)
        self.store.pictures.put(piece, [seen.camera, seen.people, seen.landmarks, seen.scenes])
        return Signals(seen.camera, seen.people, seen.landmarks, heard, seen.scenes)

    def measure_all(
        self, pieces: list[Piece], progress: Progress, cores: int
    ) -> dict[Piece, Signals]:
        total, done = sum(piece.seconds for piece in pieces), 0
        counting, stopping = threading.Lock(), threading.Event()

        def each_second() -> None:
            nonlocal done
            if stopping.is_set():
                raise CancelledError
            with counting:
                done += 1
                progress("Watching the match", done / total)

        cv2.setNumThreads(1)  # the pieces share out the cores
        at_once, device = min(MOST_THREADS, cores), gpu.torch_device()
        threads = decoder_threads(pieces, at_once, cores)
        progress("Watching the match", 0)
        with ThreadPoolExecutor(at_once) as pool:
            try:
                jobs = {
                    pool.submit(self.measure, piece, each_second, count, device): piece
                    for piece, count in zip(pieces, threads, strict=True)
                }
                return {jobs[job]: job.result() for job in as_completed(jobs)}
            finally:
                stopping.set()
                pool.shutdown(cancel_futures=True)
