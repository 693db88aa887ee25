"""One clip as the frames that a reel shows of it."""

import hashlib
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass

import numpy as np

from matchreel.domain.arrays import Floats, Pixels
from matchreel.domain.cut_list import CutList
from matchreel.domain.errors import VideoError
from matchreel.domain.match import Match
from matchreel.domain.source import Source
from matchreel.rendering.captions import caption, caption_text
from matchreel.rendering.framing import Canvas, Framer
from matchreel.rendering.title import TITLE_SECONDS, Title, title_plate
from matchreel.video.frames import read_frames

LOOK = 1
"""Raised when the same take would be drawn differently, so that no stored one is used."""


@dataclass(frozen=True)
class Take:
    source: Source
    start: float
    count: int
    canvas: Canvas
    focus: Floats
    """Shape (count, 2): where the action is."""
    caption: str | None
    title: Title | None

    def digest(self, *encoding: object) -> str:
        """The same for any two takes that would be the same file."""
        title = self.title and (
            self.title.heading,
            self.title.crest and self.title.crest.read_bytes(),
        )
        path = self.canvas.cropping and self.focus.round(3).tolist()
        what = LOOK, self.source.fingerprint, round(self.start, 4), self.count, self.canvas, path
        return hashlib.sha256(ascii((what, self.caption, title, encoding)).encode()).hexdigest()[
            :32
        ]

    def frames(self) -> Generator[Pixels]:
        canvas, source, frame = self.canvas, self.source, None
        framer = Framer(canvas, source, self.focus)
        words = caption(self.caption, canvas.size_wh) if self.caption else None
        opening = title_plate(self.title, canvas.size_wh) if self.title else words
        decoded = read_frames(
            source, self.start, self.count, fps=canvas.fps, size_wh=framer.decode_wh, rgb=True
        )
        with closing(decoded):
            for index in range(self.count):
                frame = next(decoded, frame)  # at a file's very end, the last frame is held
                if frame is None:
                    raise VideoError(
                        f"{source.path.name} can no longer be read, so check the file."
                    )
                finished = framer.framed(frame, index)
                if plate := opening if index < TITLE_SECONDS * canvas.fps else words:
                    plate.draw_on(finished)
                yield finished


def takes_of(cut_list: CutList, match: Match, canvas: Canvas, title: Title | None) -> list[Take]:
    # Frames are counted from the start of the reel, so rounding never adds up against the sound.
    total = max(1, int(cut_list.seconds * canvas.fps + 1e-6))
    edges = [*(round(clip.at * canvas.fps) for clip in cut_list.clips), total]
    takes = []
    for clip, first, last in zip(cut_list.clips, edges, edges[1:], strict=False):
        start = clip.start + first / canvas.fps - clip.at
        times = start + np.arange(last - first) / canvas.fps
        begins, ends = match.footage.span_at(clip.play.moment)
        known = match.focus[begins : int(np.ceil(ends))]
        focus = np.column_stack([np.interp(times, np.arange(len(known)), axis) for axis in known.T])
        asked = cut_list.request
        words = caption_text(clip.play, names=asked.names) if asked.captions else None
        takes.append(
            Take(clip.source, start, last - first, canvas, focus, words, None if first else title)
        )
    return takes
