"""Stores what a sport made of some footage, so that the next request need not load its signals.

A match is filed under everything that it depends on, the rules' own code included, so a stale one
is never found.
"""

import hashlib
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import TypeAdapter

from matchreel.domain.footage import Footage
from matchreel.domain.kit import Team
from matchreel.domain.match import ClockRun, Match, Period, Sport
from matchreel.domain.play import Play
from matchreel.domain.request import Request
from matchreel.domain.signals import People
from matchreel.domain.source import Filming
from matchreel.files import written_whole
from matchreel.settings import Settings
from matchreel.sports import club_files
from matchreel.video.fingerprint import fingerprint

ENGINE = Path(__file__).parents[1]
MOST_MATCHES = 6
"""Of those that begin with one video. Each score that someone gives makes another."""


@dataclass(frozen=True)
class CachedMatch:
    match: Match
    file_warnings: tuple[str, ...]
    """What the signals showed of the files, such as that one is cut off."""


@dataclass(frozen=True)
class _JsonFields:
    """The fields of a `Match` that hold no arrays."""

    plays: tuple[Play, ...]
    periods: tuple[Period, ...]
    teams: tuple[Team, ...]
    warnings: tuple[str, ...]
    clock: tuple[ClockRun, ...]
    replays: tuple[tuple[float, float], ...]
    likelier_sport: str | None
    filming: tuple[Filming, ...]


JSON = TypeAdapter(_JsonFields)


def path_for(
    footage: Footage, detectors: Sequence[str], sport: Sport, request: Request, settings: Settings
) -> Path:
    files = [(part.fingerprint, part.path.name) for part in footage.parts]
    score = request.score and (request.score, request.our_colour, request.their_colour)
    own = [path and path.is_file() and fingerprint(path) for path in club_files(sport, settings)]
    key = ascii((rules_hash(sport.name), files, detectors, score, request.wearing, own))
    name = hashlib.sha256(key.encode()).hexdigest()[:32]
    return settings.home / "signals" / files[0][0] / "readings" / f"{name}.npz"


def save(path: Path, cached: CachedMatch) -> None:
    match = cached.match
    plain = _JsonFields(*(getattr(match, field.name) for field in fields(_JsonFields)))
    arrays: dict[str, Any] = {
        "json": np.frombuffer(JSON.dump_json(plain), np.uint8),
        "file_warnings": np.array(cached.file_warnings, str),
        "player_team": match.player_team,
        "focus": match.focus,
        **{f"curves:{name}": curve for name, curve in match.curves.items()},
        **{f"cues:{name}": cue for name, cue in match.cues.items()},
        **match.players.columns(),
    }
    with written_whole(path) as unfinished, unfinished.open("wb") as file:
        np.savez(file, **arrays)
    with suppress(FileNotFoundError):  # someone else is tidying up too
        by_age = sorted(path.parent.glob("*.npz"), key=lambda other: -other.stat().st_mtime)
        for old in by_age[MOST_MATCHES:]:
            old.unlink()


def load(path: Path, footage: Footage) -> CachedMatch | None:
    def group(prefix: str) -> dict[str, Any]:
        return {key.removeprefix(prefix): arrays[key] for key in arrays if key.startswith(prefix)}

    try:
        with path.open("rb") as file, np.load(file) as arrays:
            match = Match(
                footage,
                players=People(**{field.name: arrays[field.name] for field in fields(People)}),
                player_team=arrays["player_team"],
                focus=arrays["focus"],
                curves=group("curves:"),
                cues=group("cues:"),
                **vars(JSON.validate_json(arrays["json"].tobytes())),
            )
            return CachedMatch(match, tuple(arrays["file_warnings"].tolist()))
    except (OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile):
        return None


@cache
def rules_hash(sport: str, engine: Path = ENGINE) -> str:
    """Of the sport's folder, the folders beside it that it imports, and the layers below it."""

    def content(folder: Path, pattern: str = "**/*.*") -> bytes:
        return b"".join(f.read_bytes() for f in sorted(folder.glob(pattern)) if f.suffix != ".pyc")

    sports = engine / "sports"
    own = content(sports / sport.replace("-", "_"))
    used = [other for other in sorted(sports.iterdir()) if f"sports.{other.name}".encode() in own]
    below = map(content, (*used, engine / "domain", engine / "signals"))
    return hashlib.sha256(b"".join((own, content(sports, "*.py"), *below))).hexdigest()
