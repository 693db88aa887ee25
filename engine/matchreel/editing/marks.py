"""Applies what people have said about a match to its plays: labels, denials and added moments."""

import math
from collections.abc import Sequence
from dataclasses import replace

from matchreel.domain.match import HIGHLIGHT, Mark, Match, Sport, period_at
from matchreel.domain.play import STILL, Play, PlayKind, outside_of
from matchreel.domain.request import Score

ADDED_CORE = (-5.0, 4.0)
ADDED_SPAN = (-9.0, 6.0)
"""Seconds around an added moment. People note the time a little early or a little late."""
SAME_SCORE_SECONDS = 15.0
"""No two scores are this close, since a restart comes between."""
MARGIN_SECONDS = 2.5
"""The least that an added moment and a neighbour leave each other around their own."""


def apply_marks(match: Match, marks: Sequence[Mark], sport: Sport) -> Match:
    """The match with its plays as people marked them. Later marks overrule earlier ones."""
    plays = list(match.plays)
    for mark in marks:
        time = match.footage.time_of(mark.spot)
        if time is None:
            continue
        kind = sport.kind(mark.kind) if mark.kind else None
        there = next((play for play in plays if play.holds(time)), None)
        if there and mark.name:
            others = tuple(person for person in there.people if person != mark.name)
            people = (mark.name, *others) if mark.action == "tag" else others
            plays[plays.index(there)] = replace(there, people=people)
        elif there and kind and mark.action == "deny":
            plays[plays.index(there)] = denied(there, kind, sport)
        elif there and kind and mark.action == "label":
            team = mark.team or owning_team(there, kind, match)
            plays[plays.index(there)] = labelled(there, kind, team)
        elif mark.action in ("add", "label"):
            plays = with_moment(plays, added_play(match, time, kind, there, sport), match, sport)
    return replace(match, plays=tuple(plays))


def apply_score(match: Match, score: Score | None, sport: Sport) -> Match:
    """Holds the scoring plays, with those that people have marked, to the score."""
    if score is None or not (kind := sport.scoring_kind):
        return match
    total = score.scored + score.conceded
    found = sorted((p for p in match.plays if p.kind.scores), key=lambda play: -play.confidence)
    if len(found) < total:
        advice = f'add one with "add {kind.label} at 23:10"'
        warning = f"I found {len(found)} of the {total} {kind.plural}; {advice}."
        return replace(match, warnings=(*match.warnings, warning))
    surplus = [play for play in found[total:] if play.confidence < 1]
    plays = [denied(play, play.kind, sport) if play in surplus else play for play in match.plays]
    return replace(match, plays=tuple(plays))


def labelled(play: Play, kind: PlayKind, team: str | None) -> Play:
    """The play, once someone has said that it is of this kind."""
    if play.kind.scores and kind.opens:  # a penalty that went in is still a goal
        what = f"{play_title(play.label, team)} from a {kind.label}"
        return replace(play, origin=kind.name, team=team, description=what)
    grew = play.kind.opens or (kind.outcome and not play.kind.outcome)
    origin = play.kind.name if grew else play.origin
    return replace(
        play,
        kind=kind,
        team=team,
        confidence=1.0,
        interest=1.0,
        may_score=0,
        origin=origin if kind.scores or kind.outcome else None,
        description=f"{play_title(kind.label, team)}, confirmed",
    )


def denied(play: Play, kind: PlayKind, sport: Sport) -> Play:
    """The play, once someone has said that it is not of this kind."""
    if kind.scores and play.may_score and play.kind != kind:
        what = play_title(play.label, play.team)
        return replace(play, may_score=0, interest=min(play.interest, 0.5), description=what)
    if play.origin == kind.name:
        return replace(play, origin=None, description=play_title(play.label, play.team))
    if play.kind != kind and (play.kind.scores or not play.counts_as(kind.name)):
        return play
    # What is not a goal was still a chance. A sport's last kind is its plainest.
    broader = play.origin if kind.outcome else next(iter(kind.within), None)
    lesser = sport.kind(broader) if broader else sport.kinds[-1]
    what = play_title(lesser.label, play.team)
    play = play if play.kind == kind else replace(play, origin=None)
    return replace(play, kind=lesser, confidence=0.5, interest=0.5, description=what, may_score=0)


def owning_team(play: Play, kind: PlayKind, match: Match) -> str | None:
    """Whose the play is, as this kind: a save is for the team that did not have the chance."""
    if play.team is None or bool(kind.against) == bool(play.kind.against):
        return play.team
    return next((team.name for team in match.teams if team.name != play.team), None)


def play_title(label: str, team: str | None) -> str:
    return f"{label.capitalize()} for {team}" if team else label.capitalize()


def added_play(
    match: Match, time: float, kind: PlayKind | None, there: Play | None, sport: Sport
) -> Play:
    """The play for a moment that someone pointed out, where the play `there` was found."""
    first, last = match.footage.span_at(time)
    start, core_start = (max(first, time + offsets[0]) for offsets in (ADDED_SPAN, ADDED_CORE))
    end, core_end = (min(last, time + offsets[1]) for offsets in (ADDED_SPAN, ADDED_CORE))
    period = period_at(match.periods, time)
    played = period.start + match.footage.elapsed(period.start, time)
    team = owning_team(there, kind or HIGHLIGHT, match) if there else None
    return Play(
        start,
        end,
        time,
        (core_start, core_end),
        kind or HIGHLIGHT,
        f"{play_title(kind.label, team)}, confirmed" if kind else "A moment that someone added",
        confidence=1.0,
        interest=1.0,
        team=team,
        direction=there.direction if there else STILL,
        period=period.number,
        minute=there.minute if there and match.clock else sport.minute(period, played),
        timed=bool(there and there.timed),
        fixture=there.fixture if there else "",
        people=there.people if there and abs(there.moment - time) <= 2 * MARGIN_SECONDS else (),
    )


def with_moment(plays: list[Play], new: Play, match: Match, sport: Sport) -> list[Play]:
    """The plays with the new one among them, and none overlapping."""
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
    if nearest and nearest.start - MARGIN_SECONDS < time < nearest.end + MARGIN_SECONDS:
        return [_reaching(play, new) if play == nearest else play for play in plays]
    start = max([new.start, *(play.end for play in plays if play.end <= time)])
    end = min([new.end, *(play.start for play in plays if play.start > time)])
    return [*plays, new.cut_to(start, end)]


def _reaching(play: Play, new: Play) -> Play:
    if new.kind != HIGHLIGHT and not play.counts_as(new.kind.name):
        play = labelled(play, new.kind, play.team)
    instant = new.moment, math.nextafter(new.moment, math.inf)
    return _joined(play, replace(new, start=instant[0], end=instant[1], core=instant))


def _into_running_play(plays: list[Play], new: Play, match: Match) -> list[Play]:
    """Beside a score, the moment is part of it. Other plays give way, as little as they can."""
    file = match.footage.span_at(new.moment)
    for score in [p for p in plays if p.kind.scores and match.footage.span_at(p.moment) == file]:
        reach = SAME_SCORE_SECONDS if new.kind.scores else 2 * MARGIN_SECONDS
        if score.holds(new.moment) or abs(score.moment - new.moment) <= reach:
            plays, new = [play for play in plays if play != score], _merged(score, new)
            break

    for play in plays:
        apart = abs(play.moment - new.moment)
        if play.is_spoken_for and apart < MARGIN_SECONDS:  # so the two are the same thing
            plays, new = [other for other in plays if other != play], _noted_too(play, new)
        elif play.is_spoken_for or (play.kind.worth > 1 and apart > 2 * MARGIN_SECONDS):
            margin = min(MARGIN_SECONDS, apart / 2)
            if play.moment < new.moment:
                edge = min(play.core[1], new.moment - margin)
                new = new.cut_to(max(new.start, edge), new.end)
            else:
                edge = max(play.core[0], new.moment + margin)
                new = new.cut_to(new.start, min(new.end, edge))
    return [new, *outside_of(plays, new)]


def _noted_too(noted: Play, new: Play) -> Play:
    """The noted play, as the kind that it was added as."""
    if new.kind != HIGHLIGHT and not noted.counts_as(new.kind.name):
        return labelled(noted, new.kind, noted.team)
    return noted


def _merged(score: Play, new: Play) -> Play:
    """One clip that shows both. Someone who gives a score's time knows it better than the video."""
    if new.kind.scores or new.kind.opens:
        score = labelled(score, new.kind, score.team)
    return replace(_joined(score, new), moment=new.moment if new.kind.scores else score.moment)


def _joined(play: Play, new: Play) -> Play:
    """The play, widened to hold the new one, and with what the notes say of either."""
    return replace(
        play,
        start=min(play.start, new.start),
        end=max(play.end, new.end),
        core=(min(play.core[0], new.core[0]), max(play.core[1], new.core[1])),
        noted=play.noted or new.noted,
        people=tuple(dict.fromkeys(play.people + new.people)),
    )
