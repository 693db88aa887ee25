"""Narrows a match to what a request is about: a half, a stretch, the first goal, the best five."""

from collections import Counter
from collections.abc import Sequence

from matchreel.domain.errors import RequestError
from matchreel.domain.match import Match, Sport, period_at
from matchreel.domain.play import Play
from matchreel.domain.request import WINNING, Request, Stretch
from matchreel.requests.echo import filter_words, stretch_words
from matchreel.selection.filters import RequestFilter


def in_scope(match: Match, request: Request, sport: Sport) -> Sequence[Play]:
    plays = _in_half(match, request, sport)
    if not request.stretch:
        return plays
    if not (within := in_stretch(plays, match, request.stretch)):
        where = stretch_words(request.stretch, one=request.count == 1)
        raise RequestError(f"I found no play {where}, so check the time.")
    return within


def in_stretch(plays: Sequence[Play], match: Match, stretch: Stretch) -> list[Play]:
    start, end = stretch.start, stretch.end
    if stretch.clock == "end":
        start, end = (match.periods[-1].end + offset for offset in (start, end))
    clock = (lambda time: _played(match, time)) if stretch.clock == "match" else float
    inside = [play for play in plays if start <= clock(play.moment) <= end]
    return inside or [p for p in plays if clock(p.start) < end and clock(p.end) > start]


def exactly(plays: Sequence[Play], filters: RequestFilter) -> list[Play]:
    """Those at the places that were asked for, or the best so many."""
    request = filters.request
    if request.places and plays:
        places = [_winning(plays) if place == WINNING else place for place in request.places]
        found = [plays[place - (place > 0)] for place in places if abs(place) <= len(plays)]
        if not found:
            what = filter_words(request.wishes[0], filters.sport)
            raise RequestError(f"Of {what} I found only {len(plays)}.")
        return list(dict.fromkeys(found))
    best = sorted(plays, key=lambda play: (filters.rank(play), -play.worth))[: request.count]
    return best if request.count else list(plays)


def _winning(goals: Sequence[Play]) -> int:
    """The one that took the winners past the losers' total; the last, if that cannot be told."""
    (winner, most), *_ = Counter(goal.team for goal in goals).most_common()
    conceded = len(goals) - most
    if any(goal.team is None for goal in goals) or conceded == most:
        return len(goals)
    return [place for place, goal in enumerate(goals, 1) if goal.team == winner][conceded]


def _played(match: Match, time: float) -> float:
    """What the match's clock shows."""
    period = period_at(match.periods, time)
    return 60 * period.first_minute + match.footage.elapsed(period.start, max(period.start, time))


def _in_half(match: Match, request: Request, sport: Sport) -> Sequence[Play]:
    if request.half is None:
        return match.plays
    if not sport.half_minutes:
        raise RequestError(f"{sport.label} has no halves, so ask without one.")
    periods = match.periods[-1].number
    if periods % 2:
        raise RequestError("I could not find the half-time in this video, so ask without a half.")
    return [play for play in match.plays if (play.period > periods // 2) == (request.half == 2)]
