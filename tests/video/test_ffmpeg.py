import os
import shutil

import numpy as np
import pytest

from matchreel.domain.errors import CrashError
from matchreel.video.frames import read_frames
from matchreel.video.probe import probe
from matchreel.video.samples import SAMPLE_RATE, read_samples
from simulation.film import FFMPEG, ffmpeg

SAVED_AS = {
    "a.mp4": ("-c", "copy", "-movflags", "+faststart"),
    "a.mkv": ("-c", "copy"),
    "a.ts": ("-c", "copy"),
    "a.flv": ("-c", "copy"),
    "a.avi": ("-c:v", "mpeg4", "-c:a", "pcm_s16le"),
    "a.wmv": ("-c:v", "wmv2"),
    "a.mpg": ("-r", 25, "-c:v", "mpeg2video"),
    "a.mxf": ("-r", 25, "-c:v", "mpeg2video", "-ar", 48000),
    "a.dv": ("-t", 4, "-target", "pal-dv"),
}


def frames_of(source, start=0):
    return list(read_frames(source, start, 60, fps=5, size_wh=(64, 36), rgb=True))


@pytest.mark.parametrize("harm", ["cut off", "overwritten"])
@pytest.mark.parametrize("name", SAVED_AS)
def test_a_damaged_file_is_no_crash(name, harm, clip, tmp_path):
    ffmpeg("-i", clip, *SAVED_AS[name], path := tmp_path / name)
    whole = path.read_bytes()
    half = len(whole) // 2 + 77
    noise = np.random.default_rng(0).bytes(half // 3)
    path.write_bytes(
        whole[:half] + (b"" if harm == "cut off" else noise + whole[half + len(noise) :])
    )
    source = probe(path)
    assert len(frames_of(source)) > 5
    assert len(frames_of(source, 11)) <= 6
    assert read_samples(source, 0, 12 * SAMPLE_RATE, channels=1).any()
    assert not read_samples(source, 20, SAMPLE_RATE, channels=1).any()


def test_a_file_that_shrinks_while_it_is_read_is_not_taken_for_cut_off(clip, tmp_path):
    source = probe(shutil.copy(clip, tmp_path / "a.mp4"))
    os.truncate(source.path, source.size_bytes // 2)
    with pytest.raises(CrashError, match="can no longer be read"):
        frames_of(source)


def test_a_killed_sound_decoder_gives_no_silence(clip, tmp_path, monkeypatch):
    dying = tmp_path / "ffmpeg"
    dying.write_text(f'#!/bin/sh\n"{FFMPEG[0]}" "$@" | head -c 200000\nkill -9 $$\n')
    dying.chmod(0o755)
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", str(dying))
    with pytest.raises(CrashError):
        read_samples(probe(clip), 0, 10 * SAMPLE_RATE, channels=1)
