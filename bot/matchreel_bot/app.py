"""Connects to Telegram and keeps the bot going."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

from telegram import Update
from telegram.error import Conflict, Forbidden, InvalidToken, NetworkError, TelegramError
from telegram.ext import ExtBot
from telegram.request import HTTPXRequest

from matchreel.club.address import PageAddress
from matchreel.domain.errors import SetupError
from matchreel.library.database import Library
from matchreel.settings import Settings
from matchreel_bot import texts
from matchreel_bot.club import Club
from matchreel_bot.commands import COMMANDS
from matchreel_bot.courier import Courier
from matchreel_bot.memory import Place
from matchreel_bot.pacing import Pacer
from matchreel_bot.router import Router

CLOUD_API = "https://api.telegram.org"
UPDATES = [Update.MESSAGE, Update.EDITED_MESSAGE, Update.CALLBACK_QUERY, Update.MY_CHAT_MEMBER]
POLL_SECONDS = 25
RETRY_SECONDS = 3

log = logging.getLogger(__name__)


def api_root(settings: Settings) -> str:
    return (settings.telegram_api or CLOUD_API).rstrip("/")


async def run_bot(library: Library, reach: PageAddress, say: Callable[[str], None]) -> None:
    settings = library.settings
    assert settings.telegram_token
    root = api_root(settings)
    try:
        bot = ExtBot(
            settings.telegram_token.get_secret_value(),
            base_url=f"{root}/bot",
            base_file_url=f"{root}/file/bot",
            request=HTTPXRequest(
                connect_timeout=15, read_timeout=30, write_timeout=30, pool_timeout=30
            ),
            rate_limiter=Pacer(),
        )
        await _connect(bot)
        club = Club(library, bot, reach)
        if settings.telegram_owner:
            club.members.appoint_owner(settings.telegram_owner)
        say(f"The bot is running as @{bot.username}.")
        if code := club.members.claim_code():
            say(f"To become its owner, open https://t.me/{bot.username}?start={code}")
            say(f"or send it this code: {code}")
        await asyncio.gather(_Inbox(club).run(), Courier(club).run())
    except InvalidToken:  # whose text has the token in it
        raise SetupError(texts.BAD_TOKEN) from None


async def _connect(bot: ExtBot[None]) -> None:
    """A computer that has just started may not have its network yet."""
    menu = [("reel", "Make a reel of a link or a video")]
    menu += [(name, description) for name, (_, description) in COMMANDS.items()]
    while True:
        try:
            await bot.initialize()
            await bot.delete_webhook()
            await bot.set_my_commands(menu)
        except NetworkError as error:
            log.warning("Telegram cannot be reached yet: %s", error)
            await asyncio.sleep(RETRY_SECONDS)
        else:
            return


class _Inbox:
    """Telegram forgets an update once the next are asked for, so each is stored until it has been
    dealt with. A person's updates are taken in order, and different people's side by side."""

    def __init__(self, club: Club) -> None:
        self._club, self._router = club, Router(club)
        self._turns: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._tasks: dict[int, asyncio.Task[None]] = {}

    async def run(self) -> None:
        bot, stored, offset = self._club.bot, self._club.memory.inbox, None
        for content in stored.all().values():
            self._start(Update.de_json(content, bot))
        while True:
            try:
                for update in await bot.get_updates(
                    offset, timeout=POLL_SECONDS, allowed_updates=UPDATES
                ):
                    if update.update_id not in self._tasks:
                        stored.put(_key(update), update.to_dict())
                        self._start(update)
                    offset = update.update_id + 1
            except InvalidToken:
                raise
            except Exception as error:
                twice = isinstance(error, Conflict)
                log.warning(
                    "No updates: %s", "the bot is also running elsewhere" if twice else error
                )
                await asyncio.sleep(RETRY_SECONDS)

    def _start(self, update: Update) -> None:
        self._tasks[update.update_id] = asyncio.create_task(self._deal_with(update))

    async def _deal_with(self, update: Update) -> None:
        chat, user = update.effective_chat, update.effective_user
        async with self._turns[user.id if user else 0]:
            try:
                await self._router.handle(update)
            except Forbidden:
                pass  # they have blocked the bot
            except Exception:
                log.exception("An update could not be dealt with.")
                with suppress(TelegramError):
                    if chat:
                        await self._club.say(Place(chat.id), texts.SORRY)
        self._club.memory.inbox.drop(_key(update))
        del self._tasks[update.update_id]


def _key(update: Update) -> str:
    return f"{update.update_id:020}"
