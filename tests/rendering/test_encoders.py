import subprocess
from itertools import pairwise

import numpy as np
import pytest

from matchreel.rendering import encoders, reel
from matchreel.video.frames import read_frames
from matchreel.video.probe import probe
from tests.rendering.test_reel import render


def test_a_card_that_fails_costs_no_frame_and_no_reel(clip, tmp_path, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    plain, tried = (
        np.array(list(read_frames(probe(clip), 2, 9, fps=5, size_wh=(64, 36), rgb=True, on_gpu=on)))
        for on in (False, True)
    )
    assert (len(plain), (plain == tried).all()) == (9, True)
    assert (encoders.X264.works(), encoders.NVENC.works()) == (True, False)
    monkeypatch.setattr(reel, "best_encoder", lambda: encoders.NVENC)
    assert render(clip, [(0, 2), (4, 6)], tmp_path / "reel.mp4").seconds == pytest.approx(
        4, abs=0.05
    )


def test_a_card_is_tried_and_used_with_the_same_command(clip, tmp_path, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    commands, popen = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda c, **o: commands.append(c) or popen(c, **o))
    monkeypatch.setattr(reel, "best_encoder", lambda: encoders.NVENC)
    encoders.NVENC.works()
    render(clip, [(0, 1)], tmp_path / "reel.mp4")
    trial, use = (c[c.index("-i") : -1] for c in commands if "h264_nvenc" in c)
    assert trial == use
    assert {value for name, value in pairwise(use) if name == "-pix_fmt"} == {"yuv420p"}
