"""Files that arrive in chunks. What has arrived of one is simply the length of its file."""

import secrets
import shutil
import time
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import ColumnElement, select

from matchreel.domain import limits
from matchreel.domain.errors import LimitError, RequestError, VideoError
from matchreel.files import safe_name
from matchreel.jobs.board import Arrival, Board, new_job_id
from matchreel.library.database import Library
from matchreel.library.disk import bytes_in, size_words
from matchreel.library.matches import Matches
from matchreel.library.states import UNFINISHED, Stage, State
from matchreel.library.tables import Job, Member, Video

KEPT_DAYS = 3
"""After its last chunk, an unfinished upload is kept this long."""
ARRIVING = (Job.stage == Stage.RECEIVE) & Job.state.in_(UNFINISHED)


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
    def idle_seconds(self) -> float:
        try:
            return time.time() - self.path.stat().st_mtime
        except FileNotFoundError:
            return 0


class Uploads:
    def __init__(self, library: Library) -> None:
        self._library, self._board = library, Board(library)

    def known(self, member: Member, size: int, key: str, match_id: int | None) -> Upload | None:
        """`key` is the browser's sample of the file, so one that is picked again goes on."""
        earlier = self._where(Video.origin == _origin(member, size, key))
        return next((upload for upload in earlier if match_id in (None, upload.match_id)), None)

    def begin(self, member: Member, name: str, size: int, key: str, match_id: int | None) -> Upload:
        origin = _origin(member, size, key)
        self._check_room(name, size, match_id)
        arrival = Arrival(new_job_id(), origin, safe_name(name), Stage.RECEIVE, size)
        self._board.take_in(member, [arrival], match_id)
        (upload,) = self._where(Job.id == arrival.job_id)
        upload.path.parent.mkdir(parents=True)
        upload.path.touch()
        return upload

    def find(self, member: Member, job_id: str) -> Upload | None:
        return next(iter(self._where((Job.id == job_id) & (Job.member_id == member.id))), None)

    def arriving(self) -> list[Upload]:
        return self._where(ARRIVING)

    def took(self, upload: Upload, bytes_a_second: float | None = None) -> None:
        """Notes how far it has come, and hands a whole file on to the workers."""
        left = upload.size - upload.offset
        if left:
            seconds = left / bytes_a_second if bytes_a_second else None
            self._board.report(upload.id, share=1 - left / upload.size, seconds_left=seconds)
        else:
            self._board.advance(upload.id, Stage.RECEIVE, Stage.FETCH)

    def give_up_stale(self) -> None:
        for upload in self.arriving():
            if upload.idle_seconds > KEPT_DAYS * 86400:
                why = f"The upload of {upload.path.name} was never finished, so pick it again."
                self._board.stop(upload.id, State.FAILED, why)

    def _check_room(self, name: str, size: int, match_id: int | None) -> None:
        match = Matches(self._library).find(match_id)
        if match_id and not match:
            raise RequestError("That match has been deleted, so add the video as a new one.")
        if not size:
            raise VideoError(
                f"{safe_name(name)} is empty; if it is in the cloud, download it first."
            )
        others = [video.upload_bytes or 0 for video in match.videos] if match else []
        if size + sum(others) > limits.MATCH_BYTES:
            raise LimitError("The video is over the limit of 30 GB a match, so export it smaller.")
        promised = sum(upload.size - upload.offset for upload in self.arriving())
        room = shutil.disk_usage(self._library.home).free - promised - limits.SPARE_DISK_BYTES
        if size > room:
            raise LimitError(
                f"The club's computer has room for {size_words(max(0, room))} and that video is "
                f"{size_words(size)}, so delete a match first."
            )

    def _where(self, condition: ColumnElement[bool]) -> list[Upload]:
        alive = Job.state.not_in((State.FAILED, State.CANCELLED)), Video.upload_bytes.is_not(None)
        with self._library.session() as session:
            return [
                Upload(
                    job.id,
                    video.match_id,
                    video.upload_bytes or 0,
                    self._library.incoming_folder(job.id) / video.name,
                    job.stage == Stage.RECEIVE,
                )
                for job, video in session.execute(
                    select(Job, Video).join(Video).where(condition, *alive)
                )
            ]


def _origin(member: Member, size: int, key: str) -> str:
    return f"upload:{member.id}:{size}:{key or secrets.token_hex(8)}"
