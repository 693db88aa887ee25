"""Frames that are left undecoded must make no difference to those that are measured."""

import numpy as np
import pytest

from matchreel.video.ffmpeg import guarded_input, stream_output
from matchreel.video.frames import read_frames
from matchreel.video.probe import probe
from matchreel.video.skipping import skipping_options
from simulation.film import ffmpeg

pytestmark = pytest.mark.slow

HEVC = "-c:v libx265 -x265-params log-level=none:keyint=30:"
SKIPPABLE = {
    "phone.mp4": "-g 30 -bf 0",
    "ntsc.mov": "-r 30000/1001 -g 25 -bf 0",
    "reordered.mp4": "-g 29 -bf 3",
    "reordered.mkv": "-g 29 -bf 3",
    "many-keys.mp4": "-g 4 -bf 0",
    "uneven.mp4": "-g 20 -bf 0 -vf select=gt(random(0)\\,0.4) -fps_mode vfr",
    "late.mkv": "-g 30 -bf 0 -output_ts_offset 7.05",
    "fragments.mp4": "-g 30 -bf 0 -movflags frag_keyframe+empty_moov",
    "hevc.mp4": HEVC + "open-gop=0:bframes=0",
    "hevc-reordered.mov": HEVC + "open-gop=0",
    "hevc-open-groups.mp4": HEVC + "open-gop=1",
}
OTHERS = {
    "open-groups.mp4": "-g 30 -x264-params open-gop=1:scenecut=0",
    "refreshed.mp4": "-g 30 -bf 0 -intra-refresh 1",
    "vp9.webm": "-g 30 -deadline realtime",
    "stream.ts": "-g 30 -bf 0",
}


def filmed(folder, name):
    """With the sound as its first track."""
    sources = "-f lavfi -i sine -f lavfi -i testsrc2=320x180:30 -t 8 -map 0 -map 1"
    ffmpeg(*f"{sources} {(SKIPPABLE | OTHERS)[name]}".split(), folder / name)
    return probe(folder / name)


@pytest.mark.parametrize("name", SKIPPABLE | OTHERS)
def test_the_wanted_frames_are_the_same_to_the_bit(tmp_path, monkeypatch, name):
    monkeypatch.setattr(
        "matchreel.video.frames.RICH_BITS_A_PIXEL", np.inf
    )  # that shortcut is lossy
    source = filmed(tmp_path, name)
    for start in (0, 1.9, 3):
        fast, careful = (
            list(read_frames(source, start, 24, fps=5, size_wh=(320, 180), rgb=False, fast=haste))
            for haste in (True, False)
        )
        assert len(careful) == 24
        np.testing.assert_array_equal(fast, careful)
    options = skipping_options(source, source.first_timestamp + 0.05 + np.arange(40) / 5)
    assert bool(options) == (name in SKIPPABLE)


def test_a_phones_last_five_frames_in_each_second_are_not_decoded(tmp_path):
    source = filmed(tmp_path, "phone.mp4")
    command = [*skipping_options(source, 1 / 60 + np.arange(41) / 5), *guarded_input(source.path)]
    command += ["-an", "-s", "2x2", "-pix_fmt", "gray", "-fps_mode", "passthrough"]
    with stream_output([*command, "-f", "rawvideo"], source) as output:
        decoded = output.read()
    assert len(decoded) / 4 == 8 * 30 - 7 * 5
