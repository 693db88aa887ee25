"""From signals to a soccer match: the stages in order."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from matchreel.domain.arrays import Flags
from matchreel.domain.errors import NoPlayError
from matchreel.domain.footage import Footage
from matchreel.domain.heading import one_line
from matchreel.domain.kit import Team
from matchreel.domain.match import Match, Period, period_at
from matchreel.domain.play import SHORTEST_CLIP_SECONDS, Play
from matchreel.domain.request import Request
from matchreel.signals.anchoring import anchored_pose
from matchreel.signals.flow import flow_histograms
from matchreel.signals.series import runs
from matchreel.sports.broadcast.editing import as_edited, directed_seconds
from matchreel.sports.soccer.cues import find_cues
from matchreel.sports.soccer.ears import listen
from matchreel.sports.soccer.event import Event
from matchreel.sports.soccer.focus import find_focus
from matchreel.sports.soccer.gathering import gathered
from matchreel.sports.soccer.jargon import minute_of
from matchreel.sports.soccer.layout import Layout
from matchreel.sports.soccer.long_recording import read_long_recording
from matchreel.sports.soccer.players import find_players
from matchreel.sports.soccer.presence import in_view, shows_a_game
from matchreel.sports.soccer.short_clips import ClipReader
from matchreel.sports.soccer.situation import read_situation
from matchreel.sports.soccer.spells import find_spells

LONG_SECONDS = 75
"""A shorter file cannot show where the pitch is, and is read as a clip."""
CHAPTER_SECONDS = 30
"""Beside a long file, one of this length may be its last chapter, and is read both ways."""
KICKOFF_LEAD_SECONDS = 4


def read_match(footage: Footage, request: Request) -> Match:
    signals = footage.signals
    pose = anchored_pose(signals.camera, signals.landmarks)
    live = signals.people[~directed_seconds(footage)[signals.people.second]]
    players, heard = find_players(live, pose), listen(footage)
    files = [span for span in footage.spans if shows_a_game(players, *span)]
    if not files:
        raise NoPlayError("I found no match in this video, so check that it shows the players.")

    long_files = [(start, end) for start, end in files if end - start >= LONG_SECONDS]
    chapters = [span for span in files if long_files and span[1] - span[0] >= CHAPTER_SECONDS]
    spells = find_spells(players, _during(chapters, signals.seconds), footage.starts)
    situation, players = read_situation(players, pose, spells)
    found = read_long_recording(spells, situation, heard, footage)
    periods = found.periods or [Period(0, signals.seconds, 1)]
    clips = [span for span in files if span not in long_files or not found.periods]
    events = gathered(found, ClipReader.of(players, pose, heard), clips, request, players.teams)

    timed = _during([(p.start - KICKOFF_LEAD_SECONDS, p.end) for p in periods], signals.seconds)
    # Cameras stray in a celebration, and a goal must not be cut short for that.
    goals = [event.span for event in events if event.kind.scores]
    watched = in_view(players) | _during(goals, signals.seconds)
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
    warnings = tuple(_unused(footage, files))
    focus = find_focus(players, signals.camera, situation)
    match = Match(
        footage,
        tuple(plays),
        tuple(periods),
        players.teams,
        players.people,
        players.team,
        focus,
        curves,
        warnings,
        find_cues(situation, found.danger, events),
    )
    return as_edited(match)


def _during(spans: Sequence[tuple[float, float]], seconds: int) -> Flags:
    flags = np.zeros(seconds, bool)
    for start, end in spans:
        flags[max(0, int(start)) : math.ceil(end)] = True
    return flags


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


def _unused(footage: Footage, files: list[tuple[int, float]]) -> Iterator[str]:
    for part, span in zip(footage.parts, footage.spans, strict=True):
        if span not in files:
            yield f"I found no match in {one_line(part.path.name)}, so I left it out."
