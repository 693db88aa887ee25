"""Opens errands, and says what their progress message should read."""

import time

from matchreel.library.states import UNFINISHED, Stage, State
from matchreel_bot import texts
from matchreel_bot.club import Club, Turn
from matchreel_bot.memory import Errand


def open_errand(turn: Turn, match: int | None) -> tuple[str, Errand] | None:
    """This person's errand for a match whose videos are still being taken in."""
    for key, errand in turn.club.memory.errands.all().items():
        if errand.videos and (errand.place, errand.user, errand.match) == (
            turn.place,
            turn.user,
            match,
        ):
            statuses = turn.club.board.statuses(errand.videos)
            if any(status.job.state in UNFINISHED for status in statuses):
                return key, errand
    return None


def new_errand(turn: Turn, match: int | None) -> tuple[str, Errand]:
    return turn.id, Errand(turn.place, turn.user, turn.message, match)


def errand_for_reel(turn: Turn, match: int) -> tuple[str, Errand]:
    """The errand of the match's videos if it is free, so that one message shows all progress."""
    for key, errand in turn.club.memory.errands.all().items():
        if errand.reel == turn.id:  # this message is being dealt with again, after a crash
            return key, errand
    if (found := open_errand(turn, match)) and _is_free(turn.club, found[1]):
        return found
    return f"{turn.id}.reel", Errand(turn.place, turn.user, turn.message, match)


def _is_free(club: Club, errand: Errand) -> bool:
    return errand.reel is None or club.board.job(errand.reel).state == State.CANCELLED


def progress_text(club: Club, errand: Errand) -> str | None:
    """None once there is nothing left to wait for."""
    statuses = club.board.statuses([*errand.videos, errand.reel or ""])
    unfinished = [status for status in statuses if status.job.state in UNFINISHED]
    if not unfinished:
        return None
    status = min(
        unfinished, key=lambda s: (s.job.stage == Stage.RENDER, s.job.state != State.RUNNING)
    )
    videos = [job for job in errand.videos if job not in errand.reported]
    part = ""
    if len(videos) > 1 and status.job.id in videos:
        part = f"Video {videos.index(status.job.id) + 1} of {len(videos)}: "
    return f"{errand.heading}\n{part}{texts.progress(status)}".strip()


async def show_progress(club: Club, key: str, text: str) -> None:
    """Handlers may change the errand while this waits, so it is read again before each write."""
    if not (errand := club.memory.errands.get(key)):
        return
    errand.shown, errand.shown_at, message = text, time.time(), errand.message
    club.memory.errands.put(key, errand)
    if message:
        await club.rewrite(errand.place, message, text)
        return
    sent = await club.say(errand.place, text, answering=errand.asked_in)
    if errand := club.memory.errands.get(key):
        errand.message, errand.shown_at = sent.message_id, time.time()
        club.memory.errands.put(key, errand)
