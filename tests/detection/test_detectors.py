import hashlib
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from benchmarks.boxes import paired
from matchreel.detection.checkpoint import load, ultralytics_yolo
from matchreel.detection.choice import choose_detector
from matchreel.detection.detector import Boxes
from matchreel.detection.field import FieldWatcher
from matchreel.detection.pruning import pruned
from matchreel.domain.errors import SetupError
from matchreel.settings import Settings
from matchreel.signals.camera import Grid
from matchreel.signals.picture import measure_picture
from matchreel.signals.piece import Piece
from matchreel.video.probe import probe
from simulation.film import ffmpeg
from simulation.game import HEIGHT, SIDE
from simulation.shared import TEST_WEIGHTS
from tests.command import run_matchreel
from tests.conftest import needs_shared


def recall_and_precision(video, view, watcher):
    people, grid = (
        measure_picture(Piece(probe(video), 0, 10), watcher, lambda: None).people,
        Grid((360, 640)),
    )
    players = found = real = 0
    for second in range(2, 10):
        x, feet, metre = view.project(view.people(second), second)
        truth = np.column_stack([x - 0.28 * metre, feet - HEIGHT * metre, x + 0.28 * metre, feet])
        rows, _ = paired(np.nan_to_num(truth, nan=9), people.xyxy[people.second == second])
        visible = grid.holds(grid.pixels(np.column_stack([x, feet])))[: len(SIDE)]
        players, found, real = (
            players + visible.sum(),
            found + (rows < len(SIDE)).sum(),
            real + len(rows),
        )
    return found / players, real / (people.second >= 2).sum()


@pytest.mark.parametrize(
    "look",
    ["null", "hue=h=-70:s=0.7", "eq=brightness=-0.2:contrast=0.6"],
    ids=["grass", "clay", "dusk"],
)
def test_the_field_detector_finds_the_players(look, clip, open_play, tmp_path):
    ffmpeg("-i", clip, "-vf", look, "-preset", "ultrafast", tmp_path / "a.mp4")
    recall, precision = recall_and_precision(tmp_path / "a.mp4", open_play, FieldWatcher())
    assert recall > 0.7
    assert precision > 0.8


@needs_shared
def test_yolo_finds_the_players_in_its_band(clip, open_play, home):
    detector = choose_detector(Settings(home=home, weights=TEST_WEIGHTS, detector="auto"))
    recall, precision = recall_and_precision(clip, open_play, detector.watch(3000, None))
    assert recall > 0.8
    assert precision > 0.85


def test_pruning_drops_impossible_boxes_and_people_off_the_pitch():
    picture = np.full((400, 600, 3), (60, 130, 70), np.uint8)
    picture[:100] = (150, 150, 160)
    players = [(40 * n + 20, 140 + 20 * n, 40 * n + 32, 170 + 23 * n) for n in range(8)]
    sliver, bench, in_the_stand, giant = (
        (400, 200, 402, 240),
        (420, 200, 520, 240),
        (50, 40, 60, 65),
        (500, 110, 540, 220),
    )
    boxes = np.float32([*players, sliver, bench, in_the_stand, giant])
    assert (
        pruned(picture, Boxes(boxes, np.full(len(boxes), 0.6))).xyxy.tolist()
        == np.float32(players).tolist()
    )


@pytest.fixture(scope="module")
def checkpoint(tmp_path_factory):
    """A real YOLO11n with untrained weights."""
    folder = tmp_path_factory.mktemp("checkpoint")
    yolo = ultralytics_yolo(folder)("yolo11n.yaml")
    yolo.model.names = {index: "person" if index == 0 else f"thing {index}" for index in range(80)}
    yolo.save(folder / "untrained.pt")
    return (folder / "untrained.pt").read_bytes()


@pytest.fixture
def hub(monkeypatch):
    """A Hugging Face on loopback. Set its `status` and `body`, and read its `requests`."""

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.requests.append((self.path, dict(self.headers)))
            self.send_response(server.status)
            self.send_header("ETag", f'"{hashlib.sha256(server.body).hexdigest()}"')
            self.send_header("X-Repo-Commit", "a" * 40)
            self.send_header("Content-Length", str(len(server.body)))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(server.body)

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.status, server.body, server.requests = 200, b"", []
    threading.Thread(target=server.serve_forever).start()
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("HF_TOKEN", "hf_private")
    monkeypatch.delenv("MATCHREEL_DETECTOR")
    yield server
    server.shutdown()
    server.server_close()


def test_the_official_weights_are_downloaded_once(hub, checkpoint, home):
    hub.body = checkpoint
    assert choose_detector(Settings()).announcement == "Detector: YOLO (yolo11n.pt)."
    assert (home / "models" / "yolo11n.pt").read_bytes() == checkpoint
    assert {path for path, _ in hub.requests} == {"/Ultralytics/YOLO11/resolve/main/yolo11n.pt"}
    assert "hf_private" not in str(hub.requests)

    hub.requests.clear()
    assert choose_detector(Settings()).key.startswith("yolo-")
    assert not hub.requests


@pytest.mark.parametrize(("status", "body"), [(403, b""), (200, b"<html>Hotel sign-in</html>")])
def test_without_the_weights_the_field_detector_runs_and_says_so(status, body, hub, home, clip):
    hub.status, hub.body = status, body
    result = run_matchreel("plays", clip)
    assert (
        "Detector: the built-in field model, because the YOLO weights could not be downloaded."
        in result.stdout
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert not list(home.rglob("*.pt"))


def test_a_checkpoint_cannot_run_code(tmp_path, home):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "sprung"),)

    import torch

    torch.save({"model": Trap()}, tmp_path / "trap.pt")
    with pytest.raises(SetupError, match="not an Ultralytics checkpoint"):
        load(tmp_path / "trap.pt", home)
    assert not (tmp_path / "sprung").exists()


def test_weights_that_are_named_but_missing_are_refused(tmp_path):
    with pytest.raises(SetupError, match="MATCHREEL_WEIGHTS names"):
        choose_detector(Settings(weights=tmp_path / "gone.pt", detector="auto"))
