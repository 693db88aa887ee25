"""The Viterbi search of a segment model, in which a state emits a whole stretch of time at once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from matchreel.domain.arrays import Floats, Ints


@dataclass(frozen=True)
class Segment:
    state: int
    first: int
    last: int
    """Boundaries, counted from 0."""


def best_segments(
    scores: Sequence[Floats], transitions: Floats, opening: Floats, closing: Floats
) -> list[Segment]:
    """The sequence of segments with the highest sum of logarithmic scores.

    `scores[state][t, d]` is for the segment of `d + 1` units that ends with unit `t`, and each
    state has its own longest. `transitions[a, b]` is for `b` after `a`. `opening` and `closing`
    are for each state being the first and the last.
    """
    units, states = len(scores[0]), range(len(scores))
    entering = np.full((len(scores), units + 1), -np.inf)
    entering[:, units] = opening  # time runs backwards here, so that durations slice forwards
    length, before = np.zeros((2, units, len(scores)), int)
    ending = np.zeros(len(scores))
    for unit in range(units):
        for state, table in enumerate(scores):
            starts = entering[state, units - unit : units - unit + table.shape[1]]
            totals = starts + table[unit, : len(starts)]
            length[unit, state] = best = totals.argmax()
            ending[state] = totals[best]
        onward = ending[:, None] + transitions
        before[unit] = onward.argmax(axis=0)
        entering[:, units - unit - 1] = onward[before[unit], states]

    segments, last, state = [], units, int(np.argmax(ending + closing))
    while last > 0:
        first = last - 1 - int(length[last - 1, state])
        segments.append(Segment(state, first, last))
        last, state = first, int(before[first - 1, state])
    return segments[::-1]


def best_labels(scores: Floats, transitions: Floats, opening: Floats | None = None) -> Ints:
    """The likeliest states of a hidden Markov model. `scores` has shape (states, units)."""
    free = np.zeros(len(scores))
    opening = free if opening is None else opening
    segments = best_segments(list(scores[..., None]), transitions, opening, free)
    return np.array([segment.state for segment in segments], int)
