"""From signals to a game of American football: the stages in order."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from matchreel.domain.arrays import Floats
from matchreel.domain.errors import NoPlayError
from matchreel.domain.footage import Footage
from matchreel.domain.match import Match, Period
from matchreel.domain.play import Play
from matchreel.domain.request import Request
from matchreel.domain.signals import STEPS_A_SECOND
from matchreel.signals.filming import boxes_at_level
from matchreel.signals.series import ramp
from matchreel.signals.sound_events import whistles
from matchreel.sports.american_football.downs import LEAST_YARDS, find_downs
from matchreel.sports.american_football.kinds import PLAIN
from matchreel.sports.american_football.learning import classified
from matchreel.sports.american_football.motion import MotionTrack, motion_tracks
from matchreel.sports.american_football.prototypes import Classifiers, default_classifiers
from matchreel.sports.american_football.traits import Traits, play_motion

FORMATION_SECONDS, AFTERMATH_SECONDS = 2.5, 1.5
"""A play runs from so long before the snap to so long after the whistle..."""
CORE_MARGIN_SECONDS = 0.8
"""...and is never cut closer than this to either."""
SET_SECONDS, LONGEST_SECONDS = 0.9, 15
"""A formation is seen for at least so long before a snap, and a play is over within so long."""
WHISTLE_REACH_SECONDS = 2.0
"""A whistle that is heard this close to where the motion ends is the play's."""
DULL_AND_GREAT_YARDS = (0, 60)
OPERATOR_LAG_SECONDS = 0.5
"""The ball is ahead of the picture's centre by about so much of the pan."""
FURTHEST_LEAD, REACH = 0.25, 0.38
"""Picture units."""


def read_match(footage: Footage, request: Request, classifiers: Classifiers | None = None) -> Match:
    classifiers, signals = classifiers or default_classifiers(), footage.signals
    tracks, heard = motion_tracks(footage), whistles(signals.sound)
    plays = [play for track in tracks for play in _plays(track, classifiers, heard, footage)]
    if not plays:
        advice = "check that the camera follows the ball from the sideline"
        raise NoPlayError(f"I found no play in this video, so {advice}.")
    pan = np.zeros(len(signals.camera))
    for track in tracks:
        pan[round(track.start * STEPS_A_SECOND) :][: len(track.motion)] = track.motion.pan
    pan = pan.reshape(-1, STEPS_A_SECOND).mean(axis=1)
    return Match(
        footage,
        classified(list(_run_on(plays, footage)), classifiers),
        (Period(0, footage.seconds, 1),),
        teams=(),
        players=signals.people,
        player_team=np.full(len(signals.people), -1),
        focus=_focus(footage, pan),
        curves={"the camera's pan (up: to the right)": pan / np.abs(pan).max(initial=1e-6)},
        warnings=(*footage.left_out((play.start for play in plays), "play"), *_doubts(plays)),
    )


def _plays(
    track: MotionTrack, classifiers: Classifiers, heard: Sequence[float], footage: Footage
) -> Iterator[Play]:
    """A track's plays, with their traits but no kinds yet."""
    period = Period(0, footage.seconds, 1)
    downs, free = find_downs(track.motion, classifiers), track.start
    for down, following in zip(downs, [*downs[1:], None], strict=False):
        course = play_motion(track.motion[down.steps])
        snap, whistle = track.time(down.snap), track.time(down.whistle + 1)
        fastest_step = track.time(down.snap + course.fastest_step)
        near = (t for t in heard if abs(t - whistle) <= WHISTLE_REACH_SECONDS and t > fastest_step)
        whistle = next(near, whistle)
        limit = track.time(following.snap) - CORE_MARGIN_SECONDS if following else track.end
        # Joined late, any play opens as a kickoff does: with everyone on the move.
        joined_late = snap - footage.span_at(snap)[0] < SET_SECONDS
        start, end = max(free, snap - FORMATION_SECONDS), min(limit, whistle + AFTERMATH_SECONDS)
        yards = math.expm1(max(course.traits.advance, course.traits.run_back))
        yield Play(
            start,
            end,
            moment=fastest_step,
            core=(max(start, snap - CORE_MARGIN_SECONDS), min(end, whistle + CORE_MARGIN_SECONDS)),
            kind=PLAIN,
            description="A play whose snap was not filmed",
            confidence=0,
            interest=round(float(ramp(yards, *DULL_AND_GREAT_YARDS)), 2),
            direction=0 if course.rightwards else 180,
            minute=period.minute(snap),
            traits=() if joined_late else tuple(course.traits),
        )
        free = end


def _run_on(plays: Sequence[Play], footage: Footage) -> Iterator[Play]:
    """With no snap to count from, a play's end is unknown too, so it keeps all that may be it."""
    for play, following in zip(plays, [*(p.start for p in plays[1:]), math.inf], strict=True):
        end = min(following, footage.span_at(play.start)[1], play.start + LONGEST_SECONDS)
        unknown = not play.traits and end > play.end
        yield replace(play, end=end, core=(play.core[0], end)) if unknown else play


def _focus(footage: Footage, pan: Floats) -> Floats:
    """As `Match.focus`: most of the picture, a little ahead of where the camera points."""
    lead = (OPERATOR_LAG_SECONDS * pan).clip(-FURTHEST_LEAD, FURTHEST_LEAD)
    return boxes_at_level(footage.signals.people, lead - REACH, lead + REACH)


def _doubts(plays: Sequence[Play]) -> Iterator[str]:
    gains = [math.expm1(Traits(*play.traits).advance) for play in plays if play.traits]
    if gains and np.median(gains) < LEAST_YARDS:
        yield "The camera hardly follows the ball, so the plays' names are only guesses."
