"""The ways to cut one play."""

import math

from matchreel.domain.play import SHORTEST_CLIP_SECONDS, Play
from matchreel.selection.knapsack import Option

DIMINISHING = 0.3
"""Worth grows with length to this power, so half of a play has four fifths of its worth."""
SCORING_DIMINISHING = 0.5
"""A goal's build-up and celebration are worth more than one more chance."""
NOTED_WORTH = 4.0
"""A few more seconds, to be sure of what someone noted, beat a clip of a mere guess."""
TIGHT_SCORE_SECONDS = 10.0
"""Any goal or noted play can be cut to this, so that six fit in a minute."""
CRAMPED_SHARE = 0.1
"""What is left of the worth of a cut that is shorter than the play's core."""
LEAD_SHARE = 0.6
"""How much of a cramped cut comes before the key moment."""


def tenths(seconds: float) -> int:
    return math.floor(seconds * 10 + 1e-6)


def core_tenths(play: Play, room: int) -> int:
    """The tightest proper cut, in a reel of this length."""
    if play.trimmed:
        return min(tenths(play.seconds), room)
    core = max(play.core[1] - play.core[0], SHORTEST_CLIP_SECONDS)
    tightest = min(core, TIGHT_SCORE_SECONDS) if play.kind.scores or play.noted else core
    return min(tenths(tightest), tenths(play.seconds), room)


def options_of(play: Play, room: int, squeeze: int = 0) -> list[Option]:
    """The cuts that fit the reel. As a last resort for filling a short one, a cramped cut may be
    up to `squeeze` tenths shorter than the core."""
    core, whole = core_tenths(play, room), min(tenths(play.seconds), room)
    lengths = sorted({core, (core + whole) // 2, whole})
    power = SCORING_DIMINISHING if play.kind.scores or play.noted else DIMINISHING
    worth = play.worth * (NOTED_WORTH if play.noted else 1)
    options = [Option(length, worth * (length / whole) ** power) for length in lengths]
    shortest = max(tenths(SHORTEST_CLIP_SECONDS), core - squeeze)
    if shortest < core and not play.trimmed:
        options.insert(0, Option(shortest, CRAMPED_SHARE * options[0].worth * shortest / core))
    return options


def window(play: Play, length: int) -> tuple[float, float]:
    """Where a cut of so many tenths starts and ends."""
    seconds, (first, last) = length / 10, play.core
    if seconds < last - first:
        start = min(max(play.moment - LEAD_SHARE * seconds, first), last - seconds)
    else:  # it grows on both sides at once, and reaches both ends of the play together
        spare = play.seconds - (last - first)
        start = first - (first - play.start) * (seconds - (last - first)) / max(spare, 1e-9)
    start = min(max(start, play.start), play.end - seconds)
    return start, start + seconds
