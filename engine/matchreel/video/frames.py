"""A source's picture as evenly timed, upright, square-pixel, standard-range frames."""

import math
from collections.abc import Generator, Sequence
from contextlib import nullcontext, suppress

import numpy as np

from matchreel.domain.arrays import Pixels
from matchreel.domain.errors import CrashError
from matchreel.domain.source import Source
from matchreel.video.ffmpeg import input_from, stream_output, sum_of
from matchreel.video.skipping import skipping_options

HDR_WHITE_NITS = 203
"""The HDR level of ordinary white (ITU-R BT.2408)."""
ON_GPU = ("-hwaccel", "cuda")
RICH_BITS_A_PIXEL = 0.1
"""Above this a picture has next to no blocks, so the filter that hides them can be skipped."""
SHAPE_TOLERANCE = 1.05
"""A frame whose shape differs more than this from its source's is fitted, not stretched."""
DENSE_FPS = 45
"""Above this, a frame that no other refers to can be skipped, as its neighbour is nearly it."""


def fit_size(size_wh: tuple[float, float], within_wh: tuple[float, float]) -> tuple[int, int]:
    """The largest size of the same shape that fits, with the even sides that 4:2:0 needs."""
    scale = min(within_wh[0] / size_wh[0], within_wh[1] / size_wh[1])
    width, height = (max(2, int(side * scale + 0.01) // 2 * 2) for side in size_wh)
    return width, height


def read_frames(
    source: Source,
    start: float,
    count: int,
    *,
    fps: float,
    size_wh: tuple[int, int],
    rgb: bool,
    threads: int = 0,
    on_gpu: bool = False,
    fast: bool = False,
) -> Generator[Pixels]:
    """What a player shows at `start`, `start + 1/fps` and so on; fewer where the file ends.

    Frames have shape (height, width, 3) for RGB, or (height * 3/2, width) for planar YUV 4:2:0.
    `fast` ones are good enough to measure, not to show. A failed decoder raises `CrashError`.
    """
    times = [start + number / fps for number in range(count)]
    return read_moments(
        source, times, size_wh=size_wh, rgb=rgb, threads=threads, on_gpu=on_gpu, fast=fast, fps=fps
    )


def read_moments(
    source: Source,
    times: Sequence[float],
    *,
    size_wh: tuple[int, int],
    rgb: bool,
    threads: int = 0,
    on_gpu: bool = False,
    fast: bool = False,
    fps: float | None = None,
) -> Generator[Pixels]:
    """As `read_frames`, at some rising times: a few hundred at most, unless they keep to `fps`."""
    width, height = size_wh
    shape = (height, width, 3) if rgb else (height * 3 // 2, width)
    done, shortcuts = 0, _shortcuts(source, _instants(source, times, fps)) if fast and times else []
    # Wherever a graphics card's decoder gives up, the ordinary one goes on.
    for card in (ON_GPU, ()) if on_gpu else ((),):
        if done == len(times):
            return
        command = ["-threads", str(threads), "-filter_threads", str(threads), *card, *shortcuts]
        command += [*input_from(source, times[done]), "-map", f"0:{source.video_track}"]
        command += ["-vf", picture_filters(source, times[done:], fps, size_wh, rgb)]
        command += ["-frames:v", str(len(times) - done), "-fps_mode", "passthrough"]
        with (
            suppress(CrashError) if card else nullcontext(),
            stream_output([*command, "-f", "rawvideo"], source) as pipe,
        ):
            while len(raw := pipe.read(math.prod(shape))) == math.prod(shape):
                done += 1
                yield np.frombuffer(raw, np.uint8).reshape(shape)


def _shortcuts(source: Source, instants: Sequence[float]) -> list[str]:
    rich = 8 * source.size_bytes / (source.seconds * source.fps * source.pixels) > RICH_BITS_A_PIXEL
    options = ["-skip_loop_filter", "all"] if rich else []
    options += ["-skip_frame", "noref"] if source.fps > DENSE_FPS else []
    return options + skipping_options(source, instants)


def _instants(source: Source, times: Sequence[float], fps: float | None) -> list[float]:
    """The last frame at or before each of these timestamps is taken; half a frame's lead makes
    that the nearest one."""
    return [source.first_timestamp + time + 0.5 / max(source.fps, fps or 0) for time in times]


def _timing(instants: Sequence[float], fps: float | None) -> str:
    """The filters that give one frame for each instant."""
    if fps:
        return f"settb=AVTB,setpts=PTS-({instants[0]:.6f})/TB,fps={fps}:start_time=0:round=up"
    passed = sum_of([f"gt(T,{instant:.4f})" for instant in instants])
    return f"settb=AVTB,setpts='{passed}/TB',fps=1:start_time=0"


def picture_filters(
    source: Source, times: Sequence[float], fps: float | None, size_wh: tuple[int, int], rgb: bool
) -> str:
    """The filters that make FFmpeg's output what `read_moments` describes."""
    timing = _timing(_instants(source, times, fps), fps)
    steps = ["bwdif=mode=send_frame", timing] if source.interlaced else [timing]
    # Bars are cut off last, since FFmpeg's crop cannot follow frames that change their size.
    left, top, right, bottom = source.crop or (0, 0, 1, 1)
    width = 2 * math.ceil(size_wh[0] / (right - left) / 2)
    height = 2 * math.ceil(size_wh[1] / (bottom - top) / 2)
    wider = f"(dar/{source.size_wh[0] / (right - left) / source.size_wh[1] * (bottom - top):.6f})"
    scale = f"scale=w='if(lt({wider},1/{SHAPE_TOLERANCE}),2*ceil({width}*{wider}/2),{width})'"
    scale += f":h='if(gt({wider},{SHAPE_TOLERANCE}),2*ceil({height}/{wider}/2),{height})'"
    scale += ":eval=frame:flags=bicubic"
    if source.hdr_transfer:
        steps += [
            scale,
            f"zscale=tin={source.hdr_transfer}:pin=bt2020:min=bt2020nc"
            f":t=linear:p=bt709:npl={HDR_WHITE_NITS}",
            "format=gbrpf32le",
            "tonemap=mobius:param=0.6:desat=0",
            "zscale=t=bt709:m=bt709:r=tv",
            "format=yuv420p",
        ]
    matrix = "bt709" if source.hdr_transfer else source.colour_matrix
    steps += [f"{scale}:out_range=tv"]
    # Scaling and converting in one step takes twice as long.
    steps += ["format=yuv420p", f"scale=iw:ih:eval=frame:in_color_matrix={matrix}"] * rgb
    blurred = f"scale=12:12:flags=area,scale={width}:{height},lutyuv=y=val/2"
    on_backdrop = f"split[a][b];[a]{blurred}[c];[c][b]overlay=(W-w)/2:(H-h)/2:eval=frame"
    steps += [on_backdrop, "format=rgb24"] if rgb and source.turns else []
    steps += ["format=rgb24" if rgb else "format=yuv420p", f"pad={width}:{height}:-1:-1:eval=frame"]
    steps += [f"crop={size_wh[0]}:{size_wh[1]}:{round(left * width)}:{round(top * height)}"]
    return ",".join([*steps, "setsar=1"])
