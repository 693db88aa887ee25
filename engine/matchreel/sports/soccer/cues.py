"""What each second looks like to someone who already knows that a shot or a corner was near."""

import numpy as np
from scipy.ndimage import gaussian_filter1d

from matchreel.domain.arrays import Floats
from matchreel.signals.series import mean_between, ramp
from matchreel.sports.soccer import kinds
from matchreel.sports.soccer.events import Event
from matchreel.sports.soccer.situation import Situation

BLUR_SECONDS = 1.5
BOX = (0.3, 0.7)
SWING, ON_GOAL = (0.05, 0.25), (0.35, 0.15)
"""How far the camera turns towards a goal, and how near it then points. The goals are 2 apart."""
IN_RANGE = (0.25, 0.45)
SWING_WEIGHT = 0.5
HALTING = (0.0, 0.5)
"""By how much the pace falls when the whistle goes, or rises when the ball is played."""


def find_cues(situation: Situation, danger: Floats, events: list[Event]) -> dict[str, Floats]:
    def near_events(*wanted: object) -> Floats:
        marks = np.zeros(len(danger))
        for event in events:
            if event.kind in wanted:
                marks[min(int(event.moment), len(marks) - 1)] += event.confidence
        return np.asarray(gaussian_filter1d(marks, BLUR_SECONDS) * 2.5 * BLUR_SECONDS)

    before, after = (mean_between(situation.slower_pace, *window) for window in ((-6, 0), (1, 7)))
    halting, resuming = ramp(before - after, *HALTING), ramp(after - before, *HALTING)
    at_goal = ramp(mean_between(situation.nearness, -2, 3), *BOX)
    threat = gaussian_filter1d(danger, 1)
    shot = threat**1.5 + _swings(situation) * (SWING_WEIGHT + threat)
    restart = near_events(kinds.RESTART, kinds.THROW_IN, kinds.GOAL_KICK)
    stopped = ramp(after, 0.8, 0.3)
    cues = {
        kinds.GOAL: shot,
        kinds.CHANCE: shot,
        kinds.SAVE: shot,
        kinds.ATTACK: shot + 0.1 * at_goal,
        kinds.DEFENDING: shot + 0.1 * at_goal,
        kinds.CORNER: 2 * near_events(kinds.CORNER) + 0.3 * at_goal * resuming,
        kinds.PENALTY: at_goal * (resuming + restart) / 2 + shot / 2,
        kinds.FREE_KICK: restart + 0.2 * resuming,
        kinds.CARD: 0.3 * halting * stopped,
        kinds.SUBSTITUTION: 0.1 * stopped,
    }
    return {kind.name: np.asarray(cue, np.float32) for kind, cue in cues.items()}


def _swings(situation: Situation) -> Floats:
    """How much the camera turns onto a goal, as it does even for a shot that nobody runs for."""
    end = np.sign(mean_between(situation.depth, -1, 3))
    aim = np.nan_to_num(situation.aim)
    before, after = (np.abs(end * mean_between(aim, *span) - 1) for span in ((-3, 0), (1, 5)))
    in_range = ramp(mean_between(situation.nearness, -1, 3), *IN_RANGE)
    return np.asarray(ramp(before - after, *SWING) * ramp(after, *ON_GOAL) * in_range)
