"""Writing a file so that it is either whole or absent."""

import errno
import os
import re
import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from matchreel.domain.errors import SetupError

SCRATCH = ".matchreel-"
LOCKING_SECONDS = 1
"""A scratch folder that is newer than this may be about to get its lock."""


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A folder for unfinished work. Its lock tells it from one whose writer was killed."""
    try:
        parent.mkdir(parents=True, exist_ok=True)
        remove_abandoned(parent.glob(f"{SCRATCH}*"))
        with (
            tempfile.TemporaryDirectory(prefix=SCRATCH, dir=parent) as scratch,
            FileLock(Path(scratch) / "lock"),
        ):
            yield Path(scratch)
    except OSError as error:
        raise write_error(error, parent) from error


@contextmanager
def written_whole(target: Path) -> Iterator[Path]:
    """A path to write to, in a scratch folder of its own; it becomes `target` only on success."""
    with scratch_folder(target.parent) as scratch:
        try:
            yield (unfinished := scratch / "unfinished.part")
            with unfinished.open("rb+") as file:
                os.fsync(file.fileno())
            unfinished.replace(target)
        except OSError as error:
            raise write_error(error, target) from error


def write_error(error: OSError, path: Path) -> SetupError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return SetupError(f"The disk that holds {path} is full, so free some space and try again.")
    return SetupError(f"I could not write {path}: {error.strerror}.")


def remove_abandoned(scratch_folders: Iterable[Path]) -> None:
    for scratch in list(scratch_folders):
        with suppress(OSError):  # which a lock that is held raises too
            if abs(time.time() - scratch.stat().st_mtime) > LOCKING_SECONDS:
                FileLock(scratch / "lock", timeout=0).acquire().lock.release()
                shutil.rmtree(scratch)


def check_target(target: Path, sources: Sequence[Path], suffixes: Sequence[str] = ()) -> None:
    """Refuses, before any work is done, a file that could not or must not be written."""
    if target.is_dir():
        raise SetupError(f"{target} is a folder, so add a file name to it.")
    if target.exists() and any(source.exists() and target.samefile(source) for source in sources):
        raise SetupError(f"{target} is one of the match's videos, so choose another name.")
    if target.exists() and not target.is_file():
        raise SetupError(f"{target} is not an ordinary file, so choose another name.")
    if suffixes and target.suffix.casefold() not in suffixes:
        raise SetupError(
            f"{target.name} would not open under that name, so end it in {suffixes[0]}."
        )
    folder = next(parent for parent in target.absolute().parents if parent.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise SetupError(f"I cannot write in {folder}, so choose another folder.")


def safe_name(name: str) -> str:
    """A stranger's file name as one that any disk takes, still fit to show and to sort by."""
    plain = Path(re.sub(r"[^\w .()+-]", "_", name).strip(" .") or "video")
    return plain.stem[:50] + plain.suffix[:6]
