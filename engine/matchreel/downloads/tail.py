"""Fetches the end of a file ahead of the rest, so that its start can be analysed meanwhile."""

from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from yt_dlp import YoutubeDL
from yt_dlp.networking import Request
from yt_dlp.networking.exceptions import RequestError

from matchreel.video.arriving import EARLY_BYTES, Arrival, tail_start

PARTIAL_CONTENT = 206
HEAD_BYTES = 2**20
"""Enough of a file to tell where its index is, unless that is a long one at its start."""


class TailHook:
    """A progress hook of yt-dlp. Tracks that have to be joined first are left alone."""

    def __init__(self, ydl: YoutubeDL, video: dict[str, Any], arrival: Arrival) -> None:
        self._ydl, self._arrival, self._due = ydl, arrival, HEAD_BYTES
        self._halves = [track["format_id"] for track in video.get("requested_formats") or ()]

    def __call__(self, state: dict[str, Any]) -> None:
        track, size = state["info_dict"], state.get("total_bytes") or 0
        done, whole = state.get("downloaded_bytes") or 0, track["format_id"] not in self._halves
        if self._due < done < size > EARLY_BYTES and whole and not self._arrival.has_begun:
            self._due, file = 2 * done, Path(state["tmpfilename"])
            start = tail_start(file, size)
            if start and len(tail := self._fetch(track, start, size)) == size - start:
                self._arrival.begin(file, size, tail)
            elif start:
                self._due = size

    def _fetch(self, track: dict[str, Any], start: int, size: int) -> bytes:
        headers = track.get("http_headers", {}) | {"Range": f"bytes={start}-"}
        with suppress(RequestError):
            if start < size:
                with closing(self._ydl.urlopen(Request(track["url"], headers=headers))) as reply:
                    return (
                        bytes(reply.read(size - start)) if reply.status == PARTIAL_CONTENT else b""
                    )
        return b""
