"""Gets a match's signals: stored pieces as they are, and the others measured side by side."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from pathlib import Path

import cv2

from matchreel import gpu
from matchreel.detection.detector import Detector
from matchreel.domain.progress import Progress
from matchreel.domain.signals import Signals
from matchreel.domain.source import Source
from matchreel.signals import picture, sound
from matchreel.signals.piece import SHORT_SECONDS, Piece, pieces_of
from matchreel.signals.store import SignalStore
from matchreel.threads import map_in_threads, usable_cores

ACTIVITY = "Watching the match"
MOST_THREADS = 12
"""Past this, the threads of one process mostly wait for the interpreter."""


def decoder_threads(pieces: Sequence[Piece], at_once: int, cores: int) -> list[int]:
    """A decoder wastes least with one thread, but a round of few or short pieces has cores to
    spare. Each piece gets its share of them, unless it is one of a match's many clips."""
    rounds = [pieces[first : first + at_once] for first in range(0, len(pieces), at_once)]
    return [
        1
        if piece.skimmed and piece.source.seconds <= SHORT_SECONDS
        else max(1, round(cores * piece.seconds / sum(other.seconds for other in together)))
        for together in rounds
        for piece in together
    ]


class Measurer:
    """Measures and stores pieces with one detector."""

    def __init__(self, detector: Detector, home: Path) -> None:
        self._detector, self.store = detector, SignalStore(home, detector.key)

    def signals(
        self, parts: Sequence[Source], progress: Progress, skimmed: Collection[Source] = ()
    ) -> Signals:
        """The parts end to end, each rounded up to whole seconds."""
        pieces = [piece for part in parts for piece in pieces_of(part, part in skimmed)]
        known = {piece: self.store.get(piece) for piece in pieces}
        if missing := [piece for piece, signals in known.items() if signals is None]:
            known |= self.measure_all(missing, progress, usable_cores())
        return Signals.joined([signals for signals in known.values() if signals is not None])

    def measure_all(
        self, pieces: list[Piece], progress: Progress, cores: int
    ) -> dict[Piece, Signals]:
        total, device = sum(piece.seconds for piece in pieces), gpu.torch_device()
        at_once = min(MOST_THREADS, cores)
        threads = dict(zip(pieces, decoder_threads(pieces, at_once, cores), strict=True))

        def measure(piece: Piece, advance: Callable[[int], None]) -> Signals:
            heard = sound.measure_sound(piece)
            self.store.sounds.put(replace(piece, skimmed=False), [heard])
            if stored := self.store.get(piece):  # only the sound's measurement was new
                return stored
            finder = self._detector.new_finder(piece.thorough, device)
            seen = picture.measure_picture(
                piece, finder, lambda: advance(1), threads[piece], device
            )
            self.store.pictures.put(piece, [seen.camera, seen.people, seen.landmarks, seen.scenes])
            return Signals(seen.camera, seen.people, seen.landmarks, heard, seen.scenes)

        cv2.setNumThreads(1)  # the pieces share out the cores
        progress(ACTIVITY, 0)
        found = map_in_threads(measure, pieces, at_once, lambda n: progress(ACTIVITY, n / total))
        return dict(zip(pieces, found, strict=True))
