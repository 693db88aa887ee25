import os
import signal
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from matchreel.domain.cut_list import Clip, CutList
from matchreel.domain.errors import CrashError, SetupError
from matchreel.domain.footage import Footage
from matchreel.domain.progress import no_progress
from matchreel.domain.request import FINISH, Request
from matchreel.rendering import reel as rendering
from matchreel.rendering.clip_cache import ClipCache
from matchreel.rendering.reel import Materials, render_reel
from matchreel.settings import Settings
from matchreel.video.probe import probe
from simulation.film import ffmpeg
from simulation.plays import match_of, play
from tests.playback import RATE, difference, watch
from tests.processes import signalling

pytestmark = pytest.mark.slow


def render(
    video, spans, target, progress=no_progress, focus=0, most_bytes=None, cache=None, **request
):
    """A plain reel, unless the request says otherwise."""
    part = probe(video) if isinstance(video, Path) else video
    match = match_of([play("corner", part.seconds, confidence=1, minute="23'", timed=True)])
    boxes = np.tile((focus - 0.1, -0.1, focus + 0.1, 0.1), (int(part.seconds) + 1, 1))
    match = replace(match, footage=Footage((part,), None), focus=boxes)
    ats = np.cumsum([0] + [end - start for start, end in spans])
    clips = [
        Clip(part, *span, at, match.plays[0], "") for span, at in zip(spans, ats, strict=False)
    ]
    cut_list = CutList(Request(**dict.fromkeys(FINISH, False) | request), tuple(clips), ())
    render_reel(cut_list, match, target, progress, most_bytes, Materials(cache=cache))
    return watch(target)


@pytest.mark.parametrize("suffix", [".mp4", ".ts"])
def test_picture_and_sound_agree_to_the_end_of_a_reel_from_a_long_variable_rate_file(
    suffix, tmp_path
):
    """Half an hour that keeps changing between 30 and 10 frames a second, flashing and beeping
    together once a minute."""
    path, during = tmp_path / f"long{suffix}", "between(mod(t,60),29.999,30.29)"
    ffmpeg(
        *("-f", "lavfi", "-i", "color=0x406040:s=64x36:r=30:d=1800"),
        *("-f", "lavfi", "-i", "sine=1000:r=8000:d=1800:samples_per_frame=80"),
        *(
            "-vf",
            f"drawbox=c=white:t=fill:enable='{during}',select='lt(mod(t,70),25)+not(mod(n,3))'",
        ),
        *("-af", f"volume=5,volume=0:enable='not({during})'", "-c:a", "aac", "-aac_coder", "fast"),
        *("-fps_mode", "vfr", "-c:v", "libx264", "-preset", "ultrafast", "-g", 90, path),
    )
    spans = [(60 * minute + 27.37, 60 * minute + 31.67) for minute in range(1, 30, 2)]
    reel = render(path, spans, tmp_path / "reel.mp4", captions=False)
    assert len(reel.beeps()) == len(spans)
    assert reel.flashes() == pytest.approx(reel.beeps(), abs=0.05)
    assert reel.seconds <= 4.3 * len(spans) + 1e-6


def test_joins_do_not_click(tmp_path):
    """A loud hum that sits off zero would jump at every cut."""
    path = tmp_path / "hum.mov"
    hum = "aevalsrc='0.3+0.5*sin(691*t)':s=48000:d=12"
    ffmpeg(
        "-f",
        "lavfi",
        "-i",
        "color=s=64x36:d=12",
        "-f",
        "lavfi",
        "-i",
        hum,
        "-c:a",
        "pcm_s16le",
        path,
    )
    sound = render(path, [(0.5, 2.5), (4.004, 6.004), (8.007, 10.007)], tmp_path / "reel.mp4").sound
    hum_step = 0.5 * 691 / RATE
    assert hum_step / 2 < np.abs(np.diff(sound)).max() < 1.5 * hum_step


def test_the_caption_is_small_and_can_be_left_out(clip, tmp_path):
    plain = render(clip, [(1, 3)], tmp_path / "a.mp4", captions=False, sound=False)
    captioned = render(clip, [(1, 3)], tmp_path / "b.mp4")
    changed = np.abs(captioned.frames[-1].astype(int) - plain.frames[-1]).max(axis=2) > 25
    assert 0.005 < changed.mean() < 0.04
    assert not changed[:70].any()
    assert plain.sound is None


def test_a_crop_goes_to_the_action(clip, tmp_path):
    whole = render(clip, [(1, 3)], tmp_path / "a.mp4", captions=False)
    right = render(clip, [(1, 3)], tmp_path / "b.mp4", focus=0.4, shape="square", captions=False)
    assert right.size_wh == (360, 360)
    assert difference(watch(tmp_path / "b.mp4", 90).frames, whole.frames[:, :, 70:]) < 4


def test_an_interrupted_render_leaves_nothing_and_keeps_the_old_reel(clip, tmp_path):
    def interrupt(activity, share):
        if share > 0.5:
            raise KeyboardInterrupt

    target = tmp_path / "out" / "reel.mp4"
    target.parent.mkdir()
    target.write_bytes(b"the old reel")
    with pytest.raises(KeyboardInterrupt):
        render(clip, [(0, 10)], target, interrupt)
    assert [path.read_bytes() for path in target.parent.iterdir()] == [b"the old reel"]


def test_a_source_that_has_gone_is_named(clip, tmp_path):
    with pytest.raises(CrashError, match=r"gone\.mp4 can no longer be read"):
        render(replace(probe(clip), path=tmp_path / "gone.mp4"), [(0, 4)], tmp_path / "reel.mp4")


def test_a_busy_picture_is_fitted_into_the_bytes_allowed(clip, tmp_path):
    """As tight as 20 minutes in 49 MB."""
    ffmpeg("-i", clip, "-vf", "noise=alls=40:allf=t", "-preset", "ultrafast", tmp_path / "busy.mp4")
    reel = render(tmp_path / "busy.mp4", [(0, 12)], tmp_path / "reel.mp4", most_bytes=490_000)
    assert 250_000 < (tmp_path / "reel.mp4").stat().st_size <= 490_000
    assert reel.size_wh[0] < 640


def test_a_recut_encodes_only_what_changed_and_is_the_same_reel(clip, tmp_path, home):
    cache, target = ClipCache(Settings().home), tmp_path / "reel.mp4"
    render(clip, [(0, 2), (3, 5), (6, 8)], target, cache=cache)
    encoded = {path: path.stat().st_mtime_ns for path in home.rglob("*.mp4")}
    recut = render(clip, spans := [(0, 2), (6, 8), (9, 11)], target, cache=cache)
    now = {path: path.stat().st_mtime_ns for path in home.rglob("*.mp4")}
    assert (len(now), encoded.items() < now.items()) == (4, True)
    assert difference(recut.frames, render(clip, spans, target).frames) < 0.5
    for other in ({"captions": False}, {"shape": "square"}, {"shape": "square", "focus": 0.2}):
        before = len(list(home.rglob("*.mp4")))
        render(clip, spans[:1], target, cache=cache, **other)
        assert len(list(home.rglob("*.mp4"))) == before + 1


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM], ids=["killed", "stopped"])
@pytest.mark.parametrize("program", ["pipe:1", "libx264"], ids=["decoder", "encoder"])
def test_a_killed_ffmpeg_gives_no_reel_and_caches_nothing(
    program, how, clip, tmp_path, home, monkeypatch
):
    progress, target = signalling(monkeypatch, program, how), tmp_path / "out" / "reel.mp4"
    with pytest.raises(CrashError):
        render(clip, [(0, 10)], target, progress, cache=ClipCache(home))
    assert [*target.parent.iterdir(), *home.rglob("*.mp4")] == []


def test_a_reel_that_lacks_frames_is_not_delivered(clip, tmp_path, monkeypatch):
    monkeypatch.setattr(rendering, "FOR_PHONES", ["-frames:v", "39", *rendering.FOR_PHONES])
    with pytest.raises(CrashError):
        render(clip, [(0, 2), (4, 6)], tmp_path / "reel.mp4")
    assert not (tmp_path / "reel.mp4").exists()


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")  # noqa: PTH110
def test_a_full_disk_is_named(clip, tmp_path, monkeypatch):
    """The reel's muxer writes a first output to a device that has no room."""
    options = ["-c", "copy", "-f", "nut", "-y", "/dev/full", *rendering.FOR_PHONES]
    monkeypatch.setattr(rendering, "FOR_PHONES", options)
    with pytest.raises(SetupError, match="is full"):
        render(clip, [(0, 2)], tmp_path / "reel.mp4")


def test_a_truncated_cached_clip_is_encoded_again(clip, tmp_path, home):
    whole = render(clip, [(0, 4)], tmp_path / "reel.mp4", cache=ClipCache(home))
    (cached,) = home.rglob("*.mp4")
    os.truncate(cached, (size := cached.stat().st_size) // 2)
    again = render(clip, [(0, 4)], tmp_path / "reel.mp4", cache=ClipCache(home))
    assert (len(again.frames), difference(again.frames, whole.frames) < 0.5) == (40, True)
    assert max(path.stat().st_size for path in home.rglob("*.mp4")) > 0.9 * size
