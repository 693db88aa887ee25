"""Encoded clips, kept for the next cut. They lie with their video's previews, and go with it."""

import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from matchreel.domain.errors import SetupError
from matchreel.files import written_whole

KEPT_SECONDS = 86400
MOST_BYTES = 500 * 10**6


@dataclass(frozen=True)
class ClipCache:
    home: Path

    def fetch(self, fingerprint: str, digest: str, target: Path) -> bool:
        try:
            shutil.copyfile(self._path(fingerprint, digest), target)
        except FileNotFoundError:
            return False
        return True

    def keep(self, fingerprint: str, digest: str, clip: Path) -> None:
        # A reel that is written to another disk does not need room on this one.
        with suppress(SetupError), written_whole(self._path(fingerprint, digest)) as unfinished:
            shutil.copyfile(clip, unfinished)
        self.tidy()

    def tidy(self) -> None:
        with suppress(FileNotFoundError):  # someone else is tidying too
            paths = self.home.glob("previews/*/clips/*.mp4")
            stats, held = {path: path.stat() for path in paths}, 0
            for path in sorted(stats, key=lambda path: -stats[path].st_mtime):
                held += stats[path].st_size
                if held > MOST_BYTES or time.time() - stats[path].st_mtime > KEPT_SECONDS:
                    path.unlink()

    def _path(self, fingerprint: str, digest: str) -> Path:
        return self.home / "previews" / fingerprint / "clips" / f"{digest}.mp4"
