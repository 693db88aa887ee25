"""Copies a library to a folder and back, while it is in use and whichever database it has.

A backup is itself a home folder, with its rows in SQLite.
"""

import shutil
from contextlib import suppress
from pathlib import Path

from sqlalchemy import Connection, delete, func, insert, select

from matchreel.domain.errors import SetupError
from matchreel.files import SCRATCH, written_whole
from matchreel.library.database import SQLITE_FILE, Library
from matchreel.library.tables import ClubMatch, MarkRow, Member, Row
from matchreel.library.volume import CLUB_FILE
from matchreel.settings import Settings

KEPT = ("videos", "reels", "signals", "incoming", "crest.png", CLUB_FILE)
MARKER = "matchreel-backup"
"""Written last, so that it also says that the backup was finished."""


def back_up(library: Library, folder: Path) -> None:
    """Copies only what is new since the last time, and removes what the club has deleted."""
    home, target = library.home.resolve(), folder.resolve()
    if home.is_relative_to(target) or target.is_relative_to(home):
        raise SetupError(f"Choose a folder apart from {library.home}, best on another disk.")
    if folder.exists() and not (folder / f"{MARKER}.begun").exists() and any(folder.glob("*")):
        raise SetupError(f"{folder} holds something other than a backup, so choose a new folder.")
    library.check_whole()  # or its damage would replace a sound copy
    copy = _library_in(folder)
    if _club_id(folder) not in (None, _club_id(home)) or (_is_used(copy) and not _is_used(library)):
        raise SetupError(f"{folder} is the backup of another library, so choose a new folder.")
    (folder / f"{MARKER}.begun").touch()
    # Files are copied before and after the rows, so that every row finds its own.
    _copy_files(home, folder)
    _copy_rows(library, copy)
    kept = _copy_files(home, folder)
    for path in reversed(_files(folder)):
        if path.relative_to(folder) not in kept:
            path.rmdir() if path.is_dir() else path.unlink()
    copy.engine.dispose()
    (folder / MARKER).touch()


def restore(folder: Path, library: Library) -> None:
    rows = folder / SQLITE_FILE
    if not ((folder / MARKER).exists() and rows.is_file() and rows.stat().st_size):
        raise SetupError(f"{folder} does not hold a finished backup.")
    if _is_used(library):
        raise SetupError(
            "This library is in use, so restore with a new MATCHREEL_HOME and an empty database."
        )
    copy = _library_in(folder)
    copy.check_whole()
    _copy_files(folder, library.home)
    _copy_rows(copy, library)


def _library_in(folder: Path) -> Library:
    return Library(Settings(home=folder, database_url=None))


def _club_id(home: Path) -> str | None:
    return (home / CLUB_FILE).read_text() if (home / CLUB_FILE).exists() else None


def _is_used(library: Library) -> bool:
    """A library that has only been started has an owner and nothing else."""
    with library.session() as session:
        people = session.scalar(select(func.count()).select_from(Member)) or 0
        return people > 1 or any(
            session.scalar(select(row).limit(1)) for row in (ClubMatch, MarkRow)
        )


def _files(home: Path) -> list[Path]:
    found = [path for name in KEPT for path in ((home / name), *(home / name).glob("**/*"))]
    return sorted(path for path in found if path.exists())


def _copy_files(home: Path, target: Path) -> set[Path]:
    paths = {path.relative_to(home) for path in _files(home)}
    paths = {path for path in paths if not any(part.startswith(SCRATCH) for part in path.parts)}
    for path in paths:
        original, copy = home / path, target / path
        with suppress(FileNotFoundError):  # deleted meanwhile
            if original.is_file() and not (copy.exists() and _is_current(copy, original)):
                _copy(original, copy)
    return paths


def _copy(original: Path, copy: Path) -> None:
    with (
        original.open("rb") as old,
        written_whole(copy) as unfinished,
        unfinished.open("wb") as new,
    ):
        shutil.copyfileobj(old, new)


def _is_current(copy: Path, original: Path) -> bool:
    new, old = copy.stat(), original.stat()
    same_age = new.st_mtime >= old.st_mtime and original.name != CLUB_FILE
    return same_age and new.st_size == old.st_size


def _copy_rows(source: Library, target: Library) -> None:
    """As they were at one instant, and all or none."""
    tables = Row.metadata.sorted_tables
    with source.engine.connect() as reading:
        if reading.dialect.name == "postgresql":
            reading.execution_options(isolation_level="REPEATABLE READ")
        rows = {table: reading.execute(select(table)).mappings().all() for table in tables}
    with target.engine.begin() as writing:
        for table in reversed(tables):
            writing.execute(delete(table))
        for table in tables:
            if rows[table]:
                writing.execute(insert(table), list(map(dict, rows[table])))
        if writing.dialect.name == "postgresql":
            _count_on(writing)


def _count_on(connection: Connection) -> None:
    """PostgreSQL does not notice the ids of rows that were inserted with their own."""
    for table in Row.metadata.sorted_tables:
        if (column := table.autoincrement_column) is not None:
            counter = func.pg_get_serial_sequence(table.name, column.name)
            connection.execute(select(func.setval(counter, func.max(column))))
