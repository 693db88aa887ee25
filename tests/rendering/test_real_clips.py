"""The finish of a reel, on the shared real clips."""

import pytest

from benchmarks.framing import SHAPES, goal_in_view, shakes
from benchmarks.goal_clips import GOALS
from benchmarks.loudness import batch
from simulation.shared import settings_for
from tests.conftest import needs_shared

pytestmark = [needs_shared, pytest.mark.slow]


@pytest.mark.parametrize("name", GOALS)
def test_the_goal_is_in_view_as_the_ball_goes_in(name, exported):
    settings = settings_for("yolo", exported)
    assert all(goal_in_view(name, settings, shape, 60.0)[0] for shape in SHAPES)


def test_a_shaky_clip_is_steadied(exported, tmp_path):
    source, reel = shakes("am_phone_portrait_touchline", settings_for("yolo", exported), tmp_path)
    assert reel < 0.45 * source


def test_a_mixed_batch_sounds_even(exported, tmp_path):
    names = "am_night_goal02", "am_night_goal11", "am_phone_kids_goal", "am_handheld_night_goal2"
    levels, peak = batch(settings_for("yolo", exported), tmp_path, "24s", names)
    assert len(levels) >= 3
    assert (max(levels) - min(levels) < 6, peak < -1) == (True, True)
