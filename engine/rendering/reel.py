"""Renders a cut list."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np

from engine.domain.arrays import Floats, Pixels
from engine.domain.cut_list import Clip, CutList
from engine.domain.errors import VideoError
from engine.domain.match import Match
from engine.domain.progress import Progress
from engine.files import written_whole
from engine.rendering.bit_rates import rates_within
from engine.rendering.captions import caption, caption_text
from engine.rendering.framing import Canvas, Framer, canvas_for
from engine.rendering.movie import Shot, write_movie
from engine.rendering.soundtrack import write_soundtrack
from engine.rendering.title import TITLE_SECONDS, Title, title_plate
from engine.video.frames import read_frames


def render_reel(
    cut_list: CutList,
    match: Match,
    target: Path,
    progress: Progress,
    most_bytes: int | None = None,
    title: Title | None = None,
) -> None:
    request, clips = cut_list.request, cut_list.clips
    rates = rates_within(most_bytes, cut_list.seconds)
    canvas = canvas_for(clips, request.shape)
    canvas = replace(canvas, size_wh=rates.size_for(canvas.size_wh))
    # Frames are counted from the start of the reel, so rounding never adds up against the sound.
    total = max(1, int(cut_list.seconds * canvas.fps + 1e-6))
    edges = [*(round(clip.at * canvas.fps) for clip in clips), total]
    shots = [
        Shot(
            _frames(clip, first, last - first, canvas, match, request.captions, title), last - first
        )
        for clip, first, last in zip(clips, edges, edges[1:], strict=False)
    ]
    progress("Making the reel", 0)
    with written_whole(target) as unfinished:
        soundtrack = unfinished.with_name("sound.wav") if request.sound else None
        if soundtrack:
            write_soundtrack(clips, total / canvas.fps, soundtrack)
        write_movie(
            shots,
            canvas.size_wh,
            canvas.fps,
            soundtrack,
            unfinished,
            lambda share: progress("Making the reel", share),
            rates,
        )
    progress("Making the reel", 1)


def _frames(
    clip: Clip,
    first: int,
    count: int,
    canvas: Canvas,
    match: Match,
    captioned: bool,
    title: Title | None,
) -> Generator[Pixels]:
    """`count` finished frames, starting with frame `first` of the reel."""
    start = clip.start + first / canvas.fps - clip.at
    framer = Framer(canvas, clip.source, _focus(clip, match, start + np.arange(count) / canvas.fps))
    words = caption(caption_text(clip.play), canvas.size_wh) if captioned else None
    titled = round(TITLE_SECONDS * canvas.fps) if title and not first else 0
    opening = title_plate(title, canvas.size_wh) if title and titled else None
    decoded = read_frames(
        clip.source, start, count, fps=canvas.fps, size_wh=framer.decode_wh, rgb=True
    )
    frame = None
    with closing(decoded):
        for index in range(count):
            frame = next(decoded, frame)  # at a file's very end, the last frame is held
            if frame is None:
                raise VideoError(
                    f"{clip.source.path.name} can no longer be read, so check the file."
                )
            finished = framer.framed(frame, index)
            if plate := opening if index < titled else words:
                plate.draw_on(finished)
            yield finished


def _focus(clip: Clip, match: Match, times: Floats) -> Floats:
    first, last = match.footage.span_at(clip.play.moment)
    focus = match.focus[first : int(np.ceil(last))]
    return np.column_stack([np.interp(times, np.arange(len(focus)), axis) for axis in focus.T])
