"""Encodes H.264 with MoviePy, which only ever sees normalised frames, and checks the result."""

import errno
import math
import os
import shutil
import tempfile
from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import av
import numpy as np

from matchreel import gpu
from matchreel.domain.arrays import Pixels
from matchreel.domain.errors import CrashError
from matchreel.video.ffmpeg import STOPPED, open_container
from matchreel.video.frames import fit_size

os.environ["PYTHON_DOTENV_DISABLED"] = "1"  # MoviePy would load any .env that it finds
os.environ["FFMPEG_BINARY"] = "ffmpeg-imageio"

from moviepy import VideoClip

# 4:2:0 H.264 with its index first and its colours tagged is what every phone plays as it loads.
COLOURS = (
    "scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,"
    "setparams=color_primaries=bt709:color_trc=bt709,setsar=1"
)
FOR_PHONES = ["-map_metadata", "-1", "-movflags", "+faststart", "-f", "mp4"]
NEARLY_FULL_BYTES = 4 * 2**20
TRIAL_RGB, TRIAL_LEVELS = (200, 40, 90), 6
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
        return (
            size_wh if scale == 1 else fit_size(size_wh, (size_wh[0] * scale, size_wh[1] * scale))
        )


FULL_QUALITY = BitRates(5_000_000, 128_000)


def rates_within(
    most_bytes: int | None, seconds: float, clips: int, size_wh: tuple[int, int]
) -> BitRates:
    best = replace(FULL_QUALITY, picture=FULL_QUALITY.picture * (1 + (min(size_wh) > 720)))
    if most_bytes is None:
        return best
    total = 8 * most_bytes * (1 - CONTAINER_SHARE) / (seconds + clips * BUFFER_SECONDS)
    sound = int(min(FULL_QUALITY.sound, max(48_000, total / 8)))
    steps = max(0, math.ceil(math.log(best.picture / (total - sound), RATE_STEP)))
    return BitRates(int(best.picture / RATE_STEP**steps), sound)


@dataclass(frozen=True)
class Encoder:
    codec: str
    preset: str
    options: tuple[str, ...]

    def write(
        self,
        frames: Generator[Pixels],
        count: int,
        size_wh: tuple[int, int],
        fps: int,
        path: Path,
        rates: BitRates = FULL_QUALITY,
    ) -> None:
        """Writes `count` RGB frames to an MP4, then lets their decoder report how it ended."""
        movie = VideoClip(duration=(count + 0.25) / fps)
        movie.frame_function, movie.size = lambda _time: next(frames), size_wh
        options = ["-c:v", self.codec, "-vf", COLOURS, "-profile:v", "high", "-pix_fmt", "yuv420p"]
        with closing(frames):
            with suppress(OSError):  # the count below finds that, and what MoviePy overlooks
                movie.write_videofile(
                    str(path.absolute()),
                    fps=fps,
                    codec="h264",  # told the encoder's name, MoviePy forces another pixel format
                    preset=self.preset,
                    audio=False,
                    ffmpeg_params=[*options, *self.options, *rates.options(), *FOR_PHONES],
                    logger=None,
                )
            check_frame_count(path, count)
            next(frames, None)

    def works(self) -> bool:
        """Whether a short trial, written as a clip is, comes out whole and in its own colour."""
        frames = (np.full((720, 1280, 3), TRIAL_RGB, np.uint8) for _ in range(5))
        with tempfile.TemporaryDirectory() as folder, suppress(CrashError, OSError):
            self.write(frames, 5, (1280, 720), 30, path := Path(folder) / "trial.mp4")
            with open_container(path) as trial:
                frame = next(trial.decode(video=0))
            error = np.abs(frame.to_ndarray(format="rgb24")[360, 640] - np.array(TRIAL_RGB)).max()
            return frame.format.name == "yuv420p" and bool(error < TRIAL_LEVELS)
        return False


# `stitchable` gives every clip the same headers, so that they can be joined as they are.
X264 = Encoder("libx264", "veryfast", ("-crf", "22", "-x264-params", "stitchable=1"))
NVENC = Encoder("h264_nvenc", "p5", ("-rc", "vbr", "-cq", "25", "-b:v", "0"))


@cache
def best_encoder() -> Encoder:
    """Cards for data centres, such as the H100, have no encoder."""
    return NVENC if gpu.has_driver() and NVENC.works() else X264


def check_frame_count(path: Path, count: int) -> None:
    """Raises unless a file that was just written has so many frames."""
    with suppress(OSError, IndexError, av.FFmpegError), open_container(path) as movie:
        if sum(p.size > 0 and not p.is_corrupt for p in movie.demux(video=0)) == count:
            return
    if shutil.disk_usage(path.parent).free < NEARLY_FULL_BYTES:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    raise CrashError(STOPPED)
