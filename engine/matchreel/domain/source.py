"""One video file of a match."""

from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path


@dataclass(frozen=True)
class Source:
    """A probed file. Its clock is a player's: second 0 is where the first track starts."""

    path: Path
    number: int
    """Its place among the files as the user gave them, from 0."""
    fingerprint: str
    seconds: float
    """Where the readable picture ends."""
    missing_seconds: float
    """How much more the file promised, if it is cut off."""
    first_timestamp: float
    """The file's own timestamp of second 0."""
    size_wh: tuple[int, int]
    """As shown: upright, with square pixels."""
    fps: float
    video_track: int
    sound_track: int | None
    colour_matrix: str
    hdr_transfer: str | None
    interlaced: bool
    indexed: bool
    """Whether a seek is sure to land on the key frame before its target."""
    recorded_at: datetime | None
    warnings: tuple[str, ...] = ()
    """What the user should know of this file, or of others that were left out beside it."""

    @property
    def recorded_on(self) -> date | None:
        return self.recorded_at.astimezone().date() if self.recorded_at else None
