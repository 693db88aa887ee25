"""The frames that a reel shows of each clip."""

import hashlib
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import islice, repeat

import numpy as np

from matchreel.domain.arrays import Floats, Pixels
from matchreel.domain.cut_list import Aim, Clip, CutList
from matchreel.domain.errors import VideoError
from matchreel.domain.match import HIGHLIGHT, CloseLook, Match, Scene
from matchreel.domain.play import Trail
from matchreel.domain.request import Request
from matchreel.domain.source import Filming, Source
from matchreel.rendering.canvas import Canvas, aimed_shares, drawn
from matchreel.rendering.captions import Caption, captions_of
from matchreel.rendering.framing import CameraPath, plan_path
from matchreel.rendering.lettering import Layout
from matchreel.rendering.slow_motion import slowed
from matchreel.rendering.spotlight import following, marked
from matchreel.rendering.steadying import with_shake
from matchreel.video.frames import read_frames

VERSION = 3
"""Raised when the same plan would be drawn differently, so that no cached clip is used."""


@dataclass(frozen=True)
class ClipPlan:
    scene: Scene
    speed: float
    filming: Filming
    canvas: Canvas
    asked: Request
    """Only what bears on the picture."""
    captions: tuple[Caption, ...]
    close_look: CloseLook | None
    aim: Aim | None = None
    trail: Trail = ()
    moment: float = 0

    @property
    def source(self) -> Source:
        return self.scene.source

    @property
    def count(self) -> int:
        return len(self.scene.times)

    def digest(self, *encoding: object) -> str:
        """The same for any two plans that would be the same file."""
        scene, crops = self.scene, self.asked.zoom or self.asked.shape
        framed = crops and (scene.needed.round(3).tolist(), scene.finish, self.filming)
        shown = self.source.fingerprint, round(scene.times[0], 4), self.count, self.speed
        everything = (
            VERSION,
            shown,
            framed,
            self.aim,
            self.trail,
            self.canvas,
            self.asked,
            self.captions,
            encoding,
        )
        return hashlib.sha256(ascii(everything).encode()).hexdigest()[:32]

    def path(self) -> CameraPath:
        scene, half = self.scene, np.divide(self.source.size_wh, 2 * max(self.source.size_wh))
        needed, picture = scene.needed, np.concatenate([-half, half])
        asked = replace(self.asked, zoom=True) if self.aim else self.asked
        if self.aim:
            reach = half * aimed_shares(self.source.size_wh, self.canvas.size_wh)
            centre = (half * (2 * np.array(self.aim) - 1)).clip(reach - half, half - reach)
            needed = np.tile([*(centre - reach), *(centre + reach)], (self.count, 1))
        elif self.close_look and asked.zoom:
            needed, picture = self.close_look(scene, picture)
        if self.trail and not self.aim:
            needed = following(needed, scene.times, self.trail, also=scene.finish is not None)
        return plan_path(needed, picture, self.source, self.filming, self.canvas, asked)

    def frames(self, advance: Callable[[int], None]) -> Generator[Pixels]:
        canvas, source, path = self.canvas, self.source, self.path()
        plates = [(c, c.plate(Layout(canvas.size_wh))) for c in self.captions]
        # A slow replay uses as many of the source's frames as there are.
        rate = canvas.fps if self.speed == 1 else min(source.fps, canvas.fps / self.speed)
        step = self.speed * rate / canvas.fps
        count = int((self.count - 1) * step + 1.999)
        scale = min(1, canvas.size_wh[0] / path.width.min() / max(source.size_wh))
        width, height = (max(2, 2 * round(side * scale / 2)) for side in source.size_wh)
        start = float(self.scene.times[0])
        decoded = read_frames(source, start, count, fps=rate, size_wh=(width, height), rgb=True)
        with closing(decoded):
            held = self._held(decoded, count)
            if self.trail:
                held = (
                    marked(f, start + n / rate, self.moment, self.trail) for n, f in enumerate(held)
                )
            framed = self._framed(held, path, rate, step)
            moving = framed if step == 1 else slowed(framed, step)
            for index, frame in enumerate(islice(moving, self.count)):
                for caption, plate in plates:
                    if strength := caption.strength(index / canvas.fps):
                        plate.draw_on(frame, strength)
                advance(1)
                yield frame
            list(decoded)  # raises if the decoder failed

    def _held(self, decoded: Iterator[Pixels], count: int) -> Iterator[Pixels]:
        """At a file's very end, the last frame is held."""
        frame = None
        for _ in range(count):
            if (frame := next(decoded, frame)) is None:
                raise VideoError(f"{self.source.path.name} is damaged, so send it again.")
            yield frame

    def _framed(
        self, frames: Iterator[Pixels], path: CameraPath, rate: float, step: float
    ) -> Iterator[Pixels]:
        shaken = with_shake(frames, rate) if path.steadied else zip(frames, repeat(np.zeros(3)))
        size = np.array(self.canvas.size_wh)
        for number, (frame, (pan, tilt, roll)) in enumerate(shaken):
            index = min(round(number / step), self.count - 1)
            centre, units = path.centre[index], path.width[index] / size[0]
            turn, frame_wh = np.array([[1, -roll], [roll, 1]]), np.array(frame.shape[1::-1])
            pixels = frame_wh * max(self.source.size_wh) / self.source.size_wh
            corner = turn @ (centre - units * (size - 1) / 2) - (pan, tilt)
            to_frame = np.column_stack(
                [pixels[:, None] * turn * units, pixels * corner + (frame_wh - 1) / 2]
            )
            covered = (path.usable.reshape(2, 2) - centre) / units + size / 2
            yield drawn(frame, to_frame, covered.ravel(), self.canvas.size_wh)


def plan_clips(
    cut_list: CutList, match: Match, canvas: Canvas, close_look: CloseLook | None
) -> list[ClipPlan]:
    """One for each clip that is shown. Frames are counted from the start of the reel, so rounding
    never adds up against the sound."""
    asked, plans = cut_list.request.picture_only(), []
    total = max(1, int(cut_list.seconds * canvas.fps + 1e-6))
    for clip in cut_list.shown:
        first, last = (min(total, round(t * canvas.fps + 1e-6)) for t in (clip.at, clip.until))
        times = clip.start + (np.arange(first, last) / canvas.fps - clip.at) * clip.speed
        scene, filming = _scene(clip, match, times, canvas), match.filming_of(clip.source)
        captions, trail = (
            captions_of(clip, cut_list),
            clip.play.trail * (not cut_list.request.plain),
        )
        plans.append(
            ClipPlan(
                scene,
                clip.speed,
                filming,
                canvas,
                asked,
                captions,
                close_look,
                clip.aim,
                trail,
                clip.moment,
            )
        )
    return plans


def _scene(clip: Clip, match: Match, times: Floats, canvas: Canvas) -> Scene:
    begins, ends = match.footage.span_at(clip.play.moment)
    known = match.focus[begins : int(np.ceil(ends))]
    needed = np.column_stack([np.interp(times, np.arange(len(known)), edge) for edge in known.T])
    on_the_ball = clip.play.wearers and clip.play.kind == HIGHLIGHT
    finish = clip.moment if clip.play.kind.worth > 1 and not on_the_ball else None
    narrower = canvas.size_wh[0] <= canvas.size_wh[1] and np.greater(*clip.source.size_wh)
    return Scene(clip.source, times, needed, finish, bool(narrower or clip.speed < 1))
