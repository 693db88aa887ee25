from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from matchreel.detection.detector import Boxes
from matchreel.domain.play import STILL
from matchreel.domain.signals import People
from matchreel.signals import series
from matchreel.signals.anchoring import anchored_pose
from matchreel.signals.bridging import bridged
from matchreel.signals.camera import CameraFollower, Grid, Motion
from matchreel.signals.change_points import segments
from matchreel.signals.flow import (
    ANGLES,
    direction_of,
    dominant_bins,
    flow_histograms,
    mode_filtered,
)
from matchreel.signals.picture import measure_picture
from matchreel.signals.piece import Piece
from matchreel.signals.trajectories import Trajectories
from matchreel.video.probe import probe
from simulation.film import sample_game
from simulation.view import View
from tests.conftest import SAMPLE

NOBODY = Boxes.none().xyxy


def scenery(seed=0):
    blotches = np.random.default_rng(seed).uniform(40, 200, (45, 80))
    return cv2.resize(blotches, (640, 360), interpolation=cv2.INTER_CUBIC).astype(np.uint8)


def after(image, motion):
    return cv2.warpPerspective(
        image, Grid(image.shape).homography(motion), (640, 360), borderMode=cv2.BORDER_REFLECT
    )


def people(xyxy, second=0, velocity=(0, 0)):
    n, colour = len(xyxy), np.zeros((len(xyxy), 3))
    path = np.broadcast_to(np.reshape(velocity, (-1, 1, 2)), (n, 5, 2)).astype(float)
    return People(
        np.full(n, second),
        np.array(xyxy, float),
        np.ones(n),
        np.ones(n, bool),
        colour,
        colour,
        colour,
        path,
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
    assert runners.path.mean(axis=1) == pytest.approx(np.array([(3, 0), (0, 0)]), abs=0.25)


class Blind:
    costly = False

    def find(self, bgr, earlier):
        return Boxes.none()


@pytest.fixture(scope="module")
def filmed():
    """The first minute of the sample, and the truth about its camera."""
    seen = measure_picture(Piece(probe(SAMPLE), 0, 60), Blind(), lambda: None)
    return seen, *np.array([View(sample_game()).pose(second) for second in range(60)]).T


def test_the_pan_gives_away_the_lens_and_the_yaw(filmed):
    seen, yaw, focal = filmed
    pose = anchored_pose(seen.camera, seen.landmarks)
    assert pose.focal == pytest.approx(focal, rel=0.15)
    assert np.ptp(pose.yaw - yaw) < 0.15 * np.ptp(yaw)


def test_the_scenery_takes_out_drift_and_a_lost_pan(filmed):
    seen, _, _ = filmed
    lost = (np.arange(300) >= 60) & (np.arange(300) < 75)
    camera = replace(seen.camera, pan=np.where(lost, 0, seen.camera.pan), followed=~lost)
    good = anchored_pose(seen.camera, seen.landmarks).yaw

    def error(landmarks):
        off = anchored_pose(camera, landmarks).yaw - good
        return abs(off[35:].mean() - off[:10].mean())

    assert error(seen.landmarks) < error(seen.landmarks[:0]) / 3


def test_a_piece_needs_nothing_from_the_one_before(filmed):
    later = measure_picture(Piece(probe(SAMPLE), 33, 10), Blind(), lambda: None).camera
    assert later.pan == pytest.approx(filmed[0].camera.pan[165:215], abs=0.004)


def test_one_missed_look_is_bridged_and_two_are_not():
    def looks(missing):
        boxes = [
            [(0, 0, 4, 10)] + [(20 + 3 * t, 0, 24 + 3 * t, 10)] * (t not in missing)
            for t in range(5)
        ]
        carried = [
            np.array(xyxy, float) + [(0, 0, 0, 0), (3, 0, 3, 0)][: len(xyxy)] for xyxy in boxes
        ]
        return bridged([people(xyxy, t) for t, xyxy in enumerate(boxes)], carried)

    once = looks({2})
    assert once.xyxy[once.second == 2][1] == pytest.approx([26, 0, 30, 10], abs=1)
    assert len(once) == 10
    assert len(looks({1, 2})) == 8


@pytest.mark.parametrize(
    ("velocity", "direction"),
    [((2, 0), 0), ((2, -2), 45), ((0, -2), 90), ((-2, 0), 180), ((0, 2), 270), ((0.1, 0), STILL)],
)
def test_the_dominant_direction(velocity, direction):
    histograms = flow_histograms(
        people([(0, 0, 1, 2)] * 4, velocity=[velocity] * 3 + [(-0.6, 0.6)]), 1
    )
    assert np.linalg.norm(histograms, axis=1) == pytest.approx(1)
    assert direction_of(dominant_bins(histograms)) == direction


def test_mode_filters_remove_blips_and_keep_turns():
    noisy = np.array([0] * 12 + [4] + [0] * 8 + [2, 2, 2] + [0] * 8 + [4] * 20)
    assert mode_filtered(noisy, 3).tolist() == [0] * 21 + [2] * 3 + [0] * 8 + [4] * 20
    assert dominant_bins(np.eye(len(ANGLES))[noisy]).tolist() == [0] * 32 + [4] * 20


def test_change_points_fall_where_the_motion_changes():
    steps = np.repeat([0.0, 1, 0], [40, 70, 50]) + np.random.default_rng(0).normal(0, 0.1, 160)
    assert segments(steps[:, None], 20, 100, 3) == [(0, 40), (40, 110), (110, 160)]


@given(st.integers(1, 3000))
def test_segments_cover_everything_within_their_bounds(count):
    found = np.array(segments(np.random.default_rng(count).normal(size=(count, 2)), 30, 100, 6))
    assert found.ravel()[[0, -1]].tolist() == [0, count]
    assert (found[1:, 0] == found[:-1, 1]).all()
    assert min(30, count) <= np.diff(found).min() <= np.diff(found).max() <= 100


@given(st.lists(st.tuples(st.integers(0, 4), st.floats(-9, 9))), st.floats(0, 1))
def test_quantiles_by_second_equal_numpys(rows, share):
    second, values = np.array([s for s, _ in rows], int), np.array([v for _, v in rows])
    expected = [
        np.quantile(values[second == s], share) if s in second else np.nan for s in range(5)
    ]
    assert series.quantiles(values, second, 5, share) == pytest.approx(
        expected, nan_ok=True, abs=1e-9
    )
