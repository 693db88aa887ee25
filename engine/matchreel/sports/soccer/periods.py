"""Joins spells of play into halves or quarters, and sets the match clock by them."""

from collections.abc import Sequence

from matchreel.domain.match import Period
from matchreel.sports.soccer.jargon import HALF_MINUTES
from matchreel.sports.soccer.spells import LEAD_SECONDS, Spell

LONGEST_INJURY_SECONDS = 360
OPENING_SECONDS = 15
"""A period's kick-off is seen no later than this after the players first seem to be playing."""
MISSED_MINUTES = 1.5
"""How much of a period a recording usually misses at its start."""
SHORTEST_PERIOD_SECONDS = 150
"""Anything shorter beside real periods is a kickabout before or after the match."""


def find_periods(spells: Sequence[Spell], kickoffs: Sequence[int]) -> list[Period]:
    """`kickoffs` are those that no goal explains."""
    stretches: list[list[int]] = []
    for index, spell in enumerate(spells):
        opening = [
            k
            for k in kickoffs
            if spell.start - LEAD_SECONDS <= k <= spell.playing_from + OPENING_SECONDS
        ]
        before = spells[index - 1]
        resumed = (
            before.rightward == spell.rightward
            and spell.start - before.end < LONGEST_INJURY_SECONDS
        )
        if stretches and resumed and not opening:
            stretches[-1][1] = spell.end
            continue
        start = max([spell.start, *opening][-1], stretches[-1][0] + 1 if stretches else 0)
        if stretches:
            stretches[-1][1] = min(stretches[-1][1], start)
        stretches.append([start, spell.end])

    longest = max((end - start for start, end in stretches), default=0)
    stretches = [s for s in stretches if s[1] - s[0] >= min(SHORTEST_PERIOD_SECONDS, longest / 4)]
    played = longest / 60 + MISSED_MINUTES
    regular = (
        max((m for m in HALF_MINUTES if m <= played), default=None) if len(stretches) > 1 else None
    )
    return [
        Period(start, end, index + 1, index * (regular or -(-longest // 60)), regular)
        for index, (start, end) in enumerate(stretches)
    ]
