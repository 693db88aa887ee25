"""Samples a file for what its header leaves out: bars, a change of shape, and its true sound.

Each question is first put to one sample, so an ordinary file costs little.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import av
import numpy as np
from av.audio.stream import AudioStream
from av.container import InputContainer
from av.video.frame import VideoFrame

from matchreel.domain.arrays import Floats, Pixels

SHARES = (0.1, 0.25, 0.4, 0.55, 0.7, 0.85, 0.95)
"""Where in a file's length it is sampled."""
DAMAGED_PACKETS = 1000
"""How far a whole frame is looked for."""
BLACK_LEVEL, EDGE_LEVELS = 24, 16
"""A bar is no brighter than the first, and the picture beside it is brighter by the second."""
STRAY_SHARE = 0.02
"""Of a bar, what may be lit: a phone's clock, or a logo."""
THINNEST_BARS = 0.15
"""Of the side, both bars together. Thinner ones cost a reel little."""
SOUND_SECONDS = 0.25
SILENT_POWER = 1e-7
"""70 dB below full scale, which is under any microphone's hiss outdoors."""
CANCELLING = 4
"""Channels cancel when their difference has this many times the power of their sum."""


def decode_from(container: InputContainer, track: Any, time: float | None = None) -> Iterator[Any]:
    """A track's frames from the key frame before its timestamp `time`, passing over damage."""
    with suppress(av.FFmpegError, IndexError):
        if time is not None:
            container.seek(int(time * av.time_base))
        for packet in islice(container.demux(track), DAMAGED_PACKETS):
            with suppress(av.InvalidDataError):
                yield from track.decode(packet)


def upright_grey(frame: VideoFrame, margins: list[int]) -> Pixels:
    """A frame as shown, without the margins (left, right, top, bottom) that its container hides."""
    left, right, top, bottom = margins
    grey = frame.to_ndarray(format="gray")[top : frame.height - bottom, left : frame.width - right]
    return np.rot90(np.asarray(grey, np.uint8), round(frame.rotation / 90))


def has_dark_sides(grey: Pixels) -> bool:
    return any(np.median(lines[[1, -2]]) <= BLACK_LEVEL for lines in (grey, grey.T))


def between_bars(brightest: Pixels) -> tuple[float, float, float, float] | None:
    """The picture's left, top, right and bottom as shares, given each pixel at its brightest."""
    (top, bottom), (left, right) = _lit_rows(brightest), _lit_rows(brightest.T)
    box = left, top, right, bottom
    return None if box == (0, 0, 1, 1) else box


def _lit_rows(grey: Pixels) -> tuple[float, float]:
    """Bars come in pairs and end in a sharp, straight edge. The dark of a night match does not."""
    lit = grey > BLACK_LEVEL
    share = lit.mean(axis=1)
    top, last = np.flatnonzero(share >= share.max() / 4)[[0, -1]].tolist()
    if min(top, len(grey) - 1 - last) < 3 or not 8 < last - top < (1 - THINNEST_BARS) * len(grey):
        return 0, 1
    steps = grey[[top + 2, last - 2]].astype(int) - grey[[top - 3, last + 3]]
    sharp = np.median(steps[:, lit[top:last].mean(axis=0) > 0.25], axis=1).min() > EDGE_LEVELS
    black = max(share[:top].mean(), share[last + 1 :].mean()) < STRAY_SHARE
    return (top / len(grey), (last + 1) / len(grey)) if sharp and black else (0, 1)


def is_fisheye(brightest: Pixels) -> bool:
    """Whether the picture is one lit circle on black, or two side by side."""
    diameter = brightest.shape[1] // (2 if brightest.shape[1] > 1.5 * len(brightest) else 1)
    lit = brightest[:diameter] > BLACK_LEVEL
    y, x = np.ogrid[: len(lit), : lit.shape[1]]
    radius = 2 * np.hypot(x % diameter / diameter - 0.5, y / diameter - 0.5)
    rim, corners = lit[(radius > 0.8) & (radius < 0.9)], lit[radius > 1.1]
    return bool(len(corners) and rim.mean() > 0.9 and corners.mean() < STRAY_SHARE)


def choose_sound(
    container: InputContainer, tracks: list[AudioStream], times: list[float]
) -> tuple[AudioStream, bool]:
    """The first track that is not silent, and whether its right channel is upside down."""
    if len(tracks) == 1 and tracks[0].channels == 1:
        return tracks[0], False
    together, apart = _powers(container, tracks[0], times[len(times) // 2])
    if len(tracks) == 1 and together > max(apart, SILENT_POWER):
        return tracks[0], False
    for typical in (np.median, np.max):  # a track with one chime in it is only the second choice
        for track in tracks:
            together, apart = typical([_powers(container, track, time) for time in times], axis=0)
            if together + apart > SILENT_POWER:
                return track, bool(apart > CANCELLING * together)
    return tracks[0], False


def _powers(container: InputContainer, track: AudioStream, time: float) -> Floats:
    """Of the first two channels' mean, and of half their difference."""
    stereo: list[Floats] = [np.zeros((2, 1))]
    with suppress(av.FFmpegError, ValueError):  # a layout that cannot be converted
        for frame in (f for f in decode_from(container, track, time) if (f.time or 0) >= time):
            (planar,) = av.AudioResampler("fltp").resample(frame)
            stereo.append(planar.to_ndarray()[[0, min(1, len(planar.planes) - 1)]].astype(float))
            if (len(stereo) - 1) * frame.samples > SOUND_SECONDS * frame.sample_rate:
                break
    left, right = np.nan_to_num(np.hstack(stereo))
    return np.array([np.var(left + right) / 4, np.var(left - right) / 4])
