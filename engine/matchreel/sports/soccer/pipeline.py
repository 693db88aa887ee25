"""From signals to a soccer match: the stages in order."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from matchreel.domain.arrays import Flags, Floats
from matchreel.domain.errors import NoPlayError, WhichTeamError
from matchreel.domain.footage import Footage
from matchreel.domain.kit import Team
from matchreel.domain.match import Match, Period, period_at
from matchreel.domain.play import SHORTEST_CLIP_SECONDS, Play
from matchreel.domain.request import Request, team_meant
from matchreel.signals.flow import flow_histograms
from matchreel.signals.pose import Pose, anchored_pose
from matchreel.signals.series import flags_for, runs
from matchreel.sports.broadcast.fitting import as_edited, cutaway_seconds
from matchreel.sports.soccer import kinds
from matchreel.sports.soccer.cues import find_cues
from matchreel.sports.soccer.events import LIKELY, POSSIBLE, Event, as_chance
from matchreel.sports.soccer.features import features_of
from matchreel.sports.soccer.focus import find_focus
from matchreel.sports.soccer.jargon import minute_of
from matchreel.sports.soccer.layout import Layout
from matchreel.sports.soccer.long_recording import Candidates, read_long_recording
from matchreel.sports.soccer.model import CLIP_SECONDS, Weights, judge, shipped_weights
from matchreel.sports.soccer.periods import Spell, find_spells
from matchreel.sports.soccer.players import Sightings, find_players, in_view, showing_a_game
from matchreel.sports.soccer.short_clips import ClipEvents
from matchreel.sports.soccer.situation import Situation, read_situation
from matchreel.sports.soccer.sound import find_sound_events

CHAPTER_SECONDS = 30
"""Beside a long file, one of this length may be its last chapter."""
BURSTS_SECONDS = 150
"""Short clips of one match show the pitch together, once there is this much of them."""
INTERVAL_SECONDS = 240
"""Between bursts, only so long a pause may be half-time."""
KICKOFF_LEAD_SECONDS = 4
SAME_GOAL_SECONDS = 15
AFTER_KICKOFF_SECONDS = 8

Span = tuple[int, float]


@dataclass(frozen=True)
class Survey:
    """What is known of some footage before the model is asked."""

    files: list[Span]
    """Those that show a game."""
    clips: list[Span]
    """Of those, the ones that cannot be placed on a pitch, and are read each by itself."""
    players: Sightings
    spells: list[Spell]
    situation: Situation
    features: Floats


def read_match(footage: Footage, request: Request) -> Match:
    signals = footage.signals
    pose = anchored_pose(signals.camera, signals.landmarks)
    return read_posed(footage, pose, request, shipped_weights())


def survey(footage: Footage, pose: Pose) -> Survey:
    signals = footage.signals
    players = find_players(signals.people[~cutaway_seconds(footage)[signals.people.second]], pose)
    if not (files := showing_a_game(players, footage.spans)):
        raise NoPlayError("I found no match in this video, so check that it shows the players.")
    joined = _of_one_match(files, footage, pose)
    pauses = [
        start
        for start, pause, before in zip(
            footage.starts[1:], footage.pauses[1:], footage.parts, strict=False
        )
        if (before.seconds >= CLIP_SECONDS if pause is None else pause > INTERVAL_SECONDS)
    ]
    pose = replace(pose, pauses=tuple(pauses))
    spells = find_spells(players, flags_for(joined, signals.seconds), pose.moves, pauses)
    situation = read_situation(players, pose, spells)
    clips = [span for span in files if span not in joined or not situation.mapped[span[0]]]
    features = features_of(situation, signals.camera, pose)
    return Survey(files, clips, players, spells, situation, features)


def read_posed(footage: Footage, pose: Pose, request: Request, weights: Weights) -> Match:
    seen, sounds, seconds = survey(footage, pose), find_sound_events(footage), footage.seconds
    situation, players = seen.situation, seen.situation.players
    chances = judge(seen.features, footage, weights)
    found = read_long_recording(chances, seen.spells, situation, sounds, footage, weights)
    periods = found.periods or [Period(0, seconds, 1)]
    reader = ClipEvents.of(seen.players, pose, sounds)
    events = _all_events(found, reader, seen.clips, request, players.teams)

    timed = flags_for([(p.start - KICKOFF_LEAD_SECONDS, p.end) for p in periods], seconds)
    # Cameras stray in a celebration, and a goal must not be cut short for that.
    goals = flags_for([event.span for event in events if event.may_score], seconds)
    layout = Layout(situation, chances, flow_histograms(players.people, seconds))
    kickoffs = {event.moment for event in events if event.kind == kinds.KICKOFF}
    plays = [
        _play(event, layout, footage, periods, kickoffs)
        for start, end in _stretches(seen.files, timed & in_view(players) | goals)
        for event in layout.covering(start, end, events)
    ]
    if not plays:
        raise NoPlayError("I found no play in this video, so check that it shows the match itself.")
    match = Match(
        footage,
        tuple(plays),
        tuple(periods),
        players.teams,
        players.people,
        players.team,
        find_focus(footage, situation),
        {
            "where play is, from goal to goal": situation.depth,
            "pace": situation.pace.clip(0, 2) - 1,
        },
        tuple(footage.left_out((start for start, _ in seen.files), "match")),
        find_cues(chances, sounds.cheering(seconds)) if situation.mapped.any() else {},
    )
    return as_edited(match)


def _of_one_match(files: list[Span], footage: Footage, pose: Pose) -> list[Span]:
    """The long files, and the short ones that the camera's clock or the scenery ties to others."""
    tied = {
        n + step
        for n, pause in enumerate(footage.pauses)
        if n and pause is not None
        for step in (-1, 0)
    }
    for pair in pose.revisits:
        numbers = {footage.starts.index(footage.span_at(second)[0]) for second in pair}
        tied |= numbers if len(numbers) > 1 else set()
    bursts = [span for span in files if footage.spans.index(span) in tied]
    bursts *= sum(end - start for start, end in bursts) >= BURSTS_SECONDS
    has_long = any(end - start >= CLIP_SECONDS for start, end in files)
    return [s for s in files if s in bursts or (has_long and s[1] - s[0] >= CHAPTER_SECONDS)]


def _stretches(files: list[Span], playing: Flags) -> Iterator[tuple[float, float]]:
    """What may go into a reel: short files whole, and of the rest what shows play."""
    for start, end in files:
        if end - start < CLIP_SECONDS:
            yield start, end
            continue
        for first, last in runs(playing[start : math.ceil(end)]):
            if min(start + last, end) - (start + first) >= SHORTEST_CLIP_SECONDS:
                yield start + first, min(start + last, end)


def _play(
    event: Event, layout: Layout, footage: Footage, periods: list[Period], kickoffs: set[float]
) -> Play:
    teams = layout.situation.players.teams
    team = teams[event.team].name if teams and event.team is not None else None
    period = period_at(periods, event.moment + KICKOFF_LEAD_SECONDS)
    return Play(
        *event.span,
        moment=event.moment,
        core=event.core,
        kind=event.kind,
        description=event.description.format(for_team=f" for {team}" if team else ""),
        confidence=event.confidence,
        interest=event.interest,
        team=team,
        direction=layout.direction(*event.core),
        origin=event.origin.name if event.origin else None,
        period=period.number,
        minute=minute_of(period, period.start + footage.elapsed(period.start, event.moment)),
        may_score=event.may_score,
        vague=event.vague,
        timed=len(periods) > 1 and period.start in kickoffs,  # a lone half may be either
    )


def _all_events(
    found: Candidates,
    reader: ClipEvents,
    clips: Sequence[Span],
    request: Request,
    teams: tuple[Team, ...],
) -> list[Event]:
    """What long recordings and short clips show together, with the goals that are claimed."""

    def in_a_clip(event: Event) -> bool:
        return any(start <= event.moment < end for start, end in clips)

    candidates = [(goal, kick) for goal, kick in found.goals if not in_a_clip(goal)]
    candidates += [(goal, None) for clip in clips if (goal := reader.goal(*clip))]
    goals = _claimed([goal for goal, _ in candidates], request, teams)
    others = [event for event in found.others if not in_a_clip(event)]
    others += [event for clip in clips for event in reader.others(*clip)]
    others += [as_chance(g) for g, _ in candidates if g not in goals and g.confidence > POSSIBLE]
    # Nothing counts between a goal and its kick-off, however much the scorers run.
    claimed = [(goal, kick) for goal, kick in candidates if goal in goals]
    waits = [(goal.moment, kick.moment + AFTER_KICKOFF_SECONDS) for goal, kick in claimed if kick]
    kept = [event for event in others if not any(a < event.moment < b for a, b in waits)]
    return kept + [event for pair in claimed for event in pair if event]


def _claimed(candidates: list[Event], request: Request, teams: tuple[Team, ...]) -> list[Event]:
    """The likely goals or, given the score, the likeliest that add up to it."""
    ranked, score = sorted(candidates, key=lambda goal: -goal.confidence), request.score
    if score is None:
        return [goal for goal in ranked if goal.confidence >= LIKELY]
    total = score.scored + score.conceded
    with suppress(WhichTeamError):  # then the total still guides
        if score.team and teams:
            side = teams.index(team_meant(score.team, request, teams))
            ours = [goal for goal in ranked if goal.team == side][: score.scored]
            theirs = [goal for goal in ranked if goal.team == 1 - side][: score.conceded]
            return [*ours, *theirs, *(goal for goal in ranked if goal.team is None)][:total]
    return ranked[:total]
