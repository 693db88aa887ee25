"""The unit of work: a stretch of one source that is measured without knowing the rest."""

import math
from dataclasses import dataclass

from matchreel.domain.source import Source

PIECE_SECONDS = 60
"""Short enough to keep every core busy to the end, long enough that seeking costs little."""


@dataclass(frozen=True)
class Piece:
    source: Source
    start: int
    seconds: int


def pieces_of(source: Source) -> list[Piece]:
    total = math.ceil(source.seconds)
    starts = range(0, total, PIECE_SECONDS)
    return [Piece(source, start, min(PIECE_SECONDS, total - start)) for start in starts]
