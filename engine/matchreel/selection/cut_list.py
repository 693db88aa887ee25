"""Makes the cut list for a draft."""

from collections.abc import Sequence
from dataclasses import replace

from matchreel.domain import limits, timecode
from matchreel.domain.cut_list import Clip, CutList, Draft, Scoreline
from matchreel.domain.errors import RequestError
from matchreel.domain.footage import Span, Spot
from matchreel.domain.match import Match, Sport
from matchreel.domain.play import Play
from matchreel.domain.request import Request
from matchreel.domain.roster import namesakes
from matchreel.requests.echo import filter_words
from matchreel.selection import explanations
from matchreel.selection.consent import forbidden, permitted
from matchreel.selection.extras import Extras, Lengths, choices, making_room, replay_of
from matchreel.selection.filters import RequestFilter
from matchreel.selection.held import held_extras, held_plays
from matchreel.selection.lengths import tenths, window
from matchreel.selection.priority import select, tiers_of
from matchreel.selection.replays import orphans
from matchreel.selection.scope import exactly, in_scope
from matchreel.selection.scoreline import scoreline_of
from matchreel.selection.trims import with_trims

NO_REPLAY = "There is no room for slow motion, so ask for a longer reel."
WITHHELD = "I have left out or shortened a clip that may not be shown."
Choice = tuple[Lengths, Extras, list[str]]
"""With what the user should know of it."""


def cut(match: Match, draft: Draft, sport: Sport) -> CutList:
    """The cut list that a draft asks of a match."""
    request = draft.request
    sure = [play for play in match.plays if play.noted]
    known = frozenset(kind for play in sure for kind in (play.kind.name, play.origin))
    filters = RequestFilter(request, sport, match.teams, known, _namesakes(match, request))
    if request.whole and not any(map(filters.allows, match.plays)):
        request = replace(request, whole=False, only=False)  # the lack is mentioned below
        filters = replace(filters, request=request)
    scoreline = scoreline_of(match, request)
    choose = _as_held if draft.fixed and draft.held else _chosen
    lengths, extras, remarks = choose(match, draft, filters, scoreline)

    clips, replays, at = [], [], tenths(extras.opening.seconds if extras.opening else 0)
    kept = [spot for spot, keep in dict(draft.picks).items() if keep]
    for play in sorted(lengths, key=lambda play: play.start):
        source, moment = match.footage.locate(play.moment)
        start = round(max(0.0, window(play, lengths[play])[0] - play.moment + moment), 3)
        chosen = "you trimmed it" if play.trimmed else "you kept it"
        reason = chosen if _is_among(play, kept, match) else explanations.reason_for(play, filters)
        end = round(start + lengths[play] / 10, 3)
        aim = next((aim for spot, aim in draft.aims[::-1] if _is_among(play, [spot], match)), None)
        clips.append(Clip(source, start, end, at / 10, play, reason, round(moment, 3), aim=aim))
        at += lengths[play]
        if play in extras.replayed and _may_show(replay := replay_of(clips[-1]), match):
            replays.append(replay)
            at += tenths(replays[-1].seconds)
    unslowed = set(_slowed(lengths, draft, match)) - set(extras.replayed)
    lacking = unslowed or (request.slow_motion and not replays)
    warnings = (
        *match.warnings,
        *explanations.unmet(match, filters),
        *remarks,
        *[NO_REPLAY] * bool(lacking and not (request.replays and match.replays)),
    )
    return CutList(
        request, tuple(clips), warnings, tuple(replays), extras.opening, extras.closing, scoreline
    )


def _as_held(
    match: Match, draft: Draft, filters: RequestFilter, scoreline: Scoreline | None
) -> Choice:
    """The clips of a reel that has been edited by hand."""
    spans, held = forbidden(match), held_plays(match, draft, filters.sport)
    plays = {left: held[play] for play in held if (left := permitted(play, spans))}
    if not plays:
        raise RequestError("That would leave no clip in the reel, so keep another first.")
    lengths = {play: tenths(play.seconds) for play in plays}
    extras = held_extras(match, filters.request, plays, _slowed(lengths, draft, match), scoreline)
    if sum(lengths.values()) / 10 + extras.seconds > limits.REEL_SECONDS:
        longest = timecode.length(limits.REEL_SECONDS)
        raise RequestError(f"A reel can be {longest} at most, so drop a clip first.")
    return lengths, extras, [WITHHELD] * (plays != held)


def _chosen(
    match: Match, draft: Draft, filters: RequestFilter, scoreline: Scoreline | None
) -> Choice:
    """The best plays for the length, around those that were kept."""
    request = filters.request
    picks = {
        play: keep
        for spot, keep in draft.picks
        if (time := match.footage.time_of(spot)) is not None
        for play in match.plays
        if play.holds(time)
    }
    kept = [play for play, keep in picks.items() if keep]
    allowed = [play for play in in_scope(match, request, filters.sport) if filters.allows(play)]
    # With one of the best five dropped the sixth comes in, but not the second for "the first goal".
    wanted = exactly([p for p in allowed if request.places or picks.get(p, True)], filters)
    offered = [play for play in wanted if play not in picks]
    kept, offered = with_trims(kept, offered, draft.trims, match.footage)
    spans, chosen = forbidden(match), kept
    kept, offered = (
        [p for play in plays if (p := permitted(play, spans))] for plays in (kept, offered)
    )
    if not kept and not offered:
        wishes = (filter_words(wish, filters.sport) for wish in request.wishes if request.only)
        by_shirt = any(wish.number is not None for wish in request.wishes)
        why = explanations.nothing_left(" or ".join(wishes), request)
        raise RequestError(" ".join([*match.warnings[-1:] * by_shirt, why]))

    seconds = request.seconds
    if request.whole:
        seconds = min(sum(tenths(p.seconds) for p in kept + offered) / 10, limits.REEL_SECONDS)
    lengths = select(tiers_of(kept, offered, filters, seconds), seconds)
    if request.replays and (lone := orphans(lengths, match)):
        offered = [play for play in offered if play not in lone]
        lengths = select(tiers_of(kept, offered, filters, seconds), seconds)
    lengths, extras = making_room(
        choices(match, request, seconds, lengths, _slowed(lengths, draft, match), scoreline),
        lengths,
        kept,
        limits.REEL_SECONDS if request.whole else seconds,
        lambda room: select(tiers_of(kept, offered, filters, room), room),
    )
    total = round(sum(lengths.values()) / 10 + extras.seconds, 1)
    remarks = [
        *[WITHHELD] * (kept != chosen),
        *explanations.left_out(
            kept, [play for play in offered if play.kind.scores], lengths, filters
        ),
        *(
            explanations.overflow(offered, lengths)
            if request.whole
            else explanations.shortfall(total, request)
        ),
    ]
    return lengths, extras, remarks


def _namesakes(match: Match, request: Request) -> frozenset[str]:
    roster, noted = [c.name for c in match.roster], {n for p in match.plays for n in p.people}
    wished = filter(None, (wish.person for wish in (*request.wishes, *request.without)))
    return frozenset(other for name in wished for other in namesakes(name, roster, noted))


def _may_show(replay: Clip, match: Match) -> bool:
    """The replay of a very short clip runs past its end."""
    shown = Span(replay.source.fingerprint, replay.start, replay.end)
    return not any(map(shown.overlaps, match.withdrawn))


def _slowed(lengths: Lengths, draft: Draft, match: Match) -> list[Play]:
    return [play for play in lengths if _is_among(play, draft.slowed, match)]


def _is_among(play: Play, spots: Sequence[Spot], match: Match) -> bool:
    times = map(match.footage.time_of, spots)
    return any(time is not None and (play.holds(time) or time == play.moment) for time in times)
