"""A match's parts from the files and links that a caller names. Links are measured as they come."""

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from os import PathLike
from pathlib import Path

from matchreel.detection.choice import choose_detector
from matchreel.domain.errors import MatchreelError
from matchreel.domain.match import Sport
from matchreel.domain.progress import Progress
from matchreel.domain.source import Source
from matchreel.downloads.links import is_link
from matchreel.files import scratch_folder
from matchreel.library.database import Library
from matchreel.library.videos import outside_source
from matchreel.signals.early import adopt_measured, measure_arrived
from matchreel.video.arriving import Arrival
from matchreel.video.parts import open_parts

CHECK_SECONDS = 0.5


def gather_parts(
    library: Library, sources: Sequence[str | PathLike[str]], sport: Sport, progress: Progress
) -> tuple[Source, ...]:
    with ExitStack() as scratch:
        paths, arrivals = [], {}
        for source in sources:
            path = Path(source)
            if is_link(source):
                arrival = Arrival(scratch.enter_context(scratch_folder(library.home / "downloads")))
                path = _download(library, str(source), arrival, sport, progress)
                arrivals[path] = arrival
            paths.append(path)
        parts = open_parts(paths, partial(outside_source, library))
        for part in (part for part in parts if part.path in arrivals):
            adopt_measured(arrivals[part.path], part, library.home)
    return parts


def _download(
    library: Library, link: str, arrival: Arrival, sport: Sport, progress: Progress
) -> Path:
    from matchreel.downloads.download import cached_download  # yt-dlp is slow to import

    def measure() -> None:
        while not ended.wait(CHECK_SECONDS):
            with suppress(MatchreelError, OSError):  # the analysis will meet it too
                if arrival.is_due:
                    measure_arrived(arrival, choose_detector(library.settings), sport)

    ended = threading.Event()
    with ThreadPoolExecutor(1) as beside:
        beside.submit(measure)
        try:
            return cached_download(link, library.settings, progress, arrival)
        finally:
            ended.set()
