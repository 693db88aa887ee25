"""Picks out the near and the far player, and tells how they stand for a serve.

The server stands by the centre mark, and the receiver diagonally across.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from matchreel.domain.arrays import Flags, Floats, Ints
from matchreel.domain.signals import STEPS_A_SECOND, People, Signals
from matchreel.sports.tennis.court import BASELINE, Court
from matchreel.sports.tennis.views import CourtView

NEAR, FAR = 0, 1
ROAMING_METRES = (7.5, 17.5)
"""From the centre line and from the net. Line judges and ball children wait further out."""
ACROSS_METRES, BEHIND_METRES, INSIDE_METRES = 5.0, 3.8, 8.0
"""How far a player usually is from the middle of their baseline."""
BODY_METRES = (0.8, 2.9)
"""From a child who crouches to a server at full stretch."""
MOTION_WEIGHT = 2.0
"""Running counts this many times more than the detector's score: officials stand still."""
FAR_HEIGHT_SHARE = (0.12, 0.7)
"""Where no court was found, the far player's height over the near one's."""
MIDDLE_UNITS = 0.25
"""And how far from the middle of the picture they may be."""
SET_SPEED = 0.8
"""Body heights a second, sideways. Nobody waits for a serve on the run."""
RECEIVER_INSIDE_METRES = 2.0
"""How far inside the baseline a receiver stands, or a server seems to when jumping."""
CENTRE_METRES = 0.2
"""Closer to the centre mark than this, the side cannot be told."""
SERVER_METRES = (2.2, 1.5)
"""From the centre mark, and from the baseline."""
RECEIVER_METRES, WIDER_METRES = (2.2, 5.0), 1.0
"""From the centre mark, and at least so much further from it than the server."""


@dataclass(frozen=True)
class PlayerTracks:
    """Arrays whose first two axes are the end of the court, `NEAR` or `FAR`, and the second."""

    row: Ints
    """Among the people in view; -1 where the player was not seen."""
    place: Floats
    """In the court's metres; NaN where the player or the court was not seen."""
    depth_scale: Floats
    """Body heights in the picture for a metre towards the net: how well `place` shows depth."""
    path: Floats
    """As `People.path`."""

    def during(self, seconds: slice) -> "PlayerTracks":
        arrays = self.place, self.depth_scale, self.path
        return PlayerTracks(self.row[:, seconds], *(array[:, seconds] for array in arrays))


def find_players(signals: Signals, views: Sequence[CourtView]) -> PlayerTracks:
    people, shape = signals.people, (2, signals.seconds)
    players = PlayerTracks(
        np.full(shape, -1),
        np.full((*shape, 2), np.nan),
        np.full(shape, np.nan),
        np.full((*shape, STEPS_A_SECOND, 2), np.nan),
    )
    for view in views:
        rows = view.rows(people)
        seen = people[rows]
        place, depth_scale = np.full((len(seen), 2), np.nan), np.full(len(seen), np.nan)
        if view.court:
            feet = np.column_stack([seen.x, seen.feet])
            feet = view.steadied(feet, seen.second * STEPS_A_SECOND, signals.camera)
            place = view.court.places(feet)
            ahead = view.court.shown(place - np.array([0, 1]))
            depth_scale = (feet - ahead)[:, 1] / seen.height
        ends = _on_court(seen, place, view.court) if view.court else _by_size(seen)
        for end, picked in enumerate(ends):
            at = end, seen.second[picked]
            players.row[at], players.path[at] = rows.start + picked, seen.path[picked]
            players.place[at], players.depth_scale[at] = place[picked], depth_scale[picked]
    return players


def _on_court(people: People, place: Floats, court: Court) -> tuple[Ints, Ints]:
    tall = people.height / court.metre(place)
    possible = (np.abs(place) < ROAMING_METRES).all(axis=1)
    possible &= ~people.whole | ((tall > BODY_METRES[0]) & (tall < BODY_METRES[1]))
    behind = np.abs(place[:, 1]) - BASELINE
    along = behind / np.where(behind > 0, BEHIND_METRES, INSIDE_METRES)
    astray = (place[:, 0] / ACROSS_METRES) ** 2 + along**2
    merit = np.where(possible, _liveliness(people) - astray, np.nan)
    near = place[:, 1] > 0
    return (
        _best_each_second(people.second, np.where(near, merit, np.nan)),
        _best_each_second(people.second, np.where(near, np.nan, merit)),
    )


def _by_size(people: People) -> tuple[Ints, Ints]:
    """The near player is large and moves. The far one is small, above them and near the middle."""
    near = _best_each_second(people.second, _liveliness(people) * people.height)
    rival = people[near[np.searchsorted(people.second[near], people.second)]]
    size = people.height / rival.height
    possible = (size > FAR_HEIGHT_SHARE[0]) & (size < FAR_HEIGHT_SHARE[1])
    possible &= (people.feet < rival.feet) & (np.abs(people.x) < MIDDLE_UNITS)
    return near, _best_each_second(people.second, np.where(possible, _liveliness(people), np.nan))


def _liveliness(people: People) -> Floats:
    speed = np.nan_to_num(np.linalg.norm(people.path, axis=2)).mean(axis=1)
    return np.asarray(people.score + MOTION_WEIGHT * speed.clip(max=1))


def _best_each_second(second: Ints, merit: Floats) -> Ints:
    rows = np.flatnonzero(np.isfinite(merit))
    rows = rows[np.lexsort((-merit[rows], second[rows]))]
    return rows[np.unique(second[rows], return_index=True)[1]]


def serving_sides(players: PlayerTracks) -> Ints:
    """For each second, the side on which the near player is set: 1 right, -1 left, 0 neither."""
    side = np.sign(np.nan_to_num(players.place[..., 0])) * _set(players)
    diagonal = (side[FAR] == -side[NEAR]) | (players.row[FAR] < 0)
    return np.asarray(side[NEAR] * diagonal, int)


def servers(players: PlayerTracks) -> Ints:
    """For each second, the end that stands as if to serve; -1 if neither does."""
    across, along = np.moveaxis(np.abs(players.place), 2, 0)
    at_the_mark = (across < SERVER_METRES[0]) & (np.abs(along - BASELINE) < SERVER_METRES[1])
    receiving = (across > RECEIVER_METRES[0]) & (across < RECEIVER_METRES[1])
    serving = at_the_mark & receiving[::-1] & (across[::-1] > across + WIDER_METRES)
    serving &= serving_sides(players) != 0
    return np.where(serving.any(axis=0), serving.argmax(axis=0), -1)


def _set(players: PlayerTracks) -> Flags:
    across, along = np.moveaxis(np.abs(players.place), 2, 0)
    slow = np.abs(players.path[..., :2, 0].mean(axis=2)) < SET_SPEED
    return np.asarray(slow & (along > BASELINE - RECEIVER_INSIDE_METRES) & (across > CENTRE_METRES))
