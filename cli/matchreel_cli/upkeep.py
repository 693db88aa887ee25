"""The commands for whoever looks after the club's computer."""

import socket
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from matchreel.domain.errors import SetupError
from matchreel_cli import screen

if TYPE_CHECKING:
    from matchreel.library.database import Library

app = typer.Typer()
Folder = Annotated[Path, typer.Argument(metavar="FOLDER")]


@app.command()
def setup(
    port: Annotated[int, typer.Option(min=1, max=65535, help="The page's port.")] = 8501,
) -> None:
    """Name the club, and give it a bot, an HTTPS address and a start at log-in."""
    from matchreel_cli.setup import set_up

    set_up(port)


@app.command()
def doctor() -> None:
    """Check the detector, the GPU, the disk, the database, the videos, the workers and the bot."""
    from matchreel.club.service import Club
    from matchreel.doctor import CHECKS, examine
    from matchreel_bot.app import check_bot

    problems = 0
    for finding in examine(_library(), CHECKS | {"Bot": lambda library: check_bot(Club(library))}):
        screen.say(f"{'ok ' if finding.well else 'BAD'} {finding.topic}: {finding.words}")
        problems += not finding.well
    if problems:
        raise SetupError("Mend what is marked BAD, and run this again.")


@app.command()
def health() -> None:
    """Succeed only if a worker on this computer is alive. For a container's health check."""
    from matchreel.jobs.heartbeat import live_workers

    hosts = {name.rpartition("-")[0] for name in live_workers(_library())}
    if socket.gethostname() not in hosts:
        raise SetupError("No worker on this computer is running.")
    screen.say("The worker is alive.")


@app.command()
def backup(folder: Folder) -> None:
    """Copy the library to a folder, or bring an earlier copy up to date."""
    from matchreel.library.backup import back_up
    from matchreel.settings import read_settings

    back_up(read_settings(), folder)
    screen.say(f"The library is backed up in {folder}.")


@app.command()
def restore(folder: Folder) -> None:
    """Fill a new library from a backup."""
    from matchreel.library import backup

    backup.restore(folder, _library())
    screen.say("The library is restored.")


def _library() -> "Library":
    from matchreel.library.database import Library
    from matchreel.settings import read_settings

    return Library(read_settings())
