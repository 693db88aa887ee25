"""Copies a library to a folder and back, while it is in use and whichever database it has.

A backup is itself a home folder, with its rows in SQLite.
"""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Table, delete, func, insert, select

from matchreel.domain.errors import SetupError
from matchreel.files import SCRATCH, remove_abandoned, written_whole
from matchreel.library.database import SQLITE_FILE, Library
from matchreel.library.disk import CLUB_FILE, bytes_in
from matchreel.library.music import MUSIC_FOLDER
from matchreel.library.reels import REEL_FILE
from matchreel.library.tables import MarkRow, MatchRow, MemberRow, Row, Stage, State
from matchreel.library.teams import CREST_FILE, CRESTS_FOLDER
from matchreel.library.videos import stored_path
from matchreel.settings import Settings
from matchreel.video.arriving import EARLY_FOLDER

COPIED = (
    "incoming",
    "videos",
    "reels",
    "signals",
    MUSIC_FOLDER,
    CREST_FILE,
    CRESTS_FOLDER,
    CLUB_FILE,
)
"""In the order in which a video moves, so that it cannot slip past the copying."""
MARKER = "matchreel-backup"
"""Written last, so that it also says that the backup was finished."""
ROUNDS = 4
"""The rows are read again if a file of theirs has been moved or deleted meanwhile."""

Rows = dict[str, Sequence[Any]]
"""By the name of their table."""


def back_up(settings: Settings, folder: Path) -> None:
    """Copies only what is new since the last time, and removes what the club has deleted."""
    home, target = settings.home.resolve(), folder.resolve()
    if home.is_relative_to(target) or target.is_relative_to(home):
        raise SetupError(f"Choose a folder apart from {settings.home}, best on another disk.")
    if folder.exists() and not (folder / f"{MARKER}.begun").exists() and any(folder.glob("*")):
        raise SetupError(f"{folder} holds something other than a backup, so choose a new folder.")
    exists = (home / (CLUB_FILE if settings.database_url else SQLITE_FILE)).exists()
    if not exists or not _has_content(library := Library(settings), members=0):
        raise SetupError(
            f"There is no library in {settings.home}, so name the club's in MATCHREEL_HOME."
        )
    library.check_whole()  # or its damage would replace a sound copy
    _make_private(folder)
    (folder / f"{MARKER}.begun").touch(0o600)
    copy = _library_in(folder)
    if _club_id(folder) not in (None, _club_id(home)) or (
        _has_content(copy) and not _has_content(library)
    ):
        raise SetupError(f"{folder} is the backup of another library, so choose a new folder.")
    for _ in range(ROUNDS):
        rows = _read_rows(library)
        _copy_files(home, folder)
        if not any(_lacking(rows, copy)):
            break
    _write_rows(rows, copy)
    _prune(folder, home, rows)
    copy.flush()
    copy.engine.dispose()
    (folder / MARKER).touch()
    _make_private(folder)
    if lost := list(_lacking(rows, copy)):
        raise SetupError(
            f"The backup is finished, but {_listed(lost)} is in neither it nor the library."
        )
    if vanished := sorted({*_lacking(rows, library)} & {*_lacking(_read_rows(library), library)}):
        raise SetupError(
            f"The backup is finished and still has {_listed(vanished)}, which is missing or "
            f"damaged in {settings.home}, so copy it back to the same place there."
        )


def restore(folder: Path, library: Library) -> None:
    """The backup itself is only read."""
    database = folder / SQLITE_FILE
    if not ((folder / MARKER).exists() and database.is_file() and database.stat().st_size):
        raise SetupError(f"{folder} does not hold a finished backup.")
    if _has_content(library):
        raise SetupError(
            "This library is in use, so restore with a new MATCHREEL_HOME and an empty database."
        )
    with tempfile.TemporaryDirectory(prefix=SCRATCH, dir=library.home) as scratch:
        for path in folder.glob(f"{SQLITE_FILE}*"):
            shutil.copyfile(path, Path(scratch) / path.name)
        try:
            (copy := _library_in(Path(scratch))).check_whole()
        except SetupError as problem:
            raise SetupError(str(problem).replace(scratch, str(folder))) from problem
        rows = _read_rows(copy)
        copy.engine.dispose()
    _copy_files(folder, library.home)
    _write_rows(rows, library)
    if lost := list(_lacking(rows, library)):
        raise SetupError(f"The library is restored, but the backup lacks {_listed(lost)}.")


def _library_in(folder: Path) -> Library:
    return Library(Settings(home=folder, database_url=None))


def _club_id(home: Path) -> str | None:
    return (home / CLUB_FILE).read_text() if (home / CLUB_FILE).exists() else None


def _has_content(library: Library, members: int = 1) -> bool:
    """A library that has only been started has one member, its owner, and nothing else."""
    with library.session() as session:
        people = session.scalar(select(func.count()).select_from(MemberRow)) or 0
        return people > members or any(
            session.scalar(select(row.id).limit(1)) for row in (MatchRow, MarkRow)
        )


def _make_private(folder: Path) -> None:
    with suppress(OSError):  # some disks have no permissions, and `Library` reports the rest
        folder.mkdir(parents=True, exist_ok=True)
        for path in (folder, *folder.rglob("*")):
            path.chmod(0o700 if path.is_dir() else 0o600)


def _lacking(rows: Rows, library: Library) -> Iterator[str]:
    """The videos and reels that the rows have whole, and the library's folders do not."""
    jobs = {job.video_id: job for job in rows["jobs"]}
    for video in rows["videos"]:
        job = jobs[video.id]
        incoming = library.incoming_folder(job.id) / video.name
        left_out = job.state == State.DONE and not video.fingerprint
        arrived = video.name and job.stage != Stage.RECEIVE and not left_out
        if arrived and not (incoming.is_file() or stored_path(library, video.fingerprint)):
            yield f"videos/{video.fingerprint}/{video.name}" if video.fingerprint else video.name
    for reel in rows["reels"]:
        made = reel.outcome and reel.outcome.get("lines")
        if made and not (library.reel_folder(reel.id) / REEL_FILE).is_file():
            yield f"reels/{reel.id}/{REEL_FILE}"


def _listed(names: Sequence[str]) -> str:
    return names[0] + f" (and {len(names) - 1} more)" * (len(names) > 1)


def _files(home: Path, name: str) -> list[Path]:
    """Relative to the home, each folder before what it holds."""
    found = [home / name]
    with suppress(FileNotFoundError):  # deleted meanwhile
        found += (home / name).glob("**/*")
    paths = sorted(path.relative_to(home) for path in found if path.exists())
    passing = SCRATCH, EARLY_FOLDER
    return [path for path in paths if not any(part.startswith(passing) for part in path.parts)]


def _copy_files(home: Path, target: Path) -> None:
    for path in (path for name in COPIED for path in _files(home, name)):
        original, copy = home / path, target / path
        with suppress(FileNotFoundError, IsADirectoryError), original.open("rb") as old:
            if not _is_current(copy, original, final=path.parts[0] == "videos"):
                with written_whole(copy) as unfinished, unfinished.open("wb") as new:
                    shutil.copyfileobj(old, new)


def _is_current(copy: Path, original: Path, *, final: bool) -> bool:
    """A `final` file never changes, so one that has shrunk is damaged, and its copy is better."""
    if not copy.exists() or original.name == CLUB_FILE:
        return False
    gain = original.stat().st_size - bytes_in(copy)
    return gain <= 0 if final else gain == 0 and copy.stat().st_mtime >= original.stat().st_mtime


def _prune(folder: Path, home: Path, rows: Rows) -> None:
    """A video or a reel goes from the backup only when its row has, whatever the home holds."""
    waiting = {v.id for v in rows["videos"] if not any(folder.glob(f"videos/{v.fingerprint}/*"))}
    wanted = {("videos", video.fingerprint) for video in rows["videos"]}
    wanted |= {("incoming", job.id) for job in rows["jobs"] if job.video_id in waiting}
    wanted |= {("reels", reel.id) for reel in rows["reels"]}
    remove_abandoned(folder.rglob(f"{SCRATCH}*"))
    for path in (path for name in COPIED for path in reversed(_files(folder, name))):
        if path.parts[:2] not in wanted and not (home / path).exists():
            with suppress(OSError):  # a folder that still holds something wanted
                (folder / path).rmdir() if (folder / path).is_dir() else (folder / path).unlink()


def _read_rows(library: Library) -> Rows:
    """As they were at one instant."""
    with library.engine.connect() as connection:
        if connection.dialect.name == "postgresql":
            connection.execution_options(isolation_level="REPEATABLE READ")
        return {t.name: connection.execute(select(t)).all() for t in Row.metadata.sorted_tables}


def _write_rows(rows: Rows, library: Library) -> None:
    """All or none."""
    with library.engine.begin() as connection:
        for table in reversed(Row.metadata.sorted_tables):
            connection.execute(delete(table))
        for table in Row.metadata.sorted_tables:
            if rows[table.name]:
                connection.execute(insert(table), [row._asdict() for row in rows[table.name]])
            _count_on(connection, table)


def _count_on(connection: Connection, table: Table) -> None:
    """PostgreSQL does not notice the ids of rows that were inserted with their own."""
    column = table.autoincrement_column
    if connection.dialect.name == "postgresql" and column is not None:
        counter = func.pg_get_serial_sequence(table.name, column.name)
        connection.execute(select(func.setval(counter, func.max(column))))
