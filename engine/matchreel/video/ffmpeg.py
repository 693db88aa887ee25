"""Runs the bundled FFmpeg on a user's file, behind the same guards each time."""

import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import av
import imageio_ffmpeg
from av.container import InputContainer

from matchreel.domain.source import Source

GUARDS = {
    "protocol_whitelist": "file",
    # Containers only. A playlist named .mp4 would otherwise open its neighbours or the network.
    "format_whitelist": "mov,matroska,mpegts,mpeg,avi,asf,flv,ogg,mxf,dv",
}
RUN_UP_SECONDS = 12.0
"""Without an index a seek lands between key frames, which encoders put up to 10 s apart."""


def program() -> list[str]:
    return [imageio_ffmpeg.get_ffmpeg_exe(), "-nostdin", "-v", "quiet"]


def guarded_input(path: Path) -> list[str]:
    guards = [word for name, value in GUARDS.items() for word in (f"-{name}", value)]
    return [*guards, "-i", f"file:{path.absolute()}"]


@contextmanager
def opened(path: Path) -> Iterator[InputContainer]:
    # A file object keeps the name, whatever it holds, away from FFmpeg's URL parser.
    with (
        path.open("rb") as file,
        av.open(file, "r", options=GUARDS, metadata_errors="replace") as container,
    ):
        yield container


def reading(
    source: Source,
    start: float,
    *,
    run_up: float = 0.0,
    threads: int = 0,
    options: Sequence[str] = (),
) -> list[str]:
    """A command up to its output options, which reads the source from at or before `start`.

    Filters see the file's own timestamps, so they alone decide where the output begins.
    """
    seek = start - (run_up if source.indexed else RUN_UP_SECONDS)
    command = [*program(), "-copyts", "-threads", str(threads), "-filter_threads", str(threads)]
    command += ["-noaccurate_seek", "-ss", f"{seek:.6f}"] if seek > 0 else []
    return [*command, *options, "-reinit_filter:v", "0", *guarded_input(source.path)]


@contextmanager
def piped(command: Sequence[str]) -> Iterator[IO[bytes]]:
    """The bytes that a command makes, for as long as they are wanted."""
    # In a session of its own, Ctrl-C does not reach FFmpeg, whose early end would look like the
    # end of the file and be stored as such.
    with subprocess.Popen(
        [*command, "pipe:1"], stdout=subprocess.PIPE, start_new_session=True
    ) as process:
        assert process.stdout is not None
        try:
            yield process.stdout
        finally:
            process.kill()
