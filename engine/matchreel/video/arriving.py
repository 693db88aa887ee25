"""Makes the start of an MP4 or QuickTime file readable while the rest is on its way.

Phones write the index last, so whoever receives the file gets that part early. A copy then has
what has arrived and the index, each in its true place, with a hole between. So it decodes just as
the whole file will.
"""

import os
import shutil
import struct
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock
from pydantic import TypeAdapter, ValidationError

from matchreel.domain.source import Source
from matchreel.files import written_whole
from matchreel.video.ffmpeg import open_container

EARLY_FOLDER = ".early"
EARLY_BYTES = 24 * 2**20
"""A smaller file has arrived before anything could be gained."""
TAIL_BYTES = 32 * 2**20
"""More than the index of four hours takes."""
MOST_BOXES = 32
"""A file with more is in fragments, and has no one index."""


@dataclass(frozen=True)
class _State:
    file: str
    """The growing one, relative to the folder."""
    size: int
    copied: int = 0
    due: int = 0
    """With fewer bytes than this, there is nothing new to do."""


STATE = TypeAdapter(_State)


def tail_start(path: Path, size: int) -> int | None:
    """From where the end of a growing file is needed for its index: `size` if that has come
    already, and None if there is no telling."""
    with suppress(OSError), path.open("rb") as file:
        for kind, _, end in _boxes(file):
            if kind == b"moov":
                return size if end <= file.seek(0, os.SEEK_END) else None
            if kind == b"mdat" and 0 < size - end <= TAIL_BYTES:
                return end
    return None


def index_of(path: Path) -> bytes:
    """It gives every frame's size and place, so it tells one recording from another."""
    with path.open("rb") as file:
        for kind, start, end in _boxes(file):
            if kind == b"moov":
                file.seek(start)
                return file.read(min(end - start, TAIL_BYTES))
    return b""


def _boxes(file: BinaryIO) -> Iterator[tuple[bytes, int, int]]:
    """Each one's kind, start and end."""
    start = 0
    for _ in range(MOST_BOXES):
        file.seek(start)
        if len(header := file.read(16)) < 16:
            return
        length, kind, long_length = struct.unpack(">I4sQ", header)
        if not 8 <= (length := long_length if length == 1 else length) < 2**48:
            return
        yield kind, start, start + length
        start += length


def bytes_until(source: Source, second: float) -> int:
    """How much of the file holds its picture and sound up to a time."""
    with open_container(source.path) as container:
        used = (source.video_track, source.sound_track)
        ends = [0]
        for track in (t for t in container.streams if t.index in used and t.time_base):
            last = (source.first_timestamp + second) / float(track.time_base or 1)
            if not (entries := track.index_entries) or entries[-1].timestamp < last:
                ends.append(entries[-1].pos + entries[-1].size if entries else source.size_bytes)
            else:
                entry = entries[entries.search_timestamp(int(last), backward=False, any_frame=True)]
                ends.append(entry.pos + entry.size)
    return max(ends)


class Arrival:
    """One growing file, as a folder that holds its tail, its copy and what is measured of it."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.copy = folder, folder / "copy.mp4"
        self._tail, self._record = folder / "tail", folder / "state.json"

    def lock(self, timeout: float = -1) -> FileLock:
        """Held to use the copy."""
        return FileLock(self.folder / "lock", timeout)

    @property
    def has_begun(self) -> bool:
        return self._state() is not None

    def begin(self, file: Path, size: int, tail: bytes) -> None:
        if not self.has_begun:
            with written_whole(self._tail) as unfinished:
                unfinished.write_bytes(tail)
            self._save(_State(os.path.relpath(file, self.folder), size))

    @property
    def is_due(self) -> bool:
        """Whether as much has arrived as was waited for, but not all."""
        with suppress(OSError):
            if state := self._state():
                return state.due <= (self.folder / state.file).stat().st_size < state.size
        return False

    def wait_for(self, arrived_bytes: int) -> None:
        if state := self._state():
            self._save(replace(state, due=arrived_bytes))

    @property
    def missing_bytes(self) -> int:
        """Of the copy."""
        return state.size - state.copied if (state := self._state()) else 0

    def update_copy(self) -> int:
        """Gives how many of the first bytes it then has."""
        if not (state := self._state()):
            return 0
        self.copy.touch()
        with (self.folder / state.file).open("rb") as file, self.copy.open("r+b") as copy:
            if not state.copied:
                copy.truncate(state.size)
                copy.seek(state.size - len(tail := self._tail.read_bytes()))
                copy.write(tail)
            copy.seek(file.seek(state.copied))
            shutil.copyfileobj(file, copy)
            copy.flush()
            os.fsync(copy.fileno())
            self._save(state := replace(state, copied=file.tell()))
        return state.copied

    def _state(self) -> _State | None:
        with suppress(OSError, ValidationError):
            return STATE.validate_json(self._record.read_bytes())
        return None

    def _save(self, state: _State) -> None:
        with written_whole(self._record) as unfinished:
            unfinished.write_bytes(STATE.dump_json(state))
