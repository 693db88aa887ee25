"""From signals to a game of American football: the stages in order."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from matchreel.domain.arrays import Floats
from matchreel.domain.errors import NoPlayError
from matchreel.domain.footage import Footage
from matchreel.domain.heading import one_line
from matchreel.domain.match import Match, Period
from matchreel.domain.play import Play
from matchreel.domain.request import Request
from matchreel.domain.signals import STEPS_A_SECOND
from matchreel.signals.hearing import whistles
from matchreel.signals.series import quantiles, ramp, smoothed
from matchreel.sports.american_football.downs import LEAST_YARDS, Down, find_downs
from matchreel.sports.american_football.kinds import OTHER
from matchreel.sports.american_football.naming import named
from matchreel.sports.american_football.prototypes import Playbook, default_playbook
from matchreel.sports.american_football.shots import Shot, find_shots
from matchreel.sports.american_football.traits import Traits, course_of

FORMATION_SECONDS, AFTERMATH_SECONDS = 2.5, 1.5
"""A play runs from so long before the snap to so long after the whistle..."""
CORE_MARGIN_SECONDS = 0.8
"""...and is never cut closer than this to either."""
WHISTLE_REACH_SECONDS = 2.0
"""A whistle that is heard this close to where the motion ends is the play's."""
DULL_AND_GREAT_YARDS = (0, 60)
OPERATOR_LAG_SECONDS = 0.5
"""The ball is ahead of the picture's centre by about so much of the pan."""
FURTHEST_LEAD = 0.25
"""Picture units."""


def read_match(footage: Footage, request: Request, playbook: Playbook | None = None) -> Match:
    playbook, signals = playbook or default_playbook(), footage.signals
    shots, heard = find_shots(footage), whistles(signals.sound)
    period = Period(0, signals.seconds, 1)
    plays = [
        play
        for shot in shots
        for play in _plays(shot, find_downs(shot.motion, playbook), heard, period)
    ]
    if not plays:
        raise NoPlayError(
            "I found no play in this video, so check that the camera follows the ball from the "
            "sideline."
        )
    pan = np.zeros(len(signals.camera))
    for shot in shots:
        pan[round(shot.start * STEPS_A_SECOND) :][: len(shot.motion)] = shot.motion.pan
    pan = pan.reshape(-1, STEPS_A_SECOND).mean(axis=1)
    return Match(
        footage,
        named(plays, playbook),
        (period,),
        teams=(),
        players=signals.people,
        player_team=np.full(len(signals.people), -1),
        focus=_focus(footage, pan),
        curves={"the camera's pan (up: to the right)": pan / np.abs(pan).max(initial=1e-6)},
        warnings=(*_unused(footage, plays), *_doubts(plays)),
    )


def _plays(
    shot: Shot, downs: Sequence[Down], heard: Sequence[float], period: Period
) -> Iterator[Play]:
    """They have their traits, but no names yet."""
    free = shot.start
    for down, following in zip(downs, [*downs[1:], None], strict=False):
        course = course_of(shot.motion[down.steps])
        snap, whistle = shot.time(down.snap), shot.time(down.whistle + 1)
        climax = shot.time(down.snap + course.climax)
        near = (t for t in heard if abs(t - whistle) <= WHISTLE_REACH_SECONDS and t > climax)
        whistle = next(near, whistle)
        limit = shot.time(following.snap) - CORE_MARGIN_SECONDS if following else shot.end
        start, end = max(free, snap - FORMATION_SECONDS), min(limit, whistle + AFTERMATH_SECONDS)
        yards = math.expm1(max(course.traits.advance, course.traits.run_back))
        yield Play(
            start,
            end,
            moment=climax,
            core=(max(start, snap - CORE_MARGIN_SECONDS), min(end, whistle + CORE_MARGIN_SECONDS)),
            kind=OTHER,
            description="",
            confidence=0,
            interest=round(float(ramp(yards, *DULL_AND_GREAT_YARDS)), 2),
            direction=0 if course.rightwards else 180,
            minute=period.minute(snap),
            traits=tuple(course.traits),
        )
        free = end


def _focus(footage: Footage, pan: Floats) -> Floats:
    """As `Match.focus`: a little ahead of where the camera points, at the players' level."""
    people = footage.signals.people
    level = quantiles(people.feet - people.height / 2, people.second, len(pan))
    lead = (OPERATOR_LAG_SECONDS * pan).clip(-FURTHEST_LEAD, FURTHEST_LEAD)
    return np.column_stack([lead, smoothed(level, 2)])


def _unused(footage: Footage, plays: Sequence[Play]) -> Iterator[str]:
    used = {footage.span_at(play.start) for play in plays}
    for part, span in zip(footage.parts, footage.spans, strict=True):
        if span not in used:
            yield f"I found no play in {one_line(part.path.name)}, so I left it out."


def _doubts(plays: Sequence[Play]) -> Iterator[str]:
    if np.median([math.expm1(Traits(*play.traits).advance) for play in plays]) < LEAST_YARDS:
        yield "The camera hardly follows the ball, so the plays' names are only guesses."
