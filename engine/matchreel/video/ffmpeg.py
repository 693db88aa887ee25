"""Runs the bundled FFmpeg on a user's file, and tells a failed run from a damaged file."""

import errno
import os
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import av
import imageio_ffmpeg
from av.container import InputContainer

from matchreel.domain.errors import CrashError
from matchreel.domain.source import Source

GUARDS = {
    "protocol_whitelist": "file",
    # Containers only. A playlist named .mp4 would otherwise open its neighbours or the network.
    "format_whitelist": "mov,matroska,mpegts,mpeg,avi,asf,flv,ogg,mxf,dv",
}
RUN_UP_SECONDS = 12.0
"""Without an index a seek lands between key frames, which encoders put up to 10 s apart."""
DAMAGED_STATUSES = (69, 183)
"""FFmpeg's exit statuses for too many undecodable frames, and for invalid data (Windows
has more bytes before that one)."""
MACHINE_FAULTS = (errno.EIO, errno.ENOMEM, errno.ESTALE, errno.ENOTCONN, errno.ENOENT)
"""Errors that are not the file's. After some of them FFmpeg goes on, and exits with 0."""
STOPPED = "The work on the video was stopped before it had finished, so try again."


def guarded_input(path: Path, formats: str = GUARDS["format_whitelist"]) -> list[str]:
    allowed = GUARDS | {"format_whitelist": formats}
    guards = [word for name, value in allowed.items() for word in (f"-{name}", value)]
    return [*guards, "-i", f"file:{path.absolute()}"]


@contextmanager
def open_container(path: Path) -> Iterator[InputContainer]:
    # A file object keeps the name, whatever it holds, away from FFmpeg's URL parser.
    with (
        path.open("rb") as file,
        av.open(file, "r", options=GUARDS, metadata_errors="replace") as container,
    ):
        yield container


def input_from(source: Source, start: float, run_up: float = 0.0) -> list[str]:
    """The arguments that read a source from at or before `start`.

    Filters see the file's own timestamps, so they alone decide where the output begins.
    """
    seek = start - (run_up if source.indexed else RUN_UP_SECONDS)
    seeking = ["-noaccurate_seek", "-ss", f"{seek:.6f}"] if seek > 0 else []
    return ["-copyts", *seeking, "-reinit_filter:v", "0", *guarded_input(source.path)]


def sum_of(terms: Sequence[str]) -> str:
    """An expression, as a balanced tree, since FFmpeg limits its depth."""
    half = len(terms) // 2
    return f"({sum_of(terms[:half])}+{sum_of(terms[half:])})" if half else terms[0]


@contextmanager
def stream_output(arguments: Sequence[str], source: Source) -> Iterator[IO[bytes]]:
    """The bytes that FFmpeg makes of a source, for as long as they are wanted.

    Leaving the block raises `CrashError`, unless only the file can be why they ended early.
    """
    with _started([*arguments, "pipe:1"]) as (process, log):
        assert process.stdout
        yield process.stdout
        _check(0 if process.stdout.read(1) else process.wait(), log, source)


def run(arguments: Sequence[str], source: Source | None = None, folder: Path | None = None) -> bool:
    """Whether FFmpeg could use its input. Any other failure is raised."""
    with _started(arguments, folder) as (process, log):
        _check(process.wait(), log, source)
        return process.returncode == 0


def picture_headers(source: Source) -> str:
    """The fields of the coded picture's first headers, as FFmpeg lists them."""
    listing = ["-c", "copy", "-bsf:v", "trace_headers", "-frames:v", "1", "-f", "null", "-"]
    reading = [*guarded_input(source.path), "-map", f"0:{source.video_track}"]
    with _started(["-v", "info", *reading, *listing]) as (process, log):
        process.wait()
        log.seek(0)
        return log.read().decode(errors="replace")


@contextmanager
def _started(
    arguments: Sequence[str], folder: Path | None = None
) -> Iterator[tuple[subprocess.Popen[bytes], IO[bytes]]]:
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-nostdin", "-v", "error", *arguments]
    with (
        tempfile.TemporaryFile() as log,
        # In a session of its own, so that Ctrl-C is reported as that and not as FFmpeg's crash.
        subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=log,
            cwd=folder,
            start_new_session=True,
            restore_signals=False,  # so that a limit on file size is an error, and no kill
        ) as process,
    ):
        try:
            yield process, log
        finally:
            process.kill()


def _check(status: int, log: IO[bytes], source: Source | None) -> None:
    if source and not (source.path.exists() and source.path.stat().st_size >= source.size_bytes):
        raise CrashError(f"{source.path.name} can no longer be read, so check the file.")
    log.seek(0)
    complaints = log.read().decode(errors="replace")
    for code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        if os.strerror(code) in complaints:
            raise OSError(code, os.strerror(code))
    faulty = any(os.strerror(code) in complaints for code in MACHINE_FAULTS)
    if faulty or status % 256 not in (0, *DAMAGED_STATUSES):
        raise CrashError(STOPPED)
