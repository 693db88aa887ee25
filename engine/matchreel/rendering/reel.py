"""Renders a cut list. Each clip is encoded alone and kept a while, so a re-cut encodes only what
has changed."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from matchreel.domain.cut_list import CutList
from matchreel.domain.match import Match
from matchreel.domain.progress import Progress
from matchreel.files import written_whole
from matchreel.rendering.bit_rates import BitRates, rates_within
from matchreel.rendering.clip_cache import ClipCache
from matchreel.rendering.encoders import X264, Encoder, best_encoder
from matchreel.rendering.framing import canvas_for
from matchreel.rendering.joining import join
from matchreel.rendering.movie import Shot, write_movie
from matchreel.rendering.soundtrack import write_soundtrack
from matchreel.rendering.takes import Take, takes_of
from matchreel.rendering.title import Title

ACTIVITY = "Making the reel"
AT_ONCE = 2
"""One clip is encoded while the next one's decoder seeks."""


def render_reel(
    cut_list: CutList,
    match: Match,
    target: Path,
    progress: Progress,
    most_bytes: int | None = None,
    title: Title | None = None,
    cache: ClipCache | None = None,
) -> None:
    rates = rates_within(most_bytes, cut_list.seconds, len(cut_list.clips))
    canvas = canvas_for(cut_list.clips, cut_list.request.shape)
    canvas = replace(canvas, size_wh=rates.size_for(canvas.size_wh))
    takes = takes_of(cut_list, match, canvas, title)
    lengths = [take.count / canvas.fps for take in takes]
    progress(ACTIVITY, 0)
    with written_whole(target) as unfinished:
        soundtrack = unfinished.with_name("sound.wav") if cut_list.request.sound else None
        if soundtrack:
            write_soundtrack(cut_list.clips, sum(lengths), soundtrack)
        studio = _Studio(unfinished.parent, rates, best_encoder(), cache)
        try:
            clips = studio.encode_all(takes, progress)
        except OSError:
            if studio.encoder == X264:
                raise
            # A card takes only so many encodings at once, and no tiny ones.
            clips = replace(studio, encoder=X264).encode_all(takes, progress)
        join(clips, lengths, soundtrack, rates.sound, unfinished)
    progress(ACTIVITY, 1)


@dataclass(frozen=True)
class _Studio:
    folder: Path
    rates: BitRates
    encoder: Encoder
    cache: ClipCache | None

    def encode_all(self, takes: list[Take], progress: Progress) -> list[Path]:
        frames, total = [0.0] * len(takes), sum(take.count for take in takes)
        counting, stopping = threading.Lock(), threading.Event()

        def encode(number: int) -> Path:
            def on_share(share: float) -> None:
                if stopping.is_set():
                    raise CancelledError
                with counting:
                    frames[number] = share * takes[number].count
                    progress(ACTIVITY, min(sum(frames) / total, 0.99))

            self._encode(takes[number], path := self.folder / f"{number}.mp4", on_share)
            on_share(1)
            return path

        with ThreadPoolExecutor(AT_ONCE) as pool:
            try:
                return list(pool.map(encode, range(len(takes))))
            finally:
                stopping.set()

    def _encode(self, take: Take, path: Path, on_share: Callable[[float], None]) -> None:
        name = take.source.fingerprint, take.digest(self.rates.picture, self.encoder)
        if self.cache and self.cache.fetch(*name, path):
            return
        shots, canvas = [Shot(take.frames(), take.count)], take.canvas
        write_movie(shots, canvas.size_wh, canvas.fps, path, on_share, self.rates, self.encoder)
        if self.cache:
            self.cache.keep(*name, path)
