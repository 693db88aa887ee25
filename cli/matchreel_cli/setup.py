"""Walks a volunteer from a fresh install to a club that works from the pitch."""

from collections.abc import Callable

import typer

from matchreel.club.service import Club
from matchreel.domain.errors import MatchreelError
from matchreel.library.database import Library
from matchreel.settings import read_settings, settings_with, store_setting
from matchreel_bot.app import bot_name
from matchreel_cli import autostart, screen, tunnel

TOKEN = """
Parents can ask for reels in Telegram. For that, write /newbot to https://t.me/BotFather,
choose a name, and copy the token that it gives you."""
ADDRESS = """
To upload from the pitch, phones need an HTTPS address that leads to this computer. Without one,
a whole match has to go by Google Drive or YouTube."""
NO_TAILSCALE = "The easiest way is to install https://tailscale.com/download and run this again."
FUNNEL = "Open the page to the internet with Tailscale Funnel? Only members can sign in."


def set_up(port: int) -> None:
    club = Club(Library(read_settings()))
    screen.say("Press Enter to leave anything as it is. You can run this again at any time.")
    name = typer.prompt("The club's name", club.name, show_default=bool(club.name))
    club.rename(club.members.owner(), name)
    screen.say(TOKEN)
    _until_it_works(_token)
    screen.say(ADDRESS)
    _until_it_works(lambda: _address(port))
    if typer.confirm("\nStart matchreel whenever you log in?"):
        _until_it_works(_at_login, once=True)
    screen.say('\nAll set. Start it now with "serve".')


def _token() -> None:
    if token := typer.prompt("The bot's token", "", show_default=False, hide_input=True):
        screen.say(f"That is @{bot_name(settings_with(telegram_token=token))}.")
        store_setting("telegram_token", token.strip())


def _address(port: int) -> None:
    if tunnel.has_tailscale() and typer.confirm(FUNNEL):
        typed = tunnel.start_funnel(port)
    else:
        screen.say("Or use a tunnel of your own." if tunnel.has_tailscale() else NO_TAILSCALE)
        typed = typer.prompt("An address that you have already", "", show_default=False)
    if typed and (address := settings_with(public_url=typed).public_url):
        tunnel.check_leads_here(address, port)
        store_setting("public_url", address)
        screen.say(f"The page will be at {address}")


def _at_login() -> None:
    path = autostart.install(read_settings().home.absolute())
    screen.say(f"It will. To stop that, delete {path}")


def _until_it_works(step: Callable[[], None], *, once: bool = False) -> None:
    while True:
        try:
            return step()
        except MatchreelError as problem:
            screen.say(str(problem))
            if once:
                return None
