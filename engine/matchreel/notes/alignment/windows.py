"""Where in the video a note's moment may lie, before the signals are looked at."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from matchreel.domain.arrays import Floats, Ints
from matchreel.domain.match import ClockRun
from matchreel.domain.note import Form, When
from matchreel.notes.alignment.timing import DAY, HOUR, Timing, as_time_of_day

Delays = tuple[tuple[int, int, float], ...]
"""Ranges of seconds by which a note's time follows its event, each with its share of the notes."""
PROMPT: Delays = ((-3, 3, 0.85), (0, 48, 0.12), (-20, 75, 0.03))
LATE: Delays = ((-3, 3, 0.1), (0, 48, 0.85), (-20, 75, 0.05))
OFF_A_WATCH: Delays = ((-63, -57, 0.6), (-60, -12, 0.35), (-60, 48, 0.05))
"""Someone whose watch shows 4:20 writes 4, for the 5th minute."""
CLOCK_ERRORS = (-60, -30, 0, 30, 60)
"""Seconds by which a camera's clock may be out. A tap then comes up to 40 s late."""
USUAL_DELAYS: dict[Form, dict[Delays, float]] = {
    "minute": {PROMPT: 0, LATE: 0, OFF_A_WATCH: -1},
    "stopwatch": {PROMPT: 0, LATE: 0},
    "day": {((0, 60, 0.75), (-40, 120, 0.25)): 0},
    "tap": {((off - 17, off + 57, 0.9), (-90, 120, 0.1)): -abs(off) / 60 for off in CLOCK_ERRORS},
    "video": {((-2, 3, 0.9), (-6, 15, 0.1)): 0},
}
"""With their log odds. Whoever writes at once, or when the cheering is over, keeps to that."""
EARLIEST, LATEST = -90, 120
OVERRUN_SHARE = 0.25
"""How often 46' means added time, in a match that has a second half too."""
SEEN_SHARE = 0.12
"""With less of its chance than this on video, a note is about something that was not filmed."""


@dataclass(frozen=True)
class Window:
    seconds: Ints
    chance: Floats


def windows(whens: Sequence[When], timing: Timing, delays: Delays) -> list[Window | None]:
    """A window for each time, or None where that is not in the video."""
    second_half = [when.seconds for when in whens if when.half == 2 and not when.added]
    length = timing.half_seconds or 0
    restarts = sum(seconds < length - 60 for seconds in second_half) > len(second_half) / 2
    return [_window(_on_the_clock(when, timing, restarts), timing, delays) for when in whens]


def _on_the_clock(when: When, timing: Timing, restarts: bool) -> When:
    if timing.time_of_day:
        return When("day", as_time_of_day(when.seconds), 60)
    if not (length := timing.half_seconds):
        return When(when.form, when.seconds, when.vague)
    half = when.half
    if when.added:
        half = half or 1 + (when.seconds - 60 * when.added > 1.5 * length)
    own = when.seconds < (1.5 * length if restarts or when.added else length - 60)
    return When(when.form, when.seconds + length * (half == 2 and own), when.vague, half)


def _window(when: When, timing: Timing, delays: Delays) -> Window | None:
    profile = _profile(delays, round(when.vague))
    parts = []
    for run in (run for run in timing.runs if not when.half or run.half in (None, when.half)):
        written = when.seconds - run.offset
        if when.form in ("day", "tap"):
            written = (written + HOUR) % DAY - HOUR
        seconds = np.arange(len(profile)) + round(written) - LATEST
        inside = (seconds >= run.start) & (seconds < int(run.end))
        parts.append((seconds[inside], _share(when, run, timing) * profile[inside]))
    if sum(chance.sum() for _, chance in parts) < SEEN_SHARE:
        return None
    return Window(*(np.concatenate(column) for column in zip(*parts, strict=True)))


def _share(when: When, run: ClockRun, timing: Timing) -> float:
    """A minute past the first half's length is the second half's, if there is one."""
    later = [other for other in timing.runs if other.half == 2]
    if when.half or run.half != 1 or not later or when.seconds < (timing.half_seconds or 0):
        return 1
    return OVERRUN_SHARE * any(other.end > other.start for other in later)


@cache
def _profile(delays: Delays, vague: int) -> Floats:
    """The chance of each second, from `LATEST` seconds before the written time."""
    late = np.arange(LATEST, EARLIEST - 1, -1)
    lateness = np.zeros(len(late))
    for least, most, share in delays:
        lateness[(late >= least) & (late <= most)] += share / (most - least + 1)
    return np.convolve(lateness, np.full(vague, 1 / vague))
