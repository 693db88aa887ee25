"""Settles corrections that name no clip or time: "that wasn't a goal", "start 2 earlier"."""

from dataclasses import replace

from matchreel.domain import timecode
from matchreel.domain.cut_list import Draft
from matchreel.domain.errors import AmbiguousError, RequestError
from matchreel.domain.match import Match, Sport
from matchreel.domain.play import Play
from matchreel.domain.request import LAST_CLIP, THAT_CLIP, Corrections, Label, Missed, Nudge
from matchreel.selection.scope import in_stretch

MOST_OFFERED = 3


def made_exact(corrections: Corrections, match: Match, draft: Draft, sport: Sport) -> Corrections:
    """Raises a question where several plays could be meant."""
    if lacking := corrections.missed:
        offered = likeliest(match, lacking, draft, sport)
        answers = [addition_words(play, lacking, match, sport) for play in offered]
        raise AmbiguousError("It may be one of these.", answers)
    times = [match.footage.time_of(spot) or 0 for spot in draft.clips]
    plays = [next((play for play in match.plays if play.holds(time)), None) for time in times]
    labels = tuple(_with_its_clip(label, plays, sport) for label in corrections.labels)
    trims = tuple(_as_trim(nudge, draft) for nudge in corrections.nudges)
    return replace(corrections, labels=labels, trims=corrections.trims + trims, nudges=())


def likeliest(match: Match, missed: Missed, draft: Draft, sport: Sport) -> list[Play]:
    """Of the plays that the reel does not already show as that kind."""
    shown = [match.footage.time_of(spot) or 0 for spot in draft.clips]
    plays = in_stretch(match.plays, match, missed.stretch) if missed.stretch else match.plays
    if draft.request.half and len(match.periods) > 1:
        plays = [
            p for p in plays if (2 * p.period > len(match.periods)) == (draft.request.half == 2)
        ]
    others = [p for p in plays if p.kind.name != missed.kind or not any(map(p.holds, shown))]
    others.sort(key=lambda p: (p.kind.name != missed.kind, p.kind.scores, -p.may_score, -p.worth))
    if not others:
        label = sport.kind(missed.kind).label
        raise RequestError(
            f'I see nothing like it there, so give its time: "add {label} at 23:10".'
        )
    return others[:MOST_OFFERED]


def addition_words(play: Play, missed: Missed, match: Match, sport: Sport) -> str:
    part, second = match.footage.locate(play.moment)
    video = f" in video {part.number + 1}" * (len(match.footage.parts) > 1)
    return f"add {sport.kind(missed.kind).label} at {timecode.position(second)}{video}"


def _with_its_clip(label: Label, plays: list[Play | None], sport: Sport) -> Label:
    if label.clip != THAT_CLIP:
        return label
    numbers = [n for n, play in enumerate(plays, 1) if play and play.kind.name == label.kind]
    numbers = numbers if label.denied and numbers else list(range(1, len(plays) + 1))
    if len(numbers) == 1:
        return replace(label, clip=numbers[0])
    said = f"is {'not ' * label.denied}a {sport.kind(label.kind).label}"
    raise AmbiguousError("Which clip do you mean?", [f"{number} {said}" for number in numbers[:6]])


def _as_trim(nudge: Nudge, draft: Draft) -> tuple[int, float, float]:
    if nudge.clip > len(draft.held):
        return nudge.clip, 0, 0  # which is refused as any clip that the reel lacks
    clip = draft.held[-1 if nudge.clip == LAST_CLIP else nudge.clip - 1]
    return nudge.clip, max(0, clip.start + nudge.start), clip.end + nudge.end
