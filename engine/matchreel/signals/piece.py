"""The unit of work: a stretch of one source that is measured without knowing the rest."""

import math
from dataclasses import dataclass

from matchreel.domain.match import Sport
from matchreel.domain.source import Source
from matchreel.video.skimming import is_costly

PIECE_SECONDS = 60
"""Short enough to keep every core busy to the end, long enough that seeking costs little."""
SHORT_SECONDS = 30
"""A source this short is searched all over at every second: it is soon done anyway."""
UNHURRIED_SECONDS = 120
"""A match with no more video than this is never skimmed."""


@dataclass(frozen=True)
class Piece:
    source: Source
    start: int
    seconds: int
    skimmed: bool = False
    """Whether it will do to pass over some frames, and to search only where the players were."""

    @property
    def thorough(self) -> bool:
        return self.source.seconds <= SHORT_SECONDS and not self.skimmed


def pieces_of(source: Source, skimmed: bool = False) -> list[Piece]:
    total = math.ceil(source.seconds)
    starts = range(0, total, PIECE_SECONDS)
    return [Piece(source, start, min(PIECE_SECONDS, total - start), skimmed) for start in starts]


def is_skimmed(part: Source, sport: Sport, match_seconds: float) -> bool:
    saves_time = part.seconds <= SHORT_SECONDS or is_costly(part)
    return sport.can_be_skimmed and match_seconds > UNHURRIED_SECONDS and saves_time
