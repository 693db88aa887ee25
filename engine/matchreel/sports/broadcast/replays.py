"""Finds the replays among a file's shots, from what a director puts around them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from matchreel.domain.arrays import Flags
from matchreel.domain.match import ClockRun
from matchreel.sports.broadcast.camera_shots import CameraShot

WIPE_SECONDS, WIPE_SURFACE = 1.3, 0.2
"""A logo that sweeps over the picture is a shot this short, with hardly any grass."""
REPLAY_SECONDS = (2, 60)
HIDDEN_SHARE, SHOWN_SHARE = 0.2, 0.6
"""How much of a shot has a readable clock, when the score bug is off and when it is on."""
OUT_OF_TURN_SECONDS = 5

Span = tuple[float, float]


def with_replays(
    shots: Sequence[CameraShot], runs: Sequence[ClockRun], clocked: Flags
) -> list[CameraShot]:
    """The shots with their replays marked. `clocked` says in which seconds the clock was read."""
    spans = [*_after_wipes(shots), *_without_the_clock(shots, clocked), *_out_of_turn(runs)]
    spans = [(a, b) for a, b in spans if REPLAY_SECONDS[0] <= b - a <= REPLAY_SECONDS[1]]
    return [
        replace(shot, replay=any(a <= (shot.start + shot.end) / 2 <= b for a, b in spans))
        for shot in shots
    ]


def _after_wipes(shots: Sequence[CameraShot]) -> Iterator[Span]:
    """From one wipe to the next. With no next, until the main camera is back."""
    resumed = 0.0
    brief = [s for s in shots[1:-1] if s.seconds <= WIPE_SECONDS and s.surface < WIPE_SURFACE]
    wipes = [shot for shot in brief if shot.start - shots[0].start > WIPE_SECONDS / 2]
    for wipe in wipes:
        if wipe.start <= resumed:
            resumed = wipe.end if wipe.start == resumed else resumed
            continue
        later = [w for w in wipes if REPLAY_SECONDS[0] <= w.start - wipe.end <= REPLAY_SECONDS[1]]
        live = (shot.start for shot in shots if shot.start >= wipe.end and shot.framing == "far")
        resumed = later[0].end if later else next(live, shots[-1].end)
        yield wipe.start, resumed


def _without_the_clock(shots: Sequence[CameraShot], clocked: Flags) -> Iterator[Span]:
    """Most directors take the score bug off for a replay."""
    shares = [clocked[int(np.ceil(shot.start)) : int(np.ceil(shot.end))] for shot in shots]
    shown = [at for at, share in enumerate(shares) if len(share) and share.mean() > SHOWN_SHARE]
    for first, last in pairwise(shown):
        between = np.concatenate([np.zeros(0, bool), *shares[first + 1 : last]])
        if len(between) and between.mean() < HIDDEN_SHARE:
            yield shots[first].end, shots[last].start


def _out_of_turn(runs: Sequence[ClockRun]) -> Iterator[Span]:
    """An editor has put in shots from another time, and the clock then takes up its own again."""
    for at, run in enumerate(runs):
        for inserted, after in pairwise(runs[at + 1 : at + 6]):
            stepped_back = inserted.offset - after.offset > OUT_OF_TURN_SECONDS
            repeated = run.offset - runs[at + 1].offset > OUT_OF_TURN_SECONDS
            goes_on = after.start + after.offset >= run.end + run.offset
            if (stepped_back or repeated) and goes_on:
                yield run.end, after.start
                break
