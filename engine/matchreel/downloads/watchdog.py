"""Enforces the limits while a download runs, since a server can say anything beforehand."""

import shutil
import time
from pathlib import Path
from typing import Any

from matchreel.domain import limits
from matchreel.domain.errors import LimitError, VideoError
from matchreel.domain.progress import Progress
from matchreel.video.probe import probe

PROBE_AT_BYTES = 4 * 2**20
"""Enough of a file for its header to give its length and size away."""


class Watchdog:
    def __init__(self, folder: Path, progress: Progress) -> None:
        self._folder, self._progress = folder, progress
        self._deadline = time.monotonic() + limits.DOWNLOAD_SECONDS
        self._sizes: dict[str, int] = {}
        self._probed = False

    def check_promise(self, seconds: float | None, size: float | None) -> None:
        """Takes what is said of the video, or of the part of it that is still to come."""
        if (seconds or 0) > limits.MATCH_SECONDS:
            raise LimitError(
                "That video is over the limit of 4 hours a match, so send a part of it."
            )
        if sum(self._sizes.values()) + (size or 0) > limits.MATCH_BYTES:
            raise LimitError("That video is over the limit of 30 GB a match, so export it smaller.")
        if shutil.disk_usage(self._folder).free - (size or 0) < limits.SPARE_DISK_BYTES:
            raise LimitError(
                "The club's computer has no room for that video, so delete a match first."
            )

    def __call__(self, state: dict[str, Any]) -> None:
        """A progress hook of yt-dlp."""
        done, total = state.get("downloaded_bytes") or 0, state.get("total_bytes")
        self._sizes[state["filename"]] = done
        self.check_promise(None, total and total - done)
        if time.monotonic() > self._deadline:
            raise LimitError("That download has taken 6 hours, so share the video another way.")
        if done > PROBE_AT_BYTES and not self._probed and state.get("tmpfilename"):
            self._probed = True
            _check_header(Path(state["tmpfilename"]))
        if expected := total or state.get("total_bytes_estimate"):
            self._progress("Fetching the video", min(1, done / expected))


def _check_header(unfinished: Path) -> None:
    try:
        probe(unfinished)
    except LimitError as error:
        raise LimitError(str(error).replace(unfinished.name, "That video")) from error
    except VideoError:
        pass  # most files cannot be read until they are whole
