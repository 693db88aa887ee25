"""Tries each thing that matchreel depends on, and says how it went."""

import os
import shutil
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from sqlalchemy import select

from matchreel import gpu
from matchreel.club.values import Video
from matchreel.detection.choice import choose_detector
from matchreel.domain import limits
from matchreel.domain.errors import MatchreelError, SetupError
from matchreel.domain.limits import size_words
from matchreel.jobs.heartbeat import live_workers
from matchreel.library.database import Library
from matchreel.library.disk import check_volume, disk_use
from matchreel.library.tables import VideoRow
from matchreel.library.videos import is_missing
from matchreel.rendering.encoders import NVENC, best_encoder
from matchreel.sports import all_sports, club_files
from matchreel.threads import usable_cores

MATCH_BYTES = 8 * 10**9
"""90 minutes at 12 Mb/s."""
Check = Callable[[Library], str]
"""Gives a finding, or raises one that needs mending."""


@dataclass(frozen=True)
class Finding:
    topic: str
    words: str
    well: bool


def examine(library: Library, checks: dict[str, Check]) -> Iterator[Finding]:
    for topic, check in checks.items():
        try:
            yield Finding(topic, check(library), well=True)
        except MatchreelError as problem:
            yield Finding(topic, str(problem), well=False)


def _detector(library: Library) -> str:
    detector = choose_detector(library.settings)
    watcher = detector.new_finder(False, gpu.torch_device())
    grass = np.full((720, 1280, 3), (60, 140, 70), np.uint8)
    watcher.find(grass, [])
    began = time.perf_counter()
    watcher.find(grass, [])
    name = detector.announcement.removeprefix("Detector: ")
    return f"{name} A look takes {1000 * (time.perf_counter() - began):.0f} ms."


def _gpu(_library: Library) -> str:
    if not gpu.has_driver():
        return f"No NVIDIA card, so {usable_cores()} processor cores do the work."
    if not gpu.torch_device():
        raise SetupError("There is an NVIDIA driver, but this build of torch cannot use the card.")
    import torch

    encodes = "and encodes reels" if best_encoder() == NVENC else "but does not encode reels"
    return f"{torch.cuda.get_device_name()} finds and follows the players, {encodes}."


def _disk(library: Library) -> str:
    free = shutil.disk_usage(library.home).free
    words = f"{size_words(disk_use(library).used)} used in {library.home}, {size_words(free)} free"
    if free < 2 * limits.SPARE_DISK_BYTES:
        raise SetupError(f"{words}, so delete a match or free some space.")
    return f"{words}: room for about {(free - limits.SPARE_DISK_BYTES) // MATCH_BYTES} matches."


def _database(library: Library) -> str:
    library.check_whole()
    check_volume(library)
    return "PostgreSQL." if library.settings.database_url else "SQLite."


def _videos(library: Library) -> str:
    with library.session() as session:
        rows = session.scalars(select(VideoRow)).all()
    if missing := [row for row in rows if is_missing(library, row)]:
        paths = ", ".join(f"videos/{row.fingerprint}/{row.name}" for row in missing)
        raise SetupError(
            f"{len(missing)} of {len(rows)} are missing or damaged in {library.home} ({paths}), "
            "so copy them back from a backup, or send them again."
        )
    stuck = sum(bool(Video.of(library, row).job.problem) for row in rows)
    return f"{len(rows)} in the library" + f", {stuck} failed or held up" * bool(stuck) + "."


def _sports(library: Library) -> str:
    for sport in all_sports():
        for path in filter(None, club_files(sport, library.settings)):
            if not (path.is_file() and os.access(path, os.R_OK)):
                raise SetupError(f"{sport.label} is set to use {path}, which cannot be read.")
    return f"{', '.join(sport.label for sport in all_sports())}."


def _workers(library: Library) -> str:
    return ", ".join(live_workers(library)) or 'None is running; "matchreel serve" starts one.'


CHECKS: dict[str, Check] = {
    "Detector": _detector,
    "GPU": _gpu,
    "Disk": _disk,
    "Database": _database,
    "Videos": _videos,
    "Sports": _sports,
    "Workers": _workers,
}
