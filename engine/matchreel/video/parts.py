"""Turns the files that a user names into the parts of one match, in recording order."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from matchreel.domain import limits
from matchreel.domain.errors import VideoError
from matchreel.domain.heading import one_line
from matchreel.domain.source import Source
from matchreel.video.probe import probe

GOPRO_NAME = re.compile(r"G(?:OPR|[HXPL](?P<chapter>\d\d))(?P<recording>\d{4})", re.IGNORECASE)
PROXY_MARKS = re.compile(r"^(g[hxl]|vid|lrv)(?=[_\d])|(s0\d|[_ -]?(proxy|low|lr))$")
"""What cameras change in a name to tell a video from its low-resolution twin."""
CLOCK_SLACK_SECONDS = 2.0
TWIN_SLACK_SECONDS = 1.0
SAME_PICTURE_LEVELS, SAME_SCENE_CORRELATION = 14, 0.8
SIDECAR_NAME = re.compile(
    r"""^\.(_.*|[^.]*)$ | \.(
        thm|thv|scr|lrv|lrf|xml|xmp|aae|json|txt|log|srt|vtt|gpx|fit|nmea|gcsv   # about a video
        |jpe?g|png|gif|bmp|tiff?|webp|hei[cf]|hif|dng|gpr|arw|cr[23]|nef|rw2|raf|orf|insp  # photos
        |wav|aac|m4a|mp3                                                         # sound alone
        |db|ini|bin|bim|ppn|smi|cpi|mpl|bdm|bnp|inp|int|ind|tdt|tid|moi|pgi|ctg|sav|ifo|bup|url
    )$""",
    re.IGNORECASE | re.VERBOSE,
)


def is_sidecar(name: str) -> bool:
    """Whether a camera or a computer writes a file of this name beside the real videos."""
    return bool(SIDECAR_NAME.search(name))


def open_parts(
    paths: Sequence[Path], describe: Callable[[Path], Source] = probe
) -> tuple[Source, ...]:
    for path in paths:
        if path.is_dir():
            raise VideoError(f"{path} is a folder, so name the videos in it instead.")
        if not path.is_file():
            raise VideoError(f"There is no file {path}, so check its name.")
    limits.check_match_size(size=sum(path.stat().st_size for path in set(paths)))
    sources, refusals = [], {}
    for number, path in enumerate(paths):
        try:
            sources.append(replace(describe(path), number=number))
        except VideoError as refusal:
            if not is_sidecar(path.name):
                raise
            refusals[path.name] = refusal
    if not sources:
        raise next(iter(refusals.values()), VideoError("Name at least one video of the match."))
    first, *rest = arrange_parts(sources)
    limits.check_match_size(seconds=sum(part.seconds for part in (first, *rest)))
    if refusals:
        first = _warned(first, f"I left out what is not a video: {', '.join(refusals)}.")
    return first, *rest


def arrange_parts(sources: Sequence[Source], *, in_order: bool = False) -> tuple[Source, ...]:
    """Without repeated files and low-resolution twins, and in recording order unless they are
    `in_order` already. It opens no file."""
    distinct: dict[str, Source] = {}
    for source in sources:
        distinct.setdefault(source.fingerprint, source)
    full: dict[str, Source] = {}
    for source in sorted(distinct.values(), key=lambda source: -source.pixels):
        if twin := next((other for other in full.values() if _is_twin(source, other)), None):
            warning = f"I left out {source.path.name}, a smaller copy of {twin.path.name}."
            full[twin.fingerprint] = _warned(twin, warning)
        else:
            full[source.fingerprint] = source
    parts = [full[key] for key in distinct if key in full]
    return tuple(parts if in_order else in_recording_order(parts))


def _warned(source: Source, warning: str) -> Source:
    return replace(source, warnings=(*source.warnings, one_line(warning)))


def _is_twin(small: Source, full: Source) -> bool:
    """Whether one is a smaller copy of the other: as long, and with the same first picture."""
    if small.pixels >= full.pixels or abs(small.seconds - full.seconds) > TWIN_SLACK_SECONDS:
        return False
    if not (small.thumbnail and full.thumbnail):
        return False
    a, b = (np.frombuffer(part.thumbnail, np.uint8).astype(float) for part in (small, full))
    blank = min(a.std(), b.std()) < 2
    alike = blank or np.corrcoef(a, b)[0, 1] > SAME_SCENE_CORRELATION
    if len({PROXY_MARKS.sub("", part.path.stem.casefold()) for part in (small, full)}) == 1:
        if small.path.name != full.path.name:  # which would be from two cameras
            return bool(alike)
    elif _gopro_number(small) and _gopro_number(full):
        return False  # a fixed camera's chapters are as long, and look the same
    if small.recorded_at and full.recorded_at:
        apart = abs((small.recorded_at - full.recorded_at).total_seconds())
        if apart > CLOCK_SLACK_SECONDS:
            return False
        if alike and not blank and np.quantile(np.abs(a - b), 0.995) < SAME_PICTURE_LEVELS:
            return True
    return not blank and np.abs(a - b).max() < SAME_PICTURE_LEVELS


def in_recording_order(parts: list[Source]) -> list[Source]:
    """By GoPro's numbering, else by the cameras' clocks, else by timecode, else as given."""
    if all(map(_gopro_number, parts)):
        return sorted(parts, key=_gopro_number)
    clocks = {part: part.recorded_at.timestamp() for part in parts if part.recorded_at}
    timecodes = {part: part.timecode for part in parts if part.timecode is not None}
    # Some cameras give every chapter the time at which the recording began.
    both = {part: clocks[part] + timecodes[part] for part in clocks.keys() & timecodes.keys()}
    for starts in (clocks, both, timecodes):
        timed = sorted(starts, key=starts.__getitem__)
        # Files that overlap in time carry the time of an export, not of the recording.
        if len(timed) == len(parts) and all(
            starts[b] - starts[a] > max(0, min(a.seconds, b.seconds) - CLOCK_SLACK_SECONDS)
            for a, b in pairwise(timed)
        ):
            return timed
    names = [part.path.name for part in parts]
    if names == sorted(names):  # as a shell's * lists them, with clip10 before clip2
        return sorted(parts, key=lambda p: re.sub(r"\d+", lambda n: n[0].zfill(20), p.path.name))
    return parts


def _gopro_number(part: Source) -> str:
    """The recording's number and then the chapter's, even with other words around them."""
    name = GOPRO_NAME.search(part.path.stem)
    return name["recording"] + (name["chapter"] or "00") if name else ""
