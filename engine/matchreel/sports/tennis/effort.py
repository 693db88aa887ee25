"""How hard the players work at each step.

Between points people walk about as fast as they move in a gentle rally, so speed says little.
What marks a rally is starting, stopping and turning.
"""

import numpy as np

from matchreel.domain.arrays import Flags, Floats, Ints
from matchreel.domain.signals import STEPS_A_SECOND, People
from matchreel.sports.tennis.players import Players

SPEED_WEIGHT = 0.25
"""Of the speed itself, beside its change over three steps."""
SAME_PLAYER_HEIGHTS = 1.0
"""A box further than this from where the last one was heading is on someone else."""


def effort_of(players: Players, people: People) -> Floats:
    """The busier player's, in body heights a second; NaN where neither was followed."""
    own = [
        _effort(path, _linked(row, people))
        for path, row in zip(players.path, players.row, strict=True)
    ]
    return np.asarray(np.fmax(*own))


def _effort(path: Floats, linked: Flags) -> Floats:
    velocity = np.pad(path.reshape(-1, 2), ((2, 2), (0, 0)), constant_values=np.nan)
    paired = (velocity[1:] + velocity[:-1]) / 2
    change = np.linalg.norm(paired[3:] - paired[:-3], axis=1).reshape(-1, STEPS_A_SECOND)
    # Only the middle step's change lies within one second, and so is surely one person's.
    change[~linked, :2] = change[~np.roll(linked, -1), -2:] = np.nan
    change = np.where(np.isnan(change), np.nan_to_num(change[:, 2:3]), change)
    return np.asarray((change + SPEED_WEIGHT * np.linalg.norm(path, axis=2)).ravel())


def _linked(row: Ints, people: People) -> Flags:
    """For each second, whether it shows the same person as the one before."""
    linked = np.zeros(len(row), bool)
    both = np.flatnonzero((row[1:] >= 0) & (row[:-1] >= 0))
    before, now = people[row[both]], people[row[both + 1]]
    moved = np.column_stack([now.x - before.x, now.feet - before.feet]) / before.height[:, None]
    linked[both + 1] = np.linalg.norm(moved - before.velocity, axis=1) < SAME_PLAYER_HEIGHTS
    return linked
