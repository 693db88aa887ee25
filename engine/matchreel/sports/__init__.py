"""The sports. Each is a folder whose `SPORT` names its kinds and turns signals into plays."""

import importlib
import pkgutil
import re
from functools import cache
from pathlib import Path

from matchreel.domain.errors import RequestError
from matchreel.domain.footage import Footage
from matchreel.domain.match import Match, MatchReader, Sport
from matchreel.domain.request import Request
from matchreel.settings import Settings

DEFAULT_SPORT = "soccer"


@cache
def all_sports() -> tuple[Sport, ...]:
    """The default comes first."""
    folders = (module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)
    packages = (importlib.import_module(f"{__name__}.{folder}") for folder in folders)
    sports = (package.SPORT for package in packages if hasattr(package, "SPORT"))
    return tuple(sorted(sports, key=lambda sport: sport.name != DEFAULT_SPORT))


def sport_named(name: str) -> Sport:
    for sport in all_sports():
        if _plain(name) in map(_plain, (sport.name, *sport.words)):
            return sport
    names = ", ".join(sport.name for sport in all_sports())
    raise RequestError(f'I do not know the sport "{name}"; choose from: {names}.')


PLACES = r" \w+ (?:courts?|clubs?|balls?|lessons?|practice|mom|mum|dad|shoes|boots)(?= )"
"""In "by the tennis courts" no sport is named."""


def sport_in(text: str) -> Sport | None:
    """The sport that a message names. Plain "football" could be either, and names none."""
    words = re.sub(PLACES, " ", f" {_plain(text)} ")
    named = [s for s in all_sports() if any(f" {_plain(w)} " in words for w in (s.name, *s.words))]
    if len(named) > 1:
        raise RequestError(f"Is it {named[0].label} or {named[1].label}? Please name one.")
    return named[0] if named else None


def _plain(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def club_files(sport: Sport, settings: Settings) -> list[Path | None]:
    """The files that `Sport.read_match` takes."""
    return [getattr(settings, name) for name in sport.file_settings]


def lazy_pipeline(package: str) -> MatchReader:
    """A sport's `pipeline.read_match`. It is slow to import, and a cached match needs none."""

    def read_match(footage: Footage, request: Request, /, *files: Path | None) -> Match:
        reader: MatchReader = importlib.import_module(f"{package}.pipeline").read_match
        return reader(footage, request, *files)

    return read_match
