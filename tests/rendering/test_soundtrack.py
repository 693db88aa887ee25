"""The reel's sound, as FFmpeg's own meter hears it."""

import wave
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.loudness import metered
from matchreel.domain.cut_list import Clip, CutList
from matchreel.domain.errors import RequestError
from matchreel.domain.request import Request
from matchreel.library.music import music_path, remove_unused_music, store_music
from matchreel.rendering.soundtrack import write_soundtrack
from matchreel.video.probe import probe
from simulation.film import ffmpeg
from tests.playback import RATE

VOICES = "(sin(2*PI*500*t)+sin(2*PI*1100*t))/2"


def soundtrack(folder, sounds, music=None, **request):
    """Four seconds of each sound, which is a formula."""
    clips = []
    for number, sound in enumerate(sounds):
        inputs = "color=s=64x36:d=5", f"aevalsrc='{sound}':s={RATE}:d=5"
        path = folder / f"{number}.mov"
        ffmpeg(*(w for i in inputs for w in ("-f", "lavfi", "-i", i)), "-c:a", "pcm_s16le", path)
        clips.append(Clip(probe(path), 0.5, 4.5, 4 * number, None, "", 2))
    cut_list = CutList(replace(Request(), **request), tuple(clips), ())
    write_soundtrack(cut_list, 4 * len(clips), music, path := folder / "sound.wav")
    return path


def level_at(path, hertz, start, seconds=1):
    with wave.open(str(path)) as wav:
        samples = np.frombuffer(wav.readframes(-1), "<i2")[::2] / 32768
    heard = samples[int(start * RATE) :][: seconds * RATE]
    return 20 * np.log10(1e-6 + np.abs(np.fft.rfft(heard))[hertz * seconds] * 2 / len(heard))


def test_clips_are_evened_out_but_hiss_is_not_raised(tmp_path):
    bang = f"{VOICES}*if(between(t,2,2.01),1,0.03)"
    sounds = [f"0.9*{VOICES}", f"0.03*{VOICES}", bang, "0.001*(random(0)-0.5)"]
    path = soundtrack(tmp_path, sounds)
    loud, quiet, banging, hiss = (metered(path, 4 * n + 0.3, 3.4)[0] for n in range(4))
    assert (loud, quiet) == pytest.approx((-16, -16), abs=1)
    assert banging > -22
    assert hiss < -60
    assert metered(path)[1] < -2


def test_wind_is_cut_and_quieter_is(tmp_path):
    windy = [f"0.5*sin(2*PI*40*t)+0.1*{VOICES}"]
    path = soundtrack(tmp_path, windy)
    assert level_at(path, 40, 1) < level_at(path, 500, 1) - 12
    assert metered(soundtrack(tmp_path, windy, volume=-6))[0] == pytest.approx(-22, abs=1)
    path = soundtrack(tmp_path, windy, levelling=False)
    assert level_at(path, 40, 1) > level_at(path, 500, 1) + 19


def test_music_loops_and_ducks_under_a_cheer(tmp_path, library):
    ffmpeg("-f", "lavfi", "-i", "sine=300:d=3", tmp_path / "tune.mp3")
    music = music_path(library, store_music(library, tmp_path / "tune.mp3"))
    path = soundtrack(tmp_path, [f"0.1*{VOICES}", f"{VOICES}*if(gt(t,3),0.5,0.05)", "0"], music)
    calm, looped, cheered = (level_at(path, 300, second) for second in (1, 4.9, 6.7))
    assert calm > -25
    assert looped == pytest.approx(calm, abs=1)
    assert cheered < calm - 6

    remove_unused_music(library, lambda _: 0.5)
    assert music.exists()
    remove_unused_music(library, lambda _: 2)
    assert not music.exists()


@pytest.mark.parametrize("content", [b"", b"not music", b"#EXTM3U\nother.mp3\n", None])
def test_what_is_no_music_is_refused(content, tmp_path, library):
    path = tmp_path / "tune.mp4"
    ffmpeg("-f", "lavfi", "-i", "color=d=1", path) if content is None else path.write_bytes(content)
    with pytest.raises(RequestError, match="cannot play"):
        store_music(library, path)
