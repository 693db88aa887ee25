"""Why a clip is in the reel, and what the reel lacks of what was asked."""

import math
from collections.abc import Iterator

from matchreel.domain import limits, timecode
from matchreel.domain.kit import team_in
from matchreel.domain.match import HIGHLIGHT, Match
from matchreel.domain.play import Play
from matchreel.domain.request import PlayFilter, Request
from matchreel.requests.echo import filter_words
from matchreel.selection.filters import RequestFilter
from matchreel.selection.lengths import core_tenths, tenths
from matchreel.selection.priority import FILLED_SHARE


def nothing_left(wanted: str, request: Request) -> str:
    if not wanted:
        return "That leaves nothing of the match, so leave out less."
    if any(wish.number is not None and not wish.person for wish in request.wishes):
        return f'I found none of {wanted}. Tag the clips instead, as in "3 is Leo".'
    if any(wish.person for wish in request.wishes):
        advice = 'tag a clip, as in "3 is Leo", or check the notes'
        return f"I found none of {wanted} in this video, so {advice}."
    return f'I found no {wanted}, so ask without "only", or add one as in "add 23:10".'


def reason_for(play: Play, filters: RequestFilter) -> str:
    asked = filters.request.wishes
    if (rank := filters.rank(play)) < len(asked):
        return f"you asked for {filter_words(asked[rank], filters.sport)}"
    if play.noted and not play.kind.scores:
        return "it is in the notes"
    if play.kind == HIGHLIGHT and not play.wearers:
        return "someone added it"
    if play.kind.scores:
        return f"{play.kind.plural} come before all else"
    return f"one of the best {play.kind.plural}" if play.kind.worth > 1 else "it fills out the reel"


def unmet(match: Match, filters: RequestFilter) -> Iterator[str]:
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
    for name in dict.fromkeys(wish.person for wish in request.without if wish.person):
        if any(filters.covers(PlayFilter(person=name), play) for play in match.plays):
            yield f"I left out the plays that name {name}, who may still be in the background."
        else:
            yield f'No tag or note names {name}, so {name} may be in any clip; "drop 3" drops one.'
    for wish in request.wishes:
        if not any(filters.covers(wish, play) for play in match.plays):
            none = "none of" if wish.team or wish.person else "no"
            yield f"I found {none} {filter_words(wish, sport)}."


def left_out(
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


def overflow(offered: list[Play], lengths: dict[Play, int]) -> Iterator[str]:
    if missing := sum(play not in lengths for play in offered):
        longest = timecode.length(limits.REEL_SECONDS)
        yield f"A reel can be {longest} at most, so I left out {missing} of the {len(offered)}."


def shortfall(seconds: float, request: Request) -> Iterator[str]:
    if seconds < FILLED_SHARE * request.seconds:
        yield (
            f"The reel is {timecode.length(seconds)}, shorter than the "
            f"{timecode.length(request.seconds)} you asked for, as the video has no more that fits."
        )
