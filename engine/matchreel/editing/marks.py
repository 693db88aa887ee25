"""Applies what people have said about a match to its plays."""

from collections.abc import Sequence
from dataclasses import replace

from matchreel.domain.match import Mark, Match, Sport
from matchreel.domain.request import Score
from matchreel.editing.additions import added, with_moment
from matchreel.editing.labels import denied, labelled, owner


def apply_marks(match: Match, marks: Sequence[Mark], sport: Sport) -> Match:
    """Later marks overrule earlier ones."""
    plays = list(match.plays)
    for mark in marks:
        time = match.footage.time_of(mark.spot)
        if time is None:
            continue
        kind = sport.kind(mark.kind) if mark.kind else None
        there = next((play for play in plays if play.holds(time)), None)
        if there and kind and mark.action == "deny":
            plays[plays.index(there)] = denied(there, kind, sport)
        elif there and kind and mark.action == "label":
            plays[plays.index(there)] = labelled(
                there, kind, mark.team or owner(there, kind, match)
            )
        elif mark.action != "deny":
            plays = with_moment(plays, added(match, time, kind, there), match, sport)
    return replace(match, plays=tuple(plays))


def apply_score(match: Match, score: Score | None, sport: Sport) -> Match:
    """Holds the goals, with those that people have marked, to the score."""
    if score is None or not sport.counts_goals:
        return match
    total = score.scored + score.conceded
    goals = sorted((p for p in match.plays if p.kind.scores), key=lambda play: -play.confidence)
    if len(goals) < total:
        note = f'I found {len(goals)} of the {total} goals; add one with "add goal at 23:10".'
        return replace(match, warnings=(*match.warnings, note))
    surplus = [goal for goal in goals[total:] if goal.confidence < 1]
    plays = [denied(play, play.kind, sport) if play in surplus else play for play in match.plays]
    return replace(match, plays=tuple(plays))
