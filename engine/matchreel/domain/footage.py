"""A match's files and their signals, on one timeline."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

from matchreel.domain import timecode
from matchreel.domain.heading import one_line
from matchreel.domain.signals import Signals
from matchreel.domain.source import Source

ROUNDING_SECONDS, LONGEST_PAUSE_SECONDS = 2, 3 * 3600
"""Outside these, the gap between two files' times is rounding, or the time of an export."""


@dataclass(frozen=True)
class Spot:
    """A moment in one file, which stays valid whatever other files join the match."""

    fingerprint: str
    second: float


@dataclass(frozen=True)
class Span:
    """A stretch of one file."""

    fingerprint: str
    start: float
    end: float

    @property
    def first(self) -> Spot:
        return Spot(self.fingerprint, self.start)

    def overlaps(self, other: "Span") -> bool:
        same_file = self.fingerprint == other.fingerprint
        return same_file and self.start < other.end and other.start < self.end


@dataclass(frozen=True)
class Footage:
    """A match's files end to end, each starting on a whole second of the timeline."""

    parts: tuple[Source, ...]
    fetch_signals: Callable[[], Signals]
    """Not called until they are needed, which is never for a match that has been read before."""

    @cached_property
    def signals(self) -> Signals:
        return self.fetch_signals()

    @property
    def seconds(self) -> int:
        return sum(math.ceil(part.seconds) for part in self.parts)

    @cached_property
    def starts(self) -> list[int]:
        return [0, *accumulate(math.ceil(part.seconds) for part in self.parts[:-1])]

    @property
    def spans(self) -> list[tuple[int, float]]:
        return [(at, at + part.seconds) for at, part in zip(self.starts, self.parts, strict=True)]

    @cached_property
    def pauses(self) -> list[float | None]:
        """For each part, how long the camera was off before it; None if its clock does not say."""
        pauses: list[float | None] = [0.0]
        for before, part in pairwise(self.parts):
            pause = math.inf
            if before.recorded_at and part.recorded_at:
                pause = (part.recorded_at - before.recorded_at).total_seconds() - before.seconds
            known = -ROUNDING_SECONDS <= pause < LONGEST_PAUSE_SECONDS
            pauses.append(pause * (pause > ROUNDING_SECONDS) if known else None)
        return pauses

    def elapsed(self, start: float, end: float) -> float:
        """The seconds between two times, with the pauses between files."""
        placed = zip(self.starts, self.pauses, strict=True)
        return end - start + sum(pause or 0 for at, pause in placed if start < at <= end)

    def span_at(self, time: float) -> tuple[int, float]:
        """Where the part that holds this time starts and ends."""
        return self.spans[bisect_right(self.starts, time) - 1]

    def locate(self, time: float) -> tuple[Source, float]:
        """The part that holds this time, and the second that a player shows there."""
        index = bisect_right(self.starts, time) - 1
        return self.parts[index], time - self.starts[index]

    def position(self, time: float) -> str:
        """Where to find this time in a player."""
        part, second = self.locate(time)
        video = f" in video {part.number + 1}" if len(self.parts) > 1 else ""
        return timecode.position(second) + video

    def left_out(self, times: Iterable[float], lacking: str) -> list[str]:
        """A warning for each part that holds none of these times."""
        used = {self.locate(time)[0] for time in times}
        names = (one_line(part.path.name) for part in self.parts if part not in used)
        return [f"I found no {lacking} in {name}, so I left it out." for name in names]

    def spot(self, time: float) -> Spot:
        part, second = self.locate(time)
        return Spot(part.fingerprint, second)

    def time_of(self, spot: Spot) -> float | None:
        """None if the spot is in a file that is not among these parts."""
        for start, part in zip(self.starts, self.parts, strict=True):
            if part.fingerprint == spot.fingerprint:
                return start + spot.second
        return None
