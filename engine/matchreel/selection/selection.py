"""Chooses the plays of a reel and how long each runs."""

import math
from collections.abc import Sequence
from itertools import accumulate

from matchreel.domain.play import SHORTEST_CLIP_SECONDS, Play
from matchreel.selection.cuts import core_tenths, offers_of, tenths
from matchreel.selection.program import Offer, best_offers

FILLED_SHARE = 0.9
"""A reel is at least this much of the length asked, where the match has the material."""
REELS_OF_CONTENDERS, FEWEST_CONTENDERS = 3, 40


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
    return _run_on({play: offer.tenths for play, offer in (taken or {}).items()}, room)


def _solve(
    plays: list[Play], room: int, required: int, reach: int = 0, squeeze: tuple[int, int] = (0, 0)
) -> dict[Play, Offer] | None:
    """The first `required` plays must get in. `squeeze` is for those, and for the others."""
    plays = [*plays[:required], *_contenders(plays[required:], room)]
    offers = [offers_of(play, room, squeeze[index >= required]) for index, play in enumerate(plays)]
    taken = best_offers(offers, room, range(required), reach)
    return None if taken is None else {plays[index]: offer for index, offer in taken.items()}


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
