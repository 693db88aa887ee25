"""Keeps measured pieces on disk, so that no video is analysed twice."""

import re
import shutil
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

import numpy as np

from matchreel.domain.signals import CameraSteps, Landmarks, People, Scenes, Signals, Sound, Table
from matchreel.domain.source import Source
from matchreel.files import written_whole
from matchreel.signals.piece import Piece, pieces_of

VERSIONS = {"picture": 2, "sound": 2, "shirts": 1}
"""A number is raised whenever its measurement changes meaning, so that it is made again."""
PICTURE_PREFIX = f"picture-{VERSIONS['picture']}-"
RAGGED_SECONDS = 0.3
SILENT_DB = -99


@dataclass(frozen=True)
class SignalFolder:
    """One signal's pieces, as `signals/FINGERPRINT/NAME/START+SECONDS.npz` under `home`."""

    home: Path
    name: str
    """Holds the signal's version and, for the picture, the detector."""
    kinds: tuple[type[Table], ...]

    def put(self, piece: Piece, tables: Sequence[Table]) -> None:
        arrays: dict[str, Any] = {
            f"{type(table).__name__}.{column}": values
            for table in tables
            for column, values in table.columns().items()
        }
        with written_whole(self._own_path(piece)) as unfinished, unfinished.open("wb") as file:
            np.savez(file, **arrays, verified=True)

    def get(self, piece: Piece) -> list[Any] | None:
        """A table of each kind; None if the piece is missing, damaged or not to be trusted."""
        try:
            with self._path(piece).open("rb") as file, np.load(file) as arrays:
                # A piece that was stored with no lags saw every step.
                columns = {"Scenes.lag": np.zeros_like(arrays.get("Scenes.edges")), **arrays}
                tables = [
                    kind(**{f.name: columns[f"{kind.__name__}.{f.name}"] for f in fields(kind)})
                    for kind in self.kinds
                ]
                trusted = "verified" in arrays or not _ends_early(piece, tables[0])
                return tables if trusted else None
        except (OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile):
            return None

    def holds(self, piece: Piece) -> bool:
        return self._path(piece).exists()

    def stored_at(self, piece: Piece) -> float | None:
        return self._path(piece).stat().st_mtime if self.holds(piece) else None

    def _path(self, piece: Piece) -> Path:
        """One that was measured in full will do for a skimmed one."""
        own = self._own_path(piece)
        return own if own.exists() else self._own_path(replace(piece, skimmed=False))

    def _own_path(self, piece: Piece) -> Path:
        folder = self.home / "signals" / piece.source.fingerprint / self.name
        marks = "-corrected" * piece.source.corrected + "-skimmed" * piece.skimmed
        return folder / f"{piece.start}+{piece.seconds}{marks}.npz"


def _ends_early(piece: Piece, table: Table) -> bool:
    """Whether the picture or sound stops before the file does. Unless the decoder's exit was
    verified, it may have been killed there."""
    second = max(0, min(piece.seconds, piece.source.seconds - piece.start) - RAGGED_SECONDS)
    row = int(second / piece.seconds * len(table))
    if isinstance(table, Sound):
        return piece.source.sound_track is not None and bool(table.voices[row] < SILENT_DB)
    return isinstance(table, CameraSteps) and not table.readable[row]


class SignalStore:
    """The stored signals of one detector."""

    def __init__(self, home: Path, detector: str) -> None:
        seen = CameraSteps, People, Landmarks, Scenes
        self.pictures = SignalFolder(home, PICTURE_PREFIX + detector, seen)
        self.sounds = SignalFolder(home, f"sound-{VERSIONS['sound']}", (Sound,))

    def get(self, piece: Piece) -> Signals | None:
        seen, heard = self.pictures.get(piece), self.sounds.get(piece)
        if not (seen and heard):
            return None
        camera, people, landmarks, scenes = seen
        return Signals(camera, people, landmarks, heard[0], scenes)

    def whole(self, part: Source, skimmed: bool = False) -> Signals | None:
        pieces = list(map(self.get, pieces_of(part, skimmed)))
        return Signals.joined([piece for piece in pieces if piece]) if all(pieces) else None


def detectors_of(home: Path, part: Source) -> list[str]:
    """The keys of those that have measured some of a part, YOLO before the field model."""
    folders = (home / "signals" / part.fingerprint).glob(f"{PICTURE_PREFIX}*")
    return sorted((path.name.removeprefix(PICTURE_PREFIX) for path in folders), reverse=True)


def finished_detector(home: Path, part: Source, skimmed: bool) -> str | None:
    """The key of one that has measured all of it."""
    for key in detectors_of(home, part):
        if all(map(SignalStore(home, key).pictures.holds, pieces_of(part, skimmed))):
            return key
    return None


def is_only_skimmed(home: Path, part: Source) -> bool:
    return bool(finished_detector(home, part, True) and not finished_detector(home, part, False))


def remove_old_versions(home: Path) -> None:
    """Deletes the signals of earlier versions. A later one may be another worker's."""
    for folder in home.glob("signals/*/*"):
        name = re.match(r"([a-z]+)-(\d+)(-|$)", folder.name)
        if name and int(name[2]) < VERSIONS.get(name[1], 0):
            shutil.rmtree(folder, ignore_errors=True)
