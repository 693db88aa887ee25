"""When a game is on and the teams change ends, and the halves or quarters that this makes.

It needs no pitch, so it comes first.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from matchreel.domain.arrays import Flags, Floats
from matchreel.domain.footage import Footage
from matchreel.domain.match import Period
from matchreel.signals.series import mean_between, runs
from matchreel.sports.soccer.jargon import HALF_MINUTES
from matchreel.sports.soccer.players import Sightings

RUNNING_PACE = 0.55
"""Body heights a second. A team that waits for a restart averages about 0.3."""
MIXED = 0.7
"""Teams mark each other while they play, so their separation stays below this. In a warm-up each
keeps to its own half."""
TEAM_BALANCE = 0.25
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
LULLS, SWAP_COSTS = (0, 20, 120), (70.0, 30.0, 8.0)
"""The evidence needed for a change of ends in a lull of so many seconds. It grows by about 0.2 in
a second of play."""
LONGEST_INJURY_SECONDS = 360
OPENING_SECONDS = 15
"""A period's kick-off is seen no later than this after the players first seem to be playing."""
MISSED_MINUTES = 1.5
"""How much of a period a recording usually misses at its start."""
SHORTEST_PERIOD_SECONDS = 150
"""Anything shorter beside real periods is a kickabout before or after the match."""


@dataclass(frozen=True)
class Spell:
    """Play with no long break and no change of ends."""

    start: int
    end: int
    playing_from: int
    """The first second of open play, which `start` is a little before."""
    rightward: int
    """The index of the team that attacks the right-hand goal."""


def find_spells(
    players: Sightings, eligible: Flags, moves: Sequence[int], pauses: list[int]
) -> list[Spell]:
    """The spells among the `eligible` seconds. The camera `moves`, and `pauses` for long enough
    that the teams may have changed ends, at the given seconds."""
    outfield = players.outfield
    separation = outfield.separation(outfield.along_the_pitch(moves))
    contested = _contested(outfield, separation, eligible)
    on = contested.copy()
    for start, end in runs(~contested):
        on[start:end] = start > 0 and end < len(on) and end - start <= BREAK_SECONDS
    stretches = runs(on, SHORTEST_SPELL_SECONDS) or runs(on)
    if not stretches:
        return []

    lull = np.zeros(len(on))
    for start, end in runs(~contested):
        lull[(start + end) // 2 : end] = end - start
    lull[pauses] = LULLS[-1]
    costs = np.interp(lull, LULLS, SWAP_COSTS)
    rightward = _ends(np.where(contested, separation.clip(-0.4, 0.4), 0), costs)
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


def _contested(players: Sightings, separation: Floats, eligible: Flags) -> Flags:
    def sustained(flags: Flags) -> Flags:
        half = CONTEST_SECONDS // 2
        return flags & (mean_between(flags.astype(float), -half, half) >= CONTEST_SHARE)

    running = eligible & (players.count >= 3) & (players.pace > RUNNING_PACE * _pace_scale(players))
    mixed = (np.abs(mean_between(separation, -2, 3)) < MIXED) & (
        players.team_balance >= TEAM_BALANCE
    )
    contested, running = sustained(running & mixed), sustained(running)
    return contested if contested.sum() > TRUSTED_SHARE * running.sum() else running


def _pace_scale(players: Sightings) -> float:
    """Below 1 where there is little running: with small children, or in a view from the end."""
    return float(np.clip(np.quantile(players.pace, 0.8), 0.5, 1))


def _idle_until(end: int, players: Sightings, separation: Floats) -> bool:
    """Whether the teams kept apart, as before a kick-off, and not together as for a restart."""
    apart = np.abs(separation[:end]) > MIXED
    return bool((apart | (players.count[:end] < 3)).sum() > end / 2)


def _ends(evidence: Floats, costs: Floats) -> Floats:
    """For each second, which team attacks to the right: the one that mostly stands to the left,
    since defenders keep between their opponents and their goal. A two-state Viterbi path."""
    lead, kept = 0.0, []
    for value, cost in zip(evidence.tolist(), costs.tolist(), strict=True):
        kept.append(0 if lead > cost else 1 if lead < -cost else None)
        lead = min(max(lead, -cost), cost) + value
    state, path = int(lead < 0), []
    for forced in reversed(kept):
        path.append(state)
        state = state if forced is None else forced
    return np.array(path[::-1])


def find_periods(
    spells: Sequence[Spell], kickoffs: Sequence[int], footage: Footage
) -> list[Period]:
    """Joins spells into periods. `kickoffs` are those that no goal explains."""
    stretches: list[list[int]] = []
    for index, spell in enumerate(spells):
        earliest, latest = spell.start - LEAD_SECONDS, spell.playing_from + OPENING_SECONDS
        opening = [kickoff for kickoff in kickoffs if earliest <= kickoff <= latest]
        before = spells[index - 1]
        same_ends = before.rightward == spell.rightward
        resumed = same_ends and spell.start - before.end < LONGEST_INJURY_SECONDS
        if stretches and resumed and not opening:
            stretches[-1][1] = spell.end
            continue
        start = max([spell.start, *opening][-1], stretches[-1][0] + 1 if stretches else 0)
        if stretches:
            stretches[-1][1] = min(stretches[-1][1], start)
        stretches.append([start, spell.end])

    longest = max((end - start for start, end in stretches), default=0)
    stretches = [s for s in stretches if s[1] - s[0] >= min(SHORTEST_PERIOD_SECONDS, longest / 4)]
    longest = round(
        max((footage.elapsed(start, end - 1) + 1 for start, end in stretches), default=0)
    )
    played = longest / 60 + MISSED_MINUTES
    lengths = HALF_MINUTES if len(stretches) > 1 else ()
    regular = max((minutes for minutes in lengths if minutes <= played), default=None)
    return [
        Period(start, end, index + 1, index * (regular or -(-longest // 60)), regular)
        for index, (start, end) in enumerate(stretches)
    ]
