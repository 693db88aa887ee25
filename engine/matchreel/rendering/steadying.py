"""Measures a hand's shake from frame to frame, as the frames stream past."""

from collections import deque
from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from matchreel.domain.arrays import Floats, Pixels
from matchreel.signals.camera import CameraFollower, Grid, Motion
from matchreel.video.frames import fit_size

MEASURED_SIDE = 512
SMOOTHING_SECONDS = 0.3
"""Turns that are slower than this are meant, and stay."""
RENEW_SECONDS = 0.7
MOST_SHAKE = np.array([0.05, 0.04, 0.03])
"""The most that is taken out: of pan and tilt in picture units, and of roll in radians."""
NOBODY = np.zeros((0, 4))


def with_shake(frames: Iterable[Pixels], fps: float) -> Iterator[tuple[Pixels, Floats]]:
    """Each frame, with the pan, tilt and roll by which it is off the camera's smooth path."""
    reach = max(1, round(2.5 * SMOOTHING_SECONDS * fps))
    waiting: deque[Pixels] = deque()
    poses: list[Floats] = []

    def oldest() -> tuple[Pixels, Floats]:
        index = len(poses) - len(waiting)
        near = np.arange(max(0, index - reach), min(len(poses), index + reach + 1))
        weights = np.exp(-(((near - index) / (SMOOTHING_SECONDS * fps)) ** 2) / 4)
        # A line, not a mean, so that a pan at either end of the clip is not taken for shake.
        design = np.column_stack([weights, weights * (near - index)])
        smooth = np.linalg.lstsq(design, weights[:, None] * poses[near[0] : near[-1] + 1])[0][0]
        return waiting.popleft(), MOST_SHAKE * np.tanh((poses[index] - smooth) / MOST_SHAKE)

    for frame, motion in _with_motion(frames, fps):
        poses.append(np.add(poses[-1] if poses else 0, (motion.pan, motion.tilt, motion.roll)))
        waiting.append(frame)
        if len(waiting) > reach:
            yield oldest()
    while waiting:
        yield oldest()


def _with_motion(frames: Iterable[Pixels], fps: float) -> Iterator[tuple[Pixels, Motion]]:
    """Where the scenery is lost, the camera is taken to go on as it did."""
    before, follower, motion = None, None, Motion()
    for index, frame in enumerate(frames):
        size_wh = fit_size(frame.shape[1::-1], (MEASURED_SIDE, MEASURED_SIDE))
        double = cv2.resize(frame, (2 * size_wh[0], 2 * size_wh[1]))
        gray = cv2.pyrDown(cv2.cvtColor(double, cv2.COLOR_RGB2GRAY))
        follower = follower or CameraFollower(Grid(gray.shape))
        if before is not None:
            renew = index % round(RENEW_SECONDS * fps + 1) == 0
            motion = follower.step(before, gray, NOBODY, renew=renew) or motion
        before = gray
        yield frame, motion
