"""Keeps what a sport made of some footage, so that the next request need not load its signals.

A reading is filed under everything that it depends on, the rules' own code included, so a stale
one is never found.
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
from matchreel.files import written_whole
from matchreel.video.fingerprint import fingerprint

RULE_FOLDERS = ("domain", "signals", "sports")
MOST_READINGS = 6
"""Of matches that begin with one video. Each score that someone gives makes another."""


@dataclass(frozen=True)
class Reading:
    match: Match
    remarks: tuple[str, ...]
    """What the user should know about the files."""


@dataclass(frozen=True)
class _Words:
    """The parts of a reading that are not arrays."""

    plays: tuple[Play, ...]
    periods: tuple[Period, ...]
    teams: tuple[Team, ...]
    warnings: tuple[str, ...]
    curves: tuple[str, ...]
    cues: tuple[str, ...]
    clock: tuple[ClockRun, ...]
    replays: tuple[tuple[float, float], ...]
    remarks: tuple[str, ...]


WORDS = TypeAdapter(_Words)


def reading_path(
    home: Path, footage: Footage, detectors: Sequence[str], sport: Sport, request: Request
) -> Path:
    files = [(part.fingerprint, part.path.name) for part in footage.parts]
    score = request.score and (request.score, request.our_colour, request.their_colour)
    own = [path.is_file() and fingerprint(path) for path in sport.own_files()]
    hints = score, request.wearing, own
    key = hashlib.sha256(ascii((_rules(), files, detectors, sport.name, hints)).encode())
    return home / "signals" / files[0][0] / "readings" / f"{key.hexdigest()[:32]}.npz"


def keep_reading(path: Path, reading: Reading) -> None:
    match = reading.match
    words = _Words(
        match.plays,
        match.periods,
        match.teams,
        match.warnings,
        tuple(match.curves),
        tuple(match.cues),
        match.clock,
        match.replays,
        reading.remarks,
    )
    arrays: dict[str, Any] = {
        "words": np.frombuffer(WORDS.dump_json(words), np.uint8),
        "player_team": match.player_team,
        "focus": match.focus,
        "curves": np.array(list(match.curves.values())),
        "cues": np.array(list(match.cues.values())),
        **match.players.columns(),
    }
    with written_whole(path) as unfinished, unfinished.open("wb") as file:
        np.savez(file, **arrays)
    with suppress(FileNotFoundError):  # someone else is tidying up too
        by_age = sorted(path.parent.glob("*.npz"), key=lambda other: -other.stat().st_mtime)
        for old in by_age[MOST_READINGS:]:
            old.unlink()


def kept_reading(path: Path, footage: Footage) -> Reading | None:
    try:
        with path.open("rb") as file, np.load(file) as arrays:
            words = WORDS.validate_json(arrays["words"].tobytes())
            players = People(**{field.name: arrays[field.name] for field in fields(People)})
            match = Match(
                footage,
                words.plays,
                words.periods,
                words.teams,
                players,
                arrays["player_team"],
                arrays["focus"],
                dict(zip(words.curves, arrays["curves"], strict=True)),
                words.warnings,
                dict(zip(words.cues, arrays["cues"], strict=True)),
                words.clock,
                words.replays,
            )
    except (OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile):
        return None
    return Reading(match, words.remarks)


@cache
def _rules() -> str:
    folders = [Path(__file__).parents[1] / name for name in RULE_FOLDERS]
    files = [f for folder in folders for f in folder.rglob("*.*") if f.suffix != ".pyc"]
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(files))).hexdigest()
