"""The close look for one player: each near player's number, and whether they have the ball."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from matchreel.domain.arrays import Floats, Ints, Pixels
from matchreel.domain.match import Match
from matchreel.domain.progress import Progress
from matchreel.domain.signals import STEPS_A_SECOND, CameraSteps, People, Table
from matchreel.signals.ball import ball_beside
from matchreel.signals.camera import Grid
from matchreel.signals.paths import trails
from matchreel.signals.piece import Piece, pieces_of
from matchreel.signals.shirt_numbers import LEGIBLE_PIXELS, NONE, back_of, read_numbers
from matchreel.signals.store import VERSIONS, SignalFolder
from matchreel.threads import map_in_threads, usable_cores
from matchreel.video.frames import fit_size, read_moments

ACTIVITY = "Reading the shirts"
MOST_PIXELS = 2560
BALL_PIXELS = 40
"""Beside a shorter player, the ball is too small to be told from a speck."""
DEPTH_WEIGHT = 3
"""A step up the picture is so much further on the ground than one across it."""


@dataclass(frozen=True)
class Shirts(Table):
    """What was seen of some sightings, which their second and their x identify."""

    second: Ints
    x: Floats
    number: Ints
    sureness: Floats
    ball: Floats
    """Body heights to the ball, if nobody else is nearer to it; otherwise infinite."""


def shirts_of(match: Match, home: Path, progress: Progress | None) -> Shirts | None:
    """A row for each of the match's players. Without a `progress`, None unless it is stored."""
    folder, footage = SignalFolder(home, f"shirts-{VERSIONS['shirts']}", (Shirts,)), match.footage
    starts = {
        piece: at + piece.start
        for at, part in zip(footage.starts, footage.parts, strict=True)
        for piece in pieces_of(part)
    }

    def look(piece: Piece, advance: Callable[[int], None]) -> None:
        second = match.players.second - starts[piece]
        seen = replace(match.players, second=second)[(second >= 0) & (second < piece.seconds)]
        first, signals = starts[piece] * STEPS_A_SECOND, footage.signals
        steps = slice(first, first + piece.seconds * STEPS_A_SECOND)
        folder.put(piece, [_look(piece, seen, signals.camera[steps], signals.scenes.lag[steps])])
        advance(1)

    if missing := [piece for piece in starts if folder.get(piece) is None]:
        if progress is None:
            return None
        progress(ACTIVITY, 0)
        _ = footage.signals  # loaded once, before the threads ask
        map_in_threads(
            look, missing, usable_cores(), lambda n: progress(ACTIVITY, n / len(missing))
        )
    stored = [(at, table) for piece, at in starts.items() for table in folder.get(piece) or ()]
    return _for_each(
        match.players, Shirts.joined([replace(t, second=t.second + at) for at, t in stored])
    )


def _for_each(players: People, stored: Shirts) -> Shirts:
    """Who counts as a player may have changed since they were looked at."""
    rows = {
        key: row
        for row, key in enumerate(zip(stored.second.tolist(), stored.x.tolist(), strict=True))
    }
    found = [
        rows.get(key, -1) for key in zip(players.second.tolist(), players.x.tolist(), strict=True)
    ]
    blank = Shirts(*(np.array([value]) for value in (0, 0.0, NONE, 0.0, np.inf)))
    return Shirts.joined([stored, blank])[np.array(found, int)]


def _look(piece: Piece, people: People, camera: CameraSteps, lag: Floats) -> Shirts:
    """In each second, at the first step that was seen: only there are the boxes exact."""
    side = min(MOST_PIXELS, max(piece.source.size_wh))
    size_wh = fit_size(piece.source.size_wh, (side, side))
    lag = lag.reshape(-1, STEPS_A_SECOND)
    step = np.isfinite(lag).argmax(axis=1)
    trail = trails(people, camera)[..., :2]
    xyxy = people.xyxy + np.tile(
        trail[np.arange(len(people)), step[people.second]] - trail[:, 0], 2
    )
    boxes = Grid(size_wh[::-1]).pixels(xyxy.reshape(-1, 2)).reshape(-1, 4)
    placed = np.isfinite(boxes[:, 0])
    legible = placed & people.whole & (people.height * side >= LEGIBLE_PIXELS)
    number, sureness = np.full(len(people), NONE), np.zeros(len(people))
    ball = np.full(len(people), np.inf)
    if legible.any():
        seconds = range(people.second[legible][0], people.second[legible][-1] + 1)
        times = [
            piece.start + s + step[s] / STEPS_A_SECOND + float(np.nan_to_num(lag[s, step[s]]))
            for s in seconds
        ]
        frames = read_moments(piece.source, times, size_wh=size_wh, rgb=True, threads=1, fast=True)
        with closing(frames):
            for frame, second in zip(frames, seconds, strict=False):
                rows = np.flatnonzero(placed & (people.second == second))
                ball[rows] = _to_the_ball(frame, boxes[rows])
                near = rows[legible[rows]]
                backs = [back_of(frame, box) for box in boxes[near]]
                for row, read in zip(near, read_numbers(backs), strict=True):
                    number[row], sureness[row] = read
    return Shirts(people.second, people.x, number, sureness, ball)


def _to_the_ball(frame: Pixels, boxes: Floats) -> Floats:
    heights, distances = boxes[:, 3] - boxes[:, 1], np.full(len(boxes), np.inf)
    feet = np.column_stack([boxes[:, [0, 2]].mean(axis=1), boxes[:, 3]])
    for box in boxes[heights >= BALL_PIXELS]:
        if (ball := ball_beside(frame, box, boxes)) is not None:
            offsets = (ball - feet) / heights[:, None] + (0, 0.07)  # its middle is off the ground
            apart = np.linalg.norm(offsets * (1, DEPTH_WEIGHT), axis=1)
            distances[apart.argmin()] = apart.min()
    return distances
