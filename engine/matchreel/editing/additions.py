"""Makes room among the plays for a moment that someone has pointed out."""

import math
from collections.abc import Sequence
from dataclasses import replace

from matchreel.domain.match import HIGHLIGHT, Match, Sport, period_at
from matchreel.domain.play import SHORTEST_CLIP_SECONDS, STILL, Kind, Play
from matchreel.editing.labels import labelled, named, owner

ADDED_CORE = (-5.0, 4.0)
ADDED_SPAN = (-9.0, 6.0)
"""Seconds around an added moment. People note the time a little early or a little late."""
SAME_GOAL_SECONDS = 15.0
"""No two goals are this close, since a kick-off comes between."""
ELBOW_SECONDS = 2.5
"""The least that an added moment and a neighbour leave each other around their own."""


def added(match: Match, time: float, kind: Kind | None, there: Play | None) -> Play:
    first, last = match.footage.span_at(time)
    start, core_start = (max(first, time + offsets[0]) for offsets in (ADDED_SPAN, ADDED_CORE))
    end, core_end = (min(last, time + offsets[1]) for offsets in (ADDED_SPAN, ADDED_CORE))
    period, team = (
        period_at(match.periods, time),
        owner(there, kind or HIGHLIGHT, match) if there else None,
    )
    return Play(
        start,
        end,
        time,
        (core_start, core_end),
        kind or HIGHLIGHT,
        f"{named(kind.label, team)}, confirmed" if kind else "A moment that someone added",
        confidence=1.0,
        interest=1.0,
        team=team,
        direction=there.direction if there else STILL,
        period=period.number,
        minute=there.minute if there and match.clock else period.minute(time),
        people=there.people if there and abs(there.moment - time) <= 2 * ELBOW_SECONDS else (),
    )


def with_moment(plays: list[Play], new: Play, match: Match, sport: Sport) -> list[Play]:
    place = _between_plays if sport.stop_start else _into_running_play
    return sorted(place(plays, new, match), key=lambda play: play.start)


def _between_plays(plays: list[Play], new: Play, match: Match) -> list[Play]:
    """In or beside a play, the moment is part of it. Elsewhere it has only the wait to itself."""
    time = new.moment
    first, last = match.footage.span_at(time)
    nearest = min(
        (play for play in plays if first <= play.start < last),
        key=lambda play: (max(play.start - time, time - play.end), not play.holds(time)),
        default=None,
    )
    if nearest and nearest.start - ELBOW_SECONDS < time < nearest.end + ELBOW_SECONDS:
        return [_reaching(play, new) if play == nearest else play for play in plays]
    start = max([new.start, *(play.end for play in plays if play.end <= time)])
    end = min([new.end, *(play.start for play in plays if play.start > time)])
    return [*plays, trimmed(new, start, end)]


def _reaching(play: Play, new: Play) -> Play:
    if new.kind != HIGHLIGHT and not play.counts_as(new.kind.name):
        play = labelled(play, new.kind, play.team)
    just_after = math.nextafter(new.moment, math.inf)
    return replace(
        _also(play, new),
        start=min(play.start, new.moment),
        end=max(play.end, just_after),
        core=(min(play.core[0], new.moment), max(play.core[1], just_after)),
    )


def _into_running_play(plays: list[Play], new: Play, match: Match) -> list[Play]:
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
                new = trimmed(
                    new, max(new.start, min(play.core[1], new.moment - ELBOW_SECONDS)), new.end
                )
            else:
                new = trimmed(
                    new, new.start, min(new.end, max(play.core[0], new.moment + ELBOW_SECONDS))
                )
    return [new, *giving_way(plays, new)]


def giving_way(plays: Sequence[Play], new: Play) -> list[Play]:
    """What is left of the plays once the new one has its place."""
    left = []
    for play in plays:
        if play.end <= new.start or play.start >= new.end:
            left.append(play)
        elif not new.holds(play.moment):
            start, end = (play.start, new.start) if play.moment < new.start else (new.end, play.end)
            if end - start >= SHORTEST_CLIP_SECONDS:
                left.append(trimmed(play, start, end))
    return left


def _merged(goal: Play, new: Play) -> Play:
    """One clip that shows both. Someone who gives a goal's time knows it better than the video."""
    if new.kind.scores or new.kind.opens:
        goal = labelled(goal, new.kind, goal.team)
    return replace(
        _also(goal, new),
        start=min(goal.start, new.start),
        end=max(goal.end, new.end),
        moment=new.moment if new.kind.scores else goal.moment,
        core=(min(goal.core[0], new.core[0]), max(goal.core[1], new.core[1])),
    )


def _also(play: Play, new: Play) -> Play:
    """With what the notes say of either."""
    people = tuple(dict.fromkeys(play.people + new.people))
    return replace(play, noted=play.noted or new.noted, people=people)


def trimmed(play: Play, start: float, end: float) -> Play:
    return replace(
        play, start=start, end=end, core=(max(start, play.core[0]), min(end, play.core[1]))
    )
