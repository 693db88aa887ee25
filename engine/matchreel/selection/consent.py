"""Keeps out of a reel what has been taken down, and the plays of a child who is not to be shown."""

from collections.abc import Iterable

from matchreel.domain.match import Match
from matchreel.domain.note import is_called
from matchreel.domain.play import Play
from matchreel.domain.roster import namesakes

MARGIN_SECONDS = 0.5
"""A clip's sound fades out after its picture has ended."""
SHORTEST_SECONDS = 2.0


def forbidden(match: Match) -> list[tuple[float, float]]:
    """On the footage's timeline."""
    spans = [
        (start - MARGIN_SECONDS, start + span.end - span.start + MARGIN_SECONDS)
        for span in match.withdrawn
        if (start := match.footage.time_of(span.first)) is not None
    ]
    numbers = {child.number for child in match.roster if child.hidden}
    spans += [(p.start, p.end) for p in match.plays if any(n in numbers for _, n in p.wearers)]
    roster = [child.name for child in match.roster]
    for name in (child.name for child in match.roster if child.hidden):
        others = namesakes(name, roster, ())
        spans += [
            (play.start, play.end)
            for play in match.plays
            for person in play.people
            # A note may give more of the name than the roster has, or less.
            if (is_called(person, name) and person not in others)
            or (is_called(name, person) and person not in roster)
        ]
    return spans


def permitted(play: Play, spans: Iterable[tuple[float, float]]) -> Play | None:
    """What is left of a play around its key moment."""
    for start, end in spans:
        if start < play.end and play.start < end:
            first, last = (end, play.end) if play.moment >= end else (play.start, start)
            if start <= play.moment < end or last - first < SHORTEST_SECONDS:
                return None
            play = play.cut_to(first, last)
    return play
