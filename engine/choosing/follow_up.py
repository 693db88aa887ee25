"""Turns corrections such as "drop 3" into a new draft, and into marks on the match."""

from dataclasses import replace

from engine.domain import clock
from engine.domain.cut_list import Draft
from engine.domain.errors import RequestError
from engine.domain.footage import Footage, Spot
from engine.domain.match import Mark, Sport
from engine.domain.request import Addition, Corrections


def corrected(
    draft: Draft, corrections: Corrections, footage: Footage, sport: Sport
) -> tuple[Draft, list[Mark]]:
    """Keeping and dropping go into this person's draft; labels and added moments are marks."""

    def clip(number: int) -> Spot:
        if not 1 <= number <= len(draft.clips):
            have = f"clips 1 to {len(draft.clips)}" if len(draft.clips) > 1 else "only clip 1"
            raise RequestError(f"There is no clip {number}: the last reel has {have}.")
        return draft.clips[number - 1]

    marks = [Mark(clip(number), kind, added=False) for number, kind in corrections.labels]
    for number, denied in corrections.denials:
        # What is not a goal was still a chance; the sport's last kind is its plainest.
        lesser = next(iter(sport.kind(denied).within), sport.kinds[-1].name)
        marks.append(Mark(clip(number), lesser, added=False))
    added = [Mark(_spot(one, footage), one.kind, added=True) for one in corrections.additions]

    picks = [(clip(number), False) for number in corrections.drop]
    picks += [(clip(number), True) for number in corrections.keep]
    picks += [(mark.spot, True) for mark in added]
    return replace(draft, picks=(*draft.picks, *picks)), marks + added


def _spot(addition: Addition, footage: Footage) -> Spot:
    parts = [part for part in footage.parts if addition.video in (None, part.number + 1)]
    if not parts:
        raise RequestError(f"This match has no video {addition.video}, so check the number.")
    second = addition.second
    for part in parts:
        if second < part.seconds:
            return Spot(part.fingerprint, second)
        second -= part.seconds
    end = clock.position(sum(part.seconds for part in parts))
    raise RequestError(f"I cannot add {clock.position(addition.second)}: the video ends at {end}.")
