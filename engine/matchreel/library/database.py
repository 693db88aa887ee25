"""Opens the library, and brings its schema up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock
from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url, text
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import ArgumentError, DatabaseError, InterfaceError, OperationalError
from sqlalchemy.orm import Session

from matchreel.domain.errors import SetupError
from matchreel.settings import Settings

SCHEMA_VERSION = "0006"
"""The newest migration, named here so that Alembic is only loaded when there is work for it."""
MIGRATIONS = Path(__file__).with_name("migrations")
SQLITE_FILE = "library.sqlite"
SQLITE_PRAGMAS = "PRAGMA busy_timeout = 30000; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
DATABASE_ERRORS = (OperationalError, InterfaceError)
"""What is raised while the database is restarting, out of reach, or on a full disk."""


class Library:
    """The database, and the folders whose files its rows stand for."""

    def __init__(self, settings: Settings) -> None:
        self.settings, self.home = settings, settings.home
        self.reserve = self.home / "reserve"
        """A file that only holds room, so that a match can be deleted from a full disk."""
        try:
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.url = _url(settings)
            self.engine = self.connect(self.url)
            if self.url.drivername == "sqlite":
                event.listen(self.engine, "connect", _prepare_sqlite)
                event.listen(self.engine, "begin", _begin_sqlite)
            with FileLock(self.home / "schema.lock"), self.engine.begin() as connection:
                _migrate(connection)
        except OSError as error:
            raise SetupError(f"I cannot keep my files in {self.home}: {error.strerror}.") from error
        except (ArgumentError, OperationalError) as error:
            where = (
                "MATCHREEL_DATABASE_URL names" if settings.database_url else f"is in {self.home}"
            )
            raise SetupError(f"I cannot open the database that {where}.") from error
        except DatabaseError as error:
            raise self._damaged() from error

    def connect(self, url: URL) -> Engine:
        """An engine that erases what it deletes, and frees the reserve when the disk is full."""
        engine = create_engine(url, pool_pre_ping=True, hide_parameters=True, max_overflow=60)

        def free_reserve(context: ExceptionContext) -> None:
            code = getattr(context.original_exception, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
                self.reserve.unlink(missing_ok=True)

        if url.drivername == "sqlite":
            event.listen(engine, "connect", lambda sqlite, _: sqlite.executescript(SQLITE_PRAGMAS))
            event.listen(engine, "handle_error", free_reserve)
        return engine

    def flush(self) -> None:
        """Puts all commits on the disk, and empties SQLite's log, which holds deleted rows."""
        if self.url.drivername == "sqlite":
            with closing(self.engine.raw_connection()) as connection, suppress(sqlite3.Error):
                connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def files_lock(self) -> FileLock:
        """Held to move a video into the library, or to remove one."""
        return FileLock(self.home / "files.lock")

    def check_whole(self) -> None:
        """PostgreSQL looks after itself."""
        if self.url.drivername != "sqlite":
            return
        try:
            with self.engine.connect() as connection:
                whole = connection.scalar(text("PRAGMA quick_check")) == "ok"
        except DatabaseError:
            whole = False
        if not whole:
            raise self._damaged()

    def _damaged(self) -> SetupError:
        return SetupError(
            f"The database in {self.home} is damaged, so restore a sound backup to a new "
            "MATCHREEL_HOME."
        )

    @contextmanager
    def session(self) -> Iterator[Session]:
        """One transaction. Its rows can still be read after it has ended."""
        with Session(self.engine, expire_on_commit=False) as session, session.begin():
            yield session

    def video_folder(self, fingerprint: str) -> Path:
        return self.home / "videos" / fingerprint

    def signals_folder(self, fingerprint: str) -> Path:
        return self.home / "signals" / fingerprint

    def previews_folder(self, fingerprint: str) -> Path:
        return self.home / "previews" / fingerprint

    def incoming_folder(self, job_id: str) -> Path:
        return self.home / "incoming" / job_id

    def reel_folder(self, reel_id: str) -> Path:
        return self.home / "reels" / reel_id


def _url(settings: Settings) -> URL:
    if settings.database_url is None:
        return URL.create("sqlite", database=str(settings.home.absolute() / SQLITE_FILE))
    url = make_url(settings.database_url.get_secret_value())
    if not url.drivername.startswith("postgres"):
        raise SetupError("MATCHREEL_DATABASE_URL must start with postgresql://.")
    return url.set(drivername="postgresql+psycopg")


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None
    connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")


def _begin_sqlite(connection: Connection) -> None:
    """SQLite lets a transaction wait for its turn to write only if it asks at the start."""
    connection.exec_driver_sql("BEGIN IMMEDIATE")


def _migrate(connection: Connection) -> None:
    stamped = inspect(connection).has_table("alembic_version")
    if stamped and connection.scalar(text("SELECT * FROM alembic_version")) == SCHEMA_VERSION:
        return
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    try:
        command.upgrade(config, "head")
    except CommandError as error:
        raise SetupError(
            "The library was written by a newer matchreel, so upgrade this one."
        ) from error
