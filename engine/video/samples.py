"""A source's sound, placed by its timestamps."""

import numpy as np

from engine.domain.arrays import Floats
from engine.domain.source import Source
from engine.video.ffmpeg import decoding

SAMPLE_RATE = 48_000
WARM_UP_SECONDS = 0.5
"""A decoder needs the packets before a seek's target to get its first samples right."""
DRIFT_SECONDS = 0.02
"""Samples are added or dropped once they stray this far from their timestamps."""


def read_samples(source: Source, start: float, count: int, *, channels: int) -> Floats:
    """Shape (count, channels), from -1 to 1. Silence stands wherever the file has no sound."""
    samples = np.zeros((count, channels), np.float32)
    if source.sound_track is None:
        return samples
    filters = (
        f"asetpts=PTS-({source.first_timestamp + start:.6f})/TB,"
        f"aresample={SAMPLE_RATE}:async=1:min_hard_comp={DRIFT_SECONDS}:first_pts=0"
        ":rematrix_maxval=1"
    )
    output = ["-map", f"0:{source.sound_track}", "-af", filters, "-ac", str(channels)]
    with decoding(source, start, [*output, "-f", "f32le"], run_up=WARM_UP_SECONDS) as pipe:
        heard = np.frombuffer(pipe.read(samples.nbytes), "<f4").reshape(-1, channels)
    samples[: len(heard)] = np.nan_to_num(heard)
    return samples
