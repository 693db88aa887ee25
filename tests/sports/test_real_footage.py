"""The shared real clips, and the start of a replayed match."""

import subprocess
import sys

import numpy as np
import pytest

import matchreel
from benchmarks import boxes
from benchmarks.goal_clips import FINISHES, held, holds_the_finish, wrongly_called
from benchmarks.replay import PHONE, REPLAY, script
from matchreel.detection.choice import choose_detector
from matchreel.rendering.exports import cut_list_json
from simulation.shared import DETECTORS, SHARED, settings_for
from tests.conftest import needs_shared
from tests.playback import difference, frame_at, watch

pytestmark = [needs_shared, pytest.mark.slow]
CLIPS = sorted((SHARED / "footage" / "soccer").glob("*"))


@pytest.mark.parametrize("path", CLIPS, ids=lambda path: path.stem)
def test_every_clip_gives_a_reel(path, exported, tmp_path):
    """The detectors take turns, and both try the goals."""
    detector, other = np.roll(DETECTORS, CLIPS.index(path))
    (clip,) = matchreel.summarize(
        [path], "6s plain", tmp_path / "reel.mp4", settings=settings_for(detector, exported)
    ).clips
    reel = watch(tmp_path / "reel.mp4")
    assert 0.9 * min(6, clip.source.seconds) <= reel.seconds <= 6
    assert difference(reel.frames[0], frame_at(clip.source, clip.start, reel.frames[0])) < 12
    assert reel.sound.any() == (clip.source.sound_track is not None)
    if path.stem in FINISHES:
        (again,) = matchreel.summarize([path], "6s", settings=settings_for(other, exported)).clips
        assert holds_the_finish(clip)
        assert holds_the_finish(again)


def test_six_seconds_hold_the_finish_and_only_goals_are_called_so(exported):
    settings = settings_for("yolo", exported)
    assert held(settings, muted=False) == len(FINISHES)
    assert held(settings, muted=True) >= 0.75 * len(FINISHES)
    assert wrongly_called(settings) == []


def test_yolo_finds_nine_players_in_ten(exported):
    counts = boxes.stills(choose_detector(settings_for("yolo", exported)))
    assert counts["hits"] / counts["players"] >= 0.9
    assert counts["hits"] / counts["boxes"] >= 0.85


def test_real_teams_are_told_apart(exported):
    counts = boxes.clips(choose_detector(settings_for("yolo", exported)))
    assert counts["right"] / counts["outfield"] >= 0.9


def test_the_replayed_goal_is_found_in_silence(exported, tmp_path):
    video = tmp_path / "start.mp4"
    subprocess.run(
        [sys.executable, "-B", REPLAY / "render.py", PHONE.stem, video, "--mute", "--until", "170"],
        check=True,
    )
    cut_list = matchreel.summarize([video], "30s", settings=settings_for("yolo", exported))
    clips = cut_list_json(cut_list)["clips"]
    score = script("score").score(PHONE.stem, clips)
    assert (score["goals_shown"], score["false_goals"]) == (1, 0)
    goals = [(clip["team"], clip["speed"]) for clip in clips if clip["kind"] == "goal"]
    assert goals == [("red", 1), ("red", 0.5)]
