"""Gets a file from Telegram into its job's folder."""

import asyncio
import shutil
from pathlib import Path

from telegram.error import BadRequest, InvalidToken

from matchreel.domain import limits
from matchreel.library.states import Stage, State
from matchreel_bot import texts
from matchreel_bot.club import Club
from matchreel_bot.memory import Upload

PATIENCE_SECONDS = 3600
"""A self-hosted server answers only once it has the whole file."""


async def receive(club: Club, upload: Upload) -> None:
    """A network error leaves the job as it is, to be tried again."""
    target = club.library.incoming_folder(upload.job) / upload.name
    try:
        file = await club.bot.get_file(upload.file_id, read_timeout=PATIENCE_SECONDS)
        target.parent.mkdir(parents=True, exist_ok=True)
        if shutil.disk_usage(target.parent).free - (file.file_size or 0) < limits.SPARE_DISK_BYTES:
            club.board.stop(upload.job, State.FAILED, texts.NO_ROOM)
            return
        if Path(file.file_path or "").is_absolute():  # on the disk of a self-hosted server
            await asyncio.to_thread(shutil.copyfile, str(file.file_path), target)
        else:
            await file.download_to_drive(target, read_timeout=PATIENCE_SECONDS)
    except BadRequest as refusal:
        too_big = "too big" in refusal.message.casefold()
        club.board.stop(upload.job, State.FAILED, texts.TOO_BIG if too_big else texts.NOT_RECEIVED)
    except (OSError, InvalidToken):  # which is how a missing file is reported
        club.board.stop(upload.job, State.FAILED, texts.NOT_RECEIVED)
    else:
        club.board.advance(upload.job, Stage.RECEIVE, Stage.FETCH)
    if club.board.job(upload.job).state == State.CANCELLED:
        club.board.clear_up(upload.job)
