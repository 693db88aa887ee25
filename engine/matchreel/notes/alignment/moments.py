"""Finds each note's moment: where its window and the signals for its kind agree."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby

import numpy as np

from matchreel.domain.arrays import Floats, Ints
from matchreel.domain.match import Match, Sport
from matchreel.domain.note import ANCHORS, Note
from matchreel.notes.alignment.anchors import misplaced_kickoffs
from matchreel.notes.alignment.candidates import timings
from matchreel.notes.alignment.timing import Timing
from matchreel.notes.alignment.windows import USUAL_DELAYS, Window, windows

UNSEEN = 0.012
"""How much a second that shows nothing counts, beside the 1 of one that shows the kind plainly."""
PLAY_SECONDS = 2.0
"""How far a detected play's moment usually is from the true one."""
SCORE_WEIGHT, OWN_WEIGHT = 12.0, 0.5
"""What a detected play adds. A scoring one has evidence, such as a restart, that cues lack."""
FILMED_ODDS = 1.0
"""Log odds in favour of a timing for each note that it puts in the video."""
TAKEN, SCORES_APART = (7, 0.1), (22, 1e-6)
"""Within so many seconds of a like note's moment, or a score's, this share of a chance is left."""
CATCH_SECONDS = 3
"""A clip shows a moment that is up to this far from where it was thought to be."""
RUNNER_UP = 0.2
"""The chance from which a note's second likeliest moment is worth a clip, if there is room."""
DOUBT_SECONDS, DOUBT_SHARE = 10, 0.8
"""A clip may grow by up to so much on either side, to hold this share of the chance nearby."""


@dataclass(frozen=True)
class PlacedNote:
    note: Note
    moment: float
    doubt: tuple[float, float]
    """The earliest and latest that the moment may well be."""
    sureness: float
    """The chance that a clip of this moment shows the event."""


@dataclass(frozen=True)
class Alignment:
    placed: Sequence[PlacedNote]
    runners_up: Sequence[PlacedNote]
    """The other likely moment, for each note that has one."""
    outside: Sequence[Note]
    """Those whose time is not in the video."""
    unset: Sequence[Note]
    """Those that give a time of day, when nothing says what time the video shows."""
    warnings: Sequence[str]
    second_half: bool
    """Whether the video has turned out to be the second half alone."""


def align(match: Match, notes: Sequence[Note], sport: Sport) -> Alignment:
    """Picks the timing that the video supports best, and then a moment for each note."""
    likeness = cache(lambda kind: _likeness(match, kind))
    anchors = [note for note in notes if note.kind in ANCHORS]
    events = sorted((n for n in notes if n.kind not in ANCHORS), key=lambda note: note.when.form)
    found: list[tuple[Note, Window | None]] = []
    unset, warnings, second_half = [], list(misplaced_kickoffs(match, anchors, sport)), False
    for form, alike in groupby(events, key=lambda note: note.when.form):
        group = list(alike)
        whens, looks = [note.when for note in group], [likeness(note.kind) for note in group]
        options = [
            (replace(timing, odds=timing.odds + odds), windows(whens, timing, delays))
            for timing in timings(match, whens, anchors, sport)
            for delays, odds in USUAL_DELAYS[form].items()
        ]
        if not options:
            unset += group
            continue
        timing, chosen = max(options, key=lambda option: _support(option[0], option[1], looks))
        second_half |= any(chosen) and all(run.half == 2 for run in timing.runs)
        found += zip(group, chosen, strict=True)
        warnings += [timing.warning] * bool(timing.warning and any(chosen))

    # The weightiest and clearest notes choose first.
    seen = [(note, window) for note, window in found if window]
    seen.sort(key=lambda n: (-sport.kind(n[0].kind).worth, -_fit(n[1], likeness(n[0].kind))))
    placed: list[PlacedNote] = []
    runners_up = []
    for note, window in seen:
        rivals = [
            other.moment
            for other in placed
            if other.note.kind == note.kind
            or (sport.kind(other.note.kind).scores and not sport.kind(note.kind).opens)
        ]
        seconds, chance = window.seconds, window.chance * likeness(note.kind)[window.seconds]
        reach, share = SCORES_APART if sport.kind(note.kind).scores else TAKEN
        for rival in rivals:
            chance = chance * np.where(np.abs(seconds - rival) <= reach, share, 1)
        chance /= chance.sum()
        placed.append(best := _placed(note, seconds, chance))
        elsewhere = chance * (np.abs(seconds - best.moment) > DOUBT_SECONDS)
        if elsewhere.any() and (other := _placed(note, seconds, elsewhere)).sureness > RUNNER_UP:
            runners_up.append(other)
    outside = [note for note, window in found if window is None]
    distinct = list(dict.fromkeys(warnings))
    return Alignment(placed, runners_up, outside, unset, distinct, second_half)


def _likeness(match: Match, kind: str) -> Floats:
    """For each second, how many times likelier than usual it is to hold a play of the kind."""
    seconds = np.arange(match.footage.seconds)
    likeness = UNSEEN + match.cues.get(kind, np.zeros(len(seconds)))
    for play in match.plays:
        if kind in (play.kind.name, play.origin) and (kind not in match.cues or play.kind.scores):
            weight = SCORE_WEIGHT if play.kind.scores and kind == play.kind.name else OWN_WEIGHT
            near = seconds[max(0, int(play.moment) - 10) : int(play.moment) + 10]
            bump = np.exp(-(((near - play.moment) / PLAY_SECONDS) ** 2) / 2)
            likeness[near] += weight * play.confidence * bump
    for start, end in match.replays:
        likeness[int(start) : int(end) + 1] = UNSEEN / 100
    return np.asarray(likeness / likeness.mean())


def _fit(window: Window, likeness: Floats) -> float:
    return float(window.chance @ likeness[window.seconds] / window.chance.sum())


def _support(timing: Timing, found: Sequence[Window | None], looks: Sequence[Floats]) -> float:
    fits = [_fit(window, look) for window, look in zip(found, looks, strict=True) if window]
    # Any note may be mistaken, so none counts much against a timing.
    support = sum(FILMED_ODDS + np.log(0.2 + 0.8 * fit) for fit in fits)
    return float(timing.odds + support - 99 * (not fits))


def _placed(note: Note, seconds: Ints, chance: Floats) -> PlacedNote:
    apart = np.abs(seconds[:, None] - seconds)
    best = int(((apart <= CATCH_SECONDS) @ chance).argmax())
    moment = np.average(seconds, weights=chance * (apart[best] <= CATCH_SECONDS))
    near = np.flatnonzero(apart[best] <= DOUBT_SECONDS)
    held = np.cumsum(chance[near]) / chance[near].sum()
    tails = (1 - DOUBT_SHARE) / 2, (1 + DOUBT_SHARE) / 2
    first, last = seconds[near[np.searchsorted(held, tails)]]
    moment = round(float(moment), 1)
    doubt = min(float(first), moment), max(float(last), moment)
    return PlacedNote(note, moment, doubt, float(chance[apart[best] <= 2 * CATCH_SECONDS].sum()))
