"""Keeps measured pieces on disk, so that no video is analysed twice."""

import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from matchreel.domain.signals import CameraSteps, Landmarks, People, Scenes, Signals, Sound, Table
from matchreel.domain.source import Source
from matchreel.files import written_whole
from matchreel.signals.piece import Piece, pieces_of

PICTURE_SHELF, SOUND_SHELF = "picture-2-", "sound-2"
"""A number is raised whenever its measurement changes meaning, so that it is made again."""


@dataclass(frozen=True)
class Shelf:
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
        with written_whole(self._path(piece)) as unfinished, unfinished.open("wb") as file:
            np.savez(file, **arrays)

    def get(self, piece: Piece) -> list[Any] | None:
        """A table of each kind; None if the piece has not been measured, or its file is damaged."""
        try:
            with self._path(piece).open("rb") as file, np.load(file) as arrays:
                return [
                    kind(**{f.name: arrays[f"{kind.__name__}.{f.name}"] for f in fields(kind)})
                    for kind in self.kinds
                ]
        except (OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile):
            return None

    def holds(self, piece: Piece) -> bool:
        return self._path(piece).exists()

    def stored_at(self, piece: Piece) -> float | None:
        return self._path(piece).stat().st_mtime if self.holds(piece) else None

    def _path(self, piece: Piece) -> Path:
        folder = self.home / "signals" / piece.source.fingerprint / self.name
        return folder / f"{piece.start}+{piece.seconds}.npz"


class Store:
    """The shelves that one detector's signals lie on."""

    def __init__(self, home: Path, detector: str) -> None:
        seen = CameraSteps, People, Landmarks, Scenes
        self.pictures = Shelf(home, PICTURE_SHELF + detector, seen)
        self.sounds = Shelf(home, SOUND_SHELF, (Sound,))

    def get(self, piece: Piece) -> Signals | None:
        seen, heard = self.pictures.get(piece), self.sounds.get(piece)
        if not (seen and heard):
            return None
        camera, people, landmarks, scenes = seen
        return Signals(camera, people, landmarks, heard[0], scenes)

    def whole(self, part: Source) -> Signals | None:
        pieces = list(map(self.get, pieces_of(part)))
        return Signals.joined([piece for piece in pieces if piece]) if all(pieces) else None


def finished_detector(home: Path, part: Source) -> str | None:
    """Any that has measured all of a part, YOLO before the field model."""
    shelves = (home / "signals" / part.fingerprint).glob(f"{PICTURE_SHELF}*")
    for key in sorted((shelf.name.removeprefix(PICTURE_SHELF) for shelf in shelves), reverse=True):
        if all(map(Store(home, key).pictures.holds, pieces_of(part))):
            return key
    return None
