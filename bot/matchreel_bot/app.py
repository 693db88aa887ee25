"""Connects to Telegram and keeps the bot going."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from telegram import Bot, Update
from telegram.error import Conflict, InvalidToken, NetworkError, TelegramError
from telegram.ext import Application, ApplicationBuilder
from telegram.request import HTTPXRequest

from matchreel.club.service import Club
from matchreel.domain.errors import SetupError
from matchreel.settings import Settings
from matchreel_bot import handlers, texts
from matchreel_bot.rate_limits import RateLimiter
from matchreel_bot.tracking import ReplyTracker
from matchreel_bot.turn import Chats

CLOUD_API = "https://api.telegram.org"
UPDATES = [Update.MESSAGE, Update.EDITED_MESSAGE, Update.CALLBACK_QUERY, Update.MY_CHAT_MEMBER]
POLL_SECONDS, RETRY_SECONDS = 25, 3

App = Application[Any, Any, Any, Any, Any, Any]
log = logging.getLogger(__name__)


async def run_bot(club: Club, say: Callable[[str], None]) -> None:
    settings, root = club.settings, _api_root(club.settings)
    assert settings.telegram_token
    request = HTTPXRequest(connect_timeout=15, read_timeout=30, write_timeout=30, pool_timeout=30)
    try:
        builder = ApplicationBuilder().token(settings.telegram_token.get_secret_value())
        builder.base_url(f"{root}/bot").base_file_url(f"{root}/file/bot").request(request)
        application = builder.rate_limiter(RateLimiter()).updater(None).job_queue(None).build()
        await _connect(application)
        handlers.wire(application, chats := Chats(club, application.bot))
        if settings.telegram_owner:
            club.members.appoint_owner(settings.telegram_owner)
        club.note_bot(chats.bot.username)
        say(f"The bot is running as @{chats.bot.username}.")
        if code := club.invitations.claim_code():
            say(f"To become its owner, open https://t.me/{chats.bot.username}?start={code}")
            say(f"or send it this code: {code}")
        await asyncio.gather(Inbox(application, chats).run(), ReplyTracker(chats).run())
    except InvalidToken:  # whose text has the token in it
        raise SetupError(texts.BAD_TOKEN) from None


def check_bot(club: Club) -> str:
    """Asks Telegram whether the token works."""
    if club.settings.telegram_token is None:
        return 'None, because it has no token. "setup" asks for one.'
    owned = any(member.owner and member.telegram_id for member in club.members.all())
    unowned = ', which needs the code that "serve" prints.'
    return f"@{bot_name(club.settings)}" + ("." if owned else unowned)


def bot_name(settings: Settings) -> str:
    token = settings.telegram_token.get_secret_value() if settings.telegram_token else ""

    async def name() -> str:
        async with Bot(token, f"{_api_root(settings)}/bot") as bot:
            return bot.username

    try:  # an error's own text may hold the token
        return asyncio.run(name())
    except InvalidToken:
        raise SetupError(texts.BAD_TOKEN) from None
    except TelegramError:
        raise SetupError("Telegram cannot be reached, so check the network.") from None


def _api_root(settings: Settings) -> str:
    return (settings.telegram_api or CLOUD_API).rstrip("/")


async def _connect(application: App) -> None:
    """A computer that has just started may not have its network yet."""
    while True:
        try:
            await application.initialize()
            await application.bot.delete_webhook()
            await application.bot.set_my_commands(handlers.MENU)
        except NetworkError as error:
            log.warning("Telegram cannot be reached yet: %s", error)
            await asyncio.sleep(RETRY_SECONDS)
        else:
            return


class Inbox:
    """Fetches updates, and stores each until it has been dealt with, since Telegram forgets it once
    the next are asked for. A person's are taken in order, and different people's side by side."""

    def __init__(self, application: App, chats: Chats) -> None:
        self._application, self._stored = application, chats.state.inbox
        self._turns: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._tasks: dict[int, asyncio.Task[None]] = {}

    async def run(self) -> None:
        bot, offset = self._application.bot, None
        for content in self._stored.all().values():
            self._start(Update.de_json(content, bot))
        while True:
            try:
                for update in await bot.get_updates(
                    offset, timeout=POLL_SECONDS, allowed_updates=UPDATES
                ):
                    if update.update_id not in self._tasks:
                        self._stored.put(f"{update.update_id:020}", update.to_dict())
                        self._start(update)
                    offset = update.update_id + 1
            except InvalidToken:
                raise
            except Exception as error:
                why = "the bot is also running elsewhere" if isinstance(error, Conflict) else error
                log.warning("No updates: %s", why)
                await asyncio.sleep(RETRY_SECONDS)

    def _start(self, update: Update) -> None:
        self._tasks[update.update_id] = asyncio.create_task(self._deal_with(update))

    async def _deal_with(self, update: Update) -> None:
        async with self._turns[update.effective_user.id if update.effective_user else 0]:
            await self._application.process_update(update)
        self._stored.drop(f"{update.update_id:020}")
        del self._tasks[update.update_id]
        if not self._tasks:  # a chat's own words are not kept
            self._stored.erase_dropped()
