"""Downloads one link with yt-dlp."""

import logging
import os
import subprocess
from collections.abc import Collection
from pathlib import Path
from typing import Any

from yt_dlp import YoutubeDL
from yt_dlp.networking.exceptions import HTTPError, TransportError
from yt_dlp.utils import DownloadError

from matchreel.domain import limits
from matchreel.domain.errors import LinkError, MatchreelError
from matchreel.domain.progress import Progress
from matchreel.downloads import services
from matchreel.downloads.gate import Gate, open_gate
from matchreel.downloads.watchdog import Watchdog
from matchreel.files import safe_name
from matchreel.video.ffmpeg import guarded_input, program

PAGE_BYTES = 64 * 2**20
"""All that may come in before the video itself: pages are read into memory."""
PROTOCOLS = {"http", "https", "m3u8_native", "http_dash_segments"}
"""yt-dlp hands any other to a program that would not use the gate."""

log = logging.getLogger(__name__)


class _Downloader(YoutubeDL):  # type: ignore[misc]
    def build_request_director(self, handlers: Any, preferences: Any = None) -> Any:
        """Only Requests: urllib also speaks FTP, and goes around a proxy if NO_PROXY says so."""
        kept = [handler for handler in handlers if handler.RH_KEY == "Requests"]
        return super().build_request_director(kept, preferences)


def download(link: str, folder: Path, allowed_hosts: Collection[str], progress: Progress) -> Path:
    """The video, at up to 1080p, in `folder`. What an earlier try left there is continued."""
    services.check_link(link)
    folder.mkdir(parents=True, exist_ok=True)
    watchdog = Watchdog(folder, progress)
    progress("Fetching the video", 0)
    with open_gate(allowed_hosts, PAGE_BYTES) as gate, _Downloader(_options(gate, watchdog)) as ydl:
        try:
            video = _the_video(ydl.extract_info(link, download=False))
            tracks = [video | track for track in video.get("requested_formats") or [{}]]
            if any(track["protocol"] not in PROTOCOLS for track in tracks):
                raise services.failure(link, None, reached=True)
            watchdog.check_promise(video.get("duration"), None)
            gate.allowance = 2 * limits.MATCH_BYTES
            files = [folder / f"track-{number}" for number in range(len(tracks))]
            for track, file in zip(tracks, files, strict=True):
                track.pop("requested_formats", None)
                if not ydl.dl(str(file), track)[0] or not file.exists():
                    raise services.failure(link, None, reached=False)
        except MatchreelError:
            raise
        except Exception as error:  # extractors fail in their own ways when a site changes
            log.debug("The download failed.", exc_info=True)
            raise _explained(link, error, gate) from error
    return _joined(files, folder / safe_name(f"{video.get('title') or 'video'}.{video['ext']}"))


def _options(gate: Gate, watchdog: Watchdog) -> dict[str, Any]:
    return {
        "proxy": gate.url,
        "ffmpeg_location": os.devnull + "/none",  # FFmpeg would do its own networking
        "format": "bv*[format_id!*=?panorama]+ba/b[format_id!*=?panorama]/b/bv",
        "format_sort": ["res:1080", "vcodec:h264", "fps:30"],
        "noplaylist": True,
        "playlist_items": "1:2",
        "progress_hooks": [watchdog],
        "retries": 5,
        "fragment_retries": 5,
        "retry_sleep_functions": dict.fromkeys(("http", "fragment"), lambda n: 2**n / 4),
        "skip_unavailable_fragments": False,
        "socket_timeout": 30,
        "cachedir": False,
        "updatetime": False,
        "noprogress": True,
        "logger": _Quiet(),
    }


class _Quiet:
    """Keeps yt-dlp out of the log: a link may be the only key to a child's video."""

    debug = warning = error = staticmethod(log.debug)


def _the_video(found: dict[str, Any]) -> dict[str, Any]:
    if "entries" in found:
        entries = [entry for entry in found["entries"] if entry]
        if len(entries) != 1:
            raise LinkError("That link is a folder or a playlist, so send each video's own link.")
        return _the_video(entries[0])
    if found.get("is_live") or found.get("live_status") in ("is_upcoming", "post_live"):
        raise LinkError("That is a live stream, so send the link again once it has been saved.")
    return found


def _explained(link: str, error: Exception, gate: Gate) -> LinkError:
    if gate.refused:
        return LinkError(
            "That link leads to a private address, which I do not open unless the operator lists "
            "its host in MATCHREEL_ALLOWED_HOSTS."
        )
    causes: list[BaseException] = []
    cause: BaseException | None = error
    while cause and cause not in causes:
        causes.append(cause)
        wrapped = cause.exc_info[1] if isinstance(cause, DownloadError) and cause.exc_info else None
        cause = getattr(cause, "cause", None) or wrapped or cause.__cause__ or cause.__context__
    status = next((cause.status for cause in causes if isinstance(cause, HTTPError)), None)
    broken = any(isinstance(cause, TransportError) for cause in causes) or "Giving up" in str(error)
    return services.failure(link, status, reached=not broken or gate.allowance <= 0)


def _joined(files: list[Path], target: Path) -> Path:
    """Services keep picture and sound in files of their own."""
    if len(files) == 1:
        return files[0].replace(target)
    inputs = [word for file in files for word in guarded_input(file)]
    muxing = ["-map", "0:v:0", "-map", "1:a:0", "-c", "copy", "-f", "matroska", "-y"]
    target = target.with_suffix(".mkv")
    if subprocess.run(
        [*program(), *inputs, *muxing, f"file:{target.absolute()}"], check=False
    ).returncode:
        raise LinkError(
            "That link's picture and sound could not be joined, so share the file itself."
        )
    for file in files:
        file.unlink()
    return target
