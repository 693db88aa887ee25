"""Downloads one link with yt-dlp, within the limits on a match."""

import errno
import hashlib
import logging
import os
import re
import shutil
import time
from collections.abc import Collection
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from filelock import FileLock
from yt_dlp import YoutubeDL
from yt_dlp.extractor import googledrive
from yt_dlp.networking.exceptions import HTTPError, TransportError
from yt_dlp.utils import DownloadError, ExtractorError

from matchreel.domain import limits
from matchreel.domain.errors import (
    LimitError,
    LinkError,
    MatchreelError,
    SetupError,
    UnreachableError,
    VideoError,
)
from matchreel.domain.progress import Progress
from matchreel.downloads import links
from matchreel.downloads.proxy import Proxy, open_proxy
from matchreel.downloads.tail import TailHook
from matchreel.files import safe_name, written_whole
from matchreel.settings import Settings
from matchreel.video import ffmpeg
from matchreel.video.arriving import Arrival
from matchreel.video.probe import probe

ACTIVITY = "Fetching the video"
PAGE_BYTES = 64 * 2**20
"""All that may come in before the video itself: pages are read into memory."""
PROBE_AT_BYTES = 4 * 2**20
"""Enough of a file for its header to give its length and size away."""
PROTOCOLS = {"http", "https", "m3u8_native", "http_dash_segments"}
"""yt-dlp hands any other to a program that would not use the proxy."""
ORIGINALS = ("source", "original")
"""Drive's and Dropbox's names for the file as it was uploaded. It has no size to be sorted by."""
VIDEO_SUFFIX = re.compile(r"\.(mp4|mov|m4v|mkv|webm|avi|mts|insv|360)$", re.IGNORECASE)
NO_ROOM = "The club's computer has no room for that video, so free some space or delete a match."

log = logging.getLogger(__name__)


class _Downloader(YoutubeDL):  # type: ignore[misc]
    def build_request_director(self, handlers: Any, preferences: Any = None) -> Any:
        """Only Requests: urllib also speaks FTP, and goes around a proxy if NO_PROXY says so."""
        requests = [handler for handler in handlers if handler.RH_KEY == "Requests"]
        return super().build_request_director(requests, preferences)


class GoogleDriveIE(googledrive.GoogleDriveIE):  # type: ignore[misc]
    """yt-dlp's extractor, which it replaces by name. That one needs Drive's previews to be ready,
    and takes a preview when the original is out of reach for a moment."""

    def _real_extract(self, url: str) -> Any:
        self._refusal: ExtractorError | None = None
        video = super()._real_extract(url)
        if video["formats"]:
            return video
        if self._refusal and _status(self._refusal) in links.CLOSED_STATUSES:
            raise self._refusal
        raise UnreachableError("Google Drive is still preparing that video, so try again later.")

    def _download_json(self, *arguments: Any, **options: Any) -> Any:
        try:
            return super()._download_json(*arguments, **options)
        except ExtractorError as error:
            self._refusal = error
            return {}

    def _request_webpage(self, *arguments: Any, fatal: bool = True, **options: Any) -> Any:
        try:
            return super()._request_webpage(*arguments, **options)
        except ExtractorError as error:
            if fatal or _status(error) not in links.CLOSED_STATUSES:
                raise
            return False


def download(
    link: str,
    folder: Path,
    allowed_hosts: Collection[str],
    progress: Progress,
    arrival: Arrival | None = None,
) -> Path:
    """The video, in `folder`: the original where it may be had, else at up to 1080p.

    What an earlier try left there is continued. Where the link allows it, the `arrival` is begun.
    """
    links.check_link(link)
    progress(ACTIVITY, 0)
    hook = _LimitsHook(folder, progress)
    with open_proxy(allowed_hosts, PAGE_BYTES) as proxy, _Downloader(_options(proxy, hook)) as ydl:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            ydl.add_info_extractor(GoogleDriveIE())
            video = _the_video(ydl.extract_info(links.canonical_link(link), download=False))
            limits.check_match_size(seconds=video.get("duration") or 0, what="That video")
            proxy.allowance = 2 * limits.MATCH_BYTES
            if arrival:
                ydl.add_progress_hook(TailHook(ydl, video, arrival))
            files = _fetch_best(ydl, video, folder)
        except MatchreelError:
            raise
        except Exception as error:  # extractors fail in their own ways when a site changes
            log.debug("The download failed.", exc_info=True)
            raise _explained(link, error, proxy) from error
    name = video.get("title") or "video"
    name += "" if VIDEO_SUFFIX.search(name) else f".{video['ext']}"
    whole = _joined(files, folder / safe_name(name))
    for leftover in set(folder.glob("track-*")) - {whole}:
        leftover.unlink()
    return whole


def cached_download(
    link: str, settings: Settings, progress: Progress, arrival: Arrival | None = None
) -> Path:
    """The video of a link on the command line, which is downloaded only once."""
    folder = settings.home / "downloads" / hashlib.sha256(link.encode()).hexdigest()[:32]
    unfinished = folder.with_suffix(".part")
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            try:
                probe(download(link, unfinished, settings.allowed_hosts, progress, arrival))
            except VideoError as refusal:
                if not isinstance(refusal, UnreachableError):  # the next run goes on from that
                    shutil.rmtree(unfinished, ignore_errors=True)
                raise
            unfinished.rename(folder)
    return max(folder.iterdir(), key=lambda file: file.stat().st_size)


def _options(proxy: Proxy, hook: "_LimitsHook") -> dict[str, Any]:
    return {
        "proxy": proxy.url,
        "ffmpeg_location": os.devnull + "/none",  # FFmpeg would do its own networking
        "format": "bv*[format_id!*=?panorama]+ba/b[format_id!*=?panorama]/b/bv",
        "format_sort": ["res:1080", "vcodec:h264", "fps:30"],
        "noplaylist": True,
        "playlist_items": "1:2",
        "progress_hooks": [hook],
        "retries": 5,
        "fragment_retries": 5,
        "file_access_retries": 5,  # Windows renames no file while it is being copied
        "retry_sleep_functions": dict.fromkeys(
            ("http", "fragment", "file_access"), lambda n: 2**n / 4
        ),
        "skip_unavailable_fragments": False,
        "keep_fragments": True,
        "socket_timeout": 30,
        "cachedir": False,
        "updatetime": False,
        "noprogress": True,
        # Out of the ordinary log: a link may be the only key to a child's video.
        "logger": SimpleNamespace(debug=log.debug, warning=log.debug, error=log.debug),
    }


def _the_video(found: dict[str, Any]) -> dict[str, Any]:
    if "entries" in found:
        entries = [entry for entry in found["entries"] if entry]
        if len(entries) != 1:
            raise LinkError("That link is a folder or a playlist, so send each video's own link.")
        return _the_video(entries[0])
    if found.get("is_live") or found.get("live_status") in ("is_upcoming", "post_live"):
        raise LinkError("That is a live stream, so send the link again once it has been saved.")
    return found


def _fetch_best(ydl: YoutubeDL, video: dict[str, Any], folder: Path) -> list[Path]:
    """The original's file or, if that is refused or too big, those that yt-dlp chose."""
    for original in (f for f in video.get("formats", ()) if f["format_id"] in ORIGINALS):
        try:
            return [_fetch(ydl, original, folder)]
        except LimitError:
            if video["format_id"] in ORIGINALS:  # there is no other
                raise
        except (DownloadError, HTTPError) as error:
            if _status(error) not in links.CLOSED_STATUSES:
                raise
    return [_fetch(ydl, track, folder) for track in video.get("requested_formats") or [video]]


def _fetch(ydl: YoutubeDL, track: dict[str, Any], folder: Path) -> Path:
    if track["protocol"] not in PROTOCOLS:
        raise DownloadError("The protocol is not allowed.")
    file = folder / safe_name(f"track-{track['format_id']}")
    if not track["protocol"].startswith("http") or "fragments" in track:
        # After a kill yt-dlp may repeat or skip a fragment, so those that it has are joined anew.
        for suffix in (".part", ".ytdl"):
            Path(f"{file}{suffix}").unlink(missing_ok=True)
    if not ydl.dl(str(file), track)[0] or not file.exists():
        raise TransportError("The download gave no file.")
    return file


class _LimitsHook:
    """A progress hook of yt-dlp that enforces the limits, as a server can say anything first."""

    def __init__(self, folder: Path, progress: Progress) -> None:
        self._folder, self._progress = folder, progress
        self._deadline = time.monotonic() + limits.DOWNLOAD_SECONDS
        self._finished_bytes, self._probed = 0, False

    def __call__(self, state: dict[str, Any]) -> None:
        done = state.get("downloaded_bytes") or 0
        size = state.get("total_bytes") or done
        limits.check_match_size(size=self._finished_bytes + size, what="That video")
        if state["status"] == "finished":
            self._finished_bytes += size
            return
        if shutil.disk_usage(self._folder).free - (size - done) < limits.SPARE_DISK_BYTES:
            raise SetupError(NO_ROOM)
        if time.monotonic() > self._deadline:
            raise LimitError("That download is taking too long, so share the video another way.")
        if done > PROBE_AT_BYTES and not self._probed and state.get("tmpfilename"):
            self._probed = True
            _check_header(Path(state["tmpfilename"]))
        if expected := state.get("total_bytes") or state.get("total_bytes_estimate"):
            self._progress(ACTIVITY, min(1, done / expected))


def _check_header(unfinished: Path) -> None:
    try:
        probe(unfinished)
    except LimitError as error:
        raise LimitError(str(error).replace(unfinished.name, "That video")) from error
    except VideoError:
        pass  # most files cannot be read until they are whole


def _causes(error: BaseException) -> list[BaseException]:
    causes: list[BaseException] = []
    cause: BaseException | None = error
    while cause and cause not in causes:
        causes.append(cause)
        wrapped = cause.exc_info[1] if isinstance(cause, DownloadError) and cause.exc_info else None
        cause = getattr(cause, "cause", None) or wrapped or cause.__cause__ or cause.__context__
    return causes


def _status(error: Exception) -> int | None:
    return next((cause.status for cause in _causes(error) if isinstance(cause, HTTPError)), None)


def _explained(link: str, error: Exception, proxy: Proxy) -> MatchreelError:
    causes = _causes(error)
    if any(getattr(cause, "errno", 0) in (errno.ENOSPC, errno.EDQUOT) for cause in causes):
        return SetupError(NO_ROOM)
    if proxy.refused:
        return LinkError(
            "That link leads to a private address, which I do not open unless the operator lists "
            "its host in MATCHREEL_ALLOWED_HOSTS."
        )
    broken = any(isinstance(cause, TransportError) for cause in causes) or "Giving up" in str(error)
    return links.link_error(link, _status(error), reached=not broken or proxy.allowance <= 0)


def _joined(files: list[Path], target: Path) -> Path:
    """One file, from the picture and the sound that services keep apart."""
    if len(files) == 1:
        return files[0].replace(target)
    inputs = [word for file in files for word in ffmpeg.guarded_input(file)]
    muxing = ["-map", "0:v:0", "-map", "1:a:0", "-c", "copy", "-f", "matroska"]
    with written_whole(target := target.with_suffix(".mkv")) as unfinished:
        if not ffmpeg.run([*inputs, *muxing, f"file:{unfinished.absolute()}"]):
            raise LinkError("That link's picture and sound are damaged, so share the file itself.")
    return target
