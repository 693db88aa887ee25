"""Finds when a game is on, and when the teams change ends. It needs no pitch, so it comes first."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from matchreel.domain.arrays import Flags, Floats
from matchreel.signals.series import mean_between, runs
from matchreel.sports.soccer.players import Players

RUNNING_PACE = 0.55
"""Body heights a second. A team that waits for a restart averages about 0.3."""
MIXED = 0.7
"""Teams mark each other while they play, so their separation stays below this. In a warm-up each
keeps to its own half."""
RIVALRY = 0.25
CONTEST_SECONDS, CONTEST_SHARE = 30, 0.25
"""A game is on where this share of so many seconds has both teams running among each other."""
TRUSTED_SHARE = 0.25
"""If less of the running than this is a contest, the kits were misread; better to keep a warm-up
than to lose the match."""
BREAK_SECONDS = 125
"""A longer wait is no goal celebration: it is an injury, or the end of a period."""
SHORTEST_SPELL_SECONDS = 60
"""A shorter burst between breaks is substitutes kicking about."""
LEAD_SECONDS, TAIL_SECONDS = 25, 15
SWAP_COST, SWAP_COST_IN_A_LULL = 40.0, 8.0
"""The evidence needed for a change of ends, which grows by about 0.2 in a second of play."""


@dataclass(frozen=True)
class Spell:
    """Play with no long break and no change of ends."""

    start: int
    end: int
    playing_from: int
    """The first second of open play, which `start` is a little before."""
    rightward: int
    """The index of the team that attacks the right-hand goal."""


def find_spells(players: Players, eligible: Flags, file_starts: list[int]) -> list[Spell]:
    """Looks only at the `eligible` seconds."""
    outfield = players.outfield
    separation = outfield.separation(outfield.ground[:, 0])
    contested = _contested(outfield, separation, eligible)
    on = contested.copy()
    for start, end in runs(~contested):
        on[start:end] = start > 0 and end < len(on) and end - start <= BREAK_SECONDS
    stretches = runs(on, SHORTEST_SPELL_SECONDS) or runs(on)
    if not stretches:
        return []

    lull = mean_between(contested.astype(float), -10, 10) == 0
    lull[file_starts] = True
    rightward = _ends(np.where(contested, separation.clip(-0.4, 0.4), 0), lull)
    spells = []
    for start, end in stretches:
        under_way = start <= BREAK_SECONDS and not _idle_until(start, outfield, separation)
        first = 0 if under_way else start - LEAD_SECONDS
        last = len(on) if len(on) - end <= BREAK_SECONDS else end + TAIL_SECONDS
        swaps = start + 1 + np.flatnonzero(np.diff(rightward[start:end]))
        edges = [max(0, first), *swaps.tolist(), last]
        for a, b in pairwise(edges):
            playing_from = max(a, start) + int(contested[max(a, start) :].argmax())
            spells.append(Spell(a, b, playing_from, int(rightward[max(a, start)])))
    return spells


def _contested(players: Players, separation: Floats, eligible: Flags) -> Flags:
    def sustained(flags: Flags) -> Flags:
        half = CONTEST_SECONDS // 2
        return flags & (mean_between(flags.astype(float), -half, half) >= CONTEST_SHARE)

    running = eligible & (players.count >= 3) & (players.pace > RUNNING_PACE * _vigour(players))
    mixed = (np.abs(mean_between(separation, -2, 3)) < MIXED) & (players.rivalry >= RIVALRY)
    contested, running = sustained(running & mixed), sustained(running)
    return contested if contested.sum() > TRUSTED_SHARE * running.sum() else running


def _vigour(players: Players) -> float:
    """Small children run less, and a view from the end hides some of the running."""
    return float(np.clip(np.quantile(players.pace, 0.8), 0.5, 1))


def _idle_until(end: int, players: Players, separation: Floats) -> bool:
    """Whether the teams kept apart, as before a kick-off, and not together as for a restart."""
    apart = np.abs(separation[:end]) > MIXED
    return bool((apart | (players.count[:end] < 3)).sum() > end / 2)


def _ends(evidence: Floats, lull: Flags) -> Floats:
    """For each second, which team attacks to the right: the one that mostly stands to the left,
    since defenders keep between their opponents and their goal. A two-state Viterbi path."""
    lead, kept = 0.0, []
    for value, quiet in zip(evidence.tolist(), lull.tolist(), strict=True):
        cost = SWAP_COST_IN_A_LULL if quiet else SWAP_COST
        kept.append(0 if lead > cost else 1 if lead < -cost else None)
        lead = min(max(lead, -cost), cost) + value
    state, path = int(lead < 0), []
    for forced in reversed(kept):
        path.append(state)
        state = state if forced is None else forced
    return np.array(path[::-1])
