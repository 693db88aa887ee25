"""Joins a clock's readings into the stretches in which it runs, through gaps and misreads."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from matchreel.domain.arrays import Floats
from matchreel.domain.footage import Footage
from matchreel.domain.match import ClockRun
from matchreel.domain.signals import STEPS_A_SECOND

SLACK_SECONDS = 1.2
FEWEST_READINGS = 3
"""A digit is seldom misread so often running."""
STRAY_READINGS = 6
"""A run with fewer, between two that keep the same time, is a misread."""
LENGTH_STEP_SECONDS = 300
"""A half's length is a multiple of this, and so is what a clock that counts down starts from."""
SHORTEST_HALF_SECONDS, BREAK_SECONDS = 600, 120
HIDDEN_SECONDS = 600
"""For so long a clock that is not shown, or that waits at 45:00, is taken to run on."""


def shown_runs(footage: Footage) -> list[ClockRun]:
    """The stretches in which a clock is seen to run. None crosses from one file to the next."""
    shown = footage.signals.scenes.clock[::STEPS_A_SECOND].astype(float)
    if np.nansum(np.diff(shown) == -1) > np.nansum(np.diff(shown) == 1):
        shown = LENGTH_STEP_SECONDS * math.ceil(np.nanmax(shown) / LENGTH_STEP_SECONDS) - shown
    # A shot of a second or two gives two readings at best.
    afresh = np.isfinite(footage.signals.scenes.cut).reshape(-1, STEPS_A_SECOND).max(axis=1)
    return [
        run
        for start, end in footage.spans
        for run, readings in _runs(shown, start, math.ceil(end))
        if readings + afresh[int(run.start) - 1] >= FEWEST_READINGS
    ]


def match_clock(runs: Sequence[ClockRun], footage: Footage) -> tuple[ClockRun, ...]:
    """The runs with their halves, on one count from the first kick-off, and without gaps."""
    cuts = np.flatnonzero(np.isfinite(footage.signals.scenes.cut)) / STEPS_A_SECOND
    cuts += 1 / STEPS_A_SECOND
    whole = []
    for before, run, after in zip((None, *runs), runs, (*runs[1:], None), strict=False):
        first, last = footage.span_at(run.start)
        start = _turn(before, run, cuts) if before else 0
        end = _turn(run, after, cuts) if after else last
        start = max(first, start, run.start - HIDDEN_SECONDS, -run.offset)
        whole.append(replace(run, start=start, end=min(last, end, run.end + HIDDEN_SECONDS)))
    return _with_halves(runs, whole)


def _runs(shown: Floats, start: int, end: int) -> list[tuple[ClockRun, int]]:
    """Each with the number of different readings that it has."""
    seconds = start + np.flatnonzero(np.isfinite(shown[start:end]))
    offsets = shown[seconds] + 0.5 - seconds
    groups: list[list[int]] = []
    for row, offset in enumerate(offsets):
        group = _group_for(groups, offsets, offset)
        if group is None:
            groups.append([row])
        else:
            del groups[group + 1 :]
            groups[group].append(row)
    return [
        (ClockRun(float(at[0]), float(at[-1]), float(offsets[rows].mean())), len(set(shown[at])))
        for rows in groups
        for at in [seconds[rows]]
    ]


def _group_for(groups: list[list[int]], offsets: Floats, offset: float) -> int | None:
    """The latest group that keeps this time, if only strays have come since."""
    strays = 0
    for index in range(len(groups) - 1, -1, -1):
        rows = groups[index]
        if abs(offset - np.median(offsets[rows[-9:]])) < SLACK_SECONDS and len(rows) >= strays:
            return index
        strays += len(rows)
        if len(rows) >= STRAY_READINGS or strays > 3 * STRAY_READINGS:
            break
    return None


def _turn(run: ClockRun, following: ClockRun, cuts: Floats) -> float:
    """Where one run gives way to the next: at a cut between them, or as the next is first seen."""
    between = cuts[(cuts > run.end) & (cuts <= following.start + 0.01)]
    return float(between[-1]) if len(between) else following.start


def _with_halves(seen: Sequence[ClockRun], whole: list[ClockRun]) -> tuple[ClockRun, ...]:
    """The second half begins where the clock goes back to 45:00, or to 0:00, or waits there."""
    for at in range(1, len(seen)):
        reached, resumed = seen[at - 1].end + seen[at - 1].offset, seen[at].start + seen[at].offset
        length = LENGTH_STEP_SECONDS * ((reached + 30) // LENGTH_STEP_SECONDS)
        went_back = seen[at - 1].offset - seen[at].offset > BREAK_SECONDS or resumed < reached - 45
        anew = resumed < BREAK_SECONDS
        if length >= SHORTEST_HALF_SECONDS and went_back and (anew or 0 <= resumed - length < 300):
            second = [replace(run, offset=run.offset + length * anew, half=2) for run in whole[at:]]
            return (*(replace(run, half=1) for run in whole[:at]), *second)
    return tuple(whole)
