"""Which frames a skim looks at, and that it gets those very frames."""

from itertools import accumulate, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from matchreel.video import skimming
from matchreel.video.frames import read_frames, read_moments
from matchreel.video.probe import probe
from matchreel.video.skimming import key_times, skim
from simulation.film import ffmpeg


def test_a_phones_key_frames_and_the_steps_after_them():
    seen = skim([0.43, 1.43, 2.43], 0, 15)
    assert list(seen) == [0, 1, 2, 3, 7, 8, 12, 13, 14, 15]
    assert [seen[step] for step in (1, 2, 3, 7)] == pytest.approx([0.2, 0.43, 0.63, 1.43])


def test_with_no_key_frames_every_step_is_seen():
    assert skim([], 60, 3) == pytest.approx({0: 60, 1: 60.2, 2: 60.4, 3: 60.6})


@given(st.lists(st.floats(0.03, 3), max_size=30), st.integers(0, 3), st.integers(1, 10))
def test_any_key_frames_give_short_leaps_that_keep_to_time(gaps, start, seconds):
    seen = skim(list(accumulate(gaps)), start, 5 * seconds)
    leaps = np.diff(list(seen))
    assert (min(seen), max(seen), leaps[0]) == (0, 5 * seconds, 1)
    assert 1 <= leaps.min() <= leaps.max() <= 5
    assert all(1 in pair for pair in pairwise(leaps))
    assert all(abs(time - start - step / 5) < 0.101 for step, time in seen.items())


OPEN_GROUPS = "-c:v libx265 -preset ultrafast -x265-params log-level=none:keyint=33:open-gop=1"


@pytest.mark.parametrize(
    ("encoding", "leaps"),
    [
        ("-g 30 -bf 0 -output_ts_offset 7.05", True),
        ("-r 30000/1001 -g 31 -bf 3", True),
        (OPEN_GROUPS, True),
        (OPEN_GROUPS + ":log2-max-poc-lsb=5:bframes=1", False),
    ],
)
def test_the_skimmed_frames_are_those_of_a_full_decode(tmp_path, monkeypatch, encoding, leaps):
    monkeypatch.setattr(skimming, "COSTLY_BITS_A_SECOND", 0)
    monkeypatch.setattr("matchreel.video.frames.RICH_BITS_A_PIXEL", np.inf)
    ffmpeg(*f"-f lavfi -i testsrc2=320x180:30 -t 7 {encoding}".split(), tmp_path / "phone.mkv")
    source, shape = probe(tmp_path / "phone.mkv"), {"size_wh": (320, 180), "rgb": False}
    times = list(skim(key_times(source, 1.5, 6.5), 1.5, 25).values())
    every = np.array(list(read_frames(source, 0, 205, fps=source.fps, **shape)))
    assert (len(times) < 20) == leaps
    np.testing.assert_array_equal(
        list(read_moments(source, times, fast=True, **shape)),
        every[np.round(np.array(times) * source.fps).astype(int)],
    )
