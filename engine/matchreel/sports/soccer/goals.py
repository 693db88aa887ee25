"""Finds goals by the laws of the game: a shot, a stoppage, and then a kick-off.

Each second before a kick-off is weighed as the goal, by how it looks and by whether play stayed
stopped from then on. A recording that stops can stand in for the kick-off. No one sign is needed:
their evidence adds up to a probability, with weights that are fitted beside the network's.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from matchreel.domain.arrays import Floats
from matchreel.signals.series import peaks, sum_around
from matchreel.sports.soccer.features import ENDS
from matchreel.sports.soccer.model import Chances, Weights

WAITS, WAIT_ODDS = (10, 22, 105, 160), (0.001, 1, 1, 0.001)
"""The seconds from a goal to its kick-off, and how usual each is."""
KICKOFF_SECONDS, FAINTEST_KICKOFF = 4, 0.004
EASING_SECONDS = 3
PLAY_WEIGHT, SHOT_WEIGHT = 0.25, 0.5
"""What each second of play after a moment counts against it, and its look of a shot for it."""
MISJUDGED = 0.03
"""The least chance that play has stopped, however it looks."""
REACH_SECONDS, COVERED_SHARE = 18, 0.96
"""A goal's clip holds this share of the chance that lies so near its likeliest second."""
UNSEEN_LOOK, UNSEEN_WEIGHT = -13.0, 0.3
"""The log likelihood below which no shot seems to be on video, and what each step further costs."""
CHEER_ODDS = 2.5
"""The log odds that a full cheer adds. It is set, not fitted: the training has no sound."""


@dataclass(frozen=True, eq=False)
class Goal:
    """A candidate."""

    second: int
    doubt: tuple[int, int]
    """The earliest and latest that it may well be."""
    end: int
    until: int
    """Its kick-off, or where the recording stops."""
    kicked_off: bool
    evidence: Floats
    cheer: float
    oddness: float
    """Log odds against it that the training has too few cases of to fit: a wait as long as a
    quarter's break or too short to walk back in, or nothing on video that looks like a shot."""

    def probability(self, weights: Weights) -> float:
        fitted = weights["with_kickoff" if self.kicked_off else "without_kickoff"]
        return float(expit(self.evidence @ fitted + CHEER_ODDS * self.cheer - self.oddness))


def kickoffs(chances: Chances) -> dict[int, float]:
    """Each second that may have one, with that probability."""
    likely = chances.kickoff.mean(axis=0)
    mass = sum_around(likely, KICKOFF_SECONDS)
    seconds = peaks(likely * mass, FAINTEST_KICKOFF**2 / 9, WAITS[1])
    return {second: float(min(mass[second], 0.99)) for second in sorted(seconds)}


def candidates(
    chances: Chances, clock: Floats, stops: dict[int, bool], breaks: Sequence[int], cheering: Floats
) -> Iterator[Goal]:
    """`clock` has each second's time, pauses included. The recording `stops` at some seconds, which
    says more at the end of a burst (True). No goal and its kick-off have one of the `breaks`
    between them."""
    looks = np.log(chances.goal + 1e-9) + SHOT_WEIGHT * np.log(chances.shot + 1e-9)
    looks += CHEER_ODDS * cheering
    stopped = np.log(MISJUDGED + (1 - MISJUDGED) * chances.stopped.mean(axis=0))
    played = PLAY_WEIGHT * np.cumsum(stopped)
    for until, kickoff in (*kickoffs(chances).items(), *((stop - 1, 0.0) for stop in stops)):
        first = int(np.searchsorted(clock, clock[until] - WAITS[-1]))
        seconds = np.arange(max([first, *(at for at in breaks if at <= until)]), until)
        waits = clock[until] - clock[seconds]
        usual = np.interp(waits if kickoff else waits.clip(WAITS[1]), WAITS, WAIT_ODDS, 0)
        if not usual.any():
            continue
        since = played[max(0, until - 2)] - played[np.minimum(seconds + EASING_SECONDS, until)]
        odds = np.exp(looks[:, seconds] + since.clip(None, 0)) * usual
        side, best = np.unravel_index(sum_around(odds, 2).argmax(), odds.shape)
        near = odds[side] * (np.abs(seconds - seconds[best]) <= REACH_SECONDS)
        tails = np.array([1 - COVERED_SHARE, 1 + COVERED_SHARE]) / 2
        doubt = seconds[np.searchsorted(near.cumsum(), tails * near.sum())].tolist()
        second = round(np.average(seconds, weights=near * (np.abs(seconds - seconds[best]) < 3)))
        evidence = [
            1,
            logit(kickoff) if kickoff else np.log1p(until - second),
            np.log(near.sum() + 1e-30) - CHEER_ODDS * cheering[second],
            logit(chances.after_goal[side, second : until + 1].mean().clip(1e-4, 0.99)),
            stops.get(until + 1, False) and not kickoff,
        ]
        cheer = float(cheering[max(0, second - 2) : second + 3].max())
        oddness = -2 * np.log(usual[best] + 1e-6) + UNSEEN_WEIGHT * max(
            0, UNSEEN_LOOK - evidence[2]
        )
        where = second, tuple(doubt), ENDS[side], until
        yield Goal(*where, kickoff > 0, np.array(evidence), cheer, oddness)


def distinct(goals: Sequence[Goal], weights: Weights) -> dict[Goal, float]:
    """Of those that would overlap the likeliest, with its probability."""
    kept: dict[Goal, float] = {}
    for goal in sorted(goals, key=lambda goal: -goal.probability(weights)):
        if not any(goal.second <= other.until and other.second <= goal.until for other in kept):
            kept[goal] = goal.probability(weights)
    return kept
