"""Fits a match's plays to an edited video: its shots, its replays and its clock."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from matchreel.domain.arrays import Flags
from matchreel.domain.footage import Footage
from matchreel.domain.match import ClockRun, Match
from matchreel.domain.play import SHORTEST_CLIP_SECONDS, Play
from matchreel.domain.signals import STEPS_A_SECOND
from matchreel.signals.series import flags_for
from matchreel.sports.broadcast.camera_shots import CameraShot, find_shots
from matchreel.sports.broadcast.event_shots import event_shots
from matchreel.sports.broadcast.game_clock import match_clock, shown_runs
from matchreel.sports.broadcast.replays import with_replays

EVENT_WORTH = 10
"""A kind that is worth this much is one that a director dwells on."""
LEAD_SECONDS, REACTION_SECONDS = 12, 14
"""The most of an event's shots that a clip takes before and after its moment."""
LONGEST_SHOTS_SECONDS = 60
"""With longer shots on average, the cuts are no director's: they are a phone being waved."""
BUILD_UP_SECONDS = 4
"""A goal keeps this much before and after it, even across what looks like a cut."""
FLASH_SECONDS = 1.0
"""Less than this of another shot, at either end of a clip, is a flicker."""
CUT_SECONDS = 1 / STEPS_A_SECOND
"""A cut lies somewhere in this much before the time that is given for it."""


def edited_shots(footage: Footage) -> list[list[CameraShot]]:
    """The shots of each file, with the replays marked."""
    runs = shown_runs(footage)
    clocked = np.isfinite(footage.signals.scenes.clock[::STEPS_A_SECOND])
    clock = match_clock(runs, footage)
    return [
        with_replays(shots, [run for run in clock if start <= run.start < end], clocked)
        for shots, (start, end) in zip(find_shots(footage), footage.spans, strict=True)
    ]


def cutaway_seconds(footage: Footage) -> Flags:
    """The seconds of edited files in which the main camera is off, so no player can be placed."""
    away = []
    for shots in edited_shots(footage) if _has_cuts(footage) else ():
        # A parent who films from the touchline and pauses now and then has no far view at all.
        far = sum(shot.seconds for shot in shots if shot.framing == "far")
        if far > (shots[-1].end - shots[0].start) / 3:
            away += [shot for shot in shots if shot.replay or shot.framing == "close"]
    return flags_for(((math.ceil(shot.start), shot.end) for shot in away), footage.seconds)


def as_edited(match: Match) -> Match:
    """The match with its clock and replays, and its plays fitted to the cuts."""
    footage = match.footage
    clock = match_clock(shown_runs(footage), footage)
    plays, replays = list(match.plays), list[tuple[float, float]]()
    for shots in edited_shots(footage) if _has_cuts(footage) else ():
        spans = list(_replay_spans(shots))
        within = [play for play in plays if shots[0].start <= play.moment < shots[-1].end]
        others = [play for play in plays if not shots[0].start <= play.moment < shots[-1].end]
        edited = spans or len(shots) > 1 + (shots[-1].end - shots[0].start) / LONGEST_SHOTS_SECONDS
        fitted = _fitted(within, shots, spans) if edited else []
        plays, replays = others + (fitted or within), replays + spans
    timed = (_by_the_clock(play, clock) for play in sorted(plays, key=lambda play: play.start))
    return replace(match, plays=tuple(timed), clock=clock, replays=tuple(replays))


def _has_cuts(footage: Footage) -> bool:
    return bool(np.isfinite(footage.signals.scenes.cut).any())


def _replay_spans(shots: Sequence[CameraShot]) -> Iterator[tuple[float, float]]:
    for replay, alike in groupby(shots, key=lambda shot: shot.replay):
        if replay:
            run = list(alike)
            yield run[0].start, run[-1].end - CUT_SECONDS * (run[-1] != shots[-1])


def _fitted(
    plays: Sequence[Play], shots: Sequence[CameraShot], replays: Sequence[tuple[float, float]]
) -> list[Play]:
    """The weightier of two plays has first call on the seconds between them."""
    starts = [shot.start for shot in shots]
    taken = [(start - CUT_SECONDS, end + CUT_SECONDS) for start, end in replays]
    fitted = []
    for play in sorted(plays, key=lambda play: -play.worth):
        start, end = play.start, play.end
        key = bisect_right(starts, play.moment) - 1
        if play.kind.worth >= EVENT_WORTH and len(shots) > 1:
            first, last = event_shots(shots, key)
            start = max(shots[first].start, start if first == key else play.moment - LEAD_SECONDS)
            end = min(shots[last].end, end if last == key else play.moment + REACTION_SECONDS)
        if play.may_score:
            start = min(start, max(play.start, play.moment - BUILD_UP_SECONDS))
            end = max(end, min(play.end, play.moment + BUILD_UP_SECONDS))
        for other_start, other_end in taken:
            if other_start <= play.moment < other_end:
                break
            start = max(start, other_end) if other_end <= play.moment else start
            end = min(end, other_start) if other_start > play.moment else end
        else:
            start, end = _without_flashes(start, end, play.moment, starts[1:])
            if end - start >= min(SHORTEST_CLIP_SECONDS, play.seconds / 2):
                core = _without_flashes(*play.cut_to(start, end).core, play.moment, starts[1:])
                fitted.append(replace(play, start=start, end=end, core=core))
                taken.append((start, end))
    return fitted


def _without_flashes(
    start: float, end: float, moment: float, cuts: Sequence[float]
) -> tuple[float, float]:
    early = [cut for cut in cuts if start < cut <= min(moment, start + FLASH_SECONDS)]
    late = [cut for cut in cuts if max(moment + CUT_SECONDS, end - FLASH_SECONDS) < cut <= end]
    return max([start, *early]), min([end, *(cut - CUT_SECONDS for cut in late)])


def _by_the_clock(play: Play, clock: Sequence[ClockRun]) -> Play:
    run = next((run for run in clock if run.start <= play.moment < run.end), None)
    if run is None:
        return play
    return replace(play, minute=f"{int(play.moment + run.offset) // 60 + 1}'", timed=True)
