"""Makes sure that a worker's home folder is the one that its database describes."""

import secrets
from dataclasses import dataclass

from filelock import FileLock

from matchreel.domain.errors import SetupError
from matchreel.library.database import Library
from matchreel.library.memos import Memos

CLUB_FILE = "club-id"


@dataclass(frozen=True)
class Club:
    id: str


def check_volume(library: Library) -> None:
    """A worker without the shared folder would fail every job that it took."""
    memos, path = Memos(library, "club", Club), library.home / CLUB_FILE
    with FileLock(library.home / "schema.lock"):
        club = memos.get("club")
        if club is None or library.settings.database_url is None:
            if not path.exists():
                path.write_text(club.id if club else secrets.token_hex(8))
            memos.put("club", Club(path.read_text()))
        elif not path.exists() or path.read_text() != club.id:
            raise SetupError(
                f"{library.home} is not the folder that this database's other workers use, so "
                "mount theirs and name it in MATCHREEL_HOME."
            )
