"""Makes the cut list for a request, with the reason for each clip and what the user should know."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from matchreel.domain import limits, timecode
from matchreel.domain.cut_list import Clip, CutList, Draft
from matchreel.domain.errors import RequestError
from matchreel.domain.kit import team_in
from matchreel.domain.match import HIGHLIGHT, Match, Sport
from matchreel.domain.play import Play
from matchreel.domain.request import Request
from matchreel.requests.echo import wish_words
from matchreel.selection.cuts import core_tenths, tenths, window
from matchreel.selection.replays import orphans
from matchreel.selection.selection import FILLED_SHARE, select
from matchreel.selection.tiers import tiers_of
from matchreel.selection.trims import with_trims
from matchreel.selection.wishes import Wishes


def cut(match: Match, draft: Draft, sport: Sport) -> CutList:
    request = draft.request
    sure = [play for play in match.plays if play.noted]
    known = frozenset(kind for play in sure for kind in (play.kind.name, play.origin))
    wishes = Wishes(request, sport, match.teams, known)
    if request.whole and not any(map(wishes.allows, match.plays)):
        request = replace(request, whole=False, only=False)  # the lack is mentioned below
        wishes = replace(wishes, request=request)
    picks = {
        play: keep
        for spot, keep in draft.picks
        if (time := match.footage.time_of(spot)) is not None
        for play in match.plays
        if play.holds(time)
    }
    kept = [play for play, keep in picks.items() if keep]
    offered = [p for p in _in_half(match, request, sport) if p not in picks and wishes.allows(p)]
    kept, offered = with_trims(kept, offered, draft.trims, match.footage)
    if not kept and not offered:
        wanted = " or ".join(wish_words(wish, sport) for wish in request.wishes if request.only)
        raise RequestError(_nothing_left(wanted, request))

    seconds = request.seconds
    if request.whole:
        seconds = min(sum(tenths(p.seconds) for p in kept + offered) / 10, limits.REEL_SECONDS)
    lengths = select(tiers_of(kept, offered, wishes, seconds), seconds)
    if request.replays and (lone := orphans(lengths, match)):
        offered = [play for play in offered if play not in lone]
        lengths = select(tiers_of(kept, offered, wishes, seconds), seconds)

    clips, at = [], 0
    for play in sorted(lengths, key=lambda play: play.start):
        source, moment = match.footage.locate(play.moment)
        start = round(max(0.0, window(play, lengths[play])[0] - play.moment + moment), 3)
        chosen = "you trimmed it" if play.trimmed else "you kept it"
        reason = chosen if play in kept else _reason(play, wishes)
        clips.append(
            Clip(source, start, round(start + lengths[play] / 10, 3), at / 10, play, reason)
        )
        at += lengths[play]
    warnings = (
        *match.warnings,
        *_unmet_wishes(match, wishes),
        *_left_out(kept, [play for play in offered if play.kind.scores], lengths, wishes),
        *(_overflow(offered, lengths) if request.whole else _shortfall(at / 10, request)),
    )
    return CutList(request, tuple(clips), warnings)


def _in_half(match: Match, request: Request, sport: Sport) -> Sequence[Play]:
    if request.half is None:
        return match.plays
    if not sport.half_minutes:
        raise RequestError(f"{sport.label} has no halves, so ask without one.")
    periods = match.periods[-1].number
    if periods % 2:
        raise RequestError("I could not find the half-time in this video, so ask without a half.")
    return [play for play in match.plays if (play.period > periods // 2) == (request.half == 2)]


def _nothing_left(wanted: str, request: Request) -> str:
    if not wanted:
        return "That leaves nothing of the match, so leave out less."
    if any(wish.person for wish in request.wishes):
        return (
            f"I found none of {wanted} in this video, so check their names and times in the notes."
        )
    return f'I found no {wanted}, so ask without "only", or add one as in "add 23:10".'


def _reason(play: Play, wishes: Wishes) -> str:
    asked = wishes.request.wishes
    if (rank := wishes.rank(play)) < len(asked):
        return f"you asked for {wish_words(asked[rank], wishes.sport)}"
    if play.noted and not play.kind.scores:
        return "it is in the notes"
    if play.kind == HIGHLIGHT:
        return "someone added it"
    if play.kind.scores:
        return f"{play.kind.plural} come before all else"
    return f"one of the best {play.kind.plural}" if play.kind.worth > 1 else "it fills out the reel"


def _unmet_wishes(match: Match, wishes: Wishes) -> Iterator[str]:
    request, sport = wishes.request, wishes.sport
    if not match.teams and any(wish.team for wish in (*request.wishes, *request.without)):
        yield "I could not tell the two teams apart, so the reel has plays of both."
    for colour in (request.our_colour, request.their_colour):
        if colour and match.teams and not team_in(colour, match.teams):
            seen = " and ".join(team.name for team in match.teams)
            yield f"I see no team in {colour}, only {seen}."
    for wish in (*request.wishes, *request.without):
        kind = sport.kind(wish.kind) if wish.kind and not wish.person else None
        if kind and kind.stand_in and wishes.guesses(kind):
            others = sport.kind(kind.stand_in).plural
            yield f"I cannot tell {kind.plural} from other {others}, so I went by {others}."
        elif kind and kind.told and wishes.guesses(kind):
            stopped = kind.against and sport.kind(kind.against[0]).plural
            guess = f", so I went by {stopped} that came to nothing" if stopped else ""
            yield f"I can only tell {kind.plural} from match notes{guess}."
    for wish in request.wishes:
        if not any(wishes.covers(wish, play) for play in match.plays):
            none = "none of" if wish.team or wish.person else "no"
            yield f"I found {none} {wish_words(wish, sport)}."


def _left_out(
    kept: list[Play], scoring: list[Play], lengths: dict[Play, int], wishes: Wishes
) -> Iterator[str]:
    """Says what length would hold the plays that must not be missed."""
    longest = tenths(limits.REEL_SECONDS)
    ranked = wishes.request.wishes
    for plays in (kept, scoring):
        missing = [play for play in plays if play not in lengths]
        if not missing:
            continue
        name = "clips that you kept" if plays is kept else plays[0].kind.plural
        if plays is scoring and ranked and any(wishes.rank(play) > 0 for play in missing):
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
