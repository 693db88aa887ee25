"""The order in which plays get their call on a reel's length."""

from collections.abc import Iterator, Sequence

from matchreel.domain.play import Play
from matchreel.selection.cuts import core_tenths, tenths
from matchreel.selection.wishes import Wishes


def tiers_of(
    kept: Sequence[Play], offered: Sequence[Play], wishes: Wishes, seconds: float
) -> list[list[Play]]:
    asked, ranks = wishes.request.wishes, {play: wishes.rank(play) for play in offered}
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
