"""Cuts a match with corrections such as "drop 3", which change the draft and mark the match."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from matchreel.domain import timecode
from matchreel.domain.cut_list import CutList, Draft, HeldClip
from matchreel.domain.errors import RequestError
from matchreel.domain.footage import Footage, Spot
from matchreel.domain.match import Mark, Match, Sport
from matchreel.domain.play import Play
from matchreel.domain.request import (
    LAST_CLIP,
    Addition,
    Corrections,
    Request,
    team_meant,
)
from matchreel.editing.marks import ADDED_SPAN, apply_marks, apply_score
from matchreel.editing.notes import apply_notes, with_names
from matchreel.editing.vague import made_exact
from matchreel.selection.cut_list import cut
from matchreel.selection.held import holding
from matchreel.selection.replays import with_replays
from matchreel.selection.trims import checked_trim

MOST_NAMED = 4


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
    gone: str = ""
    """The one of the cut list's warnings that names the clips that have left it."""


def edit(
    found: Match,
    marks: Sequence[Mark],
    draft: Draft,
    corrections: Corrections,
    sport: Sport,
    person: str = "",
) -> Edit:
    def marked(marks: Iterable[Mark]) -> Match:
        match = apply_score(apply_marks(found, list(marks), sport), draft.request.score, sport)
        match = with_names(match) if draft.request.names else match
        return with_replays(match) if draft.request.replays else match

    found, retracted = apply_notes(found, draft.notes, draft.request, sport), draft.retracted
    marks = [mark for mark in marks if mark not in retracted]
    if (corrections or draft.fixed) and not draft.held:  # so go by the reel that there would be
        match = marked(marks)
        guess = holding(draft, cut(match, draft, sport), match)
        draft = _with_ends(draft, guess, match) if draft.clips else guess
    earlier = draft
    if corrections.is_vague:
        corrections = made_exact(corrections, marked(marks), draft, sport)
    for spot in (numbered(draft, number) for number in corrections.forget):
        retracted += tuple(additions_at(spot, marks, marked(marks), person))
    draft, new_marks = corrected(draft, corrections, found)
    match = marked([*(mark for mark in marks if mark not in retracted), *new_marks])
    cut_list = cut(match, draft, sport)
    if cut_list.request.whole and not draft.fixed:  # so that "shorter" starts from what it came to
        draft = replace(draft, request=replace(draft.request, seconds=cut_list.seconds))
    gone = "" if draft.fixed else _gone(earlier, draft, cut_list, match)
    draft = replace(draft, marks=(*draft.marks, *new_marks), retracted=())
    cut_list = replace(cut_list, warnings=(*cut_list.warnings, *filter(None, [gone])))
    return Edit(match, cut_list, holding(draft, cut_list, match), new_marks, retracted, gone)


def additions_at(spot: Spot, marks: Sequence[Mark], match: Match, person: str | None) -> list[Mark]:
    """The marks that added the play at a spot. Raises unless they are this `person`'s, if one is
    given."""
    plays = [play for play in match.plays if _holds(play, spot, match)]
    added = [m for m in marks for p in plays if m.action == "add" and _holds(p, m.spot, match)]
    if not added:
        raise RequestError('Nobody added that clip, so say "drop" to leave it out.')
    if not (own := [mark for mark in added if person is None or mark.person in ("", person)]):
        raise RequestError('Someone else added that moment, so say "drop" to leave it out.')
    return own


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
    clip = partial(numbered, draft)

    def team(who: str | None) -> str | None:
        return team_meant(who, draft.request, match.teams).name if who and match.teams else None

    marks = [
        Mark(clip(label.clip), label.kind, "deny" if label.denied else "label", team(label.team))
        for label in corrections.labels
    ]
    marks += [
        Mark(clip(tag.clip), None, "untag" if tag.denied else "tag", name=tag.name)
        for tag in corrections.tags
    ]
    added = [Mark(_spot(one, match.footage), one.kind, "add") for one in corrections.additions]

    slowed, kept = tuple(map(clip, corrections.slow)), tuple(map(clip, corrections.keep))
    dropped = [*map(clip, corrections.drop + corrections.forget)]
    dropped += [spot for spot in draft.clips if corrections.alone and spot not in kept]
    for spot in dropped:
        draft = draft.picking(spot, keep=False)
    for spot in (*kept, *(mark.spot for mark in added), *slowed):
        draft = draft.picking(spot, keep=True)
    for number, start, end in corrections.trims:
        draft = draft.trimming(checked_trim(match.footage, clip(number), start, end))
    return replace(draft, slowed=draft.slowed + slowed), marks + added


def numbered(draft: Draft, number: int) -> Spot:
    if number > len(draft.clips):
        have = f"clips 1 to {len(draft.clips)}" if len(draft.clips) > 1 else "only clip 1"
        raise RequestError(f"There is no clip {number}: the last reel has {have}.")
    return draft.clips[-1 if number == LAST_CLIP else number - 1]


def _with_ends(draft: Draft, guess: Draft, match: Match) -> Draft:
    """For a stored draft that has its clips' key moments alone."""
    held = []
    for spot in draft.clips:
        same = (clip for clip in guess.held if clip.spot.fingerprint == spot.fingerprint)
        start, end = (max(0, spot.second + reach) for reach in ADDED_SPAN)
        part = next((p for p in match.footage.parts if p.fingerprint == spot.fingerprint), None)
        around = HeldClip(spot, start, min(end, part.seconds) if part else end)
        held.append(
            replace(next((c for c in same if c.start <= spot.second < c.end), around), spot=spot)
        )
    return replace(draft, held=tuple(held))


def _gone(earlier: Draft, draft: Draft, cut_list: CutList, match: Match) -> str:
    """Names the clips that choosing again has cost a reel, if it was edited or is now shorter."""
    lost = [
        clip
        for clip in earlier.held
        if clip.spot in draft.clips
        and not any(_holds(shown.play, clip.spot, match) for shown in cut_list.clips)
    ]
    if not lost or not (earlier.picks or draft.picks or cut_list.seconds < earlier.seconds - 1):
        return ""
    names = [f"{c.description or 'A clip'} (at {timecode.position(c.start)})" for c in lost]
    more = [f"{len(names) - MOST_NAMED} more"] * (len(names) > MOST_NAMED)
    return f"These have left the reel: {'; '.join(names[:MOST_NAMED] + more)}."


def _holds(play: Play, spot: Spot, match: Match) -> bool:
    time = match.footage.time_of(spot)
    return time is not None and play.holds(time)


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
