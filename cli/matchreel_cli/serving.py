"""Runs the long-lived parts until they are interrupted."""

import asyncio
import logging
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from matchreel.club.service import Club
from matchreel.domain.errors import SetupError
from matchreel.jobs.worker import working
from matchreel.library.database import Library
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
    try:
        only_one = FileLock(library.home / "serve.lock").acquire(timeout=0)
    except Timeout:
        raise SetupError(
            f'matchreel is serving {library.home} already; "matchreel worker" adds a worker.'
        ) from None
    listener, address = listen(library.settings, port, lan=lan)
    with only_one, _until_interrupted(library):
        from matchreel_web.server import start_page

        start_page(club := Club(library, address), listener)
        show_owners_link(club)
        if library.settings.telegram_token:
            from matchreel_bot.app import run_bot

            asyncio.run(run_bot(club, screen.say))
        screen.say("There is no bot, because MATCHREEL_TELEGRAM_TOKEN is not set.")


def work() -> None:
    with _until_interrupted(_opened()):
        pass


def link() -> None:
    show_owners_link(Club(Library(read_settings())))


def show_owners_link(club: Club) -> None:
    address, link = club.address, club.sign_in_link(club.members.owner())
    screen.say(f"The page is ready. This link signs you in as its owner: {link}")
    if address.scope != "computer":
        screen.show_qr_code(link)
    if address.caveat:
        screen.say(address.owners_caveat)


def _opened() -> Library:
    os.umask(0o077)  # the home folder may be one that others can read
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
