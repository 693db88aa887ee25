"""Links on the command line, each downloaded once."""

import hashlib
import shutil
from pathlib import Path

from filelock import FileLock

from matchreel.domain.errors import UnreachableError, VideoError
from matchreel.domain.progress import Progress
from matchreel.downloads.download import download
from matchreel.settings import Settings
from matchreel.video.probe import probe


def kept_download(link: str, settings: Settings, progress: Progress) -> Path:
    folder = settings.home / "downloads" / hashlib.sha256(link.encode()).hexdigest()[:32]
    unfinished = folder.with_suffix(".part")
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            try:
                probe(download(link, unfinished, settings.allowed_hosts, progress))
            except UnreachableError:  # the next run goes on from here
                raise
            except VideoError:
                shutil.rmtree(unfinished, ignore_errors=True)
                raise
            unfinished.rename(folder)
    return max(folder.iterdir(), key=lambda file: file.stat().st_size)
