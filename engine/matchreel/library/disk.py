"""The disk that the home folder is on: whether it is the right one, and how full."""

import secrets
import shutil
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import select

from matchreel.domain import limits
from matchreel.domain.errors import SetupError
from matchreel.library.database import Library
from matchreel.library.memos import Memos
from matchreel.library.tables import VideoRow

CLUB_FILE = "club-id"
RESERVE_BYTES = 16 * 2**20
WORKING_BYTES = 4 * RESERVE_BYTES
"""With less than this free, no work starts, so the database keeps the room that is left."""
GROWING_SECONDS, FEW_MATCHES = 300, 3
DISK_FULL = "The disk of the club's computer is full, so delete a match or free some space."


@dataclass(frozen=True)
class DiskUse:
    """How much of the disk the library takes, in bytes."""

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
    return DiskUse(videos, sizes.pop("reels", 0), sum(sizes.values()), free_bytes(library))


def free_bytes(library: Library) -> int:
    return shutil.disk_usage(library.home).free


def bytes_in(path: Path) -> int:
    total = 0
    for entry in (path, *path.glob("**/*")):
        with suppress(OSError):  # a worker has just moved it
            total += entry.stat().st_size if entry.is_file() else 0
    return total


def is_growing(folder: Path) -> bool:
    """Whether a file in it has been written to lately."""
    with suppress(OSError):
        return any(
            time.time() - path.stat().st_mtime < GROWING_SECONDS for path in folder.iterdir()
        )
    return False


def disk_warning(library: Library) -> str | None:
    """Once there is room for only a few matches as large as the club's largest lately."""
    recent = select(VideoRow.match_id, VideoRow.fingerprint).order_by(VideoRow.id.desc()).limit(20)
    sizes: Counter[int] = Counter()
    with library.session() as session:
        for match_id, fingerprint in session.execute(recent):
            sizes[match_id] += bytes_in(library.video_folder(fingerprint)) if fingerprint else 0
    free, largest = free_bytes(library), max(sizes.values(), default=0)
    if not largest or (room := max(0, free - limits.SPARE_DISK_BYTES) // largest) >= FEW_MATCHES:
        return None
    fits = (
        "no room for another match",
        "room for about 1 more match",
        "room for about 2 more matches",
    )
    return (
        f"The club's disk has {limits.size_words(free)} free: {fits[room]}. Delete some old ones."
    )


def check_room_to_work(library: Library) -> None:
    if free_bytes(library) < WORKING_BYTES:
        library.reserve.unlink(missing_ok=True)
        raise SetupError(DISK_FULL)


def renew_reserve(library: Library) -> bool:
    """True if the reserve had been used, and the disk has room again."""
    if bytes_in(library.reserve) == RESERVE_BYTES or free_bytes(library) < 2 * WORKING_BYTES:
        return False
    library.reserve.write_bytes(secrets.token_bytes(RESERVE_BYTES))  # zeros may take no room
    return True


def check_volume(library: Library) -> None:
    """Makes sure that the home folder is the one that the database describes, since a worker
    without the shared folder would fail every job that it took."""
    memos, path = Memos(library, "club", dict[str, str]), library.home / CLUB_FILE
    with library.files_lock():
        club = memos.get("club")
        if club is None or library.settings.database_url is None:
            if not path.exists():
                path.write_text(club["id"] if club else secrets.token_hex(8))
            memos.put("club", {"id": path.read_text()})
        elif not path.exists() or path.read_text() != club["id"]:
            raise SetupError(
                f"{library.home} is not the folder that this database's other workers use, so "
                "mount theirs and name it in MATCHREEL_HOME."
            )
