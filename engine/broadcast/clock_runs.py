"""Joins a clock's readings into the stretches in which it runs, through gaps and misreads."""

import math
from dataclasses import dataclass

import numpy as np

from engine.domain.signals import ClockReadings

SLACK_SECONDS = 1.2
LENGTH_STEP_SECONDS = 300
"""A clock that counts down starts from a multiple of this."""


@dataclass(frozen=True)
class Run:
    """From its first reading to its last, in seconds of video."""

    start: float
    end: float
    offset: float
    """Add this to a time in the video to get the seconds that have been played by the clock."""
    readings: int


def clock_runs(readings: ClockReadings) -> list[Run]:
    """A reading counts when the next or the last keeps time with it, as no misread does."""
    read = readings[np.isfinite(readings.shown)]
    time, shown = read.time, read.shown + 0.5
    steps, gaps = np.diff(shown), np.diff(time)
    if (np.abs(steps + gaps) < 0.6).sum() > (np.abs(steps - gaps) < 0.6).sum():
        shown = LENGTH_STEP_SECONDS * math.ceil(read.shown.max() / LENGTH_STEP_SECONDS) - shown
    offset = shown - time
    paired = (np.abs(np.diff(offset)) < SLACK_SECONDS) & (np.diff(shown) > 0)
    trusted = np.flatnonzero(np.pad(paired, (0, 1)) | np.pad(paired, (1, 0))) if len(read) else []

    groups: list[list[int]] = []
    for row in trusted:
        # A digit that is misread twice running makes a short run inside a longer one.
        for back in (1, 2):
            fits = (
                len(groups) >= back
                and abs(offset[row] - np.median(offset[groups[-back]])) < SLACK_SECONDS
            )
            if fits and (back == 1 or len(groups[-1]) <= 2):
                del groups[len(groups) - back + 1 :]
                groups[-1].append(row)
                break
        else:
            groups.append([row])
    return [
        Run(time[rows[0]], time[rows[-1]], float(offset[rows].mean()), len(rows))
        for rows in groups
        if len(rows) > 1
    ]
