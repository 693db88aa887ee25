"""Fills in the people of a second that the detector skipped, from the seconds on either side."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from matchreel.domain.arrays import Flags, Floats
from matchreel.domain.signals import People
from matchreel.signals.bridging import SAME_PLAYER_IOU, overlaps
from matchreel.signals.camera import Motion

SAME_BODY_IOU = 0.7
"""Two followed boxes that overlap this much have ended up on one player."""


def distinct(xyxy: Floats) -> Flags:
    """Set for the first box on each body."""
    return np.asarray(~np.tril(overlaps(xyxy, xyxy) > SAME_BODY_IOU, -1).any(axis=1))


def with_newcomers(
    followed: People, carried: Floats, later: People, motions: Sequence[Motion], view: Floats
) -> tuple[People, Floats]:
    """Adds those of the next look whom nobody was followed to, placed a second back.

    They were lost on the way or came into view with a pan. `carried` is where the followed boxes
    had got to by the next look, and is given back with theirs. `view` is half of the picture's
    width and height.
    """
    new = later[overlaps(later.xyxy, carried).max(axis=1, initial=0) < SAME_PLAYER_IOU]
    stride = np.nan_to_num(new.velocity) * new.height[:, None]
    corners = (new.xyxy - np.tile(stride, 2)).reshape(-1, 2)
    for motion in reversed(motions):
        corners = motion.undone().moved(corners)
    arrived = new.xyxy
    new = replace(new, second=new.second - 1, xyxy=corners.reshape(-1, 4).astype(np.float32))
    in_view = (np.abs(corners.reshape(-1, 2, 2).mean(axis=1)) < view).all(axis=1)
    alone = overlaps(new.xyxy, followed.xyxy).max(axis=1, initial=0) < SAME_PLAYER_IOU
    kept = in_view & alone
    return People.joined([followed, new[kept]]), np.vstack([carried, arrived[kept]])
