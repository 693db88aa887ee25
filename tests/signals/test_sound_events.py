import subprocess

import numpy as np
import pytest

from matchreel.signals.sound import sound_of
from matchreel.signals.sound_events import cheers, strikes, whistles
from simulation.film import FFMPEG
from simulation.shared import SHARED
from simulation.sounds import RATE, cheer, gust, kick, mixed, whistle
from tests.conftest import needs_shared


def recording(name, gain, pitch=1.0):
    command = [
        *FFMPEG,
        "-i",
        SHARED / "audio" / f"{name}.ogg",
        "-ac",
        "1",
        "-ar",
        str(round(RATE / pitch)),
    ]
    samples = np.frombuffer(subprocess.check_output([*command, "-f", "f32le", "-"]), np.float32)
    return gain * samples / np.abs(samples).max()


def test_a_cheer_is_told_from_a_gust_and_a_gasp_from_a_celebration():
    heard = cheers(sound_of(mixed(90, [(10, gust(6)), (30, cheer(1.3)), (50, cheer(6))])))
    assert [found.start for found in heard] == pytest.approx([30, 50], abs=0.6)
    assert heard[0].strength < 0.5 < 0.9 < heard[1].strength


def test_the_next_pitchs_whistle_is_left_out():
    ours = [(second, whistle(3900)) for second in (5, 31, 52)]
    theirs = [(12, 0.6 * whistle(3400)), (20, 0.05 * whistle(3900)), (44, 0.6 * whistle(3400))]
    assert whistles(sound_of(mixed(60, [*ours, *theirs, (29, gust(5))]))) == pytest.approx(
        [5, 31, 52], abs=0.2
    )


def test_a_strike_is_told_from_clapping():
    claps = [(10 + beat / 4, kick()) for beat in range(12)]
    assert strikes(sound_of(mixed(20, [(4, kick()), *claps]))) == pytest.approx([4], abs=0.1)


def test_silence_says_nothing():
    sound = sound_of(np.zeros(5 * RATE, np.float32))
    assert (cheers(sound), whistles(sound), strikes(sound)) == ([], [], [])


@needs_shared
def test_real_recordings_in_wind_talk_and_birdsong():
    placed = [(0, np.resize(recording("talk", 0.05), 150 * RATE))]
    placed += [
        (5, recording("wind", 0.6)),
        (30, recording("birds", 0.1)),
        (100, recording("wind", 0.3)),
    ]
    placed += [(second, recording("whistle-a", 0.2)) for second in (12, 60, 140)]
    placed += [(70, recording("whistle-b", 0.025, pitch=0.9)), (85, recording("crowd", 0.4))]
    placed += [(second, recording("kick", 0.4)) for second in (65, 125)]
    sound = sound_of(mixed(150, placed))
    assert whistles(sound) == pytest.approx([12, 60, 140], abs=0.3)
    assert [found.start for found in cheers(sound) if found.strength > 0.3] == pytest.approx(
        [85], abs=0.6
    )
    assert {65, 125} <= set(strikes(sound))
