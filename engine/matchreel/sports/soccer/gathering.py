"""Brings together what long recordings and short clips show, and settles which goals to claim."""

from collections.abc import Sequence
from contextlib import suppress

from matchreel.domain.errors import WhichTeamError
from matchreel.domain.kit import Team
from matchreel.domain.request import Request, team_meant
from matchreel.sports.soccer.event import Event
from matchreel.sports.soccer.goals import credited
from matchreel.sports.soccer.long_recording import Findings
from matchreel.sports.soccer.short_clips import ClipReader

SAME_GOAL_SECONDS = 15
AFTER_KICKOFF_SECONDS = 8


def gathered(
    found: Findings,
    reader: ClipReader,
    clips: Sequence[tuple[int, float]],
    request: Request,
    teams: tuple[Team, ...],
) -> list[Event]:
    def in_a_clip(event: Event) -> bool:
        return any(start <= event.moment < end for start, end in clips)

    candidates = [
        (goal, kickoff) for goal, kickoff in found.goals if kickoff or not in_a_clip(goal)
    ]
    explained = [(g.moment - SAME_GOAL_SECONDS, k.moment) for g, k in candidates if k]
    for goal in filter(None, (reader.goal(*clip) for clip in clips)):
        if not any(start < goal.moment < end for start, end in explained):
            candidates.append((goal, None))
    goals = credited([goal for goal, _ in candidates], request.score, _scoring_side(request, teams))

    others = [event for event in found.others if not in_a_clip(event)]
    others += [event for clip in clips for event in reader.others(*clip)]
    return _with_goals(others, [pair for pair in candidates if pair[0] in goals])


def _scoring_side(request: Request, teams: tuple[Team, ...]) -> int | None:
    """Where it is unclear whose score is whose, the total still guides the search."""
    with suppress(WhichTeamError):
        if request.score and request.score.team and teams:
            return teams.index(team_meant(request.score.team, request, teams))
    return None


def _with_goals(others: list[Event], goals: list[tuple[Event, Event | None]]) -> list[Event]:
    """Nothing counts between a goal and its kick-off, however much the scorers run."""
    waits = [
        (goal.moment, kickoff.moment + AFTER_KICKOFF_SECONDS) for goal, kickoff in goals if kickoff
    ]
    kept = [event for event in others if not any(a < event.moment < b for a, b in waits)]
    return kept + [event for pair in goals for event in pair if event]
