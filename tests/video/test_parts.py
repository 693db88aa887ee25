import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

import matchreel
from matchreel.domain.errors import VideoError
from matchreel.signals.measure import decoder_threads
from matchreel.signals.piece import pieces_of
from matchreel.video.parts import in_recording_order, open_parts
from simulation.film import ffmpeg
from simulation.measured import source
from tests.playback import watch

NOON = datetime(2025, 5, 3, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("names", "minutes", "order"),
    [
        (["GX010001", "GX010002", "GX020001"], None, [0, 2, 1]),
        (["GP010007", "GOPR0007"], None, [1, 0]),
        (["second", "first"], None, [0, 1]),
        (["clip1", "clip10", "clip2"], None, [0, 2, 1]),
        (["a", "b"], [40, 0], [1, 0]),
        (["a", "b"], [2, 0], [0, 1]),  # exported two minutes apart, not filmed so
        (["a", "b"], [0, 0], [0, 1]),
    ],
)
def test_recording_order(names, minutes, order):
    parts = [
        source(
            1500,
            n,
            path=Path(f"{name}.MP4"),
            recorded_at=minutes and NOON + timedelta(minutes=minutes[n]),
        )
        for n, name in enumerate(names)
    ]
    assert [part.number for part in in_recording_order(parts)] == order


def test_a_file_given_twice_counts_once(clip, tmp_path):
    assert len(open_parts([clip, Path(shutil.copy(clip, tmp_path / "copy.mp4"))])) == 1


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(VideoError, match=r"no file .*gone\.mp4"):
        open_parts([tmp_path / "gone.mp4"])
    with pytest.raises(VideoError, match="is a folder"):
        open_parts([tmp_path])


def test_portrait_among_landscape_is_shown_whole(clip, tmp_path):
    portrait, blank = tmp_path / "GX010001.MP4", tmp_path / "GX010003.MP4"
    landscape = shutil.copy(clip, tmp_path / "GX010002.MP4")
    ffmpeg(
        "-i",
        clip,
        "-t",
        6,
        "-vf",
        "crop=300:360,scale=600:720,pad=600:1000:0:0:0x96beeb",
        "-an",
        portrait,
    )
    ffmpeg("-f", "lavfi", "-i", "color=d=5", blank)
    cut_list = matchreel.summarize(
        [landscape, blank, portrait], "no captions", tmp_path / "reel.mp4"
    )

    assert list(dict.fromkeys(clip.source.number for clip in cut_list.clips)) == [2, 0]
    assert "no match in GX010003.MP4" in cut_list.warnings[0]
    reel = watch(tmp_path / "reel.mp4")
    assert (reel.size_wh, reel.seconds) == ((640, 360), pytest.approx(18, abs=0.1))
    middle, side = reel.frames[5, :, 70:90].mean(), reel.frames[5, :, :20].mean()
    assert side < 0.65 * middle


@pytest.mark.parametrize(
    ("seconds", "cores", "threads"),
    [
        (240, 2, [1, 1, 1, 1]),
        (300, 2, [1, 1, 1, 1, 2]),
        (300.1, 2, [1, 1, 1, 1, 2, 1]),
        (120, 8, [4, 4]),
    ],
)
def test_the_last_pieces_share_the_spare_cores(seconds, cores, threads):
    assert decoder_threads(pieces_of(source(seconds)), cores, cores) == threads
