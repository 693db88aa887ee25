"""Edited and streamed video: its clock, cuts, views and replays."""

import subprocess
from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import matchreel
from benchmarks import broadcast as real
from matchreel.domain.footage import Footage
from matchreel.domain.signals import STEPS_A_SECOND, Scenes, Signals
from matchreel.sports.broadcast.camera_shots import CameraShot
from matchreel.sports.broadcast.event_shots import event_shots
from matchreel.sports.broadcast.fitting import edited_shots
from matchreel.sports.broadcast.game_clock import match_clock, shown_runs
from simulation.film import FFMPEG
from simulation.game import Game
from simulation.measured import source
from simulation.picture import Painter
from simulation.shared import settings_for
from simulation.view import View
from tests.conftest import needs_shared

FPS, SIZE_WH, CLOCK_START = 10, (640, 360), 22 * 60 + 40
CLOSE_UP, WIPE, REPLAY, WIPE_BACK, LIVE, END = 23, 27, 27.6, 34, 34.6, 58


def close_up(time):
    frame = np.full((*SIZE_WH[::-1], 3), (70, 60, 80), np.uint8)
    x = round(320 + 30 * np.sin(time))
    cv2.ellipse(frame, (x, 380), (210, 210), 0, 0, 360, (200, 30, 30), -1)
    return cv2.circle(frame, (x, 110), 80, (220, 170, 140), -1)


@pytest.fixture(scope="module")
def stream(tmp_path_factory):
    """A goal, its scorer in close-up, a slow replay between wipes, and the kick-off."""
    game = Game().midfield(12).goal(0).midfield(6)
    painter, path = Painter(View(game), SIZE_WH), tmp_path_factory.mktemp("stream") / "stream.mp4"
    command = [*FFMPEG, "-f", "rawvideo", "-pix_fmt", "rgb24", "-s", "640x360", "-r", str(FPS)]
    command += ["-i", "-", "-pix_fmt", "yuv420p", "-preset", "veryfast", path]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as encoder:
        for time in np.arange(END * FPS) / FPS:
            if WIPE <= time < REPLAY or WIPE_BACK <= time < LIVE:
                frame = np.full((*SIZE_WH[::-1], 3), (20, 40, 200), np.uint8)
            elif REPLAY <= time < WIPE_BACK:
                frame = painter.frame(17.5 + (time - REPLAY) / 2)[:, ::-1].copy()
            else:
                frame = close_up(time) if CLOSE_UP <= time < WIPE else painter.frame(time).copy()
                cv2.rectangle(frame, (20, 14), (215, 38), (15, 15, 40), -1)
                shown = "RED 0-0 BLU   {}:{:02}".format(*divmod(CLOCK_START + int(time), 60))
                cv2.putText(frame, shown, (26, 32), 0, 0.5, (255, 255, 255), 1, cv2.LINE_AA)
            encoder.stdin.write(frame.tobytes())
    return path, game.times("goal")[0]


@pytest.mark.slow
def test_a_stream_from_its_frames_to_a_reel(stream):
    path, goal = stream
    match = matchreel.find_plays([path])
    (shots,) = edited_shots(match.footage)
    assert [shot.start for shot in shots] == pytest.approx(
        [0, CLOSE_UP, WIPE, REPLAY, WIPE_BACK, LIVE], abs=0.21
    )
    assert [(shots[n].framing, shots[n].replay) for n in (0, 1, 3, 5)] == [
        ("far", False),
        ("close", False),
        ("far", True),
        ("far", False),
    ]
    camera, cuts = match.footage.signals.camera, np.isfinite(match.footage.signals.scenes.cut)
    assert not camera.followed[cuts].any()
    assert not camera.pan[cuts].any()
    assert all(play.end <= WIPE or play.start >= LIVE - 0.01 for play in match.plays)
    (run,) = match.clock
    assert run.offset == pytest.approx(CLOCK_START, abs=1)

    plain, replayed = (
        matchreel.summarize([path], ask, notes="24' goal Mia").clips
        for ask in ("30s of Mia", "30s of Mia with replays")
    )
    assert [(clip.play.label, clip.play.minute) for clip in plain] == [("goal", "24'")]
    assert plain[0].start < goal - 3 < goal + 2 < plain[0].end <= WIPE
    assert [clip.play.label for clip in replayed] == ["goal", "replay"]
    assert (replayed[1].start, replayed[1].end) == pytest.approx((WIPE, LIVE), abs=0.3)


@pytest.mark.slow
def test_unedited_video_has_no_cut_and_no_clock(sample):
    match = matchreel.find_plays([sample])
    assert [len(shots) for shots in edited_shots(match.footage)] == [1]
    assert (match.clock, match.replays) == ((), ())


def clock_of(readings):
    scenes = Scenes.of_one_shot(STEPS_A_SECOND * len(readings))
    scenes.clock[::STEPS_A_SECOND] = readings
    signals = Signals(None, None, None, None, scenes)
    footage = Footage((source(len(readings)),), lambda: signals)
    return match_clock(shown_runs(footage), footage)


@pytest.mark.slow
@given(st.integers(0, 10**6), st.sampled_from(["on", "anew", "down"]))
def test_the_clock_is_followed_through_halves_gaps_and_misreads(seed, style):
    """Halves of 10 minutes and one of added time, with a break of 3 minutes."""
    rng, half = np.random.default_rng(seed), np.arange(660.0)
    halves = {"on": (half, 600 + half), "anew": (half, half), "down": ((600 - half).clip(0),) * 2}
    first, second = halves[style]
    readings = np.concatenate([first, np.full(180, np.nan), second])
    wrong = rng.random(len(readings)) < 0.1
    readings[wrong] += rng.choice([-60, -5, 3, 7], wrong.sum()) * (readings[wrong] > 60)
    readings[rng.random(len(readings)) < 0.2] = np.nan
    readings[300:340] = np.nan
    clock = clock_of(readings.clip(0, 600 if style == "down" else None))
    for time, played, number in ((30, 30, 1), (320, 320, 1), (650, 650, 1), (900, 660, 2)):
        (run,) = (run for run in clock if run.start <= time < run.end)
        assert (time + run.offset, run.half) == (pytest.approx(played, abs=1), number)


@pytest.mark.parametrize(
    ("shots", "key", "event"),
    [
        ("far:30 close:3 far:20 close:4 medium:3 replay:6 replay:5 close:2 far:30", 2, (1, 4)),
        ("far:30 far:20 far:25", 1, (1, 1)),
        ("far:40 close:25 far:12 close:3 far:30", 2, (2, 3)),
        ("far:9 close:4 close:3 replay:8 far:30", 1, (1, 2)),
    ],
)
def test_an_events_first_and_last_shot(shots, key, event):
    listed = []
    for view, seconds in (shot.split(":") for shot in shots.split()):
        start = listed[-1].end if listed else 0
        shot = CameraShot(start, start + int(seconds), view, 0.5)
        listed.append(replace(shot, framing="far", replay=True) if view == "replay" else shot)
    assert event_shots(listed, key) == event


@pytest.mark.slow
@needs_shared
@pytest.mark.parametrize("name", ["pro_juve_goal_replays", "pro_foul1_live", "am_night_goal07"])
def test_real_clocks(name, home):
    footage = real.footage_of(real.CLIPS / f"{name}.mp4", settings_for("field", home))
    if name in real.CLOCKS:
        assert max(real.clock_errors(name, footage)) <= 1
    else:
        assert shown_runs(footage) == []
