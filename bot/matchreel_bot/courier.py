"""Sees each errand through: receives its files, shows its progress and delivers its reel."""

import asyncio
import logging
import time
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from matchreel.library.database import DATABASE_ERRORS
from matchreel.library.states import UNFINISHED, Stage, State
from matchreel.library.tables import Job
from matchreel_bot.club import Club, conversation_key
from matchreel_bot.delivery import deliver
from matchreel_bot.errands import progress_text, show_progress
from matchreel_bot.memory import Errand, Place
from matchreel_bot.page_links import with_way_out
from matchreel_bot.receiving import receive

ROUND_SECONDS = 0.5
EDIT_SECONDS, GROUP_EDIT_SECONDS = 5, 15
"""Between edits of a progress message. A group's few messages a minute are shared by everyone."""
RETRY_SECONDS = 5

log = logging.getLogger(__name__)


class Courier:
    def __init__(self, club: Club) -> None:
        self._club = club
        self._busy: dict[str, asyncio.Task[None]] = {}

    async def run(self) -> None:
        while True:
            await asyncio.sleep(ROUND_SECONDS)
            try:
                for key in self._club.memory.errands.all():
                    if key not in self._busy:
                        self._start(key, self._tend(key))
                    await asyncio.sleep(0)  # someone's message comes before the next errand
            except Exception as error:
                log.warning(
                    "No errands: %s", error, exc_info=not isinstance(error, DATABASE_ERRORS)
                )
                await asyncio.sleep(RETRY_SECONDS)

    def _start(self, name: str, work: Coroutine[Any, Any, None]) -> None:
        async def guarded() -> None:
            try:
                await work
            except Exception as error:
                expected = isinstance(error, (TelegramError, *DATABASE_ERRORS))
                log.warning("An errand was held up: %s", error, exc_info=not expected)
                await asyncio.sleep(RETRY_SECONDS)
            finally:
                del self._busy[name]

        self._busy[name] = asyncio.create_task(guarded())

    async def _tend(self, key: str) -> None:
        club = self._club
        if not (errand := club.memory.errands.get(key)):
            return
        try:
            await self._step(key, errand)
        except ChatMigrated as move:
            errand.place, errand.message = Place(move.new_chat_id), None
            club.memory.errands.put(key, errand)
        except (Forbidden, BadRequest) as refusal:  # blocked, or not allowed to send videos there
            log.warning("Telegram refused a message: %s", refusal)
            club.memory.errands.drop(key)
            with suppress(TelegramError):
                await club.say(
                    errand.place, f"Telegram would not let me go on here: {refusal.message}"
                )
            for job in [*(upload.job for upload in errand.uploads), errand.reel]:
                if job and club.board.job(job).stage in (Stage.RECEIVE, Stage.RENDER):
                    club.board.stop(job, State.CANCELLED)

    async def _step(self, key: str, errand: Errand) -> None:
        club = self._club
        jobs = {
            status.job.id: status.job
            for status in club.board.statuses([*errand.videos, errand.reel or ""])
        }
        for upload in errand.uploads:
            job = jobs[upload.job]
            if job.stage == Stage.RECEIVE and job.state in UNFINISHED and job.id not in self._busy:
                self._start(job.id, receive(club, upload))
        failed = next(
            (j for j in jobs.values() if j.state == State.FAILED and j.id not in errand.reported),
            None,
        )
        if failed:
            await self._report(key, errand, failed)
        elif any(job.state in UNFINISHED for job in jobs.values()):
            pause = GROUP_EDIT_SECONDS if errand.place.is_group else EDIT_SECONDS
            due = time.time() - errand.shown_at > pause
            if due and (text := progress_text(club, errand)) and text != errand.shown:
                await show_progress(club, key, text)
        else:
            await self._finish(key, errand, list(jobs.values()))

    async def _report(self, key: str, errand: Errand, failed: Job) -> None:
        club, name = self._club, conversation_key(errand.place, errand.user)
        if failed.id in errand.videos:
            club.board.clear_up(failed.id)
            conversation = club.memory.conversations.get(name)
            if conversation and conversation.match and not club.matches.find(conversation.match):
                # The next video is a new try at the same thing.
                conversation.match, conversation.earlier_match = conversation.earlier_match, None
                if conversation.match is None:
                    conversation.waiting_request = conversation.last_request
                club.memory.conversations.put(name, conversation)
        member = club.members.find(errand.user)
        why = with_way_out(club, member, errand.place, failed.message) if member else failed.message
        await club.say(errand.place, why, answering=errand.asked_in)
        if latest := club.memory.errands.get(key):
            latest.reported.append(failed.id)
            club.memory.errands.put(key, latest)

    async def _finish(self, key: str, errand: Errand, jobs: list[Job]) -> None:
        club, reel = self._club, self._club.board.reel(errand.reel)
        notes = list(
            dict.fromkeys(
                line for j in jobs if j.state == State.DONE for line in j.message.splitlines()
            )
        )
        if reel and reel.outcome:
            await deliver(club, key, errand, reel, notes)
            closing = [errand.heading, "Done." if reel.outcome.lines else "One question first."]
        elif errand.reel is None and any(job.state == State.DONE for job in jobs):
            closing = ["I have watched the match.", *notes]
        else:
            why = [
                job.message for job in jobs if job.state == State.CANCELLED and not errand.reported
            ]
            closing = [errand.heading, " ".join(["Stopped.", *why[:1]])]
        club.memory.errands.drop(key)
        if errand.message:
            await club.rewrite(errand.place, errand.message, "\n".join(closing).strip())
