"""One video file of a match."""

from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import Literal

Filming = Literal["by hand", "steadily", "by a director"]

FIRST_YEAR = 2005
"""An earlier date is a camera's clock that was never set."""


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
    """As shown: upright, with square pixels and without bars."""
    fps: float
    video_track: int
    sound_track: int | None
    colour_matrix: str
    hdr_transfer: str | None
    interlaced: bool
    indexed: bool
    """Whether a seek is sure to land on the key frame before its target."""
    recorded_at: datetime | None
    size_bytes: int = 0
    timecode: float | None = None
    """The camera's own count at the first frame, in seconds."""
    thumbnail: bytes = b""
    """The first frame, tiny and grey, by which a smaller copy of the file is known."""
    crop: tuple[float, float, float, float] | None = None
    """The left, top, right and bottom of a picture that sits between bars, as shares."""
    turns: bool = False
    """Whether some frames have another shape, as when a phone is turned."""
    inverted_sound: bool = False
    """Whether the right channel is upside down, so that the two cancel on one speaker."""
    corrected: bool = False
    """Whether the picture or the sound that is used is other than the header suggests."""
    warnings: tuple[str, ...] = ()
    """What the user should know of this file, or of others that were left out beside it."""

    @property
    def pixels(self) -> int:
        return self.size_wh[0] * self.size_wh[1]

    @property
    def recorded_on(self) -> date | None:
        at = self.recorded_at
        return at.astimezone().date() if at and at.year >= FIRST_YEAR else None
