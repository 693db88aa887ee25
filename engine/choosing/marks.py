"""Applies what people have said about a match to its plays."""

from collections.abc import Sequence
from dataclasses import replace

from engine.domain.match import HIGHLIGHT, Mark, Match, Sport, period_at
from engine.domain.play import SHORTEST_CLIP_SECONDS, STILL, Kind, Play

ADDED_CORE = (-5.0, 4.0)
ADDED_SPAN = (-9.0, 6.0)
"""Seconds around an added moment. People note the time a little early or a little late."""


def marked(match: Match, marks: Sequence[Mark], sport: Sport) -> Match:
    """Later marks overrule earlier ones."""
    plays = list(match.plays)
    for mark in marks:
        time = match.footage.time_of(mark.spot)
        if time is None:
            continue
        kind = sport.kind(mark.kind) if mark.kind else None
        there = next((play for play in plays if play.holds(time)), None)
        if mark.added or there is None:
            plays = _with_room_for(_added(match, time, kind, there), plays)
        elif kind:
            plays[plays.index(there)] = _labelled(there, kind)
    return replace(match, plays=tuple(plays))


def _labelled(play: Play, kind: Kind) -> Play:
    origin = play.origin if play.kind.scores else play.kind.name
    return replace(
        play,
        kind=kind,
        confidence=1.0,
        interest=0.5 if play.kind.scores and not kind.scores else 1.0,
        origin=origin if kind.scores else None,
        description=_confirmed(kind, play.team),
    )


def _added(match: Match, time: float, kind: Kind | None, there: Play | None) -> Play:
    first, last = match.footage.span_at(time)
    start, core_start = (max(first, time + offsets[0]) for offsets in (ADDED_SPAN, ADDED_CORE))
    end, core_end = (min(last, time + offsets[1]) for offsets in (ADDED_SPAN, ADDED_CORE))
    core = core_start, core_end
    if there and there.kind.scores and kind is None:  # pointing at a goal leaves it one
        return replace(there, start=start, end=end, moment=time, core=core)
    period, team = period_at(match.periods, time), there.team if there else None
    return Play(
        start,
        end,
        time,
        core,
        kind or HIGHLIGHT,
        _confirmed(kind, team) if kind else "A moment that someone added",
        confidence=1.0,
        interest=1.0,
        team=team,
        direction=there.direction if there else STILL,
        period=period.number,
        minute=period.minute(time),
    )


def _with_room_for(new: Play, plays: list[Play]) -> list[Play]:
    """Neighbours give way, unless they score or someone vouches for them: those keep their core."""
    for play in plays:
        if (play.kind.scores or play.confidence == 1) and not play.holds(new.moment):
            if play.moment < new.moment:
                new = _trimmed(new, max(new.start, play.core[1]), new.end)
            else:
                new = _trimmed(new, new.start, min(new.end, play.core[0]))
    left = [new]
    for play in plays:
        if play.end <= new.start or play.start >= new.end:
            left.append(play)
        elif not new.holds(play.moment):
            start, end = (play.start, new.start) if play.moment < new.start else (new.end, play.end)
            if end - start >= SHORTEST_CLIP_SECONDS:
                left.append(_trimmed(play, start, end))
    return sorted(left, key=lambda play: play.start)


def _trimmed(play: Play, start: float, end: float) -> Play:
    return replace(
        play, start=start, end=end, core=(max(start, play.core[0]), min(end, play.core[1]))
    )


def _confirmed(kind: Kind, team: str | None) -> str:
    return f"{kind.label.capitalize()}{f' for {team}' if team else ''}, confirmed"
