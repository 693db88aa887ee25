"""Encoded clips, cached for the next cut. They lie with their video's previews, and go with it."""

import hashlib
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from matchreel.domain.errors import SetupError
from matchreel.files import written_whole

OLDEST_SECONDS = 86400
MOST_BYTES = 500 * 10**6


@dataclass(frozen=True)
class ClipCache:
    """Each file is named by what it shows and by its checksum, so a damaged one is not used."""

    home: Path

    def fetch(self, fingerprint: str, digest: str, target: Path) -> bool:
        for path in self._folder(fingerprint).glob(f"{digest}-*"):
            with suppress(OSError):
                if path.name == _name(digest, content := path.read_bytes()):
                    return target.write_bytes(content) > 0
        return False

    def store(self, fingerprint: str, digest: str, clip: Path) -> None:
        path = self._folder(fingerprint) / _name(digest, content := clip.read_bytes())
        # A reel that is written to another disk does not need room on this one.
        with suppress(SetupError), written_whole(path) as unfinished:
            unfinished.write_bytes(content)
        self.tidy()

    def tidy(self) -> None:
        with suppress(FileNotFoundError):  # someone else is tidying too
            paths = self.home.glob("previews/*/clips/*.mp4")
            stats, held = {path: path.stat() for path in paths}, 0
            for path in sorted(stats, key=lambda path: -stats[path].st_mtime):
                held += stats[path].st_size
                if held > MOST_BYTES or time.time() - stats[path].st_mtime > OLDEST_SECONDS:
                    path.unlink()

    def _folder(self, fingerprint: str) -> Path:
        return self.home / "previews" / fingerprint / "clips"


def _name(digest: str, content: bytes) -> str:
    return f"{digest}-{hashlib.sha256(content).hexdigest()[:16]}.mp4"
