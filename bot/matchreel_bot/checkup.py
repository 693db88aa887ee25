"""Asks Telegram whether the bot's token works."""

import asyncio

from telegram import Bot
from telegram.error import InvalidToken, TelegramError

from matchreel.domain.errors import SetupError
from matchreel.library.database import Library
from matchreel.library.members import Members
from matchreel_bot import texts
from matchreel_bot.app import api_root


def check_bot(library: Library) -> str:
    token = library.settings.telegram_token
    if token is None:
        return "None, because MATCHREEL_TELEGRAM_TOKEN is not set."

    async def name() -> str:
        async with Bot(token.get_secret_value(), f"{api_root(library.settings)}/bot") as bot:
            return bot.username

    try:  # an error's own text may hold the token
        username = asyncio.run(name())
    except InvalidToken:
        raise SetupError(texts.BAD_TOKEN) from None
    except TelegramError:
        raise SetupError("Telegram cannot be reached, so check the network.") from None
    owned = any(member.owner and member.telegram_id for member in Members(library).all())
    return f"@{username}" + ("." if owned else ', which needs the code that "serve" prints.')
