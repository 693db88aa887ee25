"""Synthetic sounds of a match."""

import numpy as np
from scipy.signal import butter, sosfilt

RATE = 48_000


def noise(seconds, low_hz, high_hz, seed=0):
    white = np.random.default_rng(seed).normal(size=round(seconds * RATE))
    band = sosfilt(butter(3, (low_hz, high_hz), "bandpass", fs=RATE, output="sos"), white)
    return band / band.std()


def swelling(sound):
    return sound * np.interp(np.linspace(0, 1, len(sound)), (0, 0.08, 0.7, 1), (0, 1, 0.8, 0))


def cheer(seconds):
    return 0.12 * swelling(noise(seconds, 500, 2000, seed=1))


def gust(seconds):
    return 0.2 * swelling(noise(seconds, 30, 300, seed=2))


def whistle(hz=3900, seconds=0.5):
    time = np.arange(round(seconds * RATE)) / RATE
    return 0.15 * swelling(np.sin(2 * np.pi * hz * time + 1.5 * np.sin(2 * np.pi * 30 * time)))


def kick():
    return 0.25 * noise(0.08, 100, 5000, seed=3) * np.exp(-np.arange(round(0.08 * RATE)) / 350)


def mixed(seconds, placed):
    """A quiet park with (second, sound) pairs on top."""
    mix = 0.004 * noise(seconds, 150, 2500)
    for second, sound in placed:
        room = mix[max(0, round(second * RATE)) :][: len(sound)]
        room += sound[: len(room)]
    return mix.astype(np.float32)


def soundtrack(game):
    placed = [(second, kick() * (0.4 if kind == "pass" else 1)) for second, kind, _ in game.events]
    placed += [(second + 0.8, cheer(6)) for second in game.times("goal")]
    placed += [(second + 0.8, 0.4 * cheer(1.5)) for second in game.times("shot")]
    placed += [(second - 1.2, whistle()) for second in game.times("kickoff")]
    return mixed(game.seconds, placed)
