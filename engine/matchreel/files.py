"""Writing a file so that it is either whole or absent."""

import errno
import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from matchreel.domain.errors import SetupError

SCRATCH = ".matchreel-"


@contextmanager
def written_whole(target: Path) -> Iterator[Path]:
    """A path to write to, in a scratch folder of its own; it becomes `target` only on success."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=SCRATCH, dir=target.parent) as scratch:
            unfinished = Path(scratch) / "unfinished.part"
            yield unfinished
            with unfinished.open("rb+") as file:
                os.fsync(file.fileno())
            unfinished.replace(target)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise SetupError(
                f"The disk that holds {target.parent} is full, so free some space and try again."
            ) from error
        raise SetupError(f"I could not write {target}: {error.strerror}.") from error


def remove_scraps(folder: Path) -> None:
    """What writers that were killed have left."""
    for scratch in folder.glob(f"{SCRATCH}*"):
        shutil.rmtree(scratch, ignore_errors=True)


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
