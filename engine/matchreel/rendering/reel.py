"""Renders a cut list. Each clip is encoded alone and cached, so a re-cut encodes only what has
changed. The clips are then joined with the sound, without being encoded again."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from matchreel.domain.cut_list import CutList
from matchreel.domain.errors import CrashError
from matchreel.domain.match import CloseLook, Match
from matchreel.domain.progress import Progress
from matchreel.files import written_whole
from matchreel.rendering.canvas import Canvas, canvas_for
from matchreel.rendering.cards import CardPlan
from matchreel.rendering.clip_cache import ClipCache
from matchreel.rendering.clip_plans import ClipPlan, plan_clips
from matchreel.rendering.encoders import (
    FOR_PHONES,
    X264,
    Encoder,
    best_encoder,
    check_frame_count,
    rates_within,
)
from matchreel.rendering.soundtrack import write_soundtrack
from matchreel.threads import map_in_threads, usable_cores
from matchreel.video import ffmpeg

ACTIVITY = "Making the reel"
AT_ONCE = 2
"""One clip keeps two cores busy. Only with more does a second gain anything for its memory."""
LARGE_PIXELS = 4 * 10**6
"""Steadying holds a second of frames, so sources this large are taken one at a time."""


@dataclass(frozen=True)
class Materials:
    """What a reel is made with, beside its match."""

    close_look: CloseLook | None = None
    crest: bytes | None = None
    music: Path | None = None
    cache: ClipCache | None = None


def render_reel(
    cut_list: CutList,
    match: Match,
    target: Path,
    progress: Progress,
    most_bytes: int | None = None,
    materials: Materials = Materials(),
) -> None:
    asked, cache = cut_list.request, materials.cache
    canvas = canvas_for(cut_list.clips, asked)
    rates = rates_within(most_bytes, cut_list.seconds, len(cut_list.shown), canvas.size_wh)
    canvas = replace(canvas, size_wh=rates.size_for(canvas.size_wh))
    plans = _plans(cut_list, match, canvas, materials)
    small = all(plan.source.pixels < LARGE_PIXELS for plan in plans)
    at_once = AT_ONCE if small and usable_cores() > 2 else 1
    frames = sum(plan.count for plan in plans)

    def encode_all(encoder: Encoder, folder: Path) -> list[Path]:
        def encode(number: int, advance: Callable[[int], None]) -> Path:
            plan, path = plans[number], folder / f"{number}.mp4"
            name = plan.source.fingerprint, plan.digest(rates.picture, encoder)
            if cache and cache.fetch(*name, path):
                advance(plan.count)
                return path
            encoder.write(plan.frames(advance), plan.count, canvas.size_wh, canvas.fps, path, rates)
            if cache:
                cache.store(*name, path)
            return path

        def report(done: int) -> None:
            progress(ACTIVITY, min(done / frames, 0.99))

        return map_in_threads(encode, range(len(plans)), at_once, report)

    progress(ACTIVITY, 0)
    with written_whole(target) as unfinished:
        sound = []
        if asked.sound or materials.music:
            wav = unfinished.with_suffix(".wav")
            write_soundtrack(cut_list, frames / canvas.fps, materials.music, wav)
            sound = ["-i", wav.name, "-c:a", "aac", "-b:a", str(rates.sound)]
        try:
            clips = encode_all(best_encoder(), unfinished.parent)
        except CrashError:
            if best_encoder() == X264:
                raise
            # A card takes only so many encodings at once, and no tiny ones.
            clips = encode_all(X264, unfinished.parent)
        _join(clips, plans, sound, unfinished)
    progress(ACTIVITY, 1)


def _plans(
    cut_list: CutList, match: Match, canvas: Canvas, materials: Materials
) -> list[ClipPlan | CardPlan]:
    """In the reel's order. A card has the frames that the clips leave at its end of the reel."""
    clips, shown = plan_clips(cut_list, match, canvas, materials.close_look), cut_list.shown
    before = round(shown[0].at * canvas.fps)
    after = int(cut_list.seconds * canvas.fps + 1e-6) - before - sum(plan.count for plan in clips)
    opening, closing = (
        [CardPlan(card, materials.crest, clip.source, clip.start, count, canvas)] if card else []
        for card, clip, count in (
            (cut_list.opening, shown[0], before),
            (cut_list.closing, shown[-1], after),
        )
    )
    return [*opening, *clips, *closing]


def _join(
    clips: list[Path], plans: list[ClipPlan | CardPlan], sound: list[str], target: Path
) -> None:
    """The clips lie beside `target`. Their lengths are listed, as a file's own are rounded."""
    entries = (
        f"file {clip.name}\nduration {plan.count / plan.canvas.fps:.6f}\n"
        for clip, plan in zip(clips, plans, strict=True)
    )
    (listing := target.with_name("clips.txt")).write_text("".join(entries))
    inputs = ["-f", "concat", "-i", listing.name, *sound]
    if not ffmpeg.run([*inputs, "-c:v", "copy", *FOR_PHONES, target.name], folder=target.parent):
        raise CrashError(ffmpeg.STOPPED)
    check_frame_count(target, sum(plan.count for plan in plans))
