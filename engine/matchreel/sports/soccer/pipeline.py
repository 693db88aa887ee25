"""From signals to a soccer match: the stages in order."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress

from matchreel.domain.arrays import Flags
from matchreel.domain.errors import NoPlayError, WhichTeamError
from matchreel.domain.footage import Footage
from matchreel.domain.kit import Team
from matchreel.domain.match import Match, Period, period_at
from matchreel.domain.play import SHORTEST_CLIP_SECONDS, Play
from matchreel.domain.request import Request, team_meant
from matchreel.signals.flow import flow_histograms
from matchreel.signals.pose import anchored_pose
from matchreel.signals.series import flags_for, runs
from matchreel.sports.broadcast.fitting import as_edited, cutaway_seconds
from matchreel.sports.soccer.cues import find_cues
from matchreel.sports.soccer.events import Event
from matchreel.sports.soccer.focus import find_focus
from matchreel.sports.soccer.goals import claimed_goals
from matchreel.sports.soccer.jargon import minute_of
from matchreel.sports.soccer.layout import Layout
from matchreel.sports.soccer.long_recording import Candidates, read_long_recording
from matchreel.sports.soccer.periods import find_spells
from matchreel.sports.soccer.players import find_players, in_view, shows_a_game
from matchreel.sports.soccer.short_clips import ClipEvents
from matchreel.sports.soccer.situation import read_situation
from matchreel.sports.soccer.sound import find_sound_events

LONG_SECONDS = 75
"""A shorter file cannot show where the pitch is, and is read as a clip."""
CHAPTER_SECONDS = 30
"""Beside a long file, one of this length may be its last chapter, and is read both ways."""
KICKOFF_LEAD_SECONDS = 4
SAME_GOAL_SECONDS = 15
AFTER_KICKOFF_SECONDS = 8


def read_match(footage: Footage, request: Request) -> Match:
    signals = footage.signals
    pose = anchored_pose(signals.camera, signals.landmarks)
    live = signals.people[~cutaway_seconds(footage)[signals.people.second]]
    players, sounds = find_players(live, pose), find_sound_events(footage)
    files = [span for span in footage.spans if shows_a_game(players, *span)]
    if not files:
        raise NoPlayError("I found no match in this video, so check that it shows the players.")

    long_files = [(start, end) for start, end in files if end - start >= LONG_SECONDS]
    chapters = [span for span in files if long_files and span[1] - span[0] >= CHAPTER_SECONDS]
    spells = find_spells(players, flags_for(chapters, signals.seconds), footage.starts)
    situation, players = read_situation(players, pose, spells)
    found = read_long_recording(spells, situation, sounds, footage)
    periods = found.periods or [Period(0, signals.seconds, 1)]
    clips = [span for span in files if span not in long_files or not found.periods]
    events = _all_events(found, ClipEvents.of(players, pose, sounds), clips, request, players.teams)

    timed = flags_for([(p.start - KICKOFF_LEAD_SECONDS, p.end) for p in periods], signals.seconds)
    # Cameras stray in a celebration, and a goal must not be cut short for that.
    goals = [event.span for event in events if event.kind.scores]
    watched = in_view(players) | flags_for(goals, signals.seconds)
    layout = Layout(situation, flow_histograms(players.people, signals.seconds))
    plays = [
        _play(event, layout, players.teams, periods)
        for start, end in _stretches(files, clips, timed & watched)
        for event in layout.covering(start, end, events)
    ]
    if not plays:
        raise NoPlayError("I found no play in this video, so check that it shows the match itself.")
    curves = {
        "where play is (up: the right-hand goal)": situation.depth,
        "pace": situation.pace.clip(0, 2) - 1,
    }
    match = Match(
        footage,
        tuple(plays),
        tuple(periods),
        players.teams,
        players.people,
        players.team,
        find_focus(players, signals.camera, situation),
        curves,
        tuple(footage.left_out((start for start, _ in files), "match")),
        find_cues(situation, found.danger, events),
    )
    return as_edited(match)


def _stretches(
    files: list[tuple[int, float]], clips: list[tuple[int, float]], playing: Flags
) -> Iterator[tuple[float, float]]:
    """What may go into a reel: clips whole, and of the rest what shows a period being played."""
    for start, end in files:
        if (start, end) in clips and end - start < LONG_SECONDS:
            yield start, end
            continue
        for first, last in runs(playing[start : math.ceil(end)]):
            if min(start + last, end) - (start + first) >= SHORTEST_CLIP_SECONDS:
                yield start + first, min(start + last, end)


def _play(event: Event, layout: Layout, teams: tuple[Team, ...], periods: list[Period]) -> Play:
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
        minute=minute_of(period, event.moment),
    )


def _all_events(
    found: Candidates,
    reader: ClipEvents,
    clips: Sequence[tuple[int, float]],
    request: Request,
    teams: tuple[Team, ...],
) -> list[Event]:
    """What long recordings and short clips show together, with the goals that are claimed."""

    def in_a_clip(event: Event) -> bool:
        return any(start <= event.moment < end for start, end in clips)

    candidates = [(goal, kick) for goal, kick in found.goals if kick or not in_a_clip(goal)]
    explained = [(g.moment - SAME_GOAL_SECONDS, k.moment) for g, k in candidates if k]
    for goal in filter(None, (reader.goal(*clip) for clip in clips)):
        if not any(start < goal.moment < end for start, end in explained):
            candidates.append((goal, None))
    goals = claimed_goals(
        [goal for goal, _ in candidates], request.score, _scoring_side(request, teams)
    )

    others = [event for event in found.others if not in_a_clip(event)]
    others += [event for clip in clips for event in reader.others(*clip)]
    return _with_goals(others, [pair for pair in candidates if pair[0] in goals])


def _scoring_side(request: Request, teams: tuple[Team, ...]) -> int | None:
    """The team whose score is given first. If that is unclear, the total still guides."""
    with suppress(WhichTeamError):
        if request.score and request.score.team and teams:
            return teams.index(team_meant(request.score.team, request, teams))
    return None


def _with_goals(others: list[Event], goals: list[tuple[Event, Event | None]]) -> list[Event]:
    """Nothing counts between a goal and its kick-off, however much the scorers run."""
    waits = [(goal.moment, kick.moment + AFTER_KICKOFF_SECONDS) for goal, kick in goals if kick]
    kept = [event for event in others if not any(a < event.moment < b for a, b in waits)]
    return kept + [event for pair in goals for event in pair if event]
