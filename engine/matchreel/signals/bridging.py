"""Interpolates the box of a player whom the detector missed in one frame.

The rule is that of
"A Parameterized Approach to Personalized Variable Length Summarization of Soccer Matches",
which found three frames to be the best neighbourhood: a longer gap invents players.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from matchreel.domain.arrays import Floats
from matchreel.domain.signals import People

SAME_PLAYER_IOU = 0.25
"""With less overlap than this, the player was missed."""


def bridged(looks: Sequence[People], carried: Sequence[Floats]) -> People:
    """The looks as one table, with interpolated boxes added.

    `carried[i]` is where the boxes of `looks[i]` had been followed to by the next look.
    """
    filled = list(looks)
    for index in range(1, len(looks) - 1):
        before, now, after = looks[index - 1 : index + 2]
        if not (len(before) and len(now) and len(after)):
            continue
        followed = carried[index - 1]
        missed = overlaps(followed, now.xyxy).max(axis=1) < SAME_PLAYER_IOU
        # The missed player keeps the same pace relative to those who were seen.
        drift_before = np.median(followed - before.xyxy, axis=0)
        drift_after = np.median(carried[index] - now.xyxy, axis=0)
        pace = followed - before.xyxy - drift_before
        reunion = overlaps(followed + pace + drift_after, after.xyxy)
        gap = missed & (reunion.max(axis=1) >= SAME_PLAYER_IOU)
        first = before.xyxy[gap] + drift_before
        last = after.xyxy[reunion.argmax(axis=1)[gap]] - drift_after
        added = replace(before[gap], second=before.second[gap] + 1, xyxy=(first + last) / 2)
        filled[index] = People.joined([now, added])
    return People.joined(filled)


def overlaps(a: Floats, b: Floats) -> Floats:
    """Shape (len(a), len(b)): the intersection over the union of xyxy boxes."""
    sides = np.minimum(a[:, None, 2:], b[:, 2:]) - np.maximum(a[:, None, :2], b[:, :2])
    shared = sides.clip(0).prod(axis=2)
    area_a, area_b = ((box[:, 2:] - box[:, :2]).prod(axis=1) for box in (a, b))
    return np.asarray(shared / (area_a[:, None] + area_b - shared))
