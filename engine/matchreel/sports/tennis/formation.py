"""How the players stand for a serve: one by the centre mark, the other diagonally across."""

import numpy as np

from matchreel.domain.arrays import Flags, Ints
from matchreel.sports.tennis.court import BASELINE
from matchreel.sports.tennis.players import FAR, NEAR, Players

SET_SPEED = 0.8
"""Body heights a second, sideways. Nobody waits for a serve on the run."""
INSIDE_METRES = 2.0
"""How far inside the baseline a receiver stands, or a server seems to when jumping."""
CENTRE_METRES = 0.2
"""Closer to the centre mark than this, the side cannot be told."""
SERVER_METRES = (2.2, 1.5)
"""From the centre mark, and from the baseline."""
RECEIVER_METRES, WIDER_METRES = (2.2, 5.0), 1.0
"""From the centre mark, and at least so much further from it than the server."""


def serving_sides(players: Players) -> Ints:
    """For each second, the side on which the near player is set: 1 right, -1 left, 0 neither."""
    side = np.sign(np.nan_to_num(players.place[..., 0])) * _set(players)
    diagonal = (side[FAR] == -side[NEAR]) | (players.row[FAR] < 0)
    return np.asarray(side[NEAR] * diagonal, int)


def servers(players: Players) -> Ints:
    """For each second, the end that stands as if to serve; -1 if neither does."""
    across, along = np.moveaxis(np.abs(players.place), 2, 0)
    at_the_mark = (across < SERVER_METRES[0]) & (np.abs(along - BASELINE) < SERVER_METRES[1])
    receiving = (across > RECEIVER_METRES[0]) & (across < RECEIVER_METRES[1])
    serving = at_the_mark & receiving[::-1] & (across[::-1] > across + WIDER_METRES)
    serving &= serving_sides(players) != 0
    return np.where(serving.any(axis=0), serving.argmax(axis=0), -1)


def _set(players: Players) -> Flags:
    across, along = np.moveaxis(np.abs(players.place), 2, 0)
    slow = np.abs(players.path[..., :2, 0].mean(axis=2)) < SET_SPEED
    return np.asarray(slow & (along > BASELINE - INSIDE_METRES) & (across > CENTRE_METRES))
