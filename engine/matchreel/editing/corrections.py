"""Cuts a match with corrections such as "drop 3", which change the draft and mark the match."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from matchreel.domain import timecode
from matchreel.domain.cut_list import CutList, Draft
from matchreel.domain.errors import RequestError
from matchreel.domain.footage import Footage, Spot
from matchreel.domain.match import Mark, Match, Sport
from matchreel.domain.request import (
    LAST_CLIP,
    Addition,
    Corrections,
    Request,
    team_meant,
)
from matchreel.editing.marks import apply_marks, apply_score
from matchreel.editing.notes import apply_notes, with_names
from matchreel.editing.vague import made_exact
from matchreel.selection.cut_list import cut
from matchreel.selection.replays import with_replays
from matchreel.selection.trims import checked_trim


@dataclass(frozen=True)
class Edit:
    match: Match
    """With every mark applied."""
    cut_list: CutList
    draft: Draft
    """What the next follow-up answers."""
    marks: list[Mark]
    """Those that these corrections made."""
    retracted: tuple[Mark, ...] = ()


def edit(
    found: Match, marks: Sequence[Mark], draft: Draft, corrections: Corrections, sport: Sport
) -> Edit:
    def numbered(draft: Draft, cut_list: CutList) -> Draft:
        moments = (found.footage.spot(clip.play.moment) for clip in cut_list.clips)
        return replace(draft, clips=tuple(moments))

    found = apply_notes(found, draft.notes, draft.request, sport)
    marks = [mark for mark in marks if mark not in draft.retracted]
    if corrections and not draft.clips:  # there was no reel, so number the one there would be
        draft = numbered(draft, cut(apply_marks(found, marks, sport), draft, sport))
    if corrections.is_vague:
        marked = apply_score(apply_marks(found, marks, sport), draft.request.score, sport)
        corrections = made_exact(corrections, marked, draft, sport)
    retracted = draft.retracted
    draft, new_marks = corrected(draft, corrections, found)
    draft = replace(draft, marks=(*draft.marks, *new_marks), retracted=())
    match = apply_score(apply_marks(found, [*marks, *new_marks], sport), draft.request.score, sport)
    match = with_names(match) if draft.request.names else match
    match = with_replays(match) if draft.request.replays else match
    cut_list = cut(match, draft, sport)
    if cut_list.request.whole:  # so that "shorter" starts from what the reel came to
        draft = replace(draft, request=replace(draft.request, seconds=cut_list.seconds))
    return Edit(match, cut_list, numbered(draft, cut_list), new_marks, retracted)


def with_known_colours(last: Draft | None, request: Request) -> Request:
    """The request with the last one's colours, so that a person need only say them once."""
    if last is None:
        return request
    request = replace(request, wearing=request.wearing or last.request.wearing)
    if request.our_colour or request.their_colour:
        return request
    known = last.request
    return replace(request, our_colour=known.our_colour, their_colour=known.their_colour)


def corrected(draft: Draft, corrections: Corrections, match: Match) -> tuple[Draft, list[Mark]]:
    """The draft with what was kept, dropped or trimmed, and marks for labels and added moments."""

    def clip(number: int) -> Spot:
        if number > len(draft.clips):
            have = f"clips 1 to {len(draft.clips)}" if len(draft.clips) > 1 else "only clip 1"
            raise RequestError(f"There is no clip {number}: the last reel has {have}.")
        return draft.clips[-1 if number == LAST_CLIP else number - 1]

    def team(who: str | None) -> str | None:
        return team_meant(who, draft.request, match.teams).name if who and match.teams else None

    marks = [
        Mark(clip(label.clip), label.kind, "deny" if label.denied else "label", team(label.team))
        for label in corrections.labels
    ]
    added = [Mark(_spot(one, match.footage), one.kind, "add") for one in corrections.additions]

    picks = [(clip(number), False) for number in corrections.drop]
    picks += [(clip(number), True) for number in corrections.keep]
    picks += [(mark.spot, True) for mark in added]
    for number, start, end in corrections.trims:
        draft = draft.trimming(checked_trim(match.footage, clip(number), start, end))
    slowed = tuple(map(clip, corrections.slow))
    picks += [(spot, True) for spot in slowed]
    return replace(draft, picks=(*draft.picks, *picks), slowed=draft.slowed + slowed), marks + added


def _spot(addition: Addition, footage: Footage) -> Spot:
    parts = [part for part in footage.parts if addition.video in (None, part.number + 1)]
    if not parts:
        raise RequestError(f"This match has no video {addition.video}, so check the number.")
    second = addition.second
    for part in parts:
        if second < part.seconds:
            return Spot(part.fingerprint, second)
        second -= part.seconds
    end = timecode.position(sum(part.seconds for part in parts))
    raise RequestError(
        f"I cannot add {timecode.position(addition.second)}: the video ends at {end}."
    )
