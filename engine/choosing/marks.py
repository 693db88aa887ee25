"""Applies what people have said about a match to its plays."""

from collections.abc import Sequence
from dataclasses import replace

from engine.domain.match import HIGHLIGHT, Mark, Match, Sport, period_at
from engine.domain.play import SHORTEST_CLIP_SECONDS, STILL, Kind, Play
from engine.domain.request import Score

ADDED_CORE = (-5.0, 4.0)
ADDED_SPAN = (-9.0, 6.0)
"""Seconds around an added moment. People note the time a little early or a little late."""
SAME_GOAL_SECONDS = 15.0
"""No two goals are this close, since a kick-off comes between."""
ELBOW_SECONDS = 2.5
"""The least that an added moment and a neighbour leave each other around their own."""


def marked(match: Match, marks: Sequence[Mark], sport: Sport) -> Match:
    """Later marks overrule earlier ones."""
    plays = list(match.plays)
    for mark in marks:
        time = match.footage.time_of(mark.spot)
        if time is None:
            continue
        kind = sport.kind(mark.kind) if mark.kind else None
        there = next((play for play in plays if play.holds(time)), None)
        if there and kind and mark.action == "deny":
            plays[plays.index(there)] = _denied(there, kind, sport)
        elif there and kind and mark.action == "label":
            plays[plays.index(there)] = _labelled(
                there, kind, mark.team or _owner(there, kind, match)
            )
        elif mark.action != "deny":
            plays = _with_moment(plays, _added(match, time, kind, there), match)
    return replace(match, plays=tuple(plays))


def squared(match: Match, score: Score | None, sport: Sport) -> Match:
    """Holds the goals, with those that people have marked, to the score."""
    if score is None:
        return match
    total = score.scored + score.conceded
    goals = sorted((p for p in match.plays if p.kind.scores), key=lambda play: -play.confidence)
    if len(goals) < total:
        note = f'I found {len(goals)} of the {total} goals; add one with "add goal at 23:10".'
        return replace(match, notes=(*match.notes, note))
    surplus = [goal for goal in goals[total:] if goal.confidence < 1]
    plays = [_denied(play, play.kind, sport) if play in surplus else play for play in match.plays]
    return replace(match, plays=tuple(plays))


def _labelled(play: Play, kind: Kind, team: str | None) -> Play:
    if play.kind.scores and kind.opens:  # a penalty that went in is still a goal
        what = f"{_named(play.label, team)} from a {kind.label}"
        return replace(play, origin=kind.name, team=team, description=what)
    origin = play.kind.name if play.kind.opens else play.origin
    return replace(
        play,
        kind=kind,
        team=team,
        confidence=1.0,
        interest=1.0,
        origin=origin if kind.scores else None,
        description=f"{_named(kind.label, team)}, confirmed",
    )


def _denied(play: Play, kind: Kind, sport: Sport) -> Play:
    if play.origin == kind.name:
        return replace(play, origin=None, description=_named(play.label, play.team))
    if play.kind != kind:
        return play
    # What is not a goal was still a chance. A sport's last kind is its plainest.
    lesser = sport.kind(kind.within[0]) if kind.within else sport.kinds[-1]
    what = _named(lesser.label, play.team)
    return replace(play, kind=lesser, confidence=0.5, interest=0.5, description=what)


def _owner(play: Play, kind: Kind, match: Match) -> str | None:
    """A save belongs to the team that did not have the chance."""
    if play.team is None or bool(kind.against) == bool(play.kind.against):
        return play.team
    return next((team.name for team in match.teams if team.name != play.team), None)


def _added(match: Match, time: float, kind: Kind | None, there: Play | None) -> Play:
    first, last = match.footage.span_at(time)
    start, core_start = (max(first, time + offsets[0]) for offsets in (ADDED_SPAN, ADDED_CORE))
    end, core_end = (min(last, time + offsets[1]) for offsets in (ADDED_SPAN, ADDED_CORE))
    period, team = (
        period_at(match.periods, time),
        _owner(there, kind or HIGHLIGHT, match) if there else None,
    )
    return Play(
        start,
        end,
        time,
        (core_start, core_end),
        kind or HIGHLIGHT,
        f"{_named(kind.label, team)}, confirmed" if kind else "A moment that someone added",
        confidence=1.0,
        interest=1.0,
        team=team,
        direction=there.direction if there else STILL,
        period=period.number,
        minute=period.minute(time),
    )


def _with_moment(plays: list[Play], new: Play, match: Match) -> list[Play]:
    """Beside a goal, the moment is part of it. Other neighbours give way, as little as they can."""
    file = match.footage.span_at(new.moment)
    for goal in [p for p in plays if p.kind.scores and match.footage.span_at(p.moment) == file]:
        reach = SAME_GOAL_SECONDS if new.kind.scores else 2 * ELBOW_SECONDS
        if goal.holds(new.moment) or abs(goal.moment - new.moment) <= reach:
            plays, new = [play for play in plays if play != goal], _merged(goal, new)
            break

    for play in plays:
        if play.kind.worth > 1 and abs(play.moment - new.moment) > 2 * ELBOW_SECONDS:
            if play.moment < new.moment:
                new = _trimmed(
                    new, max(new.start, min(play.core[1], new.moment - ELBOW_SECONDS)), new.end
                )
            else:
                new = _trimmed(
                    new, new.start, min(new.end, max(play.core[0], new.moment + ELBOW_SECONDS))
                )
    return sorted([new, *giving_way(plays, new)], key=lambda play: play.start)


def giving_way(plays: Sequence[Play], new: Play) -> list[Play]:
    """What is left of the plays once the new one has its place."""
    left = []
    for play in plays:
        if play.end <= new.start or play.start >= new.end:
            left.append(play)
        elif not new.holds(play.moment):
            start, end = (play.start, new.start) if play.moment < new.start else (new.end, play.end)
            if end - start >= SHORTEST_CLIP_SECONDS:
                left.append(_trimmed(play, start, end))
    return left


def _merged(goal: Play, new: Play) -> Play:
    """One clip that shows both. Someone who gives a goal's time knows it better than the video."""
    if new.kind.scores or new.kind.opens:
        goal = _labelled(goal, new.kind, goal.team)
    return replace(
        goal,
        start=min(goal.start, new.start),
        end=max(goal.end, new.end),
        moment=new.moment if new.kind.scores else goal.moment,
        core=(min(goal.core[0], new.core[0]), max(goal.core[1], new.core[1])),
    )


def _trimmed(play: Play, start: float, end: float) -> Play:
    return replace(
        play, start=start, end=end, core=(max(start, play.core[0]), min(end, play.core[1]))
    )


def _named(label: str, team: str | None) -> str:
    return f"{label.capitalize()} for {team}" if team else label.capitalize()
