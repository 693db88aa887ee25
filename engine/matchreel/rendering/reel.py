"""Renders a cut list. Each clip is encoded alone and cached, so a re-cut encodes only what has
changed. The clips are then joined with the sound, without being encoded again."""

import wave
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from matchreel.domain.cut_list import Clip, CutList
from matchreel.domain.errors import CrashError
from matchreel.domain.match import Match
from matchreel.domain.progress import Progress
from matchreel.files import written_whole
from matchreel.rendering.captions import Title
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
from matchreel.rendering.framing import canvas_for
from matchreel.threads import map_in_threads
from matchreel.video import ffmpeg
from matchreel.video.samples import SAMPLE_RATE, read_samples

ACTIVITY = "Making the reel"
AT_ONCE = 2
"""One clip is encoded while the next one's decoder seeks."""
FADE_SECONDS = 0.02
"""Long enough to take the click out of a join, too short to hear."""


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
    plans = plan_clips(cut_list, match, canvas, title)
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

        return map_in_threads(encode, range(len(plans)), AT_ONCE, report)

    progress(ACTIVITY, 0)
    with written_whole(target) as unfinished:
        sound = []
        if cut_list.request.sound:
            _write_sound(cut_list.clips, frames / canvas.fps, wav := unfinished.with_suffix(".wav"))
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


def _write_sound(clips: Sequence[Clip], seconds: float, path: Path) -> None:
    """A WAV file of exactly `seconds`, in which each clip starts on its own sample."""
    edges = [round(at * SAMPLE_RATE) for at in (*(clip.at for clip in clips), seconds)]
    with path.open("wb") as file, wave.open(file, "wb") as wav:
        wav.setparams((2, 2, SAMPLE_RATE, 0, "NONE", ""))
        for clip, count in zip(clips, np.diff(edges).tolist(), strict=True):
            samples = read_samples(clip.source, clip.start, count, channels=2)
            from_edge = np.minimum(np.arange(count), np.arange(count)[::-1])
            fade = np.minimum(1, from_edge / (FADE_SECONDS * SAMPLE_RATE))
            # Some recordings sit far off zero, and fading that offset would thump.
            faded = (samples - samples.mean(axis=0)) * fade[:, None]
            wav.writeframes((faded.clip(-1, 1) * 32767).astype("<i2").tobytes())


def _join(clips: list[Path], plans: list[ClipPlan], sound: list[str], target: Path) -> None:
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
