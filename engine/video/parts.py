"""Turns the files that a user names into the parts of one match, in recording order."""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from engine.domain import limits
from engine.domain.errors import LimitError, VideoError
from engine.domain.source import Source
from engine.video.probe import CUT_OFF_SECONDS, probe

GOPRO_NAME = re.compile(r"G(?:OPR|[HXP](?P<chapter>\d\d))(?P<recording>\d{4})", re.IGNORECASE)
CLOCK_SLACK_SECONDS = 2.0


def open_parts(paths: Sequence[Path]) -> tuple[Source, ...]:
    """Probes the files, enforces the limits on a match, and counts a repeated file once."""
    if not paths:
        raise VideoError("Name at least one video of the match.")
    for path in paths:
        if path.is_dir():
            raise VideoError(f"{path} is a folder, so name the videos in it instead.")
        if not path.is_file():
            raise VideoError(f"There is no file {path}, so check its name.")
    if sum(path.stat().st_size for path in set(paths)) > limits.MATCH_BYTES:
        raise LimitError("The video is over the limit of 30 GB a match, so export it smaller.")

    distinct: dict[str, Source] = {}
    for number, path in enumerate(paths):
        source = probe(path, number)
        distinct.setdefault(source.fingerprint, source)
    if sum(part.seconds for part in distinct.values()) > limits.MATCH_SECONDS + CUT_OFF_SECONDS:
        raise LimitError("The video is over the limit of 4 hours a match, so send a part of it.")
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
