"""Measures the picture of one piece: the camera, the people and the scenery, in one pass."""

from collections import deque
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property, partial

import cv2
import numpy as np

from matchreel.detection.detector import EarlierFrame, PlayerFinder
from matchreel.domain.arrays import Pixels
from matchreel.domain.signals import STEPS_A_SECOND, CameraSteps, Landmarks, People, Scenes
from matchreel.signals import landmarks
from matchreel.signals.camera import CameraFollower, Grid, Motion, carried
from matchreel.signals.clock import ClockWatcher
from matchreel.signals.looks import Look, described, nearest_second, people_in, steps_to_look_at
from matchreel.signals.piece import Piece
from matchreel.signals.scenes import jumps, measure_scenes, thumbnail
from matchreel.signals.trajectories import Compare, Trajectories, compare_on_cpu
from matchreel.video import skimming
from matchreel.video.frames import fit_size, read_moments

DETECTION_PIXELS = 1920
MOTION_PIXELS = 960
"""The longer side of the frames in which people are found, and in which motion is followed."""
EARLIER_FRAMES = 10
STILL_CAMERA = 0.005
"""A picture that jumps while it turns less than this, in picture units, may be cut under a logo."""


@dataclass(frozen=True)
class Picture:
    camera: CameraSteps
    people: People
    landmarks: Landmarks
    scenes: Scenes


@dataclass(frozen=True)
class _Frame:
    step: int
    lag: float
    """As `Scenes.lag`."""
    yuv: Pixels
    """Planar."""

    @cached_property
    def planes(self) -> list[Pixels]:
        """At the size in which motion is followed."""
        height, width = len(self.yuv) * 2 // 3, self.yuv.shape[1]
        planes = self.yuv[:height], *self.yuv[height:].reshape(2, height // 2, width // 2)
        return [cv2.resize(plane, _at_most((width, height), MOTION_PIXELS)) for plane in planes]

    @property
    def gray(self) -> Pixels:
        return self.planes[0]

    @cached_property
    def colour(self) -> Pixels:
        return np.asarray(cv2.merge(self.planes))

    @cached_property
    def thumbnail(self) -> Pixels:
        return thumbnail(self.colour)


def measure_picture(
    piece: Piece,
    finder: PlayerFinder,
    each_second: Callable[[], None],
    threads: int = 1,
    device: str | None = None,
) -> Picture:
    source, steps = piece.source, piece.seconds * STEPS_A_SECOND
    size_wh = _at_most(source.size_wh, DETECTION_PIXELS)
    keys = piece.skimmed and skimming.key_times(source, piece.start, piece.start + piece.seconds)
    times = skimming.skim(keys or [], piece.start, steps)

    def frames_at(some: dict[int, float], on_gpu: bool = False) -> Generator[_Frame]:
        decoded = read_moments(
            source,
            list(some.values()),
            size_wh=size_wh,
            rgb=False,
            threads=threads,
            on_gpu=on_gpu,
            fast=True,
            fps=None if keys else STEPS_A_SECOND,
        )
        with closing(decoded):
            for yuv, (step, time) in zip(decoded, some.items(), strict=False):
                yield _Frame(step, round(time - piece.start - step / STEPS_A_SECOND, 4), yuv)

    measurer = _PictureMeasurer(finder, size_wh, _comparison(device))
    looked_at, last = steps_to_look_at(times, piece.seconds), 0
    with closing(frames_at(times, device == "cuda")) as frames:
        for frame in frames:
            if not measurer.follow(frame):
                passed = range(last + 1, frame.step)
                between = {at: times[last] + (at - last) / STEPS_A_SECOND for at in passed}
                for closer in (*frames_at(between), frame):
                    measurer.follow(closer, must=True)
            if frame.step in looked_at:
                measurer.look()
                each_second()
            last = frame.step
    return measurer.result(steps)


def _comparison(device: str | None) -> Compare:
    if device is None:
        return compare_on_cpu
    from matchreel.signals.device_comparison import compare_on

    return partial(compare_on, device)


def _at_most(size_wh: tuple[int, int], longest: int) -> tuple[int, int]:
    side = min(longest, max(size_wh))
    return fit_size(size_wh, (side, side))


class _PictureMeasurer:
    """What is known after each frame."""

    def __init__(self, finder: PlayerFinder, size_wh: tuple[int, int], compare: Compare) -> None:
        self._finder, self._compare = finder, compare
        small_wh = _at_most(size_wh, MOTION_PIXELS)
        self._grid, self._shrinking = Grid(small_wh[::-1]), small_wh[0] / size_wh[0]
        self._camera, self._renew_corners = CameraFollower(self._grid), True
        self._frame: _Frame | None = None
        self._earlier: deque[EarlierFrame] = deque(maxlen=EARLIER_FRAMES + 1)
        self._thumbnails: dict[int, Pixels] = {}
        self._lags: list[float] = []
        self._clock = ClockWatcher()
        self._motions: list[Motion | None] = []
        self._looks: list[Look] = []
        self._landmarks: dict[int, Landmarks] = {}

    def follow(self, frame: _Frame, *, must: bool = False) -> bool:
        """False, with the frame not taken, if the steps that were passed over need seeing."""
        if before := self._frame:
            steps, people = frame.step - before.step, self._looks[-1].runners.xyxy
            motion = self._camera.step(
                before.gray, frame.gray, people, renew=self._renew_corners, steps=steps
            )
            if steps > 1 and not must and self._is_unexplained(before, frame, motion):
                self._renew_corners = True
                return False
            self._advance(before, frame, motion)
        self._frame, self._renew_corners = frame, False
        self._earlier.append(EarlierFrame(frame.gray, np.eye(3)))
        self._thumbnails[frame.step] = frame.thumbnail
        self._lags.append(frame.lag)
        self._clock.see(frame.gray)
        return True

    def _is_unexplained(self, before: _Frame, after: _Frame, motion: Motion | None) -> bool:
        """Whether a leap may hide a cut, or a swing of the camera that single steps can follow."""
        if motion and np.hypot(motion.pan, motion.tilt) > STILL_CAMERA:
            return False
        return jumps(before.thumbnail, after.thumbnail) or bool(self._motions[-1] and not motion)

    def _advance(self, before: _Frame, after: _Frame, motion: Motion | None) -> None:
        steps = after.step - before.step
        # The look before the last still stands for the time up to the last one's second.
        overlapping = before.step < self._looks[-1].second * STEPS_A_SECOND
        for look in self._looks[-1 - overlapping :]:
            look.runners.step(before.colour, after.colour, motion, steps)
        self._motions += [motion and motion.times(1 / steps)] * steps
        for _ in range(steps - 1):
            self._clock.see(before.gray)
            self._lags.append(np.nan)
        warp = self._grid.homography(motion or Motion())
        aligned = [EarlierFrame(frame.gray, warp @ frame.to_now) for frame in self._earlier]
        self._earlier.clear()
        self._earlier.extend(aligned if motion else [])

    def look(self) -> None:
        """At the last frame that was followed."""
        assert self._frame
        frame, self._renew_corners = self._frame, True
        second = nearest_second(frame.step)
        if not self._can_coast(second):
            bgr = cv2.cvtColor(frame.yuv, cv2.COLOR_YUV2BGR_I420)
            boxes = self._finder.find(bgr, list(self._earlier))
            runners = Trajectories(self._grid, boxes.xyxy * self._shrinking, self._compare)
            self._looks.append(Look(frame.step, described(bgr, boxes), runners))
        if second % landmarks.SECONDS_APART == 0:
            people = self._looks[-1].runners.xyxy
            self._landmarks[frame.step] = landmarks.note_landmarks(frame.gray, people, second)

    def _can_coast(self, second: int) -> bool:
        """Every other look is saved, unless the camera was lost since the last."""
        if not (self._finder.costly and self._looks and self._looks[-1].second == second - 1):
            return False
        return all(self._motions[self._looks[-1].step :])

    def result(self, steps: int) -> Picture:
        motions = self._motions + [None] * (steps - len(self._motions))
        followed = np.array(list(map(bool, motions)))
        scenes = measure_scenes(self._thumbnails, followed, self._clock.readings(steps))
        scenes.lag[: len(self._lags)] = self._lags[:steps]
        for step in np.flatnonzero(np.isfinite(scenes.cut)):
            motions[step], followed[step] = None, False  # a score bug seems to stand still
        pan, tilt, zoom, bend = np.array(
            [(m.pan, m.tilt, m.zoom, m.bend) if m else (0, 0, 0, 0) for m in motions], np.float32
        ).T
        readable = np.arange(steps) < len(self._lags)
        spots = [
            replace(noted, xy=carried(noted.xy, motions, at, nearest_second(at) * STEPS_A_SECOND))
            for at, noted in self._landmarks.items()
        ]
        return Picture(
            CameraSteps(pan, tilt, zoom, bend, followed, readable),
            people_in(self._looks, motions, int(readable[::STEPS_A_SECOND].sum()), self._grid),
            Landmarks.joined([landmarks.no_landmarks(), *spots]),
            scenes,
        )
