"""Finding one player: the number, the ball, the vote along a path, and the marker."""

import subprocess
import sys

import cv2
import numpy as np
import pytest

import matchreel
from benchmarks.replay import NUMBERED, REPLAY, script
from benchmarks.shirts import CLIPS, WORN, claimed
from matchreel.domain.errors import RequestError
from matchreel.signals.ball import ball_beside
from matchreel.signals.shirt_numbers import NONE, back_of, read_numbers
from matchreel.signals.shirts import Shirts
from matchreel.signals.wearers import Paths, number_of
from simulation.shared import settings_for
from simulation.stocked_library import add_match, add_reel, run_job
from tests.conftest import needs_shared
from tests.playback import watch

BOX = np.array([170.0, 50, 230, 250])


def player(number="", shirt=(30, 70, 200)):
    frame = np.full((300, 400, 3), (70, 120, 55), np.uint8)
    frame[82:145, 176:224], frame[145:175, 180:220] = shirt, 235
    origin = (200 - 10 * len(number), 124)
    cv2.putText(frame, number, origin, cv2.FONT_HERSHEY_DUPLEX, 1, (255, 255, 255), 2, cv2.LINE_AA)
    return frame


@pytest.mark.parametrize("number", ["6", "9", "17", "42", ""])
def test_a_number_is_read_and_a_plain_back_is_not(number):
    ((read, _),) = read_numbers([back_of(player(number), BOX)])
    assert read == int(number or NONE)


def test_the_ball_is_no_line_and_nobodys_shorts():
    frame, further = player(), np.array([140.0, 60, 170, 160])
    cv2.ellipse(frame, (330, 255), (70, 14), 0, 0, 360, (235, 235, 235), 5)
    assert ball_beside(frame, BOX, np.array([BOX])) is None
    assert ball_beside(frame, further, np.array([BOX, further])) is None
    cv2.circle(frame, (140, 240), 13, (235, 235, 235), -1)
    assert ball_beside(frame, BOX, np.array([BOX])) == pytest.approx((140, 240), abs=8)


@pytest.mark.parametrize(
    ("readings", "worn", "number"),
    [
        ([17, -1, 17], (), 17),
        ([17, -1, -1], (), NONE),
        ([17, 7, 7, 7, 17], (), 17),
        ([17, 17, 23, 23], (), NONE),
        ([7, 7], (), NONE),
        ([7, 7], (7, 10), 7),
        ([7, 7], (7, 17), NONE),
    ],
)
def test_a_path_votes(readings, worn, number):
    seconds = np.arange(len(readings))
    shirts = Shirts(seconds, seconds, np.array(readings), np.greater(readings, 0) * 0.99, seconds)
    assert number_of(0, Paths(seconds, 0 * seconds, seconds), shirts, worn) == number


@pytest.mark.slow
def test_far_players_are_not_guessed_at_and_no_other_reel_reads_a_shirt(sample, home):
    matchreel.summarize([sample], "30s")
    assert not list(home.glob("signals/*/shirts-*"))
    with pytest.raises(RequestError, match=r"too far away|not sure of number 7"):
        matchreel.summarize([sample], "red number 7")


@pytest.mark.slow
def test_a_tapped_player_gets_a_marker(library, club, parent, clip):
    def marker_pixels(reel):
        red, green, blue = np.moveaxis(watch(reel.video, 640).frames[::5].astype(int), -1, 0)
        return ((red > 225) & (green > 180) & (blue < 100)).sum()

    first = add_reel(library, parent, add_match(library, parent, clip), "4s, no captions")
    revision = club.revise(parent, first)
    (shown,) = revision.made.cut_list.clips
    revision.spotlight(shown.play, shown.start + 2, (0.5, 0.5))
    run_job(library, (reel := club.reels.order(parent, revision.plan())).id)
    assert marker_pixels(club.reels.get(reel.id)) > 20 + 3 * marker_pixels(first)


@needs_shared
@pytest.mark.slow
def test_a_reel_by_number_has_that_player_on_the_ball(exported, tmp_path):
    view, video, score = NUMBERED[0], tmp_path / "start.mp4", script("score")
    command = [sys.executable, "-B", REPLAY / "render.py", view.stem, video, *view.arguments]
    subprocess.run([*command, "--until", "55"], check=True)
    settings = settings_for("yolo", exported)
    clips = matchreel.summarize([video], "8s of yellow number 17", settings=settings).clips
    tracks = score.read_tracks(view.stem)
    metres = np.hypot(tracks.away_17_x - tracks.ball_x, tracks.away_17_y - tracks.ball_y)
    assert all(metres[tracks.time_s.between(c.start, c.end)].min() < 1 for c in clips)


@needs_shared
@pytest.mark.slow
def test_a_real_number_is_read(exported):
    path = next(path for path in CLIPS if path.stem == "am_night_goal07")
    assert claimed(path, settings_for("yolo", exported)) == WORN[path.stem]
