"""How much of the disk the library takes."""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from matchreel.library.database import Library


@dataclass(frozen=True)
class DiskUse:
    """In bytes."""

    videos: int
    reels: int
    rest: int
    free: int

    @property
    def used(self) -> int:
        return self.videos + self.reels + self.rest


def disk_use(library: Library) -> DiskUse:
    sizes = {entry.name: bytes_in(entry) for entry in library.home.iterdir()}
    videos = sum(sizes.pop(name, 0) for name in ("videos", "incoming", "downloads"))
    reels = sizes.pop("reels", 0)
    return DiskUse(videos, reels, sum(sizes.values()), shutil.disk_usage(library.home).free)


def bytes_in(path: Path) -> int:
    total = 0
    for entry in (path, *path.glob("**/*")):
        with suppress(OSError):  # a worker has just moved it
            total += entry.stat().st_size if entry.is_file() else 0
    return total


def size_words(size: int) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"
