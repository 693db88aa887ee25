import numpy as np
import pytest

from matchreel.domain.cut_list import Clip
from matchreel.domain.request import Request
from matchreel.rendering.framing import Canvas, Framer, canvas_for
from matchreel.sports.soccer import SPORT
from simulation.film import sample_game
from simulation.measured import footage, source
from simulation.view import View


@pytest.mark.parametrize(
    ("size_wh", "fps", "shape", "expected"),
    [
        ((3840, 2160), 59.94, None, Canvas((1280, 720), 30, False)),
        ((1080, 1920), 50, None, Canvas((720, 1280), 25, False)),
        ((352, 238), 23.976, None, Canvas((352, 238), 24, False)),
        ((1920, 720), 21.05, None, Canvas((1280, 480), 30, False)),
        ((3840, 2160), 30, "vertical", Canvas((720, 1280), 30, True)),
        ((1920, 1080), 30, "vertical", Canvas((606, 1080), 30, True)),
        ((848, 400), 30, "square", Canvas((400, 400), 30, True)),
        ((1080, 1920), 30, "wide", Canvas((1080, 606), 30, True)),
    ],
)
def test_720p_and_never_enlarged(size_wh, fps, shape, expected):
    assert (
        canvas_for([Clip(source(9, size_wh=size_wh, fps=fps), 0, 9, 0, None, "")], shape)
        == expected
    )


def test_a_crop_glides_when_the_action_jumps():
    focus = np.repeat([(-0.3, 0), (0.3, 0)], 120, axis=0)
    framer = Framer(Canvas((404, 720), 30, True), source(8, size_wh=(1280, 720)), focus)
    ruler = np.broadcast_to(np.arange(1280)[:, None], (720, 1280, 3))
    lefts = np.array([framer.place(ruler, index)[0, 0, 0] for index in range(240)])
    assert lefts[-1] - lefts[0] == pytest.approx(0.6 * 1280, abs=3)
    assert np.abs(np.diff(lefts, 2)).max() <= 2


@pytest.mark.parametrize(
    "camera",
    [{}, {"follows": False, "focal": 0.42, "back": 14, "height": 9}],
    ids=["following", "fixed"],
)
def test_a_vertical_reel_keeps_the_ball_in_view(camera):
    view = View(sample_game(), **camera)
    match = SPORT.read_match(footage(view), Request())
    attacks = [play for play in match.plays if play.counts_as("attack")]
    seconds = [second for play in attacks for second in range(int(play.start), int(play.moment))]
    ball = np.array([view.project([view.ball(second)], second)[0][0] for second in seconds])
    half_width = 0.5 * (9 / 16) ** 2
    assert (np.abs(ball - match.focus[seconds, 0]) < half_width).mean() > 0.85
