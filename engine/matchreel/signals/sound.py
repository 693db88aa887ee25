"""Measures the sound of one piece. What counts as a whistle or a cheer is decided later."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import fft, signal

from matchreel.domain.arrays import Floats
from matchreel.domain.signals import TICKS_A_SECOND, Sound
from matchreel.signals.piece import Piece
from matchreel.video.samples import SAMPLE_RATE, read_samples

RUMBLE_HZ = (40, 400)
VOICES_HZ = (650, 1800)
"""Shouting is strongest here, above most of the wind and below most birds."""
WHISTLE_HZ = (2900, 4800)
AROUND_WHISTLE_HZ = (2000, 6500)
KNOCK_SLICES = 10
"""A ball strike is over within a tenth of a tick."""
KNOCK_LEAD, KNOCK_DECAY = (-6, -1), (6, 12)
"""The slices, counted from the knock, that must be quiet before and after it."""
POP_HZ = (400, 1600)
POP_LEAD, POP_DECAY = (-8, -1), (2, 7)
POP_LEAD_SHARE = 0.6
"""Of the slices before a pop, so many must be quiet. The others may hold the ball's bounce."""
POP_ECHO_DB = 5.0
"""A hall's echo makes a pop fall by this much less than it rose."""
SILENCE = 1e-10
TICK_SAMPLES = SAMPLE_RATE // TICKS_A_SECOND


def measure_sound(piece: Piece) -> Sound:
    samples = read_samples(piece.source, piece.start, piece.seconds * SAMPLE_RATE, channels=1)
    return sound_of(samples[:, 0])


def sound_of(samples: Floats) -> Sound:
    """Takes mono samples that fill a whole number of ticks."""
    ticks = samples.reshape(-1, TICK_SAMPLES)
    window = np.hanning(TICK_SAMPLES).astype(np.float32)
    spectrum = fft.rfft((ticks - ticks.mean(axis=1, keepdims=True)) * window)
    power = 2 * np.abs(spectrum) ** 2 / (TICK_SAMPLES * (window**2).sum()) + SILENCE / 1000
    hz = fft.rfftfreq(TICK_SAMPLES, 1 / SAMPLE_RATE)

    def band(limits: tuple[int, int]) -> slice:
        return slice(*np.searchsorted(hz, limits))

    whistle = power[:, band(WHISTLE_HZ)]
    # A whistle has two or three pitches that take turns at being loudest; their centre is steady.
    peaks = (whistle / whistle.max(axis=1, keepdims=True)) ** 2
    floor = np.median(power[:, band(AROUND_WHISTLE_HZ)], axis=1)
    pop, pop_level = _pops(samples)
    return Sound(
        rumble=_decibels(power[:, band(RUMBLE_HZ)].sum(axis=1)),
        voices=_decibels(power[:, band(VOICES_HZ)].sum(axis=1)),
        tone_hz=(peaks @ hz[band(WHISTLE_HZ)] / peaks.sum(axis=1)).astype(np.float32),
        tone=_decibels(whistle.sum(axis=1)),
        tone_clarity=_decibels(whistle.max(axis=1) / floor),
        thump=_thumps(samples),
        pop=pop,
        pop_level=pop_level,
    )


def _thumps(samples: Floats) -> Floats:
    sharpened = np.diff(samples, prepend=samples[:1])  # which also takes out the wind
    level = _decibels((sharpened.reshape(-1, TICK_SAMPLES // KNOCK_SLICES) ** 2).mean(axis=1))
    margin = KNOCK_DECAY[1]
    padded = np.pad(level, margin, mode="edge")
    around = [
        padded[margin + offset :][: len(level)]
        for offset in (*range(*KNOCK_LEAD), *range(*KNOCK_DECAY))
    ]
    return np.asarray((level - np.max(around, axis=0)).reshape(-1, KNOCK_SLICES).max(axis=1))


def _pops(samples: Floats) -> tuple[Floats, Floats]:
    """How sharp each tick's plainest pop is, and how loud."""
    band = signal.butter(3, POP_HZ, "bandpass", fs=SAMPLE_RATE, output="sos")
    power = (signal.sosfilt(band, samples).reshape(-1, TICK_SAMPLES // KNOCK_SLICES) ** 2).mean(1)
    margin, level = -POP_LEAD[0], _decibels(power)
    around = sliding_window_view(np.pad(power, margin, mode="reflect"), 2 * margin + 1)
    lead, decay = (around[:, margin + a : margin + b] for a, b in (POP_LEAD, POP_DECAY))
    before = np.quantile(lead, POP_LEAD_SHARE, axis=1)
    floor = np.maximum(_decibels(before), _decibels(decay.min(axis=1)) - POP_ECHO_DB)
    sharpness = level - floor
    best = (level + sharpness).reshape(-1, KNOCK_SLICES).argmax(axis=1)
    best += KNOCK_SLICES * np.arange(len(best))
    return sharpness[best], level[best]


def _decibels(power: Floats) -> Floats:
    return np.asarray(10 * np.log10(power + SILENCE), np.float32)
