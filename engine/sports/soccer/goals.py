"""Works back from a kick-off to the goal that caused it."""

from dataclasses import replace

import numpy as np

from engine.domain.arrays import Floats
from engine.domain.request import Score
from engine.signals.series import peaks, ramp
from engine.sports.soccer import kinds
from engine.sports.soccer.danger import SHOT_LEAD_SECONDS, pressing
from engine.sports.soccer.ears import Heard
from engine.sports.soccer.event import Event, around
from engine.sports.soccer.restarts import Restart
from engine.sports.soccer.situation import Situation

GOAL_TO_KICKOFF_SECONDS = (15, 122)
CORE, SPAN = (-5.5, 3.5), (-12.0, 8.0)
"""The core is short enough for six goals in a minute. The span has build-up and celebration."""
DEEP, SHALLOWEST = 0.45, 0.25
"""Most goals are scored with the players at least this deep, and a long shot or a breakaway
hardly less."""
CORNER_SECONDS = 14
"""A goal this soon after a corner comes from it."""
CORNER_LEAD_SECONDS = 3.5
RIVAL_SHARE = 0.6
"""A second that is this nearly the most dangerous could be the goal as well."""
ATTACK_SECONDS = 12
CELEBRATION_SECONDS, RUNNING_SHARE = 8, (0.5, 0.2)
"""If both teams run flat out for much of the way to the kick-off, the game never stopped."""
LIKELY = 0.42
"""The confidence from which a goal is claimed when nobody has given the score."""
MOST_CONFIDENT = 0.95


def goal_before(
    kickoff: Restart,
    earliest: int,
    situation: Situation,
    danger: Floats,
    corners: list[Restart],
    heard: Heard,
) -> Event | None:
    """None if nothing since `earliest` could have been a goal, as at the start of a period."""
    first = max(earliest, kickoff.second - GOAL_TO_KICKOFF_SECONDS[1])
    last = kickoff.second - GOAL_TO_KICKOFF_SECONDS[0]
    if last <= first:
        return None
    depth = np.where(situation.rivalry > 0.2, situation.depth, 0)[first:last]
    deepest = np.abs(depth).max()
    if deepest < SHALLOWEST:
        return None

    # After a goal nobody goes near either goal again, so it fell in the last visit to one.
    breakaway = (np.abs(depth) > SHALLOWEST + 0.05) & (situation.struggle[first:last] > 1)
    left = int(np.flatnonzero((np.abs(depth) >= min(DEEP, 0.9 * deepest)) | breakaway)[-1])
    end = float(np.sign(depth[left]))
    shallow = np.flatnonzero(end * situation.depth[first : first + left] < SHALLOWEST / 2)
    visit = first + int(shallow.max(initial=0)), first + left + 1
    taken = [corner.second for corner in corners if visit[0] <= corner.second < visit[1] - 2]
    start = max([visit[0], *taken])

    # The depth alone decides for a goal that shows no danger, such as a quiet penalty.
    shots = (danger + 0.05 * np.abs(situation.depth) * pressing(situation))[start : visit[1]]
    rivals = [start + peak for peak in peaks(shots, RIVAL_SHARE * shots.max(), 4)]
    # Of two attacks the later one scored, since play ended there. Within it, take the best guess.
    guesses = [guess for guess in rivals if guess > max(rivals) - ATTACK_SECONDS]
    second = guesses[0]

    moment = heard.sharpened(second - SHOT_LEAD_SECONDS, 6)
    evidence = 0.6 * float(ramp(deepest, SHALLOWEST - 0.1, DEEP)) + 0.3 * min(
        1.0, float(danger[second])
    )
    running = situation.struggle[second + CELEBRATION_SECONDS : kickoff.second - 3] > 1
    paused = 0.4 + 0.6 * float(ramp(running.mean() if len(running) else 0, *RUNNING_SHARE))
    goal = likely_goal(
        moment, kickoff.certainty * paused * (0.2 + evidence), situation.attacker(second, end)
    )
    if moment == second - SHOT_LEAD_SECONDS:  # no cheer has settled it, so show every guess
        first_guess, last_guess = min(guesses) - second, max(guesses) - second
        core = goal.core[0] + first_guess, goal.core[1] + last_guess
        goal = replace(
            goal, core=core, span=(min(goal.span[0], core[0]), max(goal.span[1], core[1]))
        )
    if not taken or moment - taken[-1] > CORNER_SECONDS:
        return goal
    lead = taken[-1] - CORNER_LEAD_SECONDS
    return replace(
        goal,
        core=(min(lead, goal.core[0]), goal.core[1]),
        span=(min(lead - 1, goal.core[0]), goal.span[1]),
        origin=kinds.CORNER,
        description=f"{goal.description} from a corner",
    )


def likely_goal(moment: float, confidence: float, team: int | None) -> Event:
    confidence = min(confidence, MOST_CONFIDENT)
    core, span = around(moment, CORE), around(moment, SPAN)
    return Event(
        kinds.GOAL, moment, core, span, "Likely goal{for_team}", confidence, confidence, team
    )


def credited(candidates: list[Event], score: Score | None, side: int | None) -> list[Event]:
    """The goals to claim. `side` is the team whose goals `score.scored` counts, if that is known."""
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
