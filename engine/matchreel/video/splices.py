"""Spots a transport stream that was made by joining files, whose clock jumps at each join."""

import io
from contextlib import suppress
from pathlib import Path

import av
import numpy as np

SAMPLES, SAMPLE_BYTES = 24, 2**20
CLOCK_SECONDS = 2**33 / 90_000
"""After this long the clock starts again from 0, also in a sound file."""
SLACK_SECONDS = 1.5
"""Frames are stored a little out of order."""
LEAP = 30
"""No bit rate varies this much, so a step this many times the usual one is a jump."""


def is_spliced(path: Path) -> bool:
    size, times = path.stat().st_size, []
    with path.open("rb") as file:
        for index in range(SAMPLES):
            file.seek(size * index // SAMPLES)
            sample = io.BytesIO(file.read(min(SAMPLE_BYTES, size // SAMPLES)))
            with suppress(av.FFmpegError, StopIteration), av.open(sample, "r", "mpegts") as stream:
                times.append(next(p.pts for p in stream.demux() if p.pts is not None) / 90_000)
    steps = (np.diff(times) + SLACK_SECONDS) % CLOCK_SECONDS  # a step back becomes a huge one
    return len(steps) > 1 and bool(steps.max() > LEAP * np.median(steps))
