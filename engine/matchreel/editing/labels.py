"""Gives a play the kind that someone says it has."""

from dataclasses import replace

from matchreel.domain.match import Match, Sport
from matchreel.domain.play import Kind, Play


def labelled(play: Play, kind: Kind, team: str | None) -> Play:
    if play.kind.scores and kind.opens:  # a penalty that went in is still a goal
        what = f"{named(play.label, team)} from a {kind.label}"
        return replace(play, origin=kind.name, team=team, description=what)
    grew = play.kind.opens or (kind.outcome and not play.kind.outcome)
    origin = play.kind.name if grew else play.origin
    return replace(
        play,
        kind=kind,
        team=team,
        confidence=1.0,
        interest=1.0,
        origin=origin if kind.scores or kind.outcome else None,
        description=f"{named(kind.label, team)}, confirmed",
    )


def denied(play: Play, kind: Kind, sport: Sport) -> Play:
    if play.origin == kind.name:
        return replace(play, origin=None, description=named(play.label, play.team))
    if play.kind != kind and (play.kind.scores or not play.counts_as(kind.name)):
        return play
    # What is not a goal was still a chance. A sport's last kind is its plainest.
    broader = play.origin if kind.outcome else next(iter(kind.within), None)
    lesser = sport.kind(broader) if broader else sport.kinds[-1]
    what = named(lesser.label, play.team)
    play = play if play.kind == kind else replace(play, origin=None)
    return replace(play, kind=lesser, confidence=0.5, interest=0.5, description=what)


def owner(play: Play, kind: Kind, match: Match) -> str | None:
    """A save belongs to the team that did not have the chance."""
    if play.team is None or bool(kind.against) == bool(play.kind.against):
        return play.team
    return next((team.name for team in match.teams if team.name != play.team), None)


def named(label: str, team: str | None) -> str:
    return f"{label.capitalize()} for {team}" if team else label.capitalize()
