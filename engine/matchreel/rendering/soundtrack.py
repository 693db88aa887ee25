"""The reel's sound: each clip levelled and cross-faded into the next, over any music."""

import wave
from collections.abc import Iterator
from pathlib import Path

import av
import numpy as np
import pyloudnorm
from scipy.ndimage import minimum_filter1d, uniform_filter1d
from scipy.signal import butter, resample_poly, sosfilt

from matchreel.domain.arrays import Floats
from matchreel.domain.cut_list import Clip, CutList
from matchreel.video.samples import SAMPLE_RATE, read_samples

TARGET_LUFS, MOST_GAIN, MOST_MAKE_UP = -16.0, 30.0, 6.0
HISS_LUFS = (-60.0, -48.0)
"""From what is only hiss, and is not raised at all, to what is quiet but worth hearing."""
RUMBLE = butter(4, 110, "highpass", fs=SAMPLE_RATE, output="sos")
CEILING = 10 ** (-3 / 20)
"""For the true peak. AAC then adds up to a decibel and a half."""
BLOCK, LIMITER_BLOCKS = 48, 12
"""The limiter works in milliseconds, and looks this many ahead."""
JOIN_SECONDS, CROSSFADE_SECONDS = 0.02, 0.16
"""The first is long enough to take the click out of a plain join, and too short to hear."""
BESIDE_MUSIC, MUSIC_LUFS, DUCKED = -3.0, -18.0, -11.0
CHEER_RISE = (2.0, 7.0)
"""Decibels above a clip's usual level, from which the music starts to duck to where it has."""
MUSIC_FADE_SECONDS = 1.5


def write_soundtrack(cut_list: CutList, seconds: float, music: Path | None, path: Path) -> None:
    """A WAV file of exactly `seconds`, in which each clip starts on its own sample."""
    asked, total, at = cut_list.request, round(seconds * SAMPLE_RATE), 0
    tune = _tune(music, total) if music else None
    with path.open("wb") as file, wave.open(file, "wb") as wav:
        wav.setparams((2, 2, SAMPLE_RATE, 0, "NONE", ""))
        for stretch in _stretches(cut_list, total):
            samples = stretch * asked.sound
            if tune is not None:
                places = at + np.arange(len(samples))
                fade = ((total - places) / (MUSIC_FADE_SECONDS * SAMPLE_RATE)).clip(0, 1)
                under = tune[places % len(tune)] * (fade * _ducking(samples))[:, None]
                samples = samples * _amplitude(BESIDE_MUSIC) + under
            samples = samples * _amplitude(asked.volume)
            samples = _limited(samples) if asked.levelling or music else samples
            wav.writeframes((samples.clip(-1, 1) * 32767).astype("<i2").tobytes())
            at += len(samples)


def _stretches(cut_list: CutList, total: int) -> Iterator[Floats]:
    """The whole reel, a clip or a card at a time. A clip fades out over the start of the next."""
    levelling, clips = cut_list.request.levelling, cut_list.shown
    edges = [min(total, round(t * SAMPLE_RATE)) for t in (*(c.at for c in clips), clips[-1].until)]
    overlap = round(CROSSFADE_SECONDS * SAMPLE_RATE) * levelling
    yield (tail := np.zeros((edges[0], 2), np.float32))
    for clip, count in zip(clips, np.diff(edges).tolist(), strict=True):
        more = overlap * (clip != clips[-1] or edges[-1] < total)
        samples = _heard(clip, count + more)
        samples = _levelled(samples) if levelling else samples
        from_edge = np.minimum(np.arange(len(samples)), np.arange(len(samples))[::-1])
        fade = np.minimum(1, from_edge / (overlap or JOIN_SECONDS * SAMPLE_RATE))
        samples *= np.sin(fade * np.pi / 2)[:, None]
        samples[: len(tail)] += tail[: len(samples)] if clip != clips[0] else 0
        yield samples[:count]
        tail = samples[count:]
    yield np.pad(tail, ((0, total - edges[-1]), (0, 0)))[: total - edges[-1]]


def _heard(clip: Clip, count: int) -> Floats:
    """A replay's sound runs at its own speed, and meets the picture at the key moment."""
    start = clip.moment - (clip.moment - clip.start) / clip.speed
    early = min(count - 1, round(max(0, -start) * SAMPLE_RATE))
    samples = read_samples(clip.source, max(0, start), count - early, channels=2)
    # Some recordings sit far off zero, and fading that offset would thump.
    if len(heard := np.flatnonzero(samples.any(axis=1))):
        samples[heard[0] : heard[-1] + 1] -= samples[heard].mean(axis=0)
    return np.pad(samples, ((early, 0), (0, 0)))


def loudness(samples: Floats) -> float:
    """In LUFS."""
    padded = np.pad(samples, ((0, max(0, SAMPLE_RATE // 2 - len(samples))), (0, 0)))
    return max(-90.0, float(pyloudnorm.Meter(SAMPLE_RATE).integrated_loudness(padded)))


def _levelled(samples: Floats) -> Floats:
    clean = sosfilt(RUMBLE, samples, axis=0).astype(np.float32)
    level = loudness(clean)
    gain = min(TARGET_LUFS - level, MOST_GAIN * np.interp(level, HISS_LUFS, (0, 1)))
    raised = np.asarray(clean * _amplitude(gain))
    # Where a few knocks are most of the sound, the limiter takes much of the gain back.
    lost = level + gain - loudness(_limited(raised)) if np.abs(raised).max(initial=0) > 1 else 0
    return np.asarray(raised * _amplitude(min(MOST_MAKE_UP, 2 * max(0, lost))))


def _limited(samples: Floats) -> Floats:
    if np.abs(samples).max(initial=0) < CEILING / 1.5:
        return samples
    padded = np.pad(samples, ((0, -len(samples) % BLOCK), (0, 0)))
    peaks = np.abs(resample_poly(padded, 4, 1)).reshape(-1, 8 * BLOCK).max(axis=1)
    allowed = minimum_filter1d(CEILING / peaks.clip(CEILING), 2 * LIMITER_BLOCKS + 1)
    return np.asarray(samples * _each_sample(allowed, LIMITER_BLOCKS, len(samples))[:, None])


def _ducking(samples: Floats) -> Floats:
    """For each sample, what is left of the music."""
    padded = np.pad(samples, ((0, BLOCK - len(samples) % BLOCK), (0, 0)))
    power = uniform_filter1d((padded**2).reshape(-1, 2 * BLOCK).mean(axis=1, dtype=float), 300)
    level = 10 * np.log10(power.clip(1e-5))
    ducked = np.interp(level - np.quantile(level, 0.4), CHEER_RISE, (1, _amplitude(DUCKED)))
    ducked = minimum_filter1d(ducked, 700)
    ducked[:200] = ducked[-200:] = 1  # so that it never jumps from one clip to the next
    return _each_sample(ducked, 400, len(samples))


def _each_sample(gains: Floats, smoothing: int, count: int) -> Floats:
    smooth = uniform_filter1d(gains, smoothing, mode="nearest")
    return np.asarray(np.interp(np.arange(count) / BLOCK - 0.5, np.arange(len(gains)), smooth))


def _tune(path: Path, most: int) -> Floats:
    blocks, count = [], 0
    with path.open("rb") as file, av.open(file, "r") as stored:
        for frame in stored.decode(audio=0):
            blocks.append(frame.to_ndarray().T)
            if (count := count + frame.samples) >= most:
                break
    tune: Floats = np.concatenate(blocks).astype(np.float32)
    return tune * _amplitude(min(MOST_GAIN, MUSIC_LUFS - loudness(tune[: 60 * SAMPLE_RATE])))


def _amplitude(decibels: float) -> float:
    return float(10 ** (decibels / 20))
