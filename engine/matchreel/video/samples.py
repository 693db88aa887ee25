"""A source's sound, placed by its timestamps."""

import sys
from contextlib import suppress

import av
import numpy as np

from matchreel.domain.arrays import Floats
from matchreel.domain.source import Source
from matchreel.video.ffmpeg import input_from, stream_output

SAMPLE_RATE = 48_000
WARM_UP_SECONDS = 0.5
"""A decoder needs the packets before a seek's target to get its first samples right."""
DRIFT_SECONDS = 0.02
"""Samples follow on from each other until they stray this far from their timestamps."""
HEADROOM_SECONDS = 100
"""Added to timestamps on their way through FFmpeg, which would shift any that are negative."""


def sound_filters(source: Source) -> str:
    righting = "pan=stereo|c0=c0|c1=-1*c1," if source.inverted_sound else ""
    return f"{righting}aresample={SAMPLE_RATE}:rematrix_maxval=1"


def read_samples(source: Source, start: float, count: int, *, channels: int) -> Floats:
    """Shape (count, channels), from -1 to 1. Silence stands wherever the file has no sound."""
    samples = np.zeros((count, channels), np.float32)
    if source.sound_track is None:
        return samples
    output = ["-map", f"0:{source.sound_track}", "-af", sound_filters(source)]
    output += ["-ac", str(channels), "-output_ts_offset", str(HEADROOM_SECONDS)]
    output += ["-c:a", "pcm_f32le", "-f", "nut"]
    zero, at = source.first_timestamp + start + HEADROOM_SECONDS, None
    with (
        stream_output([*input_from(source, start, WARM_UP_SECONDS), *output], source) as pipe,
        suppress(av.FFmpegError),  # there is no sound from here on
        # By its number, since PyAV would swallow a Ctrl-C that came during a Python file's read.
        # On Windows, its FFmpeg does not share Python's numbers.
        av.open(pipe if sys.platform == "win32" else f"pipe:{pipe.fileno()}", "r", "nut") as stream,
    ):
        for packet in stream.demux():
            if packet.pts is None or packet.time_base is None:
                break
            stamped = round((packet.pts * packet.time_base - zero) * SAMPLE_RATE)
            at = stamped if at is None or abs(stamped - at) > DRIFT_SECONDS * SAMPLE_RATE else at
            if at >= count:
                break
            heard = np.frombuffer(bytes(packet), "<f4").reshape(-1, channels)
            wanted = heard[max(0, -at) : count - at]
            samples[max(0, at) :][: len(wanted)] = wanted
            at += len(heard)
    return np.nan_to_num(samples)
