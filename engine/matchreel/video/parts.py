"""Turns the files that a user names into the parts of one match, in recording order."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from matchreel.domain import limits
from matchreel.domain.errors import VideoError
from matchreel.domain.source import Source
from matchreel.video.fingerprint import fingerprint
from matchreel.video.probe import probe

GOPRO_NAME = re.compile(r"G(?:OPR|[HXP](?P<chapter>\d\d))(?P<recording>\d{4})", re.IGNORECASE)
CLOCK_SLACK_SECONDS = 2.0
SIDECAR_SUFFIXES = {".thm", ".lrv", ".lrf", ".xml", ".srt"}


def is_sidecar(name: str) -> bool:
    """Whether a camera or a computer writes a file of this name beside the real videos."""
    return name.startswith(".") or Path(name).suffix.casefold() in SIDECAR_SUFFIXES


def open_parts(
    paths: Sequence[Path], identify: Callable[[Path], str] = fingerprint
) -> tuple[Source, ...]:
    """Probes the files, and gives each the fingerprint that `identify` finds for it."""
    if not paths:
        raise VideoError("Name at least one video of the match.")
    for path in paths:
        if path.is_dir():
            raise VideoError(f"{path} is a folder, so name the videos in it instead.")
        if not path.is_file():
            raise VideoError(f"There is no file {path}, so check its name.")
    limits.check_match_size(size=sum(path.stat().st_size for path in set(paths)))
    sources = [probe(path, number) for number, path in enumerate(paths)]
    limits.check_match_size(seconds=sum(part.seconds for part in arrange_parts(sources)))
    return arrange_parts([replace(s, fingerprint=identify(s.path)) for s in sources])


def arrange_parts(sources: Sequence[Source]) -> tuple[Source, ...]:
    """In recording order, with a repeated file counted once. It opens no file."""
    distinct: dict[str, Source] = {}
    for source in sources:
        distinct.setdefault(source.fingerprint, source)
    return tuple(in_recording_order(list(distinct.values())))


def in_recording_order(parts: list[Source]) -> list[Source]:
    """By GoPro's numbering, else by the cameras' clocks, else as given."""
    gopro = {part: name for part in parts if (name := GOPRO_NAME.fullmatch(part.path.stem))}
    if len(gopro) == len(parts):
        return sorted(parts, key=lambda p: (gopro[p]["recording"], gopro[p]["chapter"] or "00"))

    clocks = {part: part.recorded_at.timestamp() for part in parts if part.recorded_at}
    timed = sorted(clocks, key=clocks.__getitem__)
    # Files that overlap in time carry the time of an export, not of the recording.
    if len(timed) == len(parts) and all(
        clocks[b] - clocks[a] >= min(a.seconds, b.seconds) - CLOCK_SLACK_SECONDS
        for a, b in pairwise(timed)
    ):
        return timed

    names = [part.path.name for part in parts]
    if names == sorted(names):  # as a shell's * lists them, with clip10 before clip2
        return sorted(parts, key=lambda p: re.sub(r"\d+", lambda n: n[0].zfill(20), p.path.name))
    return parts
