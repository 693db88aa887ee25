"""The files of the club's videos: knowing one again, storing it, and finding it.

A fingerprint names a video's folders and its corrections. It is a hash of samples of the file,
unless a different file has that one already, which the hash of the whole content tells.
"""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from sqlalchemy import select

from matchreel.domain import limits
from matchreel.domain.errors import LimitError
from matchreel.domain.source import Source
from matchreel.library.database import Library
from matchreel.library.disk import bytes_in
from matchreel.library.memos import Memos
from matchreel.library.tables import UNFINISHED, ContentRow, MatchRow, RemovalRow, Stage, VideoRow
from matchreel.video.arriving import EARLY_FOLDER, Arrival
from matchreel.video.fingerprint import fingerprint
from matchreel.video.parts import is_sidecar
from matchreel.video.probe import probe
from matchreel.video.probe_cache import keep_probed, probe_once


def stored_path(library: Library, fingerprint: str | None) -> Path | None:
    """None if the file is missing, or is no longer the one that was stored."""
    for path in library.video_folder(fingerprint).glob("[!.]*") if fingerprint else ():
        with suppress(FileNotFoundError, IsADirectoryError):
            if _fits_its_folder(path, path.stat().st_ctime_ns):
                return path
    return None


@lru_cache(4096)
def _fits_its_folder(path: Path, _changed_at: int) -> bool:
    name = path.parent.name
    return fingerprint(path) == name or _whole_hash(path).startswith(name)


def arrival_of(library: Library, job_id: str) -> Arrival:
    return Arrival(library.incoming_folder(job_id) / EARLY_FOLDER)


def arrived_path(library: Library, video: VideoRow) -> Path | None:
    """Where a video that has come whole is now."""
    incoming = library.incoming_folder(video.job.id) / video.name
    if video.job.stage != Stage.RECEIVE and video.name and incoming.is_file():
        return incoming
    return stored_path(library, video.fingerprint)


def stored_source(library: Library, fingerprint: str | None) -> Source | None:
    path = stored_path(library, fingerprint)
    return (
        _probed(path, path.stat().st_mtime_ns, library.previews_folder(path.parent.name))
        if path
        else None
    )


@lru_cache(1024)
def _probed(path: Path, _changed_at: int, previews: Path) -> Source:
    return replace(probe_once(path, previews), fingerprint=path.parent.name)


def is_missing(library: Library, video: VideoRow) -> bool:
    ended = video.job.state not in UNFINISHED
    return bool(ended and video.fingerprint and not arrived_path(library, video))


def missing_words(video: VideoRow) -> str:
    return (
        f"{video.name} is missing or damaged on the club's computer, so send it again or remove it."
    )


def store_video(library: Library, video: VideoRow, source: Source) -> Source:
    """Moves a file into the library. Its row comes first, so a kill at any point loses nothing."""
    key = _claim(library, source.path, video.sha256 or _whole_hash(source.path))
    with library.files_lock():
        with library.session() as session:
            row = session.get_one(VideoRow, video.id)
            if row.fingerprint not in (None, key):  # a link that gave another file this time
                session.merge(RemovalRow(name=row.fingerprint))
            row.fingerprint, row.seconds, row.name = key, source.seconds, source.path.name
            row.filmed_on = source.recorded_on
            check_match_fits(library, session.get_one(MatchRow, row.match_id).videos)
        library.flush()
        library.video_folder(key).mkdir(parents=True, exist_ok=True)
        keep_probed(source, library.previews_folder(key))
        target = stored_path(library, key) or library.video_folder(key) / row.name
        return replace(source, path=source.path.replace(target), fingerprint=key)


def check_match_fits(library: Library, videos: Sequence[VideoRow]) -> None:
    """Refuses videos that together pass the limits on a match."""
    if len(videos) > limits.VIDEOS_A_MATCH:
        raise LimitError(f"A match can have {limits.VIDEOS_A_MATCH} videos at most.")
    distinct = {v.fingerprint or v.origin: v for v in videos if not is_sidecar(v.name)}.values()
    paths = [(video, video.job and arrived_path(library, video)) for video in distinct]
    limits.check_match_size(
        seconds=sum(video.seconds for video in distinct),
        size=sum(bytes_in(path) if path else video.upload_bytes or 0 for video, path in paths),
        what="All of that match's video" if len(distinct) > 1 else "The video",
    )


def outside_source(library: Library, path: Path) -> Source:
    """Of a file outside the library, which is probed and read whole once until it changes."""
    try:
        sampled = fingerprint(path)
    except OSError:
        return probe(path)  # which says what is wrong
    source = probe_once(path, library.previews_folder(sampled))
    status, hashes = path.stat(), Memos(library, "file hash", dict[str, str])
    version = f"{sampled}:{status.st_ino}:{status.st_mtime_ns}:{status.st_ctime_ns}"
    if not (known := hashes.get(version)):
        hashes.put(version, known := {"sha256": _whole_hash(path)})
    return replace(source, fingerprint=_claim(library, path, known["sha256"]))


def _claim(library: Library, path: Path, sha256: str) -> str:
    with library.session() as session:
        if known := session.get(ContentRow, sha256):
            return known.fingerprint
        key = fingerprint(path)
        owner = session.scalar(select(ContentRow.sha256).filter_by(fingerprint=key))
    if not owner and (stored := stored_path(library, key)):  # stored with no hash of its own
        owner = _whole_hash(stored)
    key = key if owner in (None, sha256) else sha256[: len(key)]
    with library.session() as session:
        session.merge(ContentRow(sha256=sha256, fingerprint=key))
    return key


def _whole_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
