"""Composes and writes video with MoviePy, which only ever sees normalised frames."""

import errno
import os
import shutil
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import av

from matchreel.domain.arrays import Pixels
from matchreel.rendering.bit_rates import FULL_QUALITY, BitRates
from matchreel.rendering.encoders import X264, Encoder

os.environ["PYTHON_DOTENV_DISABLED"] = "1"  # MoviePy would load any .env that it finds
os.environ["FFMPEG_BINARY"] = "ffmpeg-imageio"

from moviepy import VideoClip, concatenate_videoclips

# 4:2:0 H.264 with its index first and its colours tagged is what every phone plays as it loads.
COLOURS = (
    "scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,"
    "setparams=color_primaries=bt709:color_trc=bt709,setsar=1"
)
FOR_PHONES = ["-map_metadata", "-1", "-movflags", "+faststart", "-f", "mp4"]
NEARLY_FULL_BYTES = 4 * 2**20


@dataclass(frozen=True)
class Shot:
    frames: Generator[Pixels]
    """RGB. It is not started until the shot's turn, so one decoder runs at a time."""
    count: int


def write_movie(
    shots: Sequence[Shot],
    size_wh: tuple[int, int],
    fps: int,
    path: Path,
    on_share: Callable[[float], None],
    rates: BitRates = FULL_QUALITY,
    encoder: Encoder = X264,
) -> None:
    count = sum(shot.count for shot in shots)
    options = ["-vf", COLOURS, "-profile:v", "high", "-pix_fmt", "yuv420p", *encoder.options]

    def mid_frame(time: float) -> float:
        """Asking for the middle of a frame keeps rounding from picking its neighbour."""
        on_share(time * fps / count)
        return time + 0.5 / fps

    with ExitStack() as decoders:
        for shot in shots:
            decoders.enter_context(closing(shot.frames))
        movie = concatenate_videoclips([_clip(shot, size_wh, fps) for shot in shots])
        movie = movie.time_transform(mid_frame).with_duration((count + 0.25) / fps)
        try:
            movie.write_videofile(
                str(path.absolute()),
                fps=fps,
                codec=encoder.codec,
                preset=encoder.preset,
                audio=False,
                ffmpeg_params=[*options, *rates.options(), *FOR_PHONES],
                logger=None,
            )
            _check_whole(path, count)
        except (OSError, av.FFmpegError) as error:
            raise encoder_failure(path) from error


def encoder_failure(path: Path) -> OSError:
    if shutil.disk_usage(path.parent).free < NEARLY_FULL_BYTES:
        return OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    return OSError(errno.EIO, "the video encoder stopped early")


def _clip(shot: Shot, size_wh: tuple[int, int], fps: int) -> Any:
    read, frame = 0, None

    def frame_at(time: float) -> Pixels | None:
        nonlocal read, frame
        while read <= int(time * fps):
            frame, read = next(shot.frames), read + 1
        shown = frame
        if read == shot.count > 1:
            shot.frames.close()
            frame = None
        return shown

    clip = VideoClip(duration=shot.count / fps)
    clip.frame_function, clip.size = frame_at, size_wh
    return clip


def _check_whole(path: Path, count: int) -> None:
    """MoviePy does not look at how FFmpeg ended."""
    with path.open("rb") as file, av.open(file, "r") as movie:
        if sum(packet.size > 0 for packet in movie.demux(video=0)) != count:
            raise OSError
