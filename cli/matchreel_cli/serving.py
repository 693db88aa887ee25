"""Runs the long-lived parts until they are interrupted."""

import asyncio
import logging
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from matchreel.club.address import PageAddress
from matchreel.domain.errors import SetupError
from matchreel.jobs.worker import working
from matchreel.library.database import Library
from matchreel.library.members import Members
from matchreel.library.memos import Memos
from matchreel.library.passes import Passes
from matchreel.settings import Settings, read_settings
from matchreel_cli import screen
from matchreel_web.listening import listen


class _Redacting(logging.Formatter):
    """The bot's token is part of every URL that it calls, and so of many errors."""

    def __init__(self, settings: Settings) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        token = settings.telegram_token.get_secret_value() if settings.telegram_token else ""
        self._secret = token.rpartition(":")[2]

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        return text.replace(self._secret, "[token]") if self._secret else text


def serve(port: int | None, *, lan: bool) -> None:
    library = _opened()
    listener, reach = listen(library.settings, port, lan=lan)
    with _until_interrupted(library):
        from matchreel_web.server import start_page

        start_page(library, reach, listener)
        Memos(library, "page", PageAddress).put("reach", reach)
        show_owners_link(library, reach)
        if library.settings.telegram_token:
            from matchreel_bot.app import run_bot

            asyncio.run(run_bot(library, reach, screen.say))
        screen.say("There is no bot, because MATCHREEL_TELEGRAM_TOKEN is not set.")


def work() -> None:
    with _until_interrupted(_opened()):
        pass


def link() -> None:
    library = Library(read_settings())
    if not (reach := Memos(library, "page", PageAddress).get("reach")):
        raise SetupError('The page has not been started yet, so run "matchreel serve" first.')
    show_owners_link(library, reach)


def show_owners_link(library: Library, reach: PageAddress) -> None:
    address = reach.sign_in(Passes(library).issue(Members(library).owner(), "link"))
    screen.say(f"The page is ready. This link signs you in as its owner: {address}")
    if reach.scope != "computer":
        screen.show_qr_code(address)
    if reach.caveat:
        screen.say(reach.caveat)


def _opened() -> Library:
    settings = read_settings()
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(settings))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    return Library(settings)


@contextmanager
def _until_interrupted(library: Library) -> Iterator[None]:
    with working(library):
        try:
            screen.say("The worker is ready.")
            yield
            threading.Event().wait()
        except KeyboardInterrupt:
            # Jobs are made to survive a sudden end, and a gentle one would wait for them.
            screen.say("Stopped. Unfinished jobs go on at the next start.")
            os._exit(0)
