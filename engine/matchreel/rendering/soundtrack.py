"""The reel's sound, written clip by clip so that a long reel needs no more memory."""

import wave
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from matchreel.domain.cut_list import Clip
from matchreel.video.samples import SAMPLE_RATE, read_samples

FADE_SECONDS = 0.02
"""Long enough to take the click out of a join, too short to hear."""


def write_soundtrack(clips: Sequence[Clip], seconds: float, path: Path) -> None:
    """A WAV file of exactly `seconds`, in which each clip starts on its own sample."""
    edges = [round(at * SAMPLE_RATE) for at in (*(clip.at for clip in clips), seconds)]
    with path.open("wb") as file, wave.open(file, "wb") as wav:
        wav.setparams((2, 2, SAMPLE_RATE, 0, "NONE", ""))
        for clip, count in zip(clips, np.diff(edges).tolist(), strict=True):
            samples = read_samples(clip.source, clip.start, count, channels=2)
            from_edge = np.minimum(np.arange(count), np.arange(count)[::-1])
            fade = np.minimum(1, from_edge / (FADE_SECONDS * SAMPLE_RATE))
            # Some recordings sit far off zero, and fading that offset would thump.
            faded = (samples - samples.mean(axis=0)) * fade[:, None]
            wav.writeframes((faded.clip(-1, 1) * 32767).astype("<i2").tobytes())
