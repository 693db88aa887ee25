"""Measures the picture of one piece: the camera, the people and the scenery, in one pass."""

from collections import deque
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial

import cv2
import numpy as np

from matchreel.detection.colours import ground_colours, kit_colours
from matchreel.detection.detector import Boxes, EarlierFrame, PlayerFinder
from matchreel.domain.arrays import Floats, Pixels
from matchreel.domain.signals import STEPS_A_SECOND, CameraSteps, Landmarks, People, Scenes
from matchreel.signals import landmarks
from matchreel.signals.bridging import bridged
from matchreel.signals.camera import CameraFollower, Grid, Motion
from matchreel.signals.clock import ClockWatcher
from matchreel.signals.coasting import distinct, with_newcomers
from matchreel.signals.piece import Piece
from matchreel.signals.scenes import measure_scenes, thumbnail
from matchreel.signals.trajectories import Compare, Trajectories, compare_on_cpu
from matchreel.video.frames import fit_size, read_frames

DETECTION_PIXELS = 1920
MOTION_PIXELS = 960
"""The longer side of the frames in which people are found, and in which motion is followed."""
EARLIER_FRAMES = 10


@dataclass(frozen=True)
class Picture:
    camera: CameraSteps
    people: People
    landmarks: Landmarks
    scenes: Scenes


def measure_picture(
    piece: Piece,
    finder: PlayerFinder,
    each_second: Callable[[], None],
    threads: int = 1,
    device: str | None = None,
) -> Picture:
    size_wh = _at_most(piece.source.size_wh, DETECTION_PIXELS)
    steps = piece.seconds * STEPS_A_SECOND
    measurer = _PictureMeasurer(finder, size_wh, _comparison(device))
    frames = read_frames(
        piece.source,
        piece.start,
        steps + 1,
        fps=STEPS_A_SECOND,
        size_wh=size_wh,
        rgb=False,
        threads=threads,
        on_gpu=device == "cuda",
        fast=True,
    )
    with closing(frames):
        for step, yuv in enumerate(frames):
            measurer.follow(yuv)
            if step % STEPS_A_SECOND == 0 and step < steps:
                measurer.look(yuv)
                each_second()
    return measurer.result(piece)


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
        self._coasted: list[int] = []
        self._size_wh = size_wh
        self._small_wh = _at_most(size_wh, MOTION_PIXELS)
        self._grid = Grid(self._small_wh[::-1])
        self._camera = CameraFollower(self._grid)
        self._earlier: deque[EarlierFrame] = deque(maxlen=EARLIER_FRAMES + 1)
        self._colour: Pixels = np.zeros(0, np.uint8)
        self._thumbnails: list[Pixels] = []
        self._clock = ClockWatcher()
        self._motions: list[Motion | None] = []
        self._looks: list[tuple[People, Trajectories]] = []
        self._landmarks = [landmarks.no_landmarks()]

    def follow(self, yuv: Pixels) -> None:
        width, height = self._size_wh
        planes = yuv[:height], *yuv[height:].reshape(2, height // 2, width // 2)
        gray, *chroma = (cv2.resize(plane, self._small_wh) for plane in planes)
        colour = cv2.merge([gray, *chroma])
        if self._earlier:
            before, runners = self._earlier[-1].gray, self._looks[-1][1]
            just_looked = len(self._motions) % STEPS_A_SECOND == 0
            motion = self._camera.step(before, gray, runners.xyxy, renew=just_looked)
            runners.step(self._colour, colour, motion)
            self._motions.append(motion)
            warp = self._grid.homography(motion or Motion())
            aligned = [EarlierFrame(frame.gray, warp @ frame.to_now) for frame in self._earlier]
            self._earlier.clear()
            self._earlier.extend(aligned if motion else [])
        self._earlier.append(EarlierFrame(gray, np.eye(3)))
        self._colour = colour
        self._thumbnails.append(thumbnail(colour))
        self._clock.see(gray)

    def look(self, yuv: Pixels) -> None:
        second = len(self._looks)
        if self._can_coast():
            people, runners = self._looks[-1]
            kept = np.flatnonzero(runners.alive)[distinct(runners.xyxy[runners.alive])]
            small, people = runners.xyxy[kept], people[kept]
            people = replace(people, second=people.second + 1, xyxy=_in_units(small, self._grid))
            self._coasted.append(second)
        else:
            bgr = cv2.cvtColor(yuv, cv2.COLOR_YUV2BGR_I420)
            boxes = self._finder.find(bgr, list(self._earlier))
            small = boxes.xyxy * (self._small_wh[0] / self._size_wh[0])
            people = _described(bgr, boxes, second)
        self._looks.append((people, Trajectories(self._grid, small, self._compare)))
        if second % landmarks.SECONDS_APART == 0:
            self._landmarks.append(landmarks.note_landmarks(self._earlier[-1].gray, small, second))

    def _can_coast(self) -> bool:
        """Every other look is saved, unless the camera was lost since the last."""
        second = len(self._looks)
        just_looked = second > 0 and second - 1 not in self._coasted[-1:]
        return self._finder.costly and just_looked and all(self._motions[-STEPS_A_SECOND:])

    def result(self, piece: Piece) -> Picture:
        steps = piece.seconds * STEPS_A_SECOND
        followed = np.zeros(steps, bool)
        followed[: len(self._motions)] = list(map(bool, self._motions))
        scenes = measure_scenes(self._thumbnails, followed, self._clock.readings(steps))
        for step in np.flatnonzero(np.isfinite(scenes.cut[: len(self._motions)])):
            self._motions[step], followed[step] = None, False  # a score bug seems to stand still
        known = self._motions + [None] * (steps - len(self._motions))
        pan, tilt, zoom, bend = np.array(
            [(m.pan, m.tilt, m.zoom, m.bend) if m else (0, 0, 0, 0) for m in known], np.float32
        ).T
        readable = np.arange(steps) < len(self._motions) + bool(self._earlier)
        camera = CameraSteps(pan, tilt, zoom, bend, followed, readable)
        return Picture(camera, self._people(), Landmarks.joined(self._landmarks), scenes)

    def _people(self) -> People:
        if not self._looks:
            return _described(np.zeros((2, 2, 3), np.uint8), Boxes.none(), 0)
        looks = [replace(people, path=runners.path) for people, runners in self._looks]
        carried = [_in_units(runners.xyxy, self._grid) for _, runners in self._looks]
        view = self._grid.size_wh / self._grid.unit / 2
        for second in self._coasted:
            steps = self._motions[second * STEPS_A_SECOND :][:STEPS_A_SECOND]
            if second + 1 < len(looks) and all(steps):
                later = looks[second + 1]
                looks[second], carried[second] = with_newcomers(
                    looks[second], carried[second], later, list(filter(None, steps)), view
                )
        return bridged(looks, carried)


def _described(bgr: Pixels, boxes: Boxes, second: int) -> People:
    ground = ground_colours(bgr, boxes.xyxy)
    shirt, shorts = kit_colours(bgr, boxes.xyxy, ground)
    return People(
        second=np.full(len(boxes), second),
        xyxy=_in_units(boxes.xyxy, Grid(bgr.shape)),
        score=boxes.score,
        whole=(boxes.xyxy[:, 1] > 2) & (boxes.xyxy[:, 3] < len(bgr) - 2),
        shirt=shirt,
        shorts=shorts,
        ground=ground,
        path=np.full((len(boxes), STEPS_A_SECOND, 2), np.nan, np.float32),
    )


def _in_units(xyxy: Floats, grid: Grid) -> Floats:
    return grid.units(xyxy.reshape(-1, 2)).reshape(-1, 4).astype(np.float32)
