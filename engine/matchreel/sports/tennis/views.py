"""Splits the footage into unbroken views, and finds the court in each that shows any running.

The signals hold no lines, so this is the one stage that opens the video, for a still or three
of each such view.
"""

import math
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from matchreel.domain.arrays import Floats, Ints
from matchreel.domain.footage import Footage
from matchreel.domain.signals import STEPS_A_SECOND, CameraSteps, People
from matchreel.signals.series import runs
from matchreel.sports.tennis.court import WORKING_PIXELS, Court, find_court
from matchreel.video.frames import fit_size, read_frames

LONGEST_VIEW_SECONDS = 300
"""Summed pan drifts, so a longer shot is looked at afresh."""
LIVELY_SPEED = 0.4
"""Body heights a second. A view in which nobody ever moves this fast shows no tennis."""
SHORTEST_VIEW_SECONDS = 1.5
SWEEP = 0.06
"""Picture units a second. A camera that usually turns faster follows someone in close-up."""
STILLS_AT = (0.5, 0.25, 0.75)
"""In shares of the lively seconds."""
CLEAR_SHARE = 0.85
"""With this much of its paint seen, a court needs no second still."""


@dataclass(frozen=True)
class CourtView:
    first: int
    last: int
    """Steps, the last excluded."""
    lively: Ints
    """The seconds in which anyone moves."""
    court: Court | None = None
    still_step: int = 0
    """When the court lay in the picture as `court` says."""

    @property
    def seconds(self) -> float:
        return (self.last - self.first) / STEPS_A_SECOND

    def rows(self, people: People) -> slice:
        return _rows(people, self.first, self.last)

    def steadied(self, xy: Floats, step: Ints, camera: CameraSteps) -> Floats:
        """Where points of the picture at these steps lay in the still."""
        own = camera[self.first : self.last]
        moves = np.column_stack([own.pan, own.tilt, own.zoom])
        pose = np.cumsum(moves, axis=0) - moves
        since = pose[step - self.first] - pose[self.still_step - self.first]
        return np.asarray(xy * np.exp(-since[:, 2:]) + since[:, :2])


def find_views(footage: Footage) -> list[CourtView]:
    camera, people = footage.signals.camera, footage.signals.people
    moving = (np.linalg.norm(people.path, axis=2) > LIVELY_SPEED).sum(axis=1) > 1
    views = []
    for first, last in _shots(footage):
        rows = _rows(people, first, last)
        view = CourtView(first, last, np.unique(people.second[rows][moving[rows]]))
        sweep = np.median(np.hypot(camera.pan[first:last], camera.tilt[first:last]))
        steady = view.seconds >= SHORTEST_VIEW_SECONDS and sweep * STEPS_A_SECOND < SWEEP
        views.append(_with_court(view, footage) if steady and len(view.lively) else view)
    return views


def _shots(footage: Footage) -> Iterator[tuple[int, int]]:
    for start, end in footage.spans:
        zero = start * STEPS_A_SECOND
        followed = footage.signals.camera.followed[zero : math.ceil(end) * STEPS_A_SECOND]
        for first, last in runs(followed):
            last = min(last + 1, len(followed))  # the picture before a cut is still of this shot
            parts = math.ceil((last - first) / STEPS_A_SECOND / LONGEST_VIEW_SECONDS)
            yield from pairwise((zero + np.linspace(first, last, parts + 1).astype(int)).tolist())


def _rows(people: People, first: int, last: int) -> slice:
    seconds = [math.ceil(step / STEPS_A_SECOND) for step in (first, last)]
    return slice(*np.searchsorted(people.second, seconds))


def _with_court(view: CourtView, footage: Footage) -> CourtView:
    for second in dict.fromkeys(int(view.lively[int(at * len(view.lively))]) for at in STILLS_AT):
        court = court_at(footage, second)
        if court and (view.court is None or court.painted > view.court.painted):
            view = CourtView(view.first, view.last, view.lively, court, second * STEPS_A_SECOND)
        if court and court.painted >= CLEAR_SHARE:
            break
    return view


def court_at(footage: Footage, time: float) -> Court | None:
    part, second = footage.locate(time)
    size_wh = fit_size(part.size_wh, (WORKING_PIXELS, WORKING_PIXELS))
    with closing(read_frames(part, second, 1, fps=part.fps, size_wh=size_wh, rgb=False)) as frames:
        yuv = next(frames, None)
    return None if yuv is None else find_court(yuv[: size_wh[1]])
