"""Files as cameras, phones and chat apps really save them. Each must give the clean file's reel."""

import os
import shutil

import av
import cv2
import numpy as np
import pytest

import matchreel
from matchreel.domain import limits
from matchreel.domain.errors import VideoError
from matchreel.video.parts import open_parts
from matchreel.video.probe import probe
from simulation.film import ffmpeg
from tests.playback import RATE, difference, watch

pytestmark = pytest.mark.slow

FLASH = 5.0
WHOLE = "1 min, no captions"
H264 = ("-c:v", "libx264", "-preset", "ultrafast", "-crf", "18")


@pytest.fixture(scope="module")
def clean(clip, tmp_path_factory):
    """Seven seconds at 30 frames a second, with a flash and a beep together at five."""
    path = tmp_path_factory.mktemp("clean") / "clean.mp4"
    during = f"between(t,{FLASH - 0.001},{FLASH + 0.29})"
    ffmpeg(
        *(
            "-i",
            clip,
            "-f",
            "lavfi",
            "-i",
            f"aevalsrc='0.6*sin(6283*t)*{during}':s={RATE}",
            "-t",
            7,
        ),
        *("-map", "0:v", "-map", "1", "-vf", f"fps=30,drawbox=c=white:t=fill:enable='{during}'"),
        *(*H264, "-g", 60, path),
    )
    return path


@pytest.fixture(scope="module")
def first_frame(clean):
    with av.open(clean) as video:
        return next(video.decode(video=0)).to_ndarray(format="rgb24")


def reel_of(*paths, ask=WHOLE):
    cut_list = matchreel.summarize(paths, ask, target := paths[0].with_name("reel.mp4"))
    return watch(target), " ".join(cut_list.warnings)


def looks_like(reel, picture):
    return difference(
        reel.frames[0],
        cv2.resize(picture, reel.frames[0].shape[1::-1], interpolation=cv2.INTER_AREA),
    )


def hdr(transfer):
    convert = f"zscale=min=470bg:tin=bt709:pin=bt709:t={transfer}:p=bt2020:m=bt2020nc:npl=203"
    return (
        "-vf",
        f"{convert},format=yuv420p10le",
        "-c:v",
        "libx265",
        "-preset",
        "ultrafast",
        "-x265-params",
        "log-level=none",
    )


SAVED_AS = {
    "variable rate.mp4": ("-vf", "select='lt(t,3)+not(mod(n,3))'", "-fps_mode", "vfr", *H264),
    "60 a second.mp4": ("-r", 60, *H264, "-bf", 2),
    "starts late.mp4": ("-c", "copy", "-output_ts_offset", 0.667),
    "starts late.mkv": ("-c", "copy", "-output_ts_offset", 30),
    "hlg.mov": hdr("arib-std-b67"),
    "pq.mp4": hdr("smpte2084"),
    "wide pixels.mp4": ("-vf", "scale=480:360,setsar=4/3", *H264),
    "full range.mov": (
        "-vf",
        "scale=out_range=pc",
        "-c:v",
        "mjpeg",
        "-q:v",
        3,
        "-c:a",
        "pcm_s16le",
    ),
    "bt709.mp4": (
        "-vf",
        "scale=in_color_matrix=bt601:out_color_matrix=bt709:flags=accurate_rnd+full_chroma_int",
        *H264,
    ),
    "camcorder.MTS": (
        "-vf",
        "fps=60,interlace",
        "-flags",
        "+ildct+ilme",
        *H264,
        "-c:a",
        "ac3",
        "-f",
        "mpegts",
    ),
    "gopro.mp4": ("-c", "copy", "-timecode", "10:00:00:00", "-write_tmcd", 1),
    "surround.mkv": ("-c:v", "copy", "-ac", 6, "-ar", 44100, "-c:a", "flac"),
    "old.avi": ("-c:v", "mpeg4", "-q:v", 3, "-c:a", "pcm_s16le"),
    "dvd.mpg": ("-c:v", "mpeg2video", "-q:v", 3),
    "windows.wmv": ("-c:v", "wmv2", "-q:v", 3),
    "stream.flv": ("-c", "copy"),
    "fragments.mp4": ("-c", "copy", "-movflags", "frag_keyframe+empty_moov+delay_moov"),
    "no length.webm": ("-c:v", "libvpx", "-deadline", "realtime", "-b:v", "2M", "-live", 1),
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_the_reel_is_the_clean_files(name, clean, first_frame, tmp_path):
    ffmpeg("-i", clean, *SAVED_AS[name], tmp_path / name)
    reel, told = reel_of(tmp_path / name)
    assert reel.size_wh == (640, 360)
    assert reel.seconds == pytest.approx(7, abs=0.15)
    assert reel.flashes() == pytest.approx([FLASH], abs=0.07)
    assert reel.beeps() == pytest.approx(reel.flashes(), abs=0.05)
    assert looks_like(reel, first_frame) < (9 if name.startswith(("hlg", "pq")) else 4)
    assert "cut off" not in told


@pytest.mark.parametrize(
    ("degrees", "undo"), [(90, "transpose=1"), (180, "hflip,vflip"), (270, "transpose=2")]
)
def test_a_turned_phone_comes_out_upright(degrees, undo, clean, first_frame, tmp_path):
    ffmpeg("-i", clean, "-vf", undo, *H264, tmp_path / "stored.mp4")
    apple = (
        "-metadata",
        "com.apple.quicktime.model=a line\nwith no colon",
        "-movflags",
        "use_metadata_tags",
    )
    ffmpeg(
        "-display_rotation",
        degrees,
        "-i",
        tmp_path / "stored.mp4",
        "-c",
        "copy",
        *apple,
        tmp_path / "IMG.MOV",
    )
    reel, _ = reel_of(tmp_path / "IMG.MOV")
    assert reel.size_wh == (640, 360)
    assert looks_like(reel, first_frame) < 4


def test_interlaced_motion_is_not_combed(clip, tmp_path):
    ffmpeg(
        "-i", clip, "-vf", "interlace=lowpass=0", "-flags", "+ildct+ilme", *H264, tmp_path / "a.ts"
    )
    matchreel.summarize([tmp_path / "a.ts"], WHOLE, tmp_path / "reel.mp4")
    with av.open(tmp_path / "a.ts") as source:
        woven = np.array([frame.to_ndarray(format="rgb24") for frame in source.decode(video=0)])

    def combing(frames):
        return difference(frames[:40, 1:-1], (frames[:40, :-2].astype(float) + frames[:40, 2:]) / 2)

    assert combing(watch(tmp_path / "reel.mp4", 640).frames) < combing(woven) / 2


def test_an_odd_size_is_made_even(clean, tmp_path):
    ffmpeg(
        "-i",
        clean,
        "-vf",
        "scale=637:357,setsar=1",
        "-c:v",
        "libvpx",
        "-deadline",
        "realtime",
        "-b:v",
        "1M",
        tmp_path / "a.webm",
    )
    assert reel_of(tmp_path / "a.webm")[0].size_wh == (636, 356)


@pytest.mark.parametrize("suffix", [".mp4", ".ts", ".mkv"])
def test_sound_that_starts_late_stays_late(suffix, clean, tmp_path):
    path = tmp_path / f"a{suffix}"
    ffmpeg(
        "-i",
        clean,
        "-itsoffset",
        4,
        "-ss",
        4,
        "-i",
        clean,
        "-map",
        "0:v",
        "-map",
        "1:a",
        "-c:v",
        "copy",
        "-c:a",
        "aac",
        path,
    )
    reel, _ = reel_of(path)
    assert reel.beeps() == pytest.approx([FLASH], abs=0.05)


def test_sound_that_ends_early_is_followed_by_silence(clean, tmp_path):
    ffmpeg("-i", clean, "-c:v", "copy", "-af", "atrim=end=5.2", tmp_path / "a.mp4")
    reel, _ = reel_of(tmp_path / "a.mp4")
    assert reel.beeps() == pytest.approx([FLASH], abs=0.05)
    assert np.abs(reel.sound[int(5.4 * RATE) :]).max() < 0.01


def test_a_silent_video_gives_a_silent_reel(clean, tmp_path):
    ffmpeg("-i", clean, "-c", "copy", "-an", tmp_path / "a.mp4")
    assert not reel_of(tmp_path / "a.mp4")[0].sound.any()


def test_a_sound_track_with_no_decoder_is_passed_over(clean, tmp_path):
    path = tmp_path / "spatial.mov"
    ffmpeg(
        "-i",
        clean,
        "-map",
        "0:v",
        "-map",
        "0:a",
        "-map",
        "0:a",
        "-c",
        "copy",
        "-c:a:0",
        "alac",
        path,
    )
    path.write_bytes(path.read_bytes().replace(b"alac", b"apac"))
    assert reel_of(path)[0].beeps() == pytest.approx([FLASH], abs=0.05)


def test_a_preview_track_is_passed_over(clean, tmp_path):
    ffmpeg("-i", clean, "-map", "0:v", "-map", "0", "-s:v:0", "160x90", *H264, tmp_path / "a.mp4")
    assert reel_of(tmp_path / "a.mp4")[0].size_wh == (640, 360)


@pytest.mark.parametrize(
    "name",
    [
        "-i.mp4",
        "a:b 'c' \"d\" $(e);[f] %03d.mp4",
        "Mål ⚽ 試合.mp4",
        "no suffix",
        "a\nb.mp4",
        os.fsdecode(b"\xe5.mp4"),
    ],
)
def test_any_file_name(name, clean, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(clean, name)
    matchreel.summarize([name], "4s", f"{name} reel.mp4")
    assert watch((tmp_path / f"{name} reel.mp4").rename("plain.mp4")).seconds == pytest.approx(4)


def test_nothing_of_the_sources_metadata_survives(clean, tmp_path):
    tags = (
        "-metadata",
        "location=+48.8584+002.2945/",
        "-metadata",
        "title=Under nines",
        "-metadata",
        "creation_time=2024-05-01T10:00:00Z",
    )
    ffmpeg("-i", clean, "-c", "copy", *tags, tmp_path / "a.mp4")
    before = (tmp_path / "a.mp4").read_bytes()
    reel_of(tmp_path / "a.mp4")
    with av.open(tmp_path / "reel.mp4") as reel:
        assert set(reel.metadata) <= {
            "major_brand",
            "minor_version",
            "compatible_brands",
            "encoder",
        }
    assert b"loci" in before
    assert b"loci" not in (tmp_path / "reel.mp4").read_bytes()[:20_000]
    assert (tmp_path / "a.mp4").read_bytes() == before


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.avi"])
def test_a_cut_off_file_gives_its_readable_part_and_says_so(name, clip, tmp_path):
    path = tmp_path / name
    ffmpeg("-i", clip, *H264, "-c:a", "aac", "-movflags", "+faststart", path)
    os.truncate(path, path.stat().st_size // 2)
    reel, told = reel_of(path)
    assert 4 < reel.seconds < 8
    assert f"{name} is cut off: only 0:0" in told
    assert difference(reel.frames[-1], reel.frames[-4]) > 0.1  # not padded with a frozen frame


def test_a_cut_off_file_with_no_index_is_refused(clip, tmp_path):
    (tmp_path / "a.mp4").write_bytes(clip.read_bytes()[: clip.stat().st_size // 2])
    with pytest.raises(VideoError, match="cut off while recording"):
        reel_of(tmp_path / "a.mp4")


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"<html>Sign in</html>",
        b"ffconcat version 1.0\nfile neighbour.mp4\n",
        b"#EXTM3U\n#EXT-X-TARGETDURATION:12\n#EXTINF:12,\nneighbour.mp4\n#EXT-X-ENDLIST\n",
        np.random.default_rng(0).bytes(50_000),
    ],
    ids=["empty", "page", "concat", "playlist", "noise"],
)
def test_what_is_no_video_is_refused(content, clip, tmp_path):
    shutil.copy(clip, tmp_path / "neighbour.mp4")
    (tmp_path / "match.mp4").write_bytes(content)
    with pytest.raises(VideoError, match=r"match\.mp4 is not a video"):
        probe(tmp_path / "match.mp4")


@pytest.mark.parametrize(
    ("name", "making", "reply"),
    [
        ("song.m4a", ("-i", "sine=d=3"), "no picture"),
        ("photo.jpg", ("-i", "color", "-frames:v", 1), "not a video"),
        ("photo.mp4", ("-i", "color", "-frames:v", 1), "less than a second"),
        ("long.mp4", ("-i", "color=s=32x32:r=1/60:d=14700"), "4 hours"),
        ("huge.mkv", ("-i", "color=s=8200x64:r=1:d=2", *H264), "8K"),
    ],
)
def test_other_refusals(name, making, reply, tmp_path):
    ffmpeg("-f", "lavfi", *making, tmp_path / name)
    with pytest.raises(VideoError, match=reply):
        open_parts([tmp_path / name])


def test_the_limits_hold_for_the_parts_together(tmp_path):
    halves = [tmp_path / "1.mp4", tmp_path / "2.mp4"]
    for half, colour in zip(halves, ("red", "blue"), strict=True):
        ffmpeg("-f", "lavfi", "-i", f"color={colour}:s=32x32:r=1/60:d=7500", half)
    with pytest.raises(VideoError, match="4 hours"):
        open_parts(halves)
    for half in halves:
        os.truncate(half, limits.MATCH_BYTES // 2 + 1)
    with pytest.raises(VideoError, match="30 GB"):
        open_parts(halves)


NO_MATCH = {
    "black": "color=black:s=640x360",
    "grass": "color=0x4a843e:s=640x360,noise=alls=12:allf=t",
    "bars": "smptebars=s=640x360",
    "test card": "testsrc=s=640x360",
    "moving test card": "testsrc2=s=640x360",
    "fractal": "mandelbrot=s=320x180",
    "snow": "color=gray:s=640x360,noise=alls=100:allf=t",
}


@pytest.mark.parametrize("name", NO_MATCH)
def test_a_video_with_no_match_in_it_is_refused(name, tmp_path):
    ffmpeg(
        "-f",
        "lavfi",
        "-i",
        NO_MATCH[name],
        "-t",
        10,
        "-r",
        10,
        *H264,
        "-pix_fmt",
        "yuv420p",
        tmp_path / "a.mp4",
    )
    with pytest.raises(VideoError, match="no match in this video"):
        matchreel.summarize([tmp_path / "a.mp4"])


def test_a_photo_of_a_match_is_no_match(clip, tmp_path):
    ffmpeg(
        "-i", clip, "-vf", "trim=end_frame=1,loop=99:1,setpts=N/10/TB", "-an", tmp_path / "a.mp4"
    )
    with pytest.raises(VideoError, match="no match in this video"):
        matchreel.summarize([tmp_path / "a.mp4"])


def test_recordings_joined_end_to_end_are_named_as_such(clip, tmp_path):
    ffmpeg("-i", clip, "-c", "copy", tmp_path / "one.ts")
    (tmp_path / "a.MTS").write_bytes(2 * (tmp_path / "one.ts").read_bytes())
    with pytest.raises(VideoError, match="several recordings joined"):
        probe(tmp_path / "a.MTS")


def test_sound_goes_on_when_its_format_changes(clean, tmp_path):
    mono, stereo = tmp_path / "1.ts", tmp_path / "2.ts"
    ffmpeg("-i", clean, "-t", 3, "-output_ts_offset", 10, *H264, "-c:a", "ac3", mono)
    ffmpeg("-ss", 3, "-i", clean, "-output_ts_offset", 13, *H264, "-c:a", "ac3", "-ac", 2, stereo)
    (tmp_path / "a.ts").write_bytes(mono.read_bytes() + stereo.read_bytes())
    reel, _ = reel_of(tmp_path / "a.ts")
    assert reel.beeps() == pytest.approx([FLASH], abs=0.05)


def test_a_damaged_first_frame_is_passed_over(clean, tmp_path):
    damaged = bytearray(clean.read_bytes())
    with av.open(clean) as video:
        first = next(video.demux(video=0)).pos
    damaged[first : first + 2000] = bytes(2000)
    (tmp_path / "a.mp4").write_bytes(damaged)
    assert reel_of(tmp_path / "a.mp4")[0].flashes() == pytest.approx([FLASH], abs=0.07)
