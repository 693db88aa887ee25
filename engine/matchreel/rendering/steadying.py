"""Measures a hand's shake from frame to frame, as the frames stream past."""

from collections import deque
from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from matchreel.domain.arrays import Floats, Pixels
from matchreel.signals.camera import CameraFollower, Grid, Motion
from matchreel.video.frames import fit_size

MEASURED_SIDE = 640
SMOOTHING_SECONDS = (0.16, 0.42)
"""What is faster than the first is tremor. What is slower than the second is meant, and stays."""
RENEW_SECONDS = 0.7
MOST_SHAKE = np.array([0.028, 0.018, 0.02])
"""The most that is taken out: of pan and tilt in picture units, and of roll in radians."""
NOBODY = np.zeros((0, 4))


def with_shake(frames: Iterable[Pixels], fps: float) -> Iterator[tuple[Pixels, Floats]]:
    """Each frame, with the pan, tilt and roll by which it is off the camera's smooth path."""
    reach = max(1, round(2.2 * SMOOTHING_SECONDS[1] * fps))
    waiting: deque[Pixels] = deque()
    poses: list[Floats] = []

    def oldest() -> tuple[Pixels, Floats]:
        index = len(poses) - len(waiting)
        near = np.arange(max(0, index - reach), min(len(poses), index + reach + 1))
        nearby = np.array(poses[near[0] : near[-1] + 1])
        calm, meant = (_level((near - index) / fps, nearby, s) for s in SMOOTHING_SECONDS)
        # The sway is limited apart from the tremor, which is then taken out even in a whip pan.
        shake = _limited(poses[index] - calm) + _limited(calm - meant)
        return waiting.popleft(), shake

    for frame, motion in _with_motion(frames, fps):
        poses.append(np.add(poses[-1] if poses else 0, (motion.pan, motion.tilt, motion.roll)))
        waiting.append(frame)
        if len(waiting) > reach:
            yield oldest()
    while waiting:
        yield oldest()


def _level(seconds: Floats, poses: Floats, smoothing: float) -> Floats:
    """At second 0, from a line and not a mean: a pan at a clip's end is no shake."""
    weights = np.exp(-((seconds / smoothing) ** 2) / 4)[:, None]
    design = np.column_stack([np.ones(len(seconds)), seconds])
    return np.asarray(np.linalg.lstsq(weights * design, weights * poses)[0][0])


def _limited(shake: Floats) -> Floats:
    return np.asarray(MOST_SHAKE * np.tanh(shake / MOST_SHAKE))


def _with_motion(frames: Iterable[Pixels], fps: float) -> Iterator[tuple[Pixels, Motion]]:
    """Where the scenery is lost, the camera is taken to go on as it did."""
    before, follower, motion = None, None, Motion()
    for index, frame in enumerate(frames):
        size_wh = fit_size(frame.shape[1::-1], (MEASURED_SIDE, MEASURED_SIDE))
        gray = cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY)
        while gray.shape[1] > 2 * size_wh[0]:
            gray = cv2.pyrDown(gray)
        gray = cv2.resize(gray, size_wh)
        follower = follower or CameraFollower(Grid(gray.shape))
        if before is not None:
            renew = index % round(RENEW_SECONDS * fps + 1) == 0
            motion = follower.step(before, gray, NOBODY, renew=renew) or motion
        before = gray
        yield frame, motion
