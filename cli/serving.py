"""Runs the long-lived parts until they are interrupted."""

import asyncio
import logging
import os
import threading

from cli import screen
from engine.jobs.worker import working
from engine.library.database import Library
from engine.settings import Settings, read_settings


class _Redacting(logging.Formatter):
    """The bot's token is part of every URL that it calls, and so of many errors."""

    def __init__(self, settings: Settings) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        token = settings.telegram_token.get_secret_value() if settings.telegram_token else ""
        self._secret = token.rpartition(":")[2]

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        return text.replace(self._secret, "[token]") if self._secret else text


def serve(*, with_bot: bool) -> None:
    settings = read_settings()
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(settings))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    library = Library(settings)
    with working(library):
        try:
            _run(library, with_bot)
        except KeyboardInterrupt:
            # Jobs are made to survive a sudden end, and a gentle one would wait for them.
            screen.say("Stopped. Unfinished jobs go on at the next start.")
            os._exit(0)


def _run(library: Library, with_bot: bool) -> None:
    if with_bot and library.settings.telegram_token:
        from bot.app import run_bot

        asyncio.run(run_bot(library, screen.say))
        return
    screen.say("The worker is ready.")
    if with_bot:
        screen.say("There is no bot, because MATCHREEL_TELEGRAM_TOKEN is not set.")
    threading.Event().wait()
