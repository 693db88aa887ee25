"""Where the camera points, on a filmed game."""

from dataclasses import replace

import numpy as np
import pytest

from matchreel.detection.detector import Boxes
from matchreel.signals.picture import measure_picture
from matchreel.signals.piece import Piece
from matchreel.signals.pose import anchored_pose
from matchreel.video.probe import probe
from simulation.film import sample_game
from simulation.view import View
from tests.conftest import SAMPLE

pytestmark = pytest.mark.slow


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
