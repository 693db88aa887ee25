"""Finds a game clock on screen and reads it: the one spot that changes just once a second."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from matchreel.domain.arrays import Floats, Pixels
from matchreel.domain.signals import STEPS_A_SECOND
from matchreel.signals.digits import read_times, strip_at

SEARCH_PIXELS = 960
"""The longer side of the picture that the sizes below belong to."""
SEARCH_STEPS = 5 * STEPS_A_SECOND + 1
SEARCH_ENDS = tuple(seconds * STEPS_A_SECOND for seconds in (5, 11, 17, 40, 59))
"""The steps of a piece at which the last few seconds are searched, until a clock is found."""
CANDIDATES, TICK_LEVELS = 6, 4.0
RESTLESS_WEIGHT, BESIDE_PIXELS = 2.0, 41
"""How much it counts against a spot that it changes between ticks, or that its row does."""
DIGIT_HEIGHTS = (7.0, 9.0, 11.5, 14.5, 18.5, 24.0, 31.0)
SHIFTS = (0, -0.2, 0.2)
"""Sideways, in digit heights."""
SURE = 0.5
AGREEING = 4
"""So many readings must keep time with the video before a clock is believed."""


@dataclass(frozen=True)
class Place:
    last_digit_xy: tuple[float, float]
    digit_pixels: float

    def strip(self, gray: Pixels) -> Pixels:
        scale = max(gray.shape) / SEARCH_PIXELS
        x, y = (scale * (at + 0.5) - 0.5 for at in self.last_digit_xy)
        return strip_at(gray, (x, y), scale * self.digit_pixels)


class ClockWatcher:
    """Takes the grey picture of each step. Frames are kept only until they have been searched."""

    def __init__(self) -> None:
        self._step = -1
        self._place: Place | None = None
        self._recent: list[Pixels] = []
        self._unread: list[Pixels] = []
        self._strips: list[Pixels] = []

    def see(self, gray: Pixels) -> None:
        self._step += 1
        if self._place is None and self._step > SEARCH_ENDS[-1]:
            self._recent, self._unread = [], []
            return
        if self._step % STEPS_A_SECOND == 0:
            self._unread.append(gray)
        if self._place is None:
            self._recent = [*self._recent[1 - SEARCH_STEPS :], gray]
            if self._step in SEARCH_ENDS:
                self._place = find_clock(self._recent)
        self._cut_out()

    def readings(self, steps: int) -> Floats:
        """For each step the seconds shown, or NaN. Only the first step of a second is read."""
        if self._place is None and self._step not in SEARCH_ENDS:
            self._place = find_clock(self._recent)
            self._cut_out()
        shown = np.full(steps, np.nan, np.float32)
        if self._strips:
            seconds, sureness = read_times(np.array(self._strips[: steps // STEPS_A_SECOND]))
            shown[::STEPS_A_SECOND][: len(seconds)] = np.where(sureness > SURE, seconds, np.nan)
        return shown

    def _cut_out(self) -> None:
        if self._place:
            self._strips += map(self._place.strip, self._unread)
            self._unread = []


def find_clock(frames: Sequence[Pixels]) -> Place | None:
    if len(frames) <= (AGREEING - 1) * STEPS_A_SECOND + 2:
        return None
    tries = [
        (*_keeping_time(place, seconds), place)
        for (x, y), phase in _ticking_spots(frames)
        if _shows_a_time((x, y), (seconds := frames[phase::STEPS_A_SECOND])[len(seconds) // 2])
        for height in DIGIT_HEIGHTS
        for shift in SHIFTS
        for place in [Place((x + shift * height, y), height)]
    ]
    # At the wrong size a first digit may be lost, so the sizes vote on the time.
    votes: Counter[int] = Counter()
    for score, minute, _ in tries:
        votes[minute] += round(100 * score)
    best = max(tries, key=lambda one: (bool(one[0]), votes[one[1]], one[0]), default=None)
    return best[2] if best and best[0] else None


def _shows_a_time(xy: tuple[float, float], gray: Pixels) -> bool:
    """Whether a time can be read at a spot: a quick test, and all that a clockless video pays."""
    strips = [Place(xy, height).strip(gray) for height in DIGIT_HEIGHTS]
    return bool(np.isfinite(read_times(np.array(strips))[0]).any())


def _ticking_spots(frames: Sequence[Pixels]) -> list[tuple[tuple[float, float], int]]:
    """Spots that change once a second, each with the step at which it is furthest from that."""
    half = SEARCH_PIXELS / max(frames[0].shape) / 2
    shrinking = cv2.INTER_AREA if half < 1 else cv2.INTER_LINEAR
    steps = (len(frames) - 1) // STEPS_A_SECOND * STEPS_A_SECOND
    differences = (cv2.absdiff(*frames[n : n + 2]) for n in range(steps))
    shrunk = (cv2.resize(change, None, None, half, half, shrinking) for change in differences)
    changes = np.array([cv2.blur(change, (3, 5)) for change in shrunk])
    # The usual change at each fifth of a second. A tick may fall in either of two.
    by_second = _in_order(list(changes.reshape(-1, STEPS_A_SECOND, *changes.shape[1:])))
    usual = by_second[len(by_second) // 2]
    *quiet, second, first = (ticks.astype(np.float32) for ticks in _in_order(list(usual)))
    # In a score bug, the letters beside the last digit stand still.
    beside = cv2.blur(first, (BESIDE_PIXELS, 1))
    restless = RESTLESS_WEIGHT * (sum(quiet) + beside)
    score = cv2.GaussianBlur(first + second / 2 - restless, (0, 0), 1)
    spots = []
    for _ in range(CANDIDATES):
        y, x = map(int, np.unravel_index(score.argmax(), score.shape))
        if score[y, x] < TICK_LEVELS:
            break
        top, left = max(0, y - 7), max(0, x - 5)
        around = score[top : y + 8, left : x + 6]
        mass = cv2.moments((around - score[y, x] / 3).clip(0))
        centre = left + mass["m10"] / mass["m00"], top + mass["m01"] / mass["m00"]
        phase = int(usual[:, y, x].argmax() + 3) % STEPS_A_SECOND
        spots.append(((2 * centre[0] + 0.5, 2 * centre[1] + 0.5), phase))
        around[:] = 0
    return spots


def _in_order(pictures: list[Pixels]) -> list[Pixels]:
    """Sorted pixel by pixel. For a handful of pictures this is far quicker than `np.sort`."""
    for end in range(len(pictures), 1, -1):
        for at in range(end - 1):
            pair = pictures[at : at + 2]
            pictures[at : at + 2] = np.minimum(*pair), np.maximum(*pair)
    return pictures


def _keeping_time(place: Place, frames: Sequence[Pixels]) -> tuple[float, int]:
    """The summed sureness of the readings that run up, or down, with the video, and their minute.

    It is 0 if too few do.
    """
    seconds, sureness = read_times(np.array(list(map(place.strip, frames))))
    best = 0.0, 0
    for way in (1, -1):
        offsets = seconds - way * np.arange(len(seconds))
        for agreeing in (offsets[:, None] == offsets) & (sureness > SURE):
            if agreeing.sum() >= AGREEING:
                best = max(best, (sureness[agreeing].sum(), int(offsets[agreeing][0] // 60)))
    return best
