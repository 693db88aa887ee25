"""Gives a play the ends that someone has chosen for it."""

from collections.abc import Sequence
from dataclasses import replace

from matchreel.domain import limits, timecode
from matchreel.domain.cut_list import Trim
from matchreel.domain.errors import RequestError
from matchreel.domain.footage import Footage, Spot
from matchreel.domain.play import Play, outside_of

REACH_SECONDS = 90
"""Ends further than this from a play's key moment are meant for another play."""


def checked_trim(footage: Footage, spot: Spot, start: float, end: float) -> Trim:
    part = next((part for part in footage.parts if part.fingerprint == spot.fingerprint), None)
    end = min(end, part.seconds) if part else end
    if end - start < limits.SHORTEST_SECONDS:
        raise RequestError("A clip must end at least a second after it starts.")
    if max(abs(start - spot.second), abs(end - spot.second)) > REACH_SECONDS:
        place = timecode.position(spot.second)
        raise RequestError(f"That clip is at {place} in the video, so give times near that.")
    return Trim(spot, start, end)


def with_trims(
    kept: list[Play], others: list[Play], trims: Sequence[Trim], footage: Footage
) -> tuple[list[Play], list[Play]]:
    """Both lists after the trims. A play that grows takes its seconds from its neighbours."""
    latest = {
        play.moment: (time - trim.spot.second + trim.start, time - trim.spot.second + trim.end)
        for trim in trims
        if (time := footage.time_of(trim.spot)) is not None
        for play in kept
        if play.holds(time)
    }
    for play in [play for play in kept if play.moment in latest]:
        start, end = latest[play.moment]
        new = replace(play, start=start, end=end, core=(start, end), trimmed=True)
        kept = [new, *outside_of([other for other in kept if other.moment != play.moment], new)]
        others = outside_of(others, new)
    return kept, others
