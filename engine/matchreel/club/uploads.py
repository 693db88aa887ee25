"""Files that arrive in chunks. What has arrived of one is simply the length of its file."""

import hashlib
import os
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import ColumnElement, select, update

from matchreel.club.jobs import stop_video
from matchreel.club.scope import Scope
from matchreel.club.values import Member
from matchreel.club.videos import NewVideo, Videos, new_job_id
from matchreel.domain import limits
from matchreel.domain.errors import LimitError, RequestError, VideoError
from matchreel.domain.limits import size_words
from matchreel.domain.progress import Progress
from matchreel.files import safe_name
from matchreel.library.database import Library
from matchreel.library.disk import bytes_in, check_room_to_work, free_bytes
from matchreel.library.tables import JobRow, MatchRow, Stage, State, VideoRow
from matchreel.library.videos import arrival_of
from matchreel.video.arriving import EARLY_BYTES, tail_start
from matchreel.video.fingerprint import fingerprint

CHUNK_BYTES = 8 * 2**20
PAUSED_SECONDS = 10
Hashes = dict[str, tuple[int, "hashlib._Hash"]]
"""By upload, the hash of so many of its first bytes. After a restart, a worker takes it."""
ARRIVING = (JobRow.stage == Stage.RECEIVE) & (JobRow.state == State.WAITING)


@dataclass(frozen=True)
class Upload:
    id: str
    """Its job's."""
    match_id: int
    size: int
    path: Path
    arriving: bool

    @property
    def offset(self) -> int:
        return bytes_in(self.path) if self.arriving else self.size

    @property
    def is_paused(self) -> bool:
        with suppress(FileNotFoundError):
            return time.time() - self.path.stat().st_mtime > PAUSED_SECONDS
        return False


class Uploads:
    def __init__(self, library: Library, scope: Scope, videos: Videos, hashes: Hashes) -> None:
        self._library, self._scope, self._videos, self._hashes = library, scope, videos, hashes

    def begin(
        self,
        member: Member,
        name: str,
        size: int,
        match_id: int | None = None,
        key: str = "",
        sample: str = "",
        resume: bool = False,
    ) -> tuple[Upload, bool]:
        """An upload, and whether it had been begun before.

        `key` identifies the file. It may begin with a `sample`, which an edited copy could share,
        so that alone finds only an upload that is unfinished, or that the member says to `resume`.
        """
        stem = f"upload:{member.id}:{size}:"
        same = VideoRow.origin == stem + (key or secrets.token_hex(8))
        if sample:
            same |= VideoRow.origin.startswith(stem + sample) & (ARRIVING | resume)
        with self._library.session() as session:
            teams = self._scope.matches if match_id else self._scope.listed
            rows = session.scalars(
                select(VideoRow)
                .join(MatchRow)
                .join(JobRow, JobRow.video_id == VideoRow.id)
                .where(same, teams)
            )
            known = next((row for row in rows if match_id in (None, row.match_id)), None)
        if resume and not known:
            raise RequestError(f"{name} is not the video that was being uploaded.")
        if not known:
            self._check_room(name, size)
        origin = known.origin if known else stem + (key or secrets.token_hex(8))
        new = NewVideo(new_job_id(), origin, name, size)
        (video,) = self._videos.add(member, [new], known.match_id if known else match_id)
        (upload,) = self._where(JobRow.id == video.job.id)
        if upload.arriving:
            self.write(upload, 0, b"")
        return upload, known is not None

    def find(self, member: Member, job_id: str) -> Upload | None:
        theirs = (JobRow.id == job_id) & (JobRow.member_id == member.id)
        return next(iter(self._where(theirs & (ARRIVING | (JobRow.stage != Stage.RECEIVE)))), None)

    def arriving(self) -> list[Upload]:
        return self._where(ARRIVING)

    def write(self, upload: Upload, offset: int, chunk: bytes) -> None:
        """A request that lost its connection may still be writing when the phone sends the chunk
        again. Both put the same bytes in the same places, so they need no lock."""
        check_room_to_work(self._library)
        if offset == 0:
            upload.path.parent.mkdir(parents=True, exist_ok=True)
            upload.path.touch()
            self._hashes[upload.id] = 0, hashlib.sha256()
        with upload.path.open("r+b") as file:
            file.seek(offset)
            file.write(chunk)
        hashed, digest = self._hashes.pop(upload.id, (None, None))
        if digest and hashed == offset:
            digest.update(chunk)
            self._hashes[upload.id] = offset + len(chunk), digest

    def commit(self, upload: Upload, bytes_a_second: float | None = None) -> None:
        """Puts what was written on the disk, and hands a whole file on to the workers."""
        with suppress(FileNotFoundError), upload.path.open("r+b") as file:
            os.fsync(file.fileno())
        if left := upload.size - upload.offset:
            seconds = left / bytes_a_second if bytes_a_second else None
            job = update(JobRow).filter_by(id=upload.id).where(ARRIVING)
            with self._library.session() as session:
                session.execute(job.values(share=1 - left / upload.size, seconds_left=seconds))
        else:
            hashed, digest = self._hashes.pop(upload.id, (None, None))
            whole = digest.hexdigest() if digest and hashed == upload.size else None
            self._videos.received(upload.id, whole)

    def wanted_tail(self, upload: Upload) -> int | None:
        """From where the file's end should be sent ahead, so that its start can be analysed."""
        if not upload.arriving or arrival_of(self._library, upload.id).has_begun:
            return None
        start = tail_start(upload.path, upload.size) if upload.size > EARLY_BYTES else None
        if start == upload.size:
            arrival_of(self._library, upload.id).begin(upload.path, upload.size, b"")
        return None if start == upload.size else start

    def take_tail(self, upload: Upload, tail: bytes) -> None:
        if self.wanted_tail(upload) == upload.size - len(tail):
            arrival_of(self._library, upload.id).begin(upload.path, upload.size, tail)

    def add_file(self, member: Member, path: Path, match_id: int | None, progress: Progress) -> int:
        """Copies in a file of this computer's, and gives its match's id. It goes on from where
        an earlier try stopped."""
        status = path.stat()
        key = f"{fingerprint(path)}{status.st_mtime_ns}"
        upload, _ = self.begin(member, path.name, status.st_size, match_id, key)
        with path.open("rb") as file:
            offset = file.seek(upload.offset)
            while chunk := file.read(CHUNK_BYTES):
                self.write(upload, offset, chunk)
                if start := self.wanted_tail(upload):
                    file.seek(start)
                    self.take_tail(upload, file.read())
                    file.seek(offset + len(chunk))
                progress(
                    f"Copying {upload.path.name}", (offset := offset + len(chunk)) / upload.size
                )
        self.commit(upload)
        return upload.match_id

    def cancel(self, upload: Upload) -> None:
        with self._library.session() as session:
            video = session.scalar(select(VideoRow).join(JobRow).where(JobRow.id == upload.id))
        if video and video.job.state != State.DONE:
            stop_video(self._library, video)

    def _check_room(self, name: str, size: int) -> None:
        if not size:
            name = safe_name(name)
            raise VideoError(f"{name} is empty; if it is in the cloud, download it first.")
        limits.check_match_size(size=size)
        everyones = Uploads(self._library, Scope(), self._videos, self._hashes).arriving()
        promised = sum(upload.size - upload.offset for upload in everyones)
        if size > (room := free_bytes(self._library) - promised - limits.SPARE_DISK_BYTES):
            raise LimitError(
                f"The club's computer has room for {size_words(max(0, room))} and that video is "
                f"{size_words(size)}, so delete a match first."
            )

    def _where(self, condition: ColumnElement[bool]) -> list[Upload]:
        uploaded = select(VideoRow).join(JobRow).where(VideoRow.upload_bytes.is_not(None))
        with self._library.session() as session:
            return [
                Upload(
                    row.job.id,
                    row.match_id,
                    row.upload_bytes or 0,
                    self._library.incoming_folder(row.job.id) / row.name,
                    row.job.stage == Stage.RECEIVE,
                )
                for row in session.scalars(uploaded.where(condition, self._scope.videos))
            ]
