import shutil
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

import matchreel
from matchreel.domain.errors import VideoError
from matchreel.video.parts import arrange_parts, in_recording_order, open_parts
from matchreel.video.probe import probe
from simulation.film import ffmpeg
from simulation.measured import source
from tests.playback import watch

NOON = datetime(2025, 5, 3, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("names", "minutes", "order"),
    [
        (["GX010001", "GX010002", "GX020001"], None, [0, 2, 1]),
        (["GP010007", "GOPR0007"], None, [1, 0]),
        (["Cup GX010002", "Cup GX020001 (1)", "Cup GX010001"], None, [2, 1, 0]),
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
        [landscape, blank, portrait], "plain, no captions", tmp_path / "reel.mp4"
    )

    assert list(dict.fromkeys(clip.source.number for clip in cut_list.clips)) == [2, 0]
    assert "no match in GX010003.MP4" in cut_list.warnings[0]
    reel = watch(tmp_path / "reel.mp4")
    assert (reel.size_wh, reel.seconds) == ((640, 360), pytest.approx(18, abs=0.1))
    middle, side = reel.frames[5, :, 70:90].mean(), reel.frames[5, :, :20].mean()
    assert side < 0.65 * middle


def filmed(clip, path, width=640, start=0, options=()):
    coding = (
        "-vf",
        f"scale={width}:-2",
        "-preset",
        "ultrafast",
        "-crf",
        23 if width == 640 else 30,
    )
    ffmpeg("-ss", start, "-i", clip, "-t", 2, *coding, *options, "-f", "mp4", path)
    return path


@pytest.mark.parametrize(
    ("full", "small"),
    [
        ("GX010007.MP4", "GL010007.LRV"),
        ("GOPR0007.MP4", "GOPR0007.LRV"),
        ("DJI_20250503100000_0007_D.MP4", "DJI_20250503100000_0007_D.LRF"),
        ("VID_20250503_100000_00_007.mp4", "LRV_20250503_100000_01_007.lrv"),
        ("C0007.MP4", "C0007S03.MP4"),
        ("YDXJ0007.MP4", "YDXJ0007_thm.mp4"),
        ("first half.mp4", "GL010007.LRV"),
    ],
)
def test_a_low_resolution_twin_is_left_out(full, small, clip, tmp_path):
    paths = filmed(clip, tmp_path / small, 320), filmed(clip, tmp_path / full)
    sources = [replace(probe(path), number=number) for number, path in enumerate(paths)]
    for path in paths:
        path.unlink()
    (part,) = arrange_parts(sources)
    assert (part.path.name, part.number) == (full, 1)
    assert part.warnings == (f"I left out {small}, a smaller copy of {full}.",)


@pytest.mark.parametrize("small", ["GL020007.LRV", "second half.mp4"])
def test_a_smaller_video_of_other_play_is_no_twin(small, clip, tmp_path):
    paths = [filmed(clip, tmp_path / "GX010007.MP4"), filmed(clip, tmp_path / small, 320, 8)]
    assert [part.path for part in open_parts(paths)] == paths


def test_sidecars_are_left_out_by_name(clip, tmp_path):
    names = [
        "GX010007.THM",
        "C0007M01.XML",
        "DJI_0007.SRT",
        "IMG_0007.AAE",
        "._GX010007.MP4",
        ".DS_Store",
    ]
    for name in names:
        (tmp_path / name).write_text("about the video")
    ffmpeg("-i", clip, "-frames:v", 1, "-c:v", "mjpeg", "-f", "image2", "-y", tmp_path / names[0])
    ffmpeg("-i", clip, tmp_path / "GX010007.WAV")
    sidecars = sorted(tmp_path.iterdir())
    (part,) = open_parts([*sidecars, clip])
    assert part.number == len(sidecars)
    assert all(path.name in part.warnings[0] for path in sidecars)
    with pytest.raises(VideoError, match="is not a video"):
        open_parts(sidecars)


def test_a_broken_video_is_not_left_out_like_a_sidecar(clip, tmp_path):
    (tmp_path / "second half.mp4").write_text("broken")
    with pytest.raises(VideoError, match="second half"):
        open_parts([clip, tmp_path / "second half.mp4"])


def test_renamed_chapters_with_one_clock_go_by_their_timecodes(clip, tmp_path):
    clock = "-metadata", "creation_time=2025-05-03T10:00:00Z"
    paths = [
        filmed(clip, tmp_path / name, 640, at, (*clock, "-timecode", f"10:00:0{at}:00"))
        for name, at in (("a.mp4", 4), ("b.mp4", 0), ("c.mp4", 2))
    ]
    assert [part.number for part in open_parts(paths)] == [1, 2, 0]
