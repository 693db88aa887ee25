"""The canvas, and the virtual camera's path over it."""

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from matchreel.domain.cut_list import Clip
from matchreel.rendering.canvas import Canvas, canvas_for
from matchreel.rendering.framing import plan_path
from matchreel.rendering.slow_motion import slowed
from matchreel.rendering.steadying import with_shake
from matchreel.requests.reader import parse_request
from matchreel.sports.soccer import SPORT
from matchreel.sports.soccer.goal_frames import find_goal_frames
from simulation.film import sample_game
from simulation.measured import footage, source
from simulation.picture import Painter
from simulation.view import View

PICTURE = np.array([-0.5, -9 / 32, 0.5, 9 / 32])
WIDE, UPRIGHT = Canvas((1280, 720), 30), Canvas((720, 1280), 30)


def asked(words):
    return parse_request(words, SPORT).stated


def path_for(needed, canvas=WIDE, words="", filming="steadily", size_wh=(1920, 1080)):
    return plan_path(needed, PICTURE, source(9, size_wh=size_wh), filming, canvas, asked(words))


def boxes(centres, reach=0.15, frames=120):
    return np.repeat([(x - reach, -0.05, x + reach, 0.05) for x in centres], frames, axis=0)


@pytest.mark.parametrize(
    ("size_wh", "fps", "words", "expected"),
    [
        ((3840, 2160), 59.94, "", WIDE),
        ((3840, 2160), 30, "1080p", Canvas((1920, 1080), 30)),
        ((1280, 720), 30, "full quality", WIDE),
        ((1080, 1920), 50, "", Canvas((720, 1280), 25)),
        ((352, 238), 23.976, "", Canvas((352, 238), 24)),
        ((1920, 720), 21.05, "", Canvas((1280, 480), 30)),
        ((848, 400), 30, "vertical", UPRIGHT),
        ((848, 400), 30, "vertical 1080p", UPRIGHT),
        ((1920, 1080), 30, "vertical 1080p", Canvas((1080, 1920), 30)),
        ((1920, 1080), 30, "vertical, plain", Canvas((606, 1080), 30)),
        ((848, 400), 30, "square, plain", Canvas((400, 400), 30)),
        ((1080, 1920), 30, "wide", WIDE),
    ],
)
def test_the_canvas(size_wh, fps, words, expected):
    clip = Clip(source(9, size_wh=size_wh, fps=fps), 0, 9, 0, None, "")
    assert canvas_for([clip], asked(words)) == expected


@given(
    st.lists(st.floats(-0.45, 0.45), min_size=1, max_size=4),
    st.floats(0.1, 0.5),  # a player with room to run
    st.sampled_from([WIDE, UPRIGHT]),
    st.sampled_from([(848, 477), (1920, 1080), (3840, 2160)]),
)
def test_the_view_glides_holds_the_action_and_enlarges_at_most_twice(
    centres, reach, canvas, size_wh
):
    needed = boxes(centres, reach)
    path = path_for(needed, canvas, size_wh=size_wh)
    left, right = path.centre[:, 0] - path.width / 2, path.centre[:, 0] + path.width / 2
    middle = needed[:, ::2].clip(-0.5, 0.5).mean(axis=1)
    assert ((left < middle) & (middle < right)).all()
    assert (left > -0.501).all()
    assert (right < 0.501).all()
    assert (canvas.size_wh[0] / (path.width * size_wh[0]) < 2.001).all()
    assert np.abs(np.diff([left, right], 2)).max() < 0.002  # in widths a frame squared


def test_far_play_is_brought_closer_unless_that_is_unwanted():
    assert path_for(boxes([0.1])).width.max() < 0.5
    for other in ({"words": "no zoom"}, {"words": "plain"}, {"filming": "by a director"}):
        assert path_for(boxes([0.1]), **other).width == pytest.approx(1)


def test_an_upright_reel_opens_out_when_the_action_is_wide():
    width = path_for(np.vstack([boxes([0], 0.1, 300), boxes([0], 0.4)]), UPRIGHT).width
    assert (width[0] < 0.32, width[-1] > 0.79) == (True, True)


@pytest.mark.parametrize(
    "camera",
    [{}, {"follows": False, "focal": 0.42, "back": 14, "height": 9}],
    ids=["following", "fixed"],
)
def test_the_action_has_the_ball(camera):
    view = View(sample_game(), **camera)
    match = SPORT.read_match(footage(view), asked(""))
    attacks = [play for play in match.plays if play.counts_as("attack")]
    seconds = [second for play in attacks for second in range(int(play.start), int(play.moment))]
    ball = np.array([view.project([view.ball(second)], second)[0][0] for second in seconds])
    left, _, right, _ = match.focus[seconds].T
    assert ((left < ball) & (ball < right)).mean() > 0.85
    assert np.median(right - left) < 0.6


def scenery(left, top=40.0):
    noise = np.random.default_rng(0).integers(0, 255, (60, 150, 3), np.uint8)
    whole = cv2.resize(noise, (900, 360), interpolation=cv2.INTER_CUBIC)
    return cv2.warpAffine(whole, np.float32([[1, 0, -left], [0, 1, -top]]), (480, 270))


def test_the_shake_is_measured_and_a_pan_is_not():
    tremor = np.random.default_rng(1).normal(0, 2, (60, 2))
    frames = (scenery(20 + 4 * n + x, 40 + y) for n, (x, y) in enumerate(tremor))
    measured = 480 * np.array([shake[:2] for _, shake in with_shake(frames, 30)])
    assert np.diff(tremor - measured, axis=0).std() < 0.1 * np.diff(tremor, axis=0).std()


def test_slow_motion_moves_between_frames_where_a_blend_would_double():
    before, between, after = (scenery(left) for left in (20, 24, 28))
    frames = slowed(iter([before, after]), 0.5)
    first, made = next(frames), next(frames)
    errors = [
        np.abs(f - between.astype(float))[:, 20:-20].mean() for f in (made, before / 2 + after / 2)
    ]
    assert (first == before).all()
    assert errors[0] < errors[1] / 4


def test_a_goal_is_found_by_its_frame():
    view = View(sample_game())
    painter, (scored,) = Painter(view, (960, 540)), view.game.times("goal")
    left, _, right, _, _ = find_goal_frames(painter.frame(scored + 0.6))[0]
    assert left - 10 < 960 * (0.5 + view.project([(32, 0)], scored + 0.6)[0][0]) < right + 10
    assert not len(find_goal_frames(np.full((540, 960, 3), (40, 140, 50), np.uint8)))
