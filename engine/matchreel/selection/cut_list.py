"""Makes the cut list for a request, with the reason for each clip and what the user should know."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from matchreel.domain import limits, timecode
from matchreel.domain.cut_list import Clip, CutList, Draft
from matchreel.domain.errors import RequestError
from matchreel.domain.footage import Spot
from matchreel.domain.kit import team_in
from matchreel.domain.match import HIGHLIGHT, Match, Sport
from matchreel.domain.play import Play
from matchreel.domain.request import Request
from matchreel.requests.echo import filter_words
from matchreel.selection.extras import choices, making_room, replay_of
from matchreel.selection.filters import RequestFilter
from matchreel.selection.lengths import core_tenths, tenths, window
from matchreel.selection.priority import FILLED_SHARE, select, tiers_of
from matchreel.selection.replays import orphans
from matchreel.selection.scope import exactly, in_scope
from matchreel.selection.scoreline import scoreline_of
from matchreel.selection.trims import with_trims

NO_REPLAY = "There is no room for slow motion, so ask for a longer reel."


def cut(match: Match, draft: Draft, sport: Sport) -> CutList:
    """The cut list that a draft asks of a match."""
    request = draft.request
    sure = [play for play in match.plays if play.noted]
    known = frozenset(kind for play in sure for kind in (play.kind.name, play.origin))
    filters = RequestFilter(request, sport, match.teams, known)
    if request.whole and not any(map(filters.allows, match.plays)):
        request = replace(request, whole=False, only=False)  # the lack is mentioned below
        filters = replace(filters, request=request)
    picks = {
        play: keep
        for spot, keep in draft.picks
        if (time := match.footage.time_of(spot)) is not None
        for play in match.plays
        if play.holds(time)
    }
    kept = [play for play, keep in picks.items() if keep]
    allowed = [play for play in in_scope(match, request, sport) if filters.allows(play)]
    # "Drop 1" of the best five brings in the sixth, but of "the first goal" not the second.
    wanted = exactly([p for p in allowed if request.places or picks.get(p, True)], filters)
    offered = [play for play in wanted if play not in picks]
    kept, offered = with_trims(kept, offered, draft.trims, match.footage)
    if not kept and not offered:
        words = " or ".join(filter_words(wish, sport) for wish in request.wishes if request.only)
        raise RequestError(_nothing_left(words, request))

    seconds = request.seconds
    if request.whole:
        seconds = min(sum(tenths(p.seconds) for p in kept + offered) / 10, limits.REEL_SECONDS)
    lengths = select(tiers_of(kept, offered, filters, seconds), seconds)
    if request.replays and (lone := orphans(lengths, match)):
        offered = [play for play in offered if play not in lone]
        lengths = select(tiers_of(kept, offered, filters, seconds), seconds)

    scoreline = scoreline_of(match, request)
    slowed = [play for play in lengths if _is_among(play, draft.slowed, match)]
    lengths, extras = making_room(
        choices(match, request, seconds, lengths, slowed, scoreline),
        lengths,
        kept,
        limits.REEL_SECONDS if request.whole else seconds,
        lambda room: select(tiers_of(kept, offered, filters, room), room),
    )

    clips, replays, at = [], [], tenths(extras.opening.seconds if extras.opening else 0)
    for play in sorted(lengths, key=lambda play: play.start):
        source, moment = match.footage.locate(play.moment)
        start = round(max(0.0, window(play, lengths[play])[0] - play.moment + moment), 3)
        chosen = "you trimmed it" if play.trimmed else "you kept it"
        reason = chosen if play in kept else _reason(play, filters)
        end = round(start + lengths[play] / 10, 3)
        clips.append(clip := Clip(source, start, end, at / 10, play, reason, round(moment, 3)))
        at += lengths[play]
        if play in extras.replayed:
            replays.append(replay_of(clip))
            at += tenths(replays[-1].seconds)
    at += tenths(extras.closing.seconds if extras.closing else 0)
    lacking = set(slowed) - set(extras.replayed) or (request.slow_motion and not replays)
    warnings = (
        *match.warnings,
        *_unmet(match, filters),
        *_left_out(kept, [play for play in offered if play.kind.scores], lengths, filters),
        *(_overflow(offered, lengths) if request.whole else _shortfall(at / 10, request)),
        *[NO_REPLAY] * bool(lacking and not (request.replays and match.replays)),
    )
    return CutList(
        request, tuple(clips), warnings, tuple(replays), extras.opening, extras.closing, scoreline
    )


def _is_among(play: Play, spots: Sequence[Spot], match: Match) -> bool:
    times = map(match.footage.time_of, spots)
    return any(time is not None and play.holds(time) for time in times)


def _nothing_left(wanted: str, request: Request) -> str:
    if not wanted:
        return "That leaves nothing of the match, so leave out less."
    if any(wish.person for wish in request.wishes):
        advice = "check their names and times in the notes"
        return f"I found none of {wanted} in this video, so {advice}."
    return f'I found no {wanted}, so ask without "only", or add one as in "add 23:10".'


def _reason(play: Play, filters: RequestFilter) -> str:
    asked = filters.request.wishes
    if (rank := filters.rank(play)) < len(asked):
        return f"you asked for {filter_words(asked[rank], filters.sport)}"
    if play.noted and not play.kind.scores:
        return "it is in the notes"
    if play.kind == HIGHLIGHT:
        return "someone added it"
    if play.kind.scores:
        return f"{play.kind.plural} come before all else"
    return f"one of the best {play.kind.plural}" if play.kind.worth > 1 else "it fills out the reel"


def _unmet(match: Match, filters: RequestFilter) -> Iterator[str]:
    request, sport = filters.request, filters.sport
    if not match.teams and any(wish.team for wish in (*request.wishes, *request.without)):
        yield "I could not tell the two teams apart, so the reel has plays of both."
    for colour in (request.our_colour, request.their_colour):
        if colour and match.teams and not team_in(colour, match.teams):
            seen = " and ".join(team.name for team in match.teams)
            yield f"I see no team in {colour}, only {seen}."
    for wish in (*request.wishes, *request.without):
        kind = sport.kind(wish.kind) if wish.kind and not wish.person else None
        if kind and kind.stand_in and filters.guesses(kind):
            others = sport.kind(kind.stand_in).plural
            yield f"I cannot tell {kind.plural} from other {others}, so I went by {others}."
        elif kind and kind.told and filters.guesses(kind):
            stopped = kind.against and sport.kind(kind.against[0]).plural
            guess = f", so I went by {stopped} that came to nothing" if stopped else ""
            yield f"I can only tell {kind.plural} from match notes{guess}."
    for wish in request.wishes:
        if not any(filters.covers(wish, play) for play in match.plays):
            none = "none of" if wish.team or wish.person else "no"
            yield f"I found {none} {filter_words(wish, sport)}."


def _left_out(
    kept: list[Play], scoring: list[Play], lengths: dict[Play, int], filters: RequestFilter
) -> Iterator[str]:
    """Says what length would hold the plays that must not be missed."""
    longest = tenths(limits.REEL_SECONDS)
    ranked = filters.request.wishes
    for plays in (kept, scoring):
        missing = [play for play in plays if play not in lengths]
        if not missing:
            continue
        name = "clips that you kept" if plays is kept else plays[0].kind.plural
        if plays is scoring and ranked and any(filters.rank(play) > 0 for play in missing):
            label = plays[0].kind.label
            yield f'Your ranking leaves no room for every {label}; "{name} first" would.'
            continue
        needed = sum(core_tenths(play, longest) for play in {*kept, *plays}) / 10
        enough = timecode.length(5 * math.ceil(needed / 5))
        fitting = f"{len(plays) - len(missing)} of the {len(plays)} {name}"
        yield f"Only {fitting} fit; {enough} would hold them all."


def _overflow(offered: list[Play], lengths: dict[Play, int]) -> Iterator[str]:
    if missing := sum(play not in lengths for play in offered):
        longest = timecode.length(limits.REEL_SECONDS)
        yield f"A reel can be {longest} at most, so I left out {missing} of the {len(offered)}."


def _shortfall(seconds: float, request: Request) -> Iterator[str]:
    if seconds < FILLED_SHARE * request.seconds:
        yield (
            f"The reel is {timecode.length(seconds)}, shorter than the "
            f"{timecode.length(request.seconds)} you asked for, as the video has no more that fits."
        )
