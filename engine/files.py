"""Writing a file so that it is either whole or absent."""

import errno
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.domain.errors import SetupError


@contextmanager
def written_whole(target: Path) -> Iterator[Path]:
    """A path to write to, in a scratch folder of its own; it becomes `target` only on success."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".matchreel-", dir=target.parent) as scratch:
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
