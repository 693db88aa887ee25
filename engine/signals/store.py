"""Keeps measured pieces on disk, so that no video is analysed twice."""

import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from engine.domain.signals import Table
from engine.files import written_whole
from engine.signals.piece import Piece

T = TypeVar("T", bound=Table)


@dataclass(frozen=True)
class Shelf:
    """One signal's pieces, as `signals/FINGERPRINT/NAME/START+SECONDS.npz` under `home`."""

    home: Path
    name: str
    """Holds the signal's version and, for the picture, the detector."""

    def put(self, piece: Piece, tables: Sequence[Table]) -> None:
        arrays: dict[str, Any] = {
            f"{type(table).__name__}.{column}": values
            for table in tables
            for column, values in table.columns().items()
        }
        with written_whole(self._path(piece)) as unfinished, unfinished.open("wb") as file:
            np.savez(file, **arrays)

    def get(self, piece: Piece, kind: type[T]) -> T | None:
        """None if the piece has not been measured, or its file is damaged."""
        try:
            with self._path(piece).open("rb") as file, np.load(file) as arrays:
                return kind(**{f.name: arrays[f"{kind.__name__}.{f.name}"] for f in fields(kind)})
        except (OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile):
            return None

    def _path(self, piece: Piece) -> Path:
        folder = self.home / "signals" / piece.source.fingerprint / self.name
        return folder / f"{piece.start}+{piece.seconds}.npz"
