"""Chooses the plays of a reel in tiers of priority, and how long each runs."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate

from matchreel.domain.play import SHORTEST_CLIP_SECONDS, Play
from matchreel.selection.filters import RequestFilter
from matchreel.selection.knapsack import Option, best_options
from matchreel.selection.lengths import core_tenths, options_of, tenths

FILLED_SHARE = 0.9
"""A reel is at least this much of the length asked, where the match has the material."""
REELS_OF_CONTENDERS, FEWEST_CONTENDERS = 3, 40


def tiers_of(
    kept: Sequence[Play], offered: Sequence[Play], filters: RequestFilter, seconds: float
) -> list[list[Play]]:
    """The plays in the order in which they get their call on the reel's length."""
    asked, ranks = filters.request.wishes, {play: filters.rank(play) for play in offered}
    tiers = [list(kept)]
    for rank in range(len(asked) + 1):
        tier = [play for play in offered if ranks[play] == rank]
        if rank < len(asked) and asked[rank].longest:
            tiers += _longest_first(tier, tenths(seconds))
        # However many chances there are, they never add up to a goal, nor guesses to a note.
        noted = [play for play in tier if play.noted]
        sure = [play for play in noted if play.confidence == 1]
        tiers += [[play for play in tier if play.kind.scores], sure, noted, tier]

    seen: set[Play] = set()
    distinct = []
    for tier in tiers:
        distinct.append([play for play in tier if play not in seen])
        seen.update(tier)
    return distinct


def _longest_first(plays: Sequence[Play], room: int) -> Iterator[list[Play]]:
    """A tier each, for as many as the reel could hold."""
    left = room
    for play in sorted(plays, key=lambda play: play.core[0] - play.core[1]):
        if (length := core_tenths(play, room)) <= left:
            left -= length
            yield [play]


def select(tiers: Sequence[Sequence[Play]], seconds: float) -> dict[Play, int]:
    """The chosen plays with their lengths in tenths of a second.

    Each tier has first call on the room that the earlier ones leave. Priority decides who gets in,
    not for how long, so "goals, then corners" cuts the goals tighter to make room for corners.
    """
    room = tenths(seconds)
    admitted: list[Play] = []
    for tier in tiers[:-1]:
        contenders = [*admitted, *tier]
        if sum(core_tenths(play, room) for play in contenders) > room:
            taken = _solve(contenders, room, len(admitted))
            contenders = list(taken or admitted)
        admitted = contenders

    plays = list(dict.fromkeys([*admitted, *(play for tier in tiers for play in tier)]))
    material = sum(min(tenths(play.seconds), room) for play in plays)
    reach = min(math.ceil(FILLED_SHARE * room), material)
    taken = (
        _solve(plays, room, len(admitted), reach)
        or _solve(plays, room, len(admitted), reach, squeeze=(0, room))
        or _solve(plays, room, len(admitted), reach, squeeze=(tenths(SHORTEST_CLIP_SECONDS), room))
        or _solve(plays, room, len(admitted))
    )
    return _run_on({play: option.tenths for play, option in (taken or {}).items()}, room)


def _solve(
    plays: list[Play], room: int, required: int, reach: int = 0, squeeze: tuple[int, int] = (0, 0)
) -> dict[Play, Option] | None:
    """The first `required` plays must get in. `squeeze` is for those, and for the others."""
    plays = [*plays[:required], *_contenders(plays[required:], room)]
    options = [
        options_of(play, room, squeeze[index >= required]) for index, play in enumerate(plays)
    ]
    taken = best_options(options, room, range(required), reach)
    return None if taken is None else {plays[index]: option for index, option in taken.items()}


def _contenders(plays: list[Play], room: int) -> list[Play]:
    """In their order, without those that have many reels' worth of better ones before them."""
    by_value = sorted(plays, key=lambda play: -play.worth / max(1, core_tenths(play, room)))
    filled = accumulate(core_tenths(play, room) for play in by_value)
    count = max(FEWEST_CONTENDERS, sum(total <= REELS_OF_CONTENDERS * room for total in filled))
    best = {*by_value[:count], *sorted(plays, key=lambda play: -play.worth)[:FEWEST_CONTENDERS]}
    return [play for play in plays if play in best]


def _run_on(lengths: dict[Play, int], room: int) -> dict[Play, int]:
    """Gives the room that is left to cramped clips, and then to the best ones."""
    spare = room - sum(lengths.values())
    by_worth = sorted(lengths, key=lambda play: -play.worth)
    cores = [(play, core_tenths(play, room)) for play in by_worth]
    for play, wanted in cores + [(play, tenths(play.seconds)) for play in by_worth]:
        extra = max(0, min(spare, wanted - lengths[play]))
        lengths[play] += extra
        spare -= extra
    return lengths
