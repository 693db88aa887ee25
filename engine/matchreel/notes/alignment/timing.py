"""One guess at how a clock ran while the video was filmed."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from matchreel.domain.footage import Footage
from matchreel.domain.match import ClockRun

HOUR, DAY = 3600, 86400
UNLIKELY, FAR_FETCHED = -2.0, -5.0
"""Log odds, before the video is looked at, of a guess other than the plainest."""


@dataclass(frozen=True)
class Timing:
    runs: tuple[ClockRun, ...]
    warning: str = ""
    """What the user should know of it."""
    odds: float = 0
    half_seconds: float | None = None
    """For a match clock, what it reads as the second half begins."""
    time_of_day: bool = False
    """Whether it takes a written 14:23 for hours and minutes."""


def wall_clock(footage: Footage) -> tuple[ClockRun, ...]:
    """Seconds since the recording began, with the pauses that the camera noted between files."""
    offsets = accumulate(pause or 0.0 for pause in footage.pauses)
    return tuple(ClockRun(*span, at) for span, at in zip(footage.spans, offsets, strict=True))


def wall_time(wall: Sequence[ClockRun], time: float) -> float:
    return time + next((run for run in reversed(wall) if run.start <= time), wall[0]).offset


def as_time_of_day(stopwatch_seconds: float) -> float:
    """Nobody kicks off at 2:30 in the night."""
    return 60 * stopwatch_seconds + 12 * HOUR * (stopwatch_seconds < 8 * 60)
