"""The code that runs on a GPU, run here on the CPU and held to what the CPU's own code gives."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from benchmarks.gpu import agreement
from matchreel.detection import batched
from matchreel.detection.batched import BatchedNetwork
from matchreel.detection.checkpoint import load_checkpoint, ultralytics_yolo
from matchreel.detection.choice import choose_detector
from matchreel.detection.exported import ExportedNetwork
from matchreel.detection.yolo import find_people
from matchreel.settings import Settings
from matchreel.signals.bridging import overlaps
from matchreel.signals.picture import measure_picture
from matchreel.signals.piece import Piece
from matchreel.video.frames import read_frames
from matchreel.video.probe import probe
from simulation.shared import SHARED, TEST_WEIGHTS
from tests.conftest import needs_shared

pytestmark = pytest.mark.slow

FOOTAGE = SHARED / "footage" / "soccer" / "pro_boxed_psg_angers_a.mp4"


def measured(video, settings, device):
    finder = choose_detector(settings).new_finder(False, device)
    return measure_picture(Piece(probe(video), 0, 5), finder, lambda: None, device=device).people


def test_players_are_followed_alike_in_torch(clip):
    ours, theirs = (measured(clip, Settings(), device) for device in (None, "cpu"))
    found, followed = agreement(ours, theirs)
    assert (len(ours) > 40, found > 0.98, followed > 0.95) == (True, True, True)


@needs_shared
def test_the_device_path_finds_and_follows_the_same_real_players(home):
    settings = Settings(detector="auto", weights=TEST_WEIGHTS)
    ours, theirs = (measured(FOOTAGE, settings, device) for device in (None, "cpu"))
    found, followed = agreement(ours, theirs)
    assert (len(ours) > 60, found > 0.9, followed > 0.85) == (True, True, True)

    exported = ExportedNetwork(TEST_WEIGHTS, home)
    halved = BatchedNetwork(TEST_WEIGHTS, home, "cpu", half=True)
    (frame,) = read_frames(probe(FOOTAGE), 1, 1, fps=1, size_wh=(1280, 720), rgb=True)
    crops = [frame[top:, left : left + 400, ::-1].copy() for top, left in ((300, 300), (340, 600))]
    with ThreadPoolExecutor(2) as pool, halved._running:  # so that the two make one batch
        searches = [pool.submit(find_people, halved, crop, 0.9) for crop in crops]
        while halved._waiting.qsize() < 2:
            pass
    for crop, search in zip(crops, searches, strict=True):
        expected = find_people(exported, crop, 0.9)
        sure = expected.xyxy[expected.score > 0.4]
        assert len(sure)
        assert overlaps(sure, search.result().xyxy).max(axis=1).min() > 0.8


@pytest.mark.parametrize("design", ["yolo11n.yaml", "yolov10n.yaml"])
def test_both_kinds_of_head_are_exported_as_they_run_in_torch(design, home, tmp_path):
    import torch

    yolo = ultralytics_yolo(home)(design)
    yolo.model.names = {index: "person" if index == 0 else f"thing {index}" for index in range(80)}
    yolo.save(weights := tmp_path / "untrained.pt")
    picture = np.random.default_rng(0).integers(256, size=(224, 320, 3), dtype=np.uint8)
    exported = ExportedNetwork(weights, home)(picture, 1.0)
    expected = load_checkpoint(weights, home)(torch.tensor(picture[None]))[0].numpy()
    assert exported.shape == expected.shape
    assert np.sort(exported[:, 4]) == pytest.approx(np.sort(expected[:, 4]), abs=1e-4)


def test_onnx_runtime_is_told_to_report_nothing_before_it_loads():
    watch = (
        "import os, sys\n"
        "def hook(event, about):\n"
        "    if event == 'import' and about[0] == 'onnxruntime':\n"
        "        print(os.environ.get('ORT_DISABLE_TELEMETRY'), flush=True); os._exit(0)\n"
        "sys.addaudithook(hook)\n"
        "import matchreel.detection.exported\n"
    )
    environment = {k: v for k, v in os.environ.items() if k != "ORT_DISABLE_TELEMETRY"}
    assert subprocess.check_output([sys.executable, "-c", watch], env=environment) == b"1\n"


def test_a_truncated_export_is_made_again(untrained, home):
    picture = np.random.default_rng(0).integers(256, size=(64, 96, 3), dtype=np.uint8)
    expected = ExportedNetwork(untrained, home)(picture, 1.0)
    (export,) = home.rglob("*.onnx")
    os.truncate(export, export.stat().st_size // 2)
    assert ExportedNetwork(untrained, home)(picture, 1.0) == pytest.approx(expected)


@pytest.mark.parametrize(("gain", "bits"), [(1, 16), (1e7, 32)], ids=["sound", "overflowing"])
def test_half_precision_is_used_only_where_it_gives_numbers(
    gain, bits, untrained, home, monkeypatch
):
    import torch

    module = load_checkpoint(untrained, home)
    next(module.parameters()).mul_(gain)
    monkeypatch.setattr(batched, "load_checkpoint", lambda *_: module)
    network = BatchedNetwork(untrained, home, "cpu", half=True)
    assert torch.finfo(next(network._module.parameters()).dtype).bits == bits
