"""What each second looks like to someone who already knows that a shot or a corner was near."""

import numpy as np

from matchreel.domain.arrays import Floats
from matchreel.signals.series import mean_between
from matchreel.sports.soccer import kinds
from matchreel.sports.soccer.goals import CHEER_ODDS
from matchreel.sports.soccer.model import Chances

PLAIN = 0.15
"""A second with this probability of an event shows it as plainly as any does."""


def find_cues(chances: Chances, cheering: Floats) -> dict[str, Floats]:
    heard = np.exp(CHEER_ODDS / 2 * cheering) / PLAIN
    shot, goal = (likely.sum(axis=0) * heard for likely in (chances.shot, chances.goal))
    attack, stopped = shot + 0.1 * chances.attack.sum(axis=0), chances.stopped.mean(axis=0)
    free_kick = chances.free_kick.mean(axis=0) / PLAIN
    halting = (mean_between(stopped, 1, 7) - mean_between(stopped, -6, 0)).clip(0)
    cues = {
        kinds.GOAL: shot / 2 + 4 * goal,
        kinds.CHANCE: shot,
        kinds.SAVE: shot,
        kinds.ATTACK: attack,
        kinds.DEFENDING: attack,
        kinds.CORNER: chances.corner.sum(axis=0) / PLAIN,
        kinds.PENALTY: shot / 2 + free_kick * chances.attack.sum(axis=0),
        kinds.FREE_KICK: free_kick,
        kinds.CARD: 0.3 * halting,
        kinds.SUBSTITUTION: 0.1 * stopped,
    }
    return {kind.name: np.asarray(cue, np.float32) for kind, cue in cues.items()}
