"""The sports. Each is a folder whose `SPORT` names its kinds and turns signals into plays."""

import importlib
import pkgutil
from collections.abc import Callable

from engine.domain.errors import RequestError
from engine.domain.footage import Footage
from engine.domain.match import Match, Sport
from engine.domain.request import Request


def sport_named(name: str) -> Sport:
    folders = {
        module.name.replace("_", "-"): module.name for module in pkgutil.iter_modules(__path__)
    }
    folder = folders.get("-".join(name.casefold().replace("_", " ").split()))
    if folder is None:
        raise RequestError(f'I do not know the sport "{name}"; choose from: {", ".join(folders)}.')
    sport: Sport = importlib.import_module(f"{__name__}.{folder}").SPORT
    return sport


def reader_in(folder: str) -> Callable[[Footage, Request], Match]:
    """A sport's `reading.read_match`. It is slow to import, and a stored match does not need it."""

    def read_match(footage: Footage, request: Request) -> Match:
        match: Match = importlib.import_module(f"{folder}.reading").read_match(footage, request)
        return match

    return read_match
