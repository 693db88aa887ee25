"""Matches assembled from the shared real rallies, with made-up waiting between them."""

import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from matchreel.video.frames import read_frames
from matchreel.video.parts import open_parts
from simulation.film import FFMPEG
from simulation.shared import CACHE, SHARED

FPS, RATE = 25, 48_000
TENNIS = SHARED / "footage" / "tennis"
RALLIES = sorted(TENNIS.glob("atp_*"))
CLOSE_UPS = SHARED / "footage" / "soccer" / "pro_freekick_wait_goal.mp4"
WAIT_SECONDS = (5, 16)
NOISES = {"talk": (-45, -28), "wind": (-40, -22), "birds": (-50, -35)}
"""The range of each one's level in dB. The rallies' own sound is at about -37."""


@dataclass(frozen=True)
class Assembly:
    seed: int
    waits: tuple[str, ...]
    """How the waiting may look: names in `WAITS`."""
    height: int
    noisy: bool = False
    """Whether wind and talk go on through the rallies, 12 dB more quietly."""

    @property
    def path(self) -> Path:
        name = "-".join(map(str, (self.seed, *self.waits, self.height, self.noisy)))
        return CACHE / "tennis" / f"{name}.mp4"

    def rallies(self) -> list[tuple[str, float, float]]:
        """Each one's clip, start and end. The video is made if it is not there."""
        rng = np.random.default_rng(self.seed)
        clips = [RALLIES[index] for index in rng.permutation(len(RALLIES))]
        waits = rng.integers(*WAIT_SECONDS, len(clips) + 1) * FPS + rng.integers(FPS, size=6)
        ends = np.cumsum(waits[:-1] + [_frame_count(clip) for clip in clips]) / FPS
        rallies = [
            (clip.stem, end - _frame_count(clip) / FPS, end)
            for clip, end in zip(clips, ends.tolist(), strict=True)
        ]
        if not self.path.exists():
            sound = self._sound(rallies, rallies[-1][2] + waits[-1] / FPS, rng)
            self._write(self._pictures(clips, waits, rng), sound)
        return rallies

    @property
    def _size_wh(self):
        return self.height * 16 // 9 // 2 * 2, self.height

    def _pictures(self, clips, waits, rng) -> Iterator[np.ndarray]:
        frames = _frames(clips[0], self._size_wh)
        yield from WAITS[rng.choice(self.waits)](frames[::-1], waits[0], rng)
        for clip, wait in zip(clips, waits[1:], strict=True):
            frames = _frames(clip, self._size_wh)
            yield from frames
            yield from WAITS[rng.choice(self.waits)](frames, wait, rng)

    def _sound(self, rallies, seconds, rng):
        mix = np.zeros(round(seconds * RATE), np.float32)
        starts = [0, *(end for *_, end in rallies)]
        for start, end in zip(starts, [*(start for _, start, _ in rallies), seconds], strict=True):
            for name in rng.choice(list(NOISES), 2, replace=False):
                _add(mix, start, _noise(name, end - start, rng.uniform(*NOISES[name]), rng))
            if start and rng.random() < 0.4:
                _add(mix, start, 0.1 * _samples(SHARED / "audio" / "applause.ogg"))
        for name, start, _ in rallies:
            _add(mix, start, _samples(TENNIS / f"{name}.mp4"))
        for name in ("talk", "wind") if self.noisy else ():
            _add(mix, 0, _noise(name, seconds, np.mean(NOISES[name]) - 12, rng))
        return mix

    def _write(self, pictures, sound):
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self.path.parent) as scratch:
            raw, video = Path(scratch) / "sound.raw", Path(scratch) / "match.mp4"
            sound.tofile(raw)
            command = [*FFMPEG, "-f", "rawvideo", "-pix_fmt", "rgb24", "-r", str(FPS)]
            command += ["-s", "{}x{}".format(*self._size_wh), "-i", "-"]
            command += ["-f", "f32le", "-ar", str(RATE), "-i", raw, "-pix_fmt", "yuv420p"]
            command += ["-preset", "superfast", "-g", "50", video]
            with subprocess.Popen(command, stdin=subprocess.PIPE) as encoder:
                for picture in pictures:
                    encoder.stdin.write(picture.tobytes())
            video.rename(self.path)


def _frozen(frames, count, rng):
    return [frames[-1]] * count


def _black(frames, count, rng):
    return [np.zeros_like(frames[0])] * count


def _empty(frames, count, rng):
    """The middle of each pixel's values, which leaves out whoever moves."""
    return [np.median(frames[:: len(frames) // 9], axis=0).astype(np.uint8)] * count


def _slowed(frames, count, rng, times=(4, 8)):
    places = np.arange(count) / rng.uniform(*times)
    return [frames[abs(int(place) % (2 * len(frames) - 2) - len(frames) + 1)] for place in places]


def _replayed(frames, count, rng):
    """Black, the rally again at a third to a half of its speed, and black."""
    slowing = rng.uniform(2, 3)
    places = (np.arange(count - 2 * FPS) / slowing).astype(int).clip(max=len(frames) - 1)
    black = _black(frames, FPS, rng)
    return [*black, *(frames[place] for place in places), *black]


def _swaying(frames, count, rng):
    """A still, as a hand would hold it."""
    still, phases = frames[rng.integers(len(frames))], rng.uniform(0, 6, 2)
    size_wh = still.shape[1::-1]
    for time in np.arange(count) / FPS:
        x, y = 0.012 * size_wh[0] * np.sin(time * np.array([1.3, 2.1]) + phases)
        shift = np.array([[1, 0, x], [0, 1, y]])
        yield cv2.warpAffine(still, shift, size_wh, borderMode=cv2.BORDER_REFLECT)


def _close_ups(frames, count, rng):
    """Of footballers, for want of any of tennis players."""
    (source,) = open_parts([CLOSE_UPS])
    size_wh = frames[0].shape[1::-1]
    return read_frames(source, rng.uniform(0, 11), count, fps=FPS, size_wh=size_wh, rgb=True)


def _zooming(frames, count, rng):
    height, width = frames[-1].shape[:2]
    for scale in np.linspace(1, 1.3, count):
        zoom = cv2.getRotationMatrix2D((width / 2, height / 2), 0, scale)
        yield cv2.warpAffine(frames[-1], zoom, (width, height))


def _grainy(frames, count, rng):
    still = frames[rng.integers(len(frames))]
    grains = rng.integers(0, 24, (7, *still.shape), np.uint8)
    return (cv2.add(still, grains[index % len(grains)]) for index in range(count))


def _faded(frames, count, rng):
    light = np.interp(np.arange(count), (0, 2 * FPS), (1, 0.3))
    return (cv2.convertScaleAbs(frames[-1], alpha=alpha) for alpha in light)


def _test_card(frames, count, rng):
    colours = rng.integers(0, 256, (2, 8, 3), np.uint8)
    return [cv2.resize(colours, frames[0].shape[1::-1], interpolation=cv2.INTER_NEAREST)] * count


WAITS = {
    "frozen": _frozen,
    "black": _black,
    "empty": _empty,
    "slowed": _slowed,
    "replayed": _replayed,
    "swaying": _swaying,
    "close_ups": _close_ups,
    "zooming": _zooming,
    "grainy": _grainy,
    "faded": _faded,
    "test_card": _test_card,
}


@cache
def _frame_count(clip: Path) -> int:
    return int(open_parts([clip])[0].seconds * FPS) - 1


def _frames(clip, size_wh):
    (source,) = open_parts([clip])
    return list(read_frames(source, 0, _frame_count(clip), fps=FPS, size_wh=size_wh, rgb=True))


@cache
def _samples(path: Path):
    """None at all for a clip without sound."""
    command = [*FFMPEG, "-i", path, "-vn", "-ac", "1", "-ar", str(RATE), "-f", "f32le", "-"]
    return np.frombuffer(subprocess.run(command, capture_output=True).stdout, np.float32)


def _noise(name, seconds, decibels, rng):
    samples = _samples(SHARED / "audio" / f"{name}.ogg")
    looped = np.resize(np.roll(samples, rng.integers(len(samples))), round(seconds * RATE))
    return looped * 10 ** (decibels / 20) / samples.std()


def _add(mix, second, samples):
    room = mix[round(second * RATE) :][: len(samples)]
    room += samples[: len(room)]
