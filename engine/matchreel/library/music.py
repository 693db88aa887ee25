"""Music that members have sent for their reels. A file is kept while some reel still uses it."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from sqlalchemy import select

from matchreel.domain import limits
from matchreel.domain.errors import CrashError, LimitError, RequestError
from matchreel.files import scratch_folder
from matchreel.library.database import Library
from matchreel.library.tables import DraftRow, ReelRow, RevisionRow
from matchreel.video import ffmpeg
from matchreel.video.samples import SAMPLE_RATE

MUSIC_FOLDER = "music"
FORMATS = "mp3,mov,ogg,wav,flac,aac,aiff,asf,matroska"
LONGEST_SECONDS = 600
SMALLEST_BYTES = 1200
"""A stored file has nothing but its header below this."""
UNUSED_DAYS = 1


def music_path(library: Library, name: str) -> Path:
    return library.home / MUSIC_FOLDER / f"{name}.m4a"


def check_music_size(size: int) -> None:
    if size > limits.MUSIC_BYTES:
        raise LimitError(f"Music can be {limits.size_words(limits.MUSIC_BYTES)} at most.")


def store_sent_music(library: Library, content: bytes) -> str:
    with scratch_folder(library.home / MUSIC_FOLDER) as scratch:
        (scratch / "sent").write_bytes(content)
        return store_music(library, scratch / "sent")


def store_music(library: Library, file: Path) -> str:
    """Keeps the file's sound, without its tags and its cover, and gives its name in the library."""
    if not file.is_file():
        raise RequestError(f"There is no music file {file.name}, so check its name.")
    check_music_size(file.stat().st_size)
    name = hashlib.sha256(file.read_bytes()).hexdigest()[:32]
    with scratch_folder(library.home / MUSIC_FOLDER) as scratch:
        stored, playable = scratch / "music.m4a", False
        command = [*ffmpeg.guarded_input(file, FORMATS), "-map", "0:a:0?", "-vn", "-sn", "-dn"]
        command += ["-t", str(LONGEST_SECONDS), "-ar", str(SAMPLE_RATE), "-ac", "2"]
        command += ["-map_metadata", "-1", "-c:a", "aac", "-aac_coder", "fast", "-b:a", "192k"]
        with suppress(CrashError):  # which is how FFmpeg says that there is no sound
            if ffmpeg.run([*command, f"file:{stored.absolute()}"]):
                playable = stored.stat().st_size > SMALLEST_BYTES
        if not playable:
            raise RequestError("I cannot play that file, so send music as MP3, M4A or WAV.")
        stored.replace(music_path(library, name))
    return name


def remove_unused_music(library: Library, age_days: Callable[[float], float]) -> None:
    files = (library.home / MUSIC_FOLDER).glob("*.m4a")
    if old := [path for path in files if age_days(path.stat().st_mtime) > UNUSED_DAYS]:
        with library.session() as session:
            columns = ReelRow.order, DraftRow.draft, RevisionRow.steps
            used = "".join(str(session.scalars(select(column)).all()) for column in columns)
        for path in (path for path in old if path.stem not in used):
            path.unlink(missing_ok=True)
