"""Finds a game clock on screen and reads it: the one spot that changes just once a second."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import cv2
import numpy as np

from engine.broadcast.digits import read_times, strip_at
from engine.domain.arrays import Floats, Pixels
from engine.domain.signals import ClockReadings
from engine.domain.source import Source
from engine.video.frames import fitted, read_frames

SEARCH_PIXELS = 960
SEARCH_SECONDS, SEARCH_FPS, SEARCHES = 6, 5, 5
CANDIDATES = 4
DIGIT_HEIGHTS = (7.0, 9.0, 11.5, 14.5, 18.5, 24.0, 31.0)
"""In pixels of the searched picture."""
SHIFTS = ((0, 0), (-0.2, 0), (0.2, 0))
"""In digit heights."""
SURE = 0.5
AGREEING = 4
"""So many readings must keep time with the video before a clock is believed."""
SHORT_SECONDS, VISIT_SECONDS = 120, 20
"""A short video is read every second, and a longer one for two seconds every so often."""


@dataclass(frozen=True)
class Place:
    last_digit_xy: tuple[float, float]
    digit_pixels: float

    def read(self, frames: Iterable[Pixels]) -> tuple[Floats, Floats]:
        strips = [strip_at(frame, self.last_digit_xy, self.digit_pixels) for frame in frames]
        return read_times(np.array(strips)) if strips else (np.zeros(0), np.zeros(0))


def read_clock(source: Source, also: Sequence[float] = ()) -> ClockReadings:
    """No rows if there is no clock. `also` are times that a long video must be read at too."""
    place = find_clock(source)
    if place is None:
        return ClockReadings(np.zeros(0), np.zeros(0))
    visits, length = [0.5], int(source.seconds)
    if source.seconds > SHORT_SECONDS:
        visits, length = sorted({*np.arange(0.5, source.seconds - 2, VISIT_SECONDS), *also}), 2

    def visit(start: float) -> ClockReadings:
        seconds, sureness = place.read(_frames(source, start, length, 1))
        return ClockReadings(
            start + np.arange(len(seconds)), np.where(sureness > SURE, seconds, np.nan)
        )

    with ThreadPoolExecutor(2) as pool:
        readings = ClockReadings.joined(list(pool.map(visit, visits)))
    return readings[np.argsort(readings.time, kind="stable")]


def find_clock(source: Source) -> Place | None:
    searches = int(np.clip(source.seconds // SEARCH_SECONDS, 1, SEARCHES))
    middles = (np.arange(searches) + 0.5) * source.seconds / searches
    for middle in sorted(middles, key=lambda middle: abs(middle - source.seconds / 3)):
        start = max(0.0, middle - SEARCH_SECONDS / 2)
        frames = _frames(source, start, SEARCH_SECONDS * SEARCH_FPS + 1, SEARCH_FPS)
        if len(frames) <= (AGREEING - 1) * SEARCH_FPS + 2:
            continue
        tries = [
            (_keeping_time(place, frames[phase::SEARCH_FPS]), place)
            for xy, phase in _ticking_spots(frames)
            for height in DIGIT_HEIGHTS
            for across, down in SHIFTS
            for place in [Place((xy[0] + across * height, xy[1] + down * height), height)]
        ]
        score, place = max(tries, key=lambda pair: pair[0])
        if score:
            return place
    return None


def _frames(source: Source, start: float, count: int, fps: float) -> list[Pixels]:
    size_wh = fitted(source.size_wh, (SEARCH_PIXELS, SEARCH_PIXELS))
    frames = read_frames(source, start, count, fps=fps, size_wh=size_wh, rgb=False)
    return [frame[: size_wh[1]].copy() for frame in frames]


def _ticking_spots(frames: list[Pixels]) -> list[tuple[tuple[float, float], int]]:
    """Each with the frame of a second at which it is furthest from changing."""
    steps = len(frames) // SEARCH_FPS * SEARCH_FPS
    steps -= SEARCH_FPS * (steps == len(frames))
    changes = np.array(
        [cv2.blur(cv2.absdiff(*frames[n : n + 2]).astype(np.float32), (7, 9)) for n in range(steps)]
    )
    # The usual change at each fifth of a second. A tick may fall in either of two.
    usual = np.median(changes.reshape(-1, SEARCH_FPS, *changes.shape[1:]), axis=0)
    ticks = np.sort(usual, axis=0)
    score = cv2.GaussianBlur(ticks[-1] + ticks[-2] - 8 * ticks[-3], (0, 0), 2)
    spots = []
    for _ in range(CANDIDATES):
        y, x = np.unravel_index(score.argmax(), score.shape)
        around = np.s_[max(0, y - 14) : y + 15, max(0, x - 10) : x + 11]
        weight = (score[around] - score[y, x] / 3).clip(1e-6)
        rows, columns = np.indices(score.shape)[:, *around]
        centre = float(np.average(columns, weights=weight)), float(np.average(rows, weights=weight))
        spots.append((centre, int(usual[:, y, x].argmax() + 3) % SEARCH_FPS))
        score[around] = -1e3
    return spots


def _keeping_time(place: Place, frames: list[Pixels]) -> float:
    """The summed sureness of the readings that run up, or down, with the video; 0 if too few do."""
    seconds, sureness = place.read(frames)
    best = 0.0
    for way in (1, -1):
        offsets = seconds - way * np.arange(len(seconds))
        for agreeing in (offsets[:, None] == offsets) & (sureness > SURE):
            best = max(best, sureness[agreeing].sum() if agreeing.sum() >= AGREEING else 0)
    return best
