"""The footage as motion tracks: stretches with no cut, with the camera's and players' speeds."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d, median_filter

from matchreel.domain.arrays import Flags, Floats
from matchreel.domain.footage import Footage
from matchreel.domain.signals import STEPS_A_SECOND, CameraSteps, People, Signals, Table
from matchreel.signals.series import quantiles, runs

Velocities = NDArray[np.complex128]
"""The pan, with the tilt as the imaginary part."""

STEADYING_STEPS = 1.2
"""The width of the blur that takes a hand's tremor out and leaves a throw in."""
SWEEPING = 0.05
"""Pictures a second. A camera that turns this fast before and after a gap has not been cut."""
JUMP = 0.12
"""Pictures a second. One step so far off its neighbours is a cut that passed for a pan, as it
can between yard lines, which all look alike."""
LONE_STEPS = 7
"""Lost steps with others this close are a poor picture and not a cut."""
LONGEST_GAP_STEPS = 3 * STEPS_A_SECOND
"""No throw blurs the picture for longer, so the motion is not guessed across such a gap."""
SHORTEST_SECONDS = 3.0
"""No shorter track holds a play."""
FEWEST_PEOPLE = 4
BRISK_SHARE = 0.7
"""The quantile of people's speeds that counts as the pace: linemen and bystanders never run."""
FASTEST = 4.0
"""Body heights a second. Faster is a slip of the tracking."""

BODY_YARDS = 2.0
USUAL_VIEW_YARDS, USUAL_DISTANCE_YARDS = 44.0, 48.0
"""What a picture spans and how far off the play is, where nobody's height tells."""
FOCAL_RANGE = (0.6, 2.6)
"""Picture units. Beyond this the lens is too faintly measured to go by."""
RUNNING = 0.8
"""Body heights a second. Shapes that do not keep this up for a second may be markings."""
MOST_RESCALING = 2.0
"""People's heights overrule the usual view by at most this factor."""


@dataclass(frozen=True)
class MotionSteps(Table):
    """One row for each step. The camera's speeds are steadied, in pictures a second."""

    pan: Floats
    tilt: Floats
    zoom: Floats
    bend: Floats
    pace: Floats
    """Of the brisker people, in body heights a second; NaN where too few are seen."""
    height: Floats
    """Of a usual person, in picture units; NaN where too few are seen."""

    @property
    def view_yards(self) -> float:
        """Roughly how much of the field the picture spans at the first step."""
        turned, bent = self.pan @ self.pan, self.pan @ self.bend
        focal = float(np.clip(np.sqrt(turned / np.maximum(bent, 1e-9)), *FOCAL_RANGE))
        guess = math.sqrt(USUAL_VIEW_YARDS * USUAL_DISTANCE_YARDS / focal)
        heights = (self.height / self.magnification)[: 3 * STEPS_A_SECOND]
        if not (np.isfinite(heights).any() and self.shows_running):
            return guess
        measured = BODY_YARDS / float(np.nanmedian(heights))
        return min(max(measured, guess / MOST_RESCALING), guess * MOST_RESCALING)

    @property
    def travel_yards(self) -> float:
        """How far apart the furthest spots are that the camera points at."""
        reach = np.ptp(np.cumsum([self.pan, self.tilt], axis=1), axis=1) / STEPS_A_SECOND
        return math.hypot(*reach) * self.view_yards

    @property
    def shows_running(self) -> bool:
        return bool((self.pace > RUNNING).sum() >= STEPS_A_SECOND)

    @property
    def magnification(self) -> Floats:
        """Since the first step."""
        return np.asarray(np.exp(np.cumsum(self.zoom / STEPS_A_SECOND).clip(-2, 2)))


@dataclass(frozen=True)
class MotionTrack:
    start: float
    end: float
    """On the footage's timeline."""
    motion: MotionSteps

    def time(self, step: int) -> float:
        return min(self.start + step / STEPS_A_SECOND, self.end)


def motion_tracks(footage: Footage) -> list[MotionTrack]:
    signals = footage.signals
    pace, height = _pace_and_height(signals.people, signals.seconds)
    tracks = []
    for file_start, file_end in footage.spans:
        first, last = file_start * STEPS_A_SECOND, math.floor(file_end * STEPS_A_SECOND)
        last = first + int(np.flatnonzero(signals.camera.readable[first:last]).max(initial=-1)) + 1
        cuts = first + np.flatnonzero(_cuts(signals, slice(first, last)))
        for before, after in pairwise([first - 1, *cuts.tolist(), last]):
            steps = slice(before + 1, after)
            start, end = steps.start / STEPS_A_SECOND, steps.stop / STEPS_A_SECOND
            if end - start >= SHORTEST_SECONDS and signals.camera.followed[steps].any():
                pan, tilt, zoom, bend = _steadied(signals.camera[steps])
                motion = MotionSteps(pan, tilt, zoom, bend, pace[steps], height[steps])
                tracks.append(MotionTrack(start, end, motion))
    return tracks


def _cuts(signals: Signals, steps: slice) -> Flags:
    """One view of a field is so like another that many cuts show only as a slip of the camera."""
    camera = signals.camera[steps]
    if not camera.followed.any():
        return camera.followed
    pan, tilt, *_ = _bridged(camera)
    velocity = np.pad(pan + 1j * tilt, 1, mode="edge")
    before, now, after = velocity[:-2], velocity[1:-1], velocity[2:]
    jump = (np.abs([now - before, now - after]) > JUMP).all(axis=0) & (np.abs(after) < SWEEPING)
    cuts = (np.isfinite(signals.scenes.cut[steps]) | jump) & ~_sweeping(before, after)
    lost = ~camera.followed
    for first, last in runs(lost):
        alone = lost[max(0, first - LONE_STEPS) : last + LONE_STEPS].sum() == last - first
        swept = _sweeping(before[first], after[last - 1])
        cuts[first:last] |= (alone and not swept) or last - first > LONGEST_GAP_STEPS
    return np.asarray(cuts)


def _sweeping(before: Velocities, after: Velocities) -> Flags:
    same_way = (before * after.conj()).real > 0
    return np.asarray(same_way & (np.minimum(np.abs(before), np.abs(after)) > SWEEPING))


def _bridged(camera: CameraSteps) -> Floats:
    """Shape (4, steps): the speeds, with straight lines across the steps that were lost."""
    steps, known = np.arange(len(camera)), np.flatnonzero(camera.followed)
    moves = camera.pan, camera.tilt, camera.zoom, camera.bend
    return STEPS_A_SECOND * np.array([np.interp(steps, known, move[known]) for move in moves])


def _steadied(camera: CameraSteps) -> Floats:
    speeds = median_filter(_bridged(camera), (1, 3), mode="mirror")
    return np.asarray(gaussian_filter1d(speeds, STEADYING_STEPS, mode="nearest"))


def _pace_and_height(people: People, seconds: int) -> tuple[Floats, Floats]:
    steps = seconds * STEPS_A_SECOND
    step = (people.second[:, None] * STEPS_A_SECOND + np.arange(STEPS_A_SECOND)).ravel()
    speed = np.linalg.norm(people.path, axis=2).clip(0, FASTEST).ravel()
    enough = np.bincount(step, np.isfinite(speed), steps) >= FEWEST_PEOPLE
    height = quantiles(np.where(people.whole, people.height, np.nan), people.second, seconds)
    return (
        np.where(enough, quantiles(speed, step, steps, BRISK_SHARE), np.nan),
        np.where(enough, height.repeat(STEPS_A_SECOND), np.nan),
    )
