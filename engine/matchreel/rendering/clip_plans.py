"""The frames that a reel shows of each clip."""

import hashlib
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass

import numpy as np

from matchreel.domain.arrays import Floats, Pixels
from matchreel.domain.cut_list import CutList
from matchreel.domain.errors import VideoError
from matchreel.domain.match import Match
from matchreel.domain.source import Source
from matchreel.rendering.captions import (
    TITLE_SECONDS,
    Title,
    caption_plate,
    caption_text,
    title_plate,
)
from matchreel.rendering.framing import Canvas, Framer
from matchreel.video.frames import read_frames

VERSION = 2
"""Raised when the same plan would be drawn differently, so that no cached clip is used."""


@dataclass(frozen=True)
class ClipPlan:
    source: Source
    start: float
    count: int
    canvas: Canvas
    focus: Floats
    """Shape (count, 2): where the action is."""
    caption: str | None
    title: Title | None

    def digest(self, *encoding: object) -> str:
        """The same for any two plans that would be the same file."""
        title = self.title and self.title.heading
        crest = self.title and self.title.crest and self.title.crest.read_bytes()
        path = self.canvas.cropping and self.focus.round(3).tolist()
        shown = self.source.fingerprint, round(self.start, 4), self.count, self.canvas, path
        everything = ascii((VERSION, shown, self.caption, title, crest, encoding))
        return hashlib.sha256(everything.encode()).hexdigest()[:32]

    def frames(self, advance: Callable[[int], None]) -> Generator[Pixels]:
        canvas, source, frame = self.canvas, self.source, None
        framer = Framer(canvas, source, self.focus)
        words = caption_plate(self.caption, canvas.size_wh) if self.caption else None
        opening = title_plate(self.title, canvas.size_wh) if self.title else words
        decoded = read_frames(
            source, self.start, self.count, fps=canvas.fps, size_wh=framer.decode_wh, rgb=True
        )
        with closing(decoded):
            for index in range(self.count):
                frame = next(decoded, frame)  # at a file's very end, the last frame is held
                if frame is None:
                    raise VideoError(f"{source.path.name} is damaged, so send it again.")
                finished = framer.place(frame, index)
                if plate := opening if index < TITLE_SECONDS * canvas.fps else words:
                    plate.draw_on(finished)
                advance(1)
                yield finished
            next(decoded, None)  # raises if the decoder failed


def plan_clips(
    cut_list: CutList, match: Match, canvas: Canvas, title: Title | None
) -> list[ClipPlan]:
    # Frames are counted from the start of the reel, so rounding never adds up against the sound.
    total = max(1, int(cut_list.seconds * canvas.fps + 1e-6))
    edges = [*(round(clip.at * canvas.fps) for clip in cut_list.clips), total]
    plans = []
    for clip, first, last in zip(cut_list.clips, edges, edges[1:], strict=False):
        start = clip.start + first / canvas.fps - clip.at
        times = start + np.arange(last - first) / canvas.fps
        begins, ends = match.footage.span_at(clip.play.moment)
        known = match.focus[begins : int(np.ceil(ends))]
        focus = np.column_stack([np.interp(times, np.arange(len(known)), axis) for axis in known.T])
        asked = cut_list.request
        words = caption_text(clip.play, names=asked.names) if asked.captions else None
        opening = None if first else title
        plans.append(ClipPlan(clip.source, start, last - first, canvas, focus, words, opening))
    return plans
