"""Files whose header does not tell where the picture is, or which sound is the match's."""

import struct

import cv2
import numpy as np
import pytest

import matchreel
from matchreel.domain.errors import VideoError
from matchreel.video.frames import read_frames
from matchreel.video.probe import probe
from matchreel.video.samples import SAMPLE_RATE, read_samples
from simulation.film import ffmpeg
from tests.playback import difference, watch

FAST = ("-preset", "ultrafast", "-crf", 18)


@pytest.fixture
def saved(clip, tmp_path):
    def saved(*options, name="a.mp4"):
        ffmpeg("-i", clip, "-t", 4, *FAST, *options, tmp_path / name)
        return tmp_path / name

    return saved


def picture(path, second=1, size_wh=(320, 180)):
    (frame,) = read_frames(probe(path), second, 1, fps=10, size_wh=size_wh, rgb=True)
    return frame


def sound(path, channels=1):
    return read_samples(probe(path), 0.5, 3 * SAMPLE_RATE, channels=channels)


@pytest.mark.parametrize(
    "bars",
    [
        "pad=640:1138:0:388",
        "pad=640:480:0:60",
        "pad=1280:360:320:0",
        "pad=960:600:160:120",
        "pad=640:1138:0:388,drawbox=20:10:60:16:white:fill",
        "pad=640:1138:0:388,fade=in:d=0.5",
    ],
    ids=["upright phone", "4:3", "at the sides", "all round", "with a clock", "fading in"],
)
def test_bars_are_dropped(bars, saved, clip):
    path = saved("-vf", bars)
    assert probe(path).size_wh == pytest.approx((640, 360), abs=2)
    assert difference(picture(path), picture(clip)) < 4


def test_a_square_reel_from_between_bars_is_all_match(saved, tmp_path):
    path = saved("-t", 12, "-vf", "pad=640:1138:0:388")
    matchreel.summarize([path], "4s square, plain, no captions", tmp_path / "reel.mp4")
    assert watch(tmp_path / "reel.mp4").frames.mean(axis=(0, 2, 3)).min() > 50


@pytest.mark.parametrize(
    "look",
    [
        "null",
        "drawbox=0:0:640:120:black:fill",
        "geq=lum='lum(X,Y)*pow(sin(PI*Y/H),4)':cb=128:cr=128",
        "vignette=PI/2",
    ],
    ids=["day", "night sky", "floodlit", "vignette"],
)
def test_a_dark_picture_has_no_bars(look, saved):
    source = probe(saved("-t", 2, "-vf", look))
    assert (source.size_wh, source.corrected, source.warnings) == ((640, 360), False, ())


def with_box(path, parents, box):
    """Appends a box to the last of `parents`, in an MP4 that has its index at the end."""
    content = bytearray(path.read_bytes())
    at = content.rindex(b"moov")
    for name in parents:
        at = content.index(name, at + 4 * (name != b"moov"))
        (size,) = struct.unpack_from(">I", content, at - 4)
        struct.pack_into(">I", content, at - 4, size + 4 + len(box))
    content[at - 4 + size : at - 4 + size] = struct.pack(">I", 4 + len(box)) + box
    path.write_bytes(content)
    return path


@pytest.mark.parametrize("suffix", [".mp4", ".mkv"])
def test_what_the_container_crops_is_not_shown(suffix, saved, clip, tmp_path):
    aperture = b"clap" + struct.pack(">8i", 640, 1, 360, 1, 0, 1, 0, 1)
    parents = b"moov", b"trak", b"mdia", b"minf", b"stbl", b"stsd", b"avc1"
    path = with_box(saved("-vf", "pad=720:560:40:100:magenta"), parents, aperture)
    ffmpeg("-i", path, "-c", "copy", path := tmp_path / f"b{suffix}")
    assert probe(path).size_wh == (640, 360)
    assert difference(picture(path), picture(clip)) < 4


@pytest.mark.parametrize("upright_first", [False, True])
@pytest.mark.parametrize(
    ("suffix", "coding"),
    [
        (".webm", ("-c:v", "libvpx", "-deadline", "realtime", "-b:v", "2M")),
        (".ts", ()),
        (".mp4", ("-bsf:v", "h264_mp4toannexb")),
    ],
)
def test_a_picture_that_turns_keeps_its_shape(suffix, coding, upright_first, saved, tmp_path):
    wide = saved("-an", *coding, name=f"wide{suffix}")
    upright = saved(
        "-an", "-vf", "crop=202:360,scale=360:640,setsar=1", *coding, name=f"up{suffix}"
    )
    halves = [upright, wide] if upright_first else [wide, upright]
    (tmp_path / "list").write_text("".join(f"file {half.name}\n" for half in halves))
    ffmpeg("-f", "concat", "-i", tmp_path / "list", "-c", "copy", path := tmp_path / f"a{suffix}")
    source = probe(path)
    assert source.size_wh == (640, 360)
    frames = list(read_frames(source, 1, 2, fps=1 / 4, size_wh=(320, 180), rgb=True))
    turned, level = frames if upright_first else frames[::-1]
    assert difference(level, picture(wide)) < 4
    assert difference(turned[:, 112:208], picture(wide)[:, 112:208]) < 6
    backdrop = turned[:, :100].mean() / level[:, :100].mean()
    assert (0.2 if source.turns else 0) <= backdrop < 0.7


@pytest.mark.parametrize("first", ["volume=0", "volume=-90dB", "volume=0:enable='gt(t,0.6)'"])
def test_a_silent_first_track_gives_way_to_a_later_one(first, saved):
    path = saved("-map", "0:v", "-map", "0:a", "-map", "0:a", "-filter:a:0", first, name="a.mkv")
    assert sound(path).std() == pytest.approx(sound(saved()).std(), rel=0.1)
    assert "first sound track of a.mkv is silent" in probe(path).warnings[0]


def test_the_first_track_is_used_even_if_a_later_one_is_louder(saved):
    source = probe(saved("-map", "0:v", "-map", "0:a", "-map", "0:a", "-filter:a:1", "volume=9"))
    assert (source.sound_track, source.warnings) == (1, ())


@pytest.mark.parametrize(("right", "turned"), [(-1, True), (-0.7, True), (1, False), (0, False)])
def test_channels_that_cancel_are_heard_on_one_speaker(right, turned, saved):
    path = saved("-af", f"pan=stereo|c0=c0|c1={right}*c0")
    expected = sound(saved(name="mono.mp4")).std() * (1 + abs(right)) / 2
    assert sound(path).std() == pytest.approx(expected, rel=0.1)
    assert sound(path, 2).mean(axis=1).std() == pytest.approx(expected, rel=0.1)
    assert len(probe(path).warnings) == turned


@pytest.mark.parametrize("lenses", [1, 2])
def test_fisheye_circles_are_refused_under_any_name(lenses, clip, tmp_path):
    circle = cv2.circle(np.zeros((320, 320, 1), np.uint8), (160, 160), 158, 1, -1)
    lens = picture(clip, size_wh=(640, 360))[:320, :320] * circle
    cv2.imwrite(tmp_path / "a.png", np.hstack([lens] * lenses))
    ffmpeg("-loop", 1, "-i", tmp_path / "a.png", "-t", 2, *FAST, tmp_path / "R0010007.MP4")
    with pytest.raises(VideoError, match="export a flat video"):
        probe(tmp_path / "R0010007.MP4")


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.insv", ()),
        ("GS010007.360", ()),
        ("a.mp4", ("-map", "0:v", "-map", "0:v", "-s", "320x320")),
    ],
)
def test_raw_360_video_is_refused(name, options, saved):
    with pytest.raises(VideoError, match="export a flat video"):
        probe(saved(*options, "-f", "mp4", name=name))


def test_stitched_360_video_gets_a_warning(saved):
    tags = {
        "Spherical": "true",
        "Stitched": "true",
        "StitchingSoftware": "x",
        "ProjectionType": "equirectangular",
    }
    xml = "".join(f"<GSpherical:{name}>{text}</GSpherical:{name}>" for name, text in tags.items())
    box = b"uuid" + bytes.fromhex("ffcc8263f8554a938814587a02521fdd") + xml.encode()
    (warning,) = probe(with_box(saved(), (b"moov", b"trak"), box)).warnings
    assert "export a flat video" in warning
