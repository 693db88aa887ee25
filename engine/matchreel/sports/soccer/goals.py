"""Works back from a kick-off to the goal that caused it."""

from dataclasses import replace

import numpy as np

from matchreel.domain.arrays import Floats
from matchreel.domain.request import Score
from matchreel.signals.series import peaks, ramp
from matchreel.sports.soccer import kinds
from matchreel.sports.soccer.danger import pressing, shot_time
from matchreel.sports.soccer.events import CORNER_CORE, Event, around
from matchreel.sports.soccer.restarts import Restart
from matchreel.sports.soccer.situation import Situation
from matchreel.sports.soccer.sound import SoundEvents

GOAL_TO_KICKOFF_SECONDS = (15, 122)
CORE, SPAN = (-5.5, 4.5), (-12.0, 7.0)
"""The core is short enough for six goals in a minute. The span has build-up and celebration."""
GUESS = (-4.0, 2.0)
DEEP, SHALLOWEST = 0.45, 0.25
"""Most goals are scored with the players at least this deep, and a long shot or a breakaway
hardly less."""
CORNER_SECONDS = 14
"""A goal this soon after a corner comes from it."""
RIVAL_SHARE = 0.6
"""A second that is this nearly the most dangerous could be the goal as well."""
ATTACK_SECONDS = 12
LEAVING_SECONDS, LEAVING = 20, (-0.03, 0.03)
"""This long after a goal, play never gets as deep again. If it does, that was for a set piece."""
WRONG_SIDES = (-0.5, -0.1)
"""Once the attackers are nearer the goal than the defenders, they are celebrating."""
CELEBRATION_SECONDS, RUNNING_SHARE = 8, (0.5, 0.2)
"""If both teams run flat out for much of the way to the kick-off, the game never stopped."""
LIKELY = 0.45
"""The confidence from which a goal is claimed when nobody has given the score."""
MOST_CONFIDENT = 0.95


def goal_before(
    kickoff: Restart,
    earliest: int,
    situation: Situation,
    danger: Floats,
    corners: list[Restart],
    sounds: SoundEvents,
) -> Event | None:
    """The goal that a kick-off follows; None if nothing since `earliest` could have been one."""
    first = max(earliest, kickoff.second - GOAL_TO_KICKOFF_SECONDS[1])
    visit = _last_visit(situation, first, kickoff.second - GOAL_TO_KICKOFF_SECONDS[0])
    if visit is None:
        return None
    # The goal cannot have come before a corner at the same end.
    taken = [corner.second for corner in corners if visit.start <= corner.second < visit.stop - 2]
    peak, *others = _guesses(situation, danger, slice(max([visit.start, *taken]), visit.stop))

    seen = shot_time(situation, peak)
    moment = sounds.sharpened(seen, 6)
    confidence = kickoff.certainty * _plausibility(situation, danger, visit, peak, kickoff)
    goal = likely_goal(moment, confidence, situation.attacker(peak, situation.depth[visit][-1]))
    if moment == seen:  # no cheer has settled it, so the clip makes room for every guess
        for other in others:
            goal = _widened(goal, around(other, GUESS))
    if taken and moment - taken[-1] <= CORNER_SECONDS:
        goal = _widened(goal, around(taken[-1], CORNER_CORE))
        span = goal.core[0] - 1, goal.span[1]  # before that, everyone is waiting
        what = f"{goal.description} from a corner"
        return replace(goal, span=span, origin=kinds.CORNER, description=what)
    return goal


def _last_visit(situation: Situation, first: int, last: int) -> slice | None:
    """The last seconds in which play was near a goal. After scoring, nobody goes there again."""
    depth = np.where(situation.team_balance > 0.2, situation.depth, 0)[first : max(first, last)]
    deepest = np.abs(depth).max(initial=0)
    if deepest < SHALLOWEST:
        return None
    breakaway = (np.abs(depth) > SHALLOWEST + 0.05) & (situation.slower_pace[first:last] > 1)
    left = int(np.flatnonzero((np.abs(depth) >= min(DEEP, 0.9 * deepest)) | breakaway)[-1])
    outside = np.sign(depth[left]) * situation.depth[first : first + left] < SHALLOWEST / 2
    return slice(first + int(np.flatnonzero(outside).max(initial=0)), first + left + 1)


def _guesses(situation: Situation, danger: Floats, within: slice) -> list[int]:
    """The seconds at which the goal may have fallen, the likeliest first."""
    # The depth alone decides for a goal that shows no danger, such as a quiet penalty.
    threat = danger + 0.05 * np.abs(situation.depth) * pressing(situation)
    depth = np.abs(situation.depth[within])
    soon, later = (
        np.array([depth[t:][seconds].max(initial=0) for t in range(len(depth))])
        for seconds in (slice(6), slice(LEAVING_SECONDS, None))
    )
    leaving = 0.15 + 0.85 * ramp(soon - later, *LEAVING)
    unbeaten = ramp(situation.own_halves, *WRONG_SIDES)
    shots = (threat * (0.25 + 0.75 * unbeaten))[within] * leaving
    rivals = [within.start + peak for peak in peaks(shots, RIVAL_SHARE * shots.max(), 4)]
    # Of two attacks the later one scored, since play ended there.
    return [guess for guess in rivals if guess > max(rivals) - ATTACK_SECONDS]


def _plausibility(
    situation: Situation, danger: Floats, visit: slice, peak: int, kickoff: Restart
) -> float:
    """Whether play got close to the goal, and then really stopped."""
    deep = ramp(np.abs(situation.depth[visit]).max(), SHALLOWEST - 0.1, DEEP)
    running = situation.slower_pace[peak + CELEBRATION_SECONDS : kickoff.second - 3] > 1
    stopped = ramp(running.mean(), *RUNNING_SHARE)
    return float((0.2 + 0.6 * deep + 0.3 * min(1, danger[peak])) * (0.4 + 0.6 * stopped))


def _widened(goal: Event, seconds: tuple[float, float]) -> Event:
    core = min(goal.core[0], seconds[0]), max(goal.core[1], seconds[1])
    return replace(goal, core=core, span=(min(goal.span[0], core[0]), max(goal.span[1], core[1])))


def likely_goal(moment: float, confidence: float, team: int | None) -> Event:
    confidence = min(confidence, MOST_CONFIDENT)
    core, span = around(moment, CORE), around(moment, SPAN)
    what = "Likely goal{for_team}"
    return Event(kinds.GOAL, moment, core, span, what, confidence, confidence, team)


def claimed_goals(candidates: list[Event], score: Score | None, side: int | None) -> list[Event]:
    """The goals to claim. `side` is the team whose goals `score.scored` counts, if known."""
    ranked = sorted(candidates, key=lambda goal: -goal.confidence)
    if score is None:
        return [goal for goal in ranked if goal.confidence >= LIKELY]
    total = score.scored + score.conceded
    if side is None:
        return ranked[:total]
    ours = [goal for goal in ranked if goal.team == side][: score.scored]
    theirs = [goal for goal in ranked if goal.team == 1 - side][: score.conceded]
    unowned = [goal for goal in ranked if goal.team is None]
    return (ours + theirs + unowned)[:total]
