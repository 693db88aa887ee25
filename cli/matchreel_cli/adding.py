"""Puts a camera card's files, or links, into the club's library as its owner."""

import os
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import pairwise
from pathlib import Path

from matchreel.club.service import Club
from matchreel.club.videos import NewVideo
from matchreel.domain.errors import RequestError
from matchreel.domain.source import Source
from matchreel.downloads.links import is_link
from matchreel.files import write_error
from matchreel.jobs.heartbeat import live_workers
from matchreel.library.database import Library
from matchreel.settings import read_settings
from matchreel.sports import sport_named
from matchreel.video.parts import open_parts
from matchreel.video.probe import probe
from matchreel_cli import screen

BETWEEN_MATCHES = timedelta(hours=3)


def add_match(sources: Sequence[str], match_id: int | None, sport_name: str | None) -> None:
    """Everything is checked before anything is copied. The files themselves are only read."""
    sport = sport_named(sport_name) if sport_name else None
    links = [NewVideo.link(source) for source in sources if is_link(source)]
    paths = [file for source in sources if not is_link(source) for file in _files(Path(source))]
    parts = open_parts(paths, _known_by_path) if paths or not links else ()
    os.umask(0o077)
    club = Club(library := Library(read_settings()))
    owner = club.members.owner()
    if match_id is not None and not club.matches.find(match_id):
        raise RequestError(f"The club has no match {match_id}.")
    outings = _by_outing(parts) if any(Path(s).is_dir() for s in sources) else [list(parts)]
    if len(outings) > 1 and (match_id or links):
        raise RequestError("That folder holds more than one match, so name this match's files.")
    for warning in (warning for part in parts for warning in part.warnings):
        screen.say(warning)
    for outing in outings:
        into = match_id
        with screen.showing_progress() as progress:
            for part in outing:
                try:
                    into = club.uploads.add_file(owner, part.path, into, progress)
                except OSError as error:
                    raise write_error(error, library.home) from error
        if links:
            into = club.videos.add(owner, links, into or club.videos.match_with(links))[0].match_id
        match = club.matches.get(into or 0)
        if sport:
            club.matches.choose_sport(owner, sport, match.id)
        count = "1 video" if len(match.videos) == 1 else f"{len(match.videos)} videos"
        screen.say(f"Match {match.id} ({match.title}) has {count}.")
    if not live_workers(library):
        screen.say('I will watch it once "matchreel serve" is running.')


def _known_by_path(path: Path) -> Source:
    """Only the library's hash of the whole content may say that two files are one."""
    return replace(probe(path), fingerprint=str(path.resolve()))


def _by_outing(parts: Sequence[Source]) -> list[list[Source]]:
    """A card that was not wiped holds earlier matches too."""
    outings = [list(parts[:1])]
    for before, part in pairwise(parts):
        times = before.recorded_at, part.recorded_at
        if times[0] and times[1] and abs(times[1] - times[0]) > BETWEEN_MATCHES:
            outings.append([])
        outings[-1].append(part)
    return outings


def _files(path: Path) -> list[Path]:
    """A folder's files, at any depth, less the hidden folders that systems put on a card."""
    if not path.is_dir():
        return [path]
    inside = (file for file in path.rglob("*") if file.is_file())
    return sorted(
        f for f in inside if not any(p.startswith(".") for p in f.relative_to(path).parts)
    )
