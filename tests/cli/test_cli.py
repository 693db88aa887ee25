import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import httpx
import pytest
from hatchling.builders.wheel import WheelBuilder
from PIL import Image

from simulation.film import ffmpeg, sample_game
from tests.command import COMMAND, run_matchreel
from tests.conftest import ROOT, SAMPLE
from tests.playback import difference, watch

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "folder").mkdir()
    monkeypatch.chdir(tmp_path / "folder")
    return tmp_path / "folder"


def as_in_a_terminal():
    """A group of its own that heeds Ctrl-C, which a shell's background job would ignore."""
    os.setsid()
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def test_the_main_job(sample, folder):
    result = run_matchreel(
        "summarize",
        sample,
        "--ask",
        "summarize 40s, attacks first",
        "-o",
        "reel.mp4",
        "--cuts",
        "cuts.json",
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert "Understood: 40 s, attacks first." in result.stdout
    assert "Detector: the built-in field model" in result.stdout

    cuts = json.loads((folder / "cuts.json").read_text())
    assert (cuts["request"]["seconds"], cuts["request"]["ranking"]) == (40, ["attack"])
    goal, replay = (clip for clip in cuts["clips"] if clip["kind"] == "goal")
    assert (goal["speed"], replay["speed"]) == (1, 0.5)
    (scored,) = sample_game().times("goal")
    assert goal["start"] + 3 < scored < goal["end"] - 1.5
    assert (goal["source"], goal["team"], goal["minute"]) == (0, "red", "2'")

    reel = watch(folder / "reel.mp4")
    assert 36 <= reel.seconds <= 40
    assert reel.size_wh == (960, 540)
    cheered = goal["at"] + scored + 2 - goal["start"]
    assert reel.sound[int(cheered * 48_000) :][:9000].std() > 0.05
    assert sorted(path.name for path in folder.iterdir()) == ["cuts.json", "reel.mp4"]


def test_a_second_request_does_not_look_at_the_video_again(clip, home, folder):
    run_matchreel("summarize", clip, "--cuts", "first.json")
    stored = {path: path.stat().st_mtime_ns for path in home.rglob("*+*.npz")}
    renamed = shutil.copy(clip, "renamed.mp4")
    run_matchreel("summarize", renamed, "--cuts", "second.json")
    assert stored
    assert stored == {path: path.stat().st_mtime_ns for path in home.rglob("*+*.npz")}
    assert (folder / "first.json").read_text() == (folder / "second.json").read_text()
    assert not (folder / "reel.mp4").exists()


def test_damaged_signals_are_measured_again(clip, home):
    before = run_matchreel("plays", clip, "--json").stdout
    for path in home.rglob("*.npz"):
        os.truncate(path, 100)
    assert json.loads(run_matchreel("plays", clip, "--json").stdout) == json.loads(before)


def test_plays_as_json_alone(sample):
    result = run_matchreel("plays", sample, "--json")
    plays = json.loads(result.stdout)
    assert {"goal", "corner", "kickoff", "stoppage"} <= {play["kind"] for play in plays}
    assert all(
        play["start"] < play["end"] and play["description"] and "team" in play for play in plays
    )
    assert result.stderr.startswith("Detector:")


def test_plays_draws_a_timeline_and_boxes(clip, folder):
    result = run_matchreel("plays", clip, "--timeline", "timeline.png", "--boxes", "boxes.mp4")
    assert "0:00" in result.stdout
    assert len(Image.open(folder / "timeline.png").getcolors(10**6)) > 50
    run_matchreel("summarize", clip, "--ask", "plain, no captions", "-o", "plain.mp4")
    boxes, plain = watch(folder / "boxes.mp4", 640), watch(folder / "plain.mp4", 640)
    assert boxes.seconds == pytest.approx(12)
    sky, players = slice(0, 40), slice(140, 260)
    drawn = [difference(boxes.frames[25, rows], plain.frames[50, rows]) for rows in (sky, players)]
    assert drawn[1] > 2 * drawn[0]


def test_an_unnamed_reel_replaces_nothing(clip, folder):
    (folder / "reel.mp4").write_text("last week's")
    assert "Wrote reel-2.mp4" in run_matchreel("summarize", clip, "--ask", "4s").stdout
    assert (folder / "reel.mp4").read_text() == "last week's"


@pytest.mark.parametrize(
    ("arguments", "reply"),
    [
        (["[red]no\x1b[2J.mp4"], "no file [red]no?[2J.mp4"),
        (["a.mp4", "--ask", "60s of Zelda"], '"Zelda"'),
        (["a.mp4", "--sport", "curling"], "choose from: "),
        (["a.mp4", "-o", "./a.mp4"], "one of the match's videos"),
        (["a.mp4", "--cuts", "link.mp4"], "one of the match's videos"),
        (["a.mp4", "-o", "reel.gif"], "end it in .mp4"),
        (["a.mp4", "-o", "."], "is a folder"),
        (["a.mp4", "-o", "a.mp4/reel.mp4"], "cannot write in"),
        (["a.mp4", "-o", "b.mp4", "--cuts", "b.mp4"], "different file names"),
    ],
)
def test_a_refusal_is_one_sentence(arguments, reply, clip, folder):
    shutil.copy(clip, "a.mp4")
    (folder / "link.mp4").symlink_to("a.mp4")
    result = run_matchreel("summarize", *arguments)
    assert result.returncode == 1
    assert reply in result.stderr
    assert result.stderr.count("\n") == 1
    assert (folder / "a.mp4").read_bytes() == clip.read_bytes()


@pytest.mark.parametrize("interrupt", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_render_leaves_no_file(interrupt, sample, folder):
    command = [COMMAND, "summarize", sample, "--ask", "2 min", "-o", "reel.mp4"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=as_in_a_terminal) as process:
        while process.poll() is None and not list(folder.glob(".*/*")):
            time.sleep(0.02)
        os.killpg(process.pid, interrupt)
        assert b"Traceback" not in process.stderr.read()
    assert process.returncode == 130
    assert not list(folder.iterdir())


def test_an_interrupted_analysis_stores_no_short_piece(home):
    with subprocess.Popen([COMMAND, "plays", SAMPLE], preexec_fn=as_in_a_terminal) as process:
        while process.poll() is None and not list(home.rglob("*.npz")):
            time.sleep(0.02)
        time.sleep(0.5)
        os.killpg(process.pid, signal.SIGINT)
    assert process.returncode == 130
    assert not list(home.glob("signals/*/picture*/0+60.npz"))


@pytest.mark.parametrize(
    ("ask", "why"), [("30s", "could not write reel.mp4"), ("30s, no sound", "was stopped")]
)
def test_running_out_of_room_leaves_no_file(ask, why, sample, folder):
    """A limit on file size kills the encoder, where a full disk would give it an error."""

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, 500_000))

    result = run_matchreel(
        "summarize", sample, "--ask", ask, "-o", "reel.mp4", preexec_fn=little_room
    )
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert why in result.stderr
    assert not list(folder.iterdir())


def test_help_does_not_load_the_engine():
    probe = (
        "import sys, matchreel_cli.main; print(*{'numpy', 'cv2', 'av', 'torch'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", probe], text=True).strip() == ""


def test_the_wheel_alone_makes_a_reel_and_serves_the_page(clip, served, tmp_path, monkeypatch):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(site := tmp_path / "site")
    assert all(path.name.startswith("matchreel") for path in site.iterdir())
    monkeypatch.setenv("PYTHONPATH", str(site))
    monkeypatch.setenv("PATH", "")
    for name in ("engine", "bot", "webui", "cli"):  # a user's own modules
        Path(f"{name}.py").write_text("raise SystemExit(1)")
    program = f"import matchreel as m; m.summarize([{str(clip)!r}], '5s', 'reel.mp4'); print(m)"
    assert str(site) in subprocess.check_output([sys.executable, "-c", program], text=True)
    assert watch(Path("reel.mp4").absolute()).seconds == pytest.approx(5)

    with httpx.Client(trust_env=False, follow_redirects=True) as browser:
        assert browser.get(served.start().owners_link()).is_success
        assert browser.get(f"http://127.0.0.1:{served.port}/assets/sender.js").is_success


def test_add_puts_a_camera_card_into_the_library(halves, club, served, folder):
    (card := folder / "DCIM" / "100GOPRO").mkdir(parents=True)
    for name, half in zip(("GX010001.MP4", "GX020001.MP4"), halves, strict=True):
        shutil.copy(half, card / name)
    ffmpeg("-i", halves[0], "-vf", "scale=320:-2", "-f", "mp4", card / "GL010001.LRV")
    (card / "._GX010001.MP4").write_text("what macOS leaves")
    assert "has 2 videos" in run_matchreel("add", "DCIM").stdout
    assert "has 2 videos" in run_matchreel("add", "DCIM").stdout  # and nothing is added twice
    refused = run_matchreel("add", "DCIM", "--match", 7)
    assert (refused.returncode, refused.stderr) == (1, "The club has no match 7.\n")
    assert len(club.matches.all()) == 1

    owner = served.start().owner
    owner.says("/matches")
    owner.taps(owner.hears("Which match"), "GX010001")
    owner.says("60s")
    assert owner.gets_a_reel().fields["duration"] == 14  # with its opening card
    second = run_matchreel("serve")
    assert (second.returncode, "already" in second.stderr) == (1, True)


def test_a_card_that_was_not_wiped_gives_a_match_for_each_day(halves, club, folder):
    (card := folder / "card").mkdir()
    shutil.copy(halves[0], card / "GX010001.MP4")
    run_matchreel("add", card)
    later = "creation_time=2025-05-10T10:00:00Z"
    ffmpeg("-i", halves[1], "-c", "copy", "-metadata", later, card / "GX010002.MP4")
    assert run_matchreel("add", card).stdout.count("has 1 video.") == 2
    assert [len(match.videos) for match in club.matches.all()] == [1, 1]
    assert "more than one match" in run_matchreel("add", card, "--match", 1).stderr
