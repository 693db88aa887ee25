"""Measures a video while it arrives, and hands the pieces on once it is whole."""

import hashlib
import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from matchreel.detection.detector import Detector
from matchreel.domain import limits
from matchreel.domain.match import Sport
from matchreel.domain.progress import no_progress
from matchreel.domain.source import Source
from matchreel.signals.piece import Piece, is_skimmed, pieces_of
from matchreel.video.arriving import Arrival, bytes_until, index_of
from matchreel.video.probe import probe

MARGIN_SECONDS = 4
"""A decoder reads a little past the last frame that is wanted."""
RETRY_SHARE = 1.25
"""After a round that fails, the next waits until this many times as much has arrived."""
ROOM_SHARE = 3
"""Of what is still to come, the disk must hold the file's part, the copy's, and someone else's."""


def measure_arrived(arrival: Arrival, detector: Detector, sport: Sport) -> None:
    """One round of the pieces that have arrived whole. It notes when the next is due."""
    from matchreel.signals.measure import Measurer  # OpenCV is slow to import
    from matchreel.threads import usable_cores

    room = shutil.disk_usage(arrival.folder).free - limits.SPARE_DISK_BYTES
    if room < ROOM_SHARE * arrival.missing_bytes:
        return arrival.wait_for(limits.MATCH_BYTES)
    arrived = arrival.update_copy()
    arrival.wait_for(int(RETRY_SHARE * arrived) + 1)
    source = probe(arrival.copy)
    source = replace(source, fingerprint=_way_of_reading(source))
    measurer, cores = Measurer(detector, arrival.folder), usable_cores()
    pieces = pieces_of(source, is_skimmed(source, sport, source.seconds))[:-1]
    missing = [piece for piece in pieces if not measurer.store.pictures.holds(piece)]
    if ready := [piece for piece in missing[:cores] if _bytes_needed(piece) <= arrived]:
        measurer.measure_all(ready, no_progress, cores)
    later = missing[len(ready) :]
    return arrival.wait_for(_bytes_needed(later[0]) if later else source.size_bytes)


def adopt_measured(arrival: Arrival, source: Source, home: Path) -> None:
    """Stores what was measured early, if the whole file has turned out to be what it seemed."""
    measured = arrival.folder / "signals" / _way_of_reading(source)
    with suppress(FileNotFoundError):
        if measured.exists() and index_of(arrival.copy) == index_of(source.path):
            for piece in measured.glob("*/*.npz"):
                target = home / "signals" / source.fingerprint / piece.relative_to(measured)
                target.parent.mkdir(parents=True, exist_ok=True)
                if not target.exists():
                    piece.replace(target)


def _bytes_needed(piece: Piece) -> int:
    return bytes_until(piece.source, piece.start + piece.seconds + MARGIN_SECONDS)


def _way_of_reading(source: Source) -> str:
    """A later part of the file may still change it, as when the phone is turned."""
    unnamed = replace(source, path=Path(), number=0, fingerprint="", warnings=())
    return hashlib.sha256(ascii(unnamed).encode()).hexdigest()[:32]
