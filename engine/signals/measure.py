"""Gets a match's signals: stored pieces as they are, and the others measured side by side."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from pathlib import Path

import cv2

from engine.detection.detector import Detector
from engine.domain.progress import Progress
from engine.domain.signals import Signals
from engine.domain.source import Source
from engine.signals import picture, sound
from engine.signals.piece import Piece, pieces_of
from engine.signals.store import Store

MOST_AT_ONCE = 4
"""Each piece in hand costs a few hundred megabytes."""


class Measurer:
    """Measures and stores pieces with one detector."""

    def __init__(self, detector: Detector, home: Path) -> None:
        self._detector = detector
        self._store = Store(home, detector.key)

    def signals(self, parts: Sequence[Source], progress: Progress) -> Signals:
        """The parts end to end, each rounded up to whole seconds."""
        known = {piece: self._store.get(piece) for part in parts for piece in pieces_of(part)}
        if missing := [piece for piece, signals in known.items() if signals is None]:
            known |= self._measure_all(missing, progress)
        return Signals.joined([signals for signals in known.values() if signals is not None])

    def measure(self, piece: Piece, each_second: Callable[[], None], threads: int) -> Signals:
        heard = sound.measure_sound(piece)
        self._store.sounds.put(piece, [heard])
        watcher = self._detector.watch(piece.source.seconds)
        seen = picture.measure_picture(piece, watcher, each_second, threads)
        self._store.pictures.put(piece, [seen.camera, seen.people, seen.landmarks])
        return Signals(seen.camera, seen.people, seen.landmarks, heard)

    def _measure_all(self, pieces: list[Piece], progress: Progress) -> dict[Piece, Signals]:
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
        cores = cv2.getNumberOfCPUs()
        at_once = min(MOST_AT_ONCE, cores, len(pieces))
        progress("Watching the match", 0)
        with ThreadPoolExecutor(at_once) as pool:
            try:
                jobs = {
                    pool.submit(self.measure, piece, each_second, cores // at_once): piece
                    for piece in pieces
                }
                return {jobs[job]: job.result() for job in as_completed(jobs)}
            finally:
                stopping.set()
                pool.shutdown(cancel_futures=True)
