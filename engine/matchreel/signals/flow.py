"""How the players move: a flow histogram, its dominant direction, and where that changes.

The histogram and the directions are those of
"A Parameterized Approach to Personalized Variable Length Summarization of Soccer Matches".
"""

from itertools import pairwise

import numpy as np
import ruptures
from scipy.ndimage import convolve1d

from matchreel.domain.arrays import Floats, Ints
from matchreel.domain.play import STILL
from matchreel.domain.signals import STEPS_A_SECOND, People

ANGLES = np.array([0, 45, 90, 135, 180, 225, 270, 315, STILL])
"""What each of the 8 + 1 bins stands for."""
STILL_SPEED = 0.5
"""Body heights a second: a stroll. Slower flow counts in the ninth bin, with this weight."""
MODE_WINDOWS = (3, 5, 7, 9)
LONGEST_SEARCH = 1200
"""Samples. With no changes to prune by, the search takes quadratic time, so it goes in blocks."""


def flow_histograms(people: People, seconds: int) -> Floats:
    """Shape (steps, 9): the flow in each direction, weighted by its speed, at unit length."""
    steps = people.second[:, None] * STEPS_A_SECOND + np.arange(STEPS_A_SECOND)
    followed = np.isfinite(people.path[..., 0])
    across, down = people.path[followed].T
    speed = np.hypot(across, down)
    sector = np.round(np.arctan2(-down, across) / (np.pi / 4)).astype(int) % 8
    cell = steps[followed] * len(ANGLES) + np.where(speed < STILL_SPEED, 8, sector)
    size = seconds * STEPS_A_SECOND * len(ANGLES)
    histograms = np.bincount(cell, np.maximum(speed, STILL_SPEED), size).reshape(-1, len(ANGLES))
    return np.asarray(histograms / np.linalg.norm(histograms, axis=1, keepdims=True).clip(1e-9))


def dominant_bins(histograms: Floats) -> Ints:
    """Each step's strongest bin, cleaned by mode filters of growing width."""
    bins = np.where(histograms.any(axis=1), histograms.argmax(axis=1), 8)
    for window in MODE_WINDOWS:
        bins = mode_filtered(bins, window)
    return bins


def mode_filtered(bins: Ints, window: int) -> Ints:
    """The commonest value in each window; in a tie, the value that was there."""
    one_hot = np.eye(len(ANGLES))[bins]
    votes = convolve1d(one_hot, np.ones(window), axis=0, mode="nearest")
    return np.asarray((votes + 0.5 * one_hot).argmax(axis=1))


def direction_of(bins: Ints) -> int:
    """The commonest direction among some steps, in degrees."""
    return int(ANGLES[np.bincount(bins, minlength=len(ANGLES)).argmax()])


def segments(
    features: Floats, shortest: int, longest: int, penalty: float
) -> list[tuple[int, int]]:
    """Ranges of rows that cover all of `features`, each within the bounds where that can be."""
    edges = [0]
    for block in np.array_split(features, -(-len(features) // LONGEST_SEARCH)):
        ends = [len(block)]
        if len(block) >= 2 * shortest:
            search = ruptures.KernelCPD("linear", min_size=shortest).fit(block.astype(float))
            ends = search.predict(pen=penalty)
        edges += [edges[-1] + int(end) for end in ends]
    parts = (np.linspace(a, b, -(-(b - a) // longest) + 1).round() for a, b in pairwise(edges))
    return [(int(first), int(last)) for cuts in parts for first, last in pairwise(cuts)]
