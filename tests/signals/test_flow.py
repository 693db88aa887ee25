"""The players' flow: its gaps, its direction and where it changes."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from matchreel.domain.play import STILL
from matchreel.domain.signals import People
from matchreel.signals.bridging import bridged
from matchreel.signals.flow import (
    ANGLES,
    direction_of,
    dominant_bins,
    flow_histograms,
    mode_filtered,
    segments,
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
