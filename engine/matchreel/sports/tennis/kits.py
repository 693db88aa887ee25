"""Tells the two players apart by their clothes, whichever end they are at."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from matchreel.domain.arrays import Floats, Ints
from matchreel.domain.kit import Team, misfit, named_teams, team_in
from matchreel.domain.signals import People
from matchreel.signals.viterbi import best_labels
from matchreel.sports.tennis.players import PlayerTracks

WEIGHTS = np.array([0.6, 1, 1, 0.3, 0.5, 0.5])
"""For the shirt and the shorts in CIELAB. Light differs from end to end, and shorts are small."""
DISTINCT = 12.0
"""Shirts closer than this cannot be told apart."""
STRANGER = 28.0
"""Clothes further than this from a player's usual ones are someone else's, or a change."""
CHANGE_OF_ENDS = 12.0
"""What it costs, in the same distance. Players stay at one end for many points."""
WORST_MISFIT = 1.15
"""A name is not given to the nearer of two shirts if its colour is plainly another."""
ROUNDS = 4


@dataclass(frozen=True)
class Kits:
    teams: tuple[Team, ...]
    """The two players, or none."""
    near: Ints
    """For each point, which of them is at the near end; -1 if that is not known."""
    clothes: Floats
    """Shape (points, ends, 6)."""

    def names(self, point: int, wearing: Sequence[tuple[str, str]]) -> list[str | None]:
        """The near and the far player's names. Two people in one colour get none."""
        near = self.near[point]
        known = near >= 0
        ends = (self.teams[near], self.teams[1 - near]) if known else _teams(self.clothes[point])
        if not ends:
            return [None, None]
        names = []
        for end, clothes in zip(ends, self.clothes[point], strict=True):
            fitting = {
                name
                for name, colour in wearing
                if team_in(colour, ends) == end
                and not misfit(tuple(clothes[:3]), colour.split()[-1]) > WORST_MISFIT
            }
            names.append(fitting.pop() if len(fitting) == 1 else None)
        return names


def find_kits(points: Sequence[PlayerTracks], people: People) -> Kits:
    clothes = np.array([[_clothes(people[row[row >= 0]]) for row in p.row] for p in points])
    pairs = clothes[np.isfinite(clothes).all(axis=(1, 2))]
    unknown = Kits((), np.full(len(points), -1), clothes)
    if not len(pairs):
        return unknown
    kits = pairs[np.argmin([_misfits(pairs, pair).min(axis=0).sum() for pair in pairs])]
    for _ in range(ROUNDS):
        swapped = best_labels(-_misfits(clothes, kits), CHANGE_OF_ENDS * (np.eye(2) - 1))
        by_player = np.where(swapped[:, None, None], clothes[:, ::-1], clothes)
        kits = np.nanmedian(by_player, axis=0)
    if not (teams := _teams(kits)):
        return unknown
    usual = np.fmax.reduce(_distance(by_player, kits), axis=1) < STRANGER
    return Kits(teams, np.where(usual, swapped, -1), clothes)


def _clothes(seen: People) -> Floats:
    colours = np.hstack([seen.shirt, seen.shorts])
    return np.median(colours, axis=0) if len(seen) else np.full(len(WEIGHTS), np.nan)


def _misfits(clothes: Floats, kits: Floats) -> Floats:
    """Shape (2, points): with the first kit at the near end, and at the far end."""
    both_ways = [_distance(clothes, pair).clip(max=STRANGER) for pair in (kits, kits[::-1])]
    return np.asarray(np.nansum(both_ways, axis=2))


def _distance(clothes: Floats, others: Floats) -> Floats:
    return np.asarray(np.linalg.norm((clothes - others) * WEIGHTS, axis=-1))


def _teams(pair: Floats) -> tuple[Team, ...]:
    first, second = (tuple(clothes[:3].tolist()) for clothes in pair)
    apart = np.linalg.norm(((pair[0] - pair[1]) * WEIGHTS)[:3])
    return named_teams(first, second) if apart > DISTINCT else ()
