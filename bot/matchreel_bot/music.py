"""Takes a music file, and makes the reel again with it."""

import asyncio
from pathlib import Path

from telegram import Audio, Document, Message

from matchreel.domain.errors import LimitError
from matchreel_bot import texts
from matchreel_bot.ordering import answered_reel, order
from matchreel_bot.turn import Turn

SUFFIXES = (".mp3", ".m4a", ".wav", ".ogg", ".flac", ".aac")


def music_in(message: Message) -> Audio | Document | None:
    file = message.document
    named = file and Path(file.file_name or "").suffix.lower() in SUFFIXES
    is_music = named or (file and str(file.mime_type).startswith("audio/"))
    return message.audio or (file if is_music else None)


async def take(turn: Turn) -> None:
    file, club = music_in(turn.message), turn.club
    assert file
    reel = club.reels.find(answered_reel(turn)) or turn.last_reel
    if not reel:
        await turn.say(texts.MUSIC_WITHOUT_REEL)
        return
    if not club.settings.telegram_api and (file.file_size or 0) > texts.CLOUD_BYTES:
        raise LimitError(texts.MUSIC_TOO_BIG)
    club.reels.check_music(file.file_size or 0)
    content = bytes(await (await file.get_file()).download_as_bytearray())
    await order(turn, await asyncio.to_thread(club.reels.plan_with_music, reel, content))
