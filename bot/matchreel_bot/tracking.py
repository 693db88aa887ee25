"""Follows each pending reply: gets its files, shows progress and problems, delivers its reel."""

import asyncio
import logging
import shutil
import time
import zlib
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from pathlib import Path

from telegram.error import BadRequest, ChatMigrated, Forbidden, InvalidToken, TelegramError

from matchreel.club.values import Job, Reel
from matchreel.domain import limits
from matchreel_bot import keyboards, texts
from matchreel_bot.access import leave_unwanted_groups
from matchreel_bot.consent import tell_coaches
from matchreel_bot.delivery import deliver, is_held_back
from matchreel_bot.state import PendingReply, Place, TelegramFile
from matchreel_bot.turn import Chats, Turn

ROUND_SECONDS, RETRY_SECONDS = 0.5, 5
EDIT_SECONDS, GROUP_EDIT_SECONDS = 5, 15
"""Between edits of a progress message. A group's few messages a minute are shared by everyone."""
DISK_SECONDS, DISK_WARNING_SECONDS = 600, 3 * 86400
FILE_SECONDS = 3600
"""A self-hosted server answers only once it has the whole file."""

log = logging.getLogger(__name__)


def follow_videos(
    turn: Turn, match_id: int, job_ids: Sequence[str], files: Sequence[TelegramFile]
) -> None:
    if job_ids:
        key, reply = _open_reply(turn, match_id) or (turn.id, _new_reply(turn, match_id))
        reply.videos = list(dict.fromkeys([*reply.videos, *job_ids]))
        reply.uploads += files
        reply.reported = [told for told in reply.reported if told not in job_ids]
        turn.chats.state.replies.put(key, reply)


async def follow_reel(turn: Turn, reel: Reel) -> None:
    """It shares the message of its match's videos if it can, so that one shows all the progress."""
    replies, found = turn.chats.state.replies, _open_reply(turn, reel.match_ids[0])
    # After a crash this message is dealt with again, and then finds its own reply.
    own = next((pair for pair in replies.all().items() if pair[1].reel == reel.id), None)
    free = found if found and not turn.club.reels.find(found[1].reel) else None
    key, reply = own or free or (f"{turn.id}.reel", _new_reply(turn, reel.match_ids[0]))
    reply.reel, reply.asked_in = reel.id, turn.message.message_id
    replies.put(key, reply)
    turn.save()
    heading = f"Understood: {reel.understood}."
    if reply.shown:
        await turn.say(heading)
    else:
        await _show_progress(turn.chats, key, _progress_text(turn.chats, reply) or heading)


class ReplyTracker:
    def __init__(self, chats: Chats) -> None:
        self._chats, self._club, self._replies = chats, chats.club, chats.state.replies
        self._busy: dict[str, asyncio.Task[None]] = {}

    async def run(self) -> None:
        while True:
            self._start("round", self._round)
            self._start("groups", leave_unwanted_groups, self._chats)
            self._start("coaches", tell_coaches, self._chats)
            self._start("disk", self._warn_of_the_disk)
            await asyncio.sleep(ROUND_SECONDS)

    async def _warn_of_the_disk(self) -> None:
        club, told = self._club, self._chats.state.disk_warnings
        due = time.time() - (told.get("owner") or {}).get("at", 0) > DISK_WARNING_SECONDS
        if due and (warning := await asyncio.to_thread(club.disk_warning)):
            told.put("owner", {"at": time.time()})
            for owner in (m for m in club.members.all() if m.owner and m.telegram_id):
                await self._chats.say(Place(owner.telegram_id or 0), warning)
        await asyncio.sleep(DISK_SECONDS)

    async def _round(self) -> None:
        for key in self._replies.all():
            self._start(key, self._tend, key)
            await asyncio.sleep(0)  # someone's message comes before the next reply

    def _start(self, name: str, work: Callable[..., Awaitable[None]], *arguments: object) -> None:
        """In the background, unless work of this name is still going on."""

        async def guarded() -> None:
            try:
                await work(*arguments)
            except Exception as error:
                expected = isinstance(error, (TelegramError, OSError, *self._club.passing_errors))
                log.warning("A reply was held up: %s", error, exc_info=not expected)
                await asyncio.sleep(RETRY_SECONDS)
            finally:
                del self._busy[name]

        if name not in self._busy:
            self._busy[name] = asyncio.create_task(guarded())

    async def _tend(self, key: str) -> None:
        if not (reply := self._replies.get(key)):
            return
        try:
            await self._step(key, reply)
        except ChatMigrated as move:
            reply.place, reply.message = Place(move.new_chat_id), None
            self._replies.put(key, reply)
        except (Forbidden, BadRequest) as refusal:  # blocked, or not allowed to send videos there
            log.warning("Telegram refused a message: %s", refusal)
            self._replies.drop(key)  # its jobs go on, and their reel will be on the page
            with suppress(TelegramError):
                why = f"Telegram would not let me go on here: {refusal.message}"
                await self._chats.say(reply.place, why)
            await asyncio.gather(*map(self._receive, reply.uploads))

    async def _step(self, key: str, reply: PendingReply) -> None:
        jobs = self._club.jobs.find(reply.job_ids)
        for file in reply.uploads:
            if any(job.id == file.job and job.receiving for job in jobs):
                self._start(f"file {file.job}", self._receive, file)
        # A reel that has failed for want of its videos needs no word of its own.
        in_vain = any(job.video_id for job in jobs) and all(j.failed for j in jobs)
        problems = [job for job in jobs if job.problem and (job.video_id or not in_vain)]
        if untold := [job for job in problems if _problem_key(job) not in reply.reported]:
            await self._report(key, reply, untold[0])
        elif any(job.unfinished for job in jobs):
            pause = GROUP_EDIT_SECONDS if reply.place.is_group else EDIT_SECONDS
            text = time.time() - reply.shown_at > pause and _progress_text(self._chats, reply)
            if text and zlib.crc32(text.encode()) != reply.shown:
                await _show_progress(self._chats, key, text)
        else:
            await self._finish(key, reply)

    async def _receive(self, file: TelegramFile) -> None:
        """Gets a file from Telegram. A network error leaves its job for the next round."""
        club, video = self._club, self._club.videos.of_job(file.job)
        if not (video and video.job.receiving):
            return
        try:
            source = await self._chats.bot.get_file(file.file_id, read_timeout=FILE_SECONDS)
            (target := club.videos.incoming_path(video)).parent.mkdir(parents=True, exist_ok=True)
            room = shutil.disk_usage(target.parent).free - limits.SPARE_DISK_BYTES
            if (source.file_size or 0) > room:
                club.jobs.fail(file.job, texts.NO_ROOM)
            elif Path(source.file_path or "").is_absolute():  # on the disk of a self-hosted server
                await asyncio.to_thread(shutil.copyfile, str(source.file_path), target)
                club.videos.received(file.job)
            else:
                await source.download_to_drive(target, read_timeout=FILE_SECONDS)
                club.videos.received(file.job)
        except (BadRequest, OSError, InvalidToken) as error:  # the last is for a missing file
            too_big = "too big" in str(error).casefold()
            club.jobs.fail(file.job, texts.TOO_BIG if too_big else texts.NOT_RECEIVED)

    async def _report(self, key: str, reply: PendingReply, job: Job) -> None:
        member, video = self._club.members.find(reply.user), self._club.videos.of_job(job.id)
        why = self._chats.with_way_out(member, reply.place, job.problem) if member else job.problem
        if job.failed and not video and (match := self._club.matches.find(reply.match)):
            video = next((v for v in match.videos if v.job.problem == job.problem), None)
        mendable = video.job if video else job if job.unfinished else None
        keyboard = keyboards.ways_on(mendable, video) if mendable else None
        await self._chats.say(reply.place, why, keyboard, reply.asked_in)
        if latest := self._replies.get(key):
            latest.reported.append(_problem_key(job))
            self._replies.put(key, latest)

    async def _finish(self, key: str, reply: PendingReply) -> None:
        reel = self._club.reels.find(reply.reel)
        videos = list(filter(None, map(self._club.videos.of_job, reply.videos)))
        warnings = list(dict.fromkeys(line for video in videos for line in video.warnings))
        closing = [f"Understood: {reel.understood}."] if reel else []
        if reel and reel.outcome:
            if await is_held_back(self._chats, key, reply, reel):
                return
            await deliver(self._chats, key, reply, reel, warnings)
            closing.append("Done." if reel.playable else "One question first.")
        elif reply.reel is None and any(not video.job.failed for video in videos):
            closing += ["I have watched the match.", *warnings]
        else:
            closing.append("Stopped.")
        self._replies.drop(key)
        if reply.message:
            await self._chats.rewrite(reply.place, reply.message, "\n".join(closing))


def _problem_key(job: Job) -> str:
    return job.id if job.failed else f"{job.id} {zlib.crc32(job.problem.encode())}"


def _new_reply(turn: Turn, match_id: int) -> PendingReply:
    return PendingReply(turn.place, turn.user, turn.message.message_id, match_id)


def _open_reply(turn: Turn, match_id: int) -> tuple[str, PendingReply] | None:
    """This person's, for a match whose videos are still being taken in."""
    for key, reply in turn.chats.state.replies.all().items():
        theirs = (reply.place, reply.user, reply.match) == (turn.place, turn.user, match_id)
        if theirs and any(job.unfinished for job in turn.club.jobs.find(reply.videos)):
            return key, reply
    return None


def _progress_text(chats: Chats, reply: PendingReply) -> str | None:
    """None once there is nothing left to wait for."""
    if not (unfinished := [job for job in chats.club.jobs.find(reply.job_ids) if job.unfinished]):
        return None
    job = min(unfinished, key=lambda job: (not job.video_id, not job.running))
    videos = [video for video in reply.videos if video not in reply.reported]
    reel = chats.club.reels.find(reply.reel)
    numbered = len(videos) > 1 and job.id in videos
    part = f"Video {videos.index(job.id) + 1} of {len(videos)}: " if numbered else ""
    return (f"Understood: {reel.understood}.\n" if reel else "") + part + texts.progress(job)


async def _show_progress(chats: Chats, key: str, text: str) -> None:
    """Handlers may change the reply while this waits, so it is read again before each write."""
    replies = chats.state.replies
    if not (reply := replies.get(key)):
        return
    reply.shown, reply.shown_at = zlib.crc32(text.encode()), time.time()
    replies.put(key, reply)
    if reply.message:
        await chats.rewrite(reply.place, reply.message, text)
        return
    sent = await chats.say(reply.place, text, answering=reply.asked_in)
    if reply := replies.get(key):
        reply.message, reply.shown_at = sent.message_id, time.time()
        replies.put(key, reply)
