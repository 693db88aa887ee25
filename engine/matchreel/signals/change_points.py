"""Cuts a stretch of time where the pattern of motion changes."""

from itertools import pairwise

import numpy as np
import ruptures

from matchreel.domain.arrays import Floats

LONGEST_SEARCH = 1200
"""Samples. With no changes to prune by, the search takes quadratic time, so it goes in blocks."""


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
    return [
        (int(first), int(last))
        for start, end in pairwise(edges)
        for first, last in pairwise(
            np.linspace(start, end, -(-(end - start) // longest) + 1).round()
        )
    ]
