import cv2
import numpy as np
import pytest

from matchreel.detection.detector import Boxes
from matchreel.signals.camera import CameraFollower, Grid, Motion
from matchreel.signals.trajectories import Trajectories

NOBODY = Boxes.none().xyxy


def scenery(seed=0):
    blotches = np.random.default_rng(seed).uniform(40, 200, (45, 80))
    return cv2.resize(blotches, (640, 360), interpolation=cv2.INTER_CUBIC).astype(np.uint8)


def after(image, motion):
    return cv2.warpPerspective(
        image, Grid(image.shape).homography(motion), (640, 360), borderMode=cv2.BORDER_REFLECT
    )


GENTLE = {
    "still": Motion(),
    "pan": Motion(pan=0.02, bend=0.026),
    "tilt": Motion(tilt=-0.015),
    "zoom": Motion(zoom=0.04),
}


@pytest.mark.parametrize(
    ("motion", "overlay"),
    [
        *(pytest.param(motion, False, id=name) for name, motion in GENTLE.items()),
        *(
            pytest.param(motion, True, id=f"{name} under a score bug")
            for name, motion in GENTLE.items()
        ),
        pytest.param(Motion(0.17, 0.01, bend=0.22), False, id="whip pan"),
    ],
)
def test_the_cameras_motion_is_measured(motion, overlay):
    first, second = scenery(), after(scenery(), motion)
    if overlay:
        first[:110] = second[:110] = scenery(1)[:110] // 128 * 255
    measured = CameraFollower(Grid(first.shape)).step(first, second, NOBODY, renew=True)
    assert (measured.pan, measured.tilt) == pytest.approx((motion.pan, motion.tilt), abs=0.003)
    assert measured.zoom == pytest.approx(motion.zoom, abs=0.01)


def test_a_cut_is_not_a_pan():
    assert CameraFollower(Grid((360, 640))).step(scenery(), scenery(5), NOBODY, renew=True) is None


def test_a_trajectory_has_the_cameras_motion_removed():
    """One player runs right at 3 body heights a second and one stands, while the camera pans."""
    grid, pan = Grid((360, 640)), Motion(pan=0.02)

    def frame(step):
        image = np.full((360, 640, 3), (90, 110, 110), np.uint8)
        for left in (200 + 24 * step, 500):
            left -= round(12.8 * step)
            image[104:122, left : left + 12], image[122:140, left : left + 12] = (90, 90, 200), 30
        return image

    runners = Trajectories(grid, np.float32([(198, 100, 214, 140), (498, 100, 514, 140)]))
    for step in range(5):
        runners.step(frame(step), frame(step + 1), pan)
    assert runners.velocities(np.arange(5)).mean(axis=1) == pytest.approx(
        np.array([(3, 0), (0, 0)]), abs=0.25
    )
