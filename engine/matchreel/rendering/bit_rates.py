"""Fits a reel into a number of bytes."""

import math
from dataclasses import dataclass

from matchreel.video.frames import fitted

BUFFER_SECONDS = 1
"""The encoder may run this far ahead of its rate, once in each clip."""
RATE_STEP = 1.15
"""Rates come in steps, so that a small re-cut can use the clips that are encoded already."""
CONTAINER_SHARE = 0.06
BITS_A_PIXEL = 1.3
"""Each second. With fewer, a smaller picture looks better than a smeared one."""


@dataclass(frozen=True)
class BitRates:
    """Bits a second. The picture's is a ceiling, which a plain picture stays well below."""

    picture: int
    sound: int

    def options(self) -> list[str]:
        buffer = BUFFER_SECONDS * self.picture
        return ["-maxrate", str(self.picture), "-bufsize", str(buffer)]

    def size_for(self, size_wh: tuple[int, int]) -> tuple[int, int]:
        scale = min(1, (self.picture / BITS_A_PIXEL / (size_wh[0] * size_wh[1])) ** 0.5)
        return size_wh if scale == 1 else fitted(size_wh, (size_wh[0] * scale, size_wh[1] * scale))


FULL_QUALITY = BitRates(5_000_000, 128_000)


def rates_within(most_bytes: int | None, seconds: float, clips: int) -> BitRates:
    if most_bytes is None:
        return FULL_QUALITY
    total = 8 * most_bytes * (1 - CONTAINER_SHARE) / (seconds + clips * BUFFER_SECONDS)
    sound = int(min(FULL_QUALITY.sound, max(48_000, total / 8)))
    steps = max(0, math.ceil(math.log(FULL_QUALITY.picture / (total - sound), RATE_STEP)))
    return BitRates(int(FULL_QUALITY.picture / RATE_STEP**steps), sound)
