"""Fills in the people of a second that the detector skipped, from the seconds on either side."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from matchreel.domain.arrays import Flags, Floats
from matchreel.domain.signals import STEPS_A_SECOND, People
from matchreel.signals.bridging import SAME_PLAYER_IOU, overlaps
from matchreel.signals.camera import Motion, carried

SAME_BODY_IOU = 0.7
"""Two followed boxes that overlap this much have ended up on one player."""


def distinct(xyxy: Floats) -> Flags:
    """Set for the first box on each body."""
    return np.asarray(~np.tril(overlaps(xyxy, xyxy) > SAME_BODY_IOU, -1).any(axis=1))


def placed_back(people: People, velocity: Floats, motions: Sequence[Motion | None]) -> Floats:
    """Their boxes before these steps of the camera, had they kept to one velocity."""
    run = np.nan_to_num(velocity) * people.height[:, None] * len(motions) / STEPS_A_SECOND
    corners = (people.xyxy - np.tile(run, 2)).reshape(-1, 2)
    return carried(corners, motions, len(motions), 0).reshape(-1, 4)


def with_newcomers(
    followed: People, reached: Floats, later: People, motions: Sequence[Motion | None], view: Floats
) -> tuple[People, Floats]:
    """Adds those of the next look whom nobody was followed to, placed a second back.

    They were lost on the way or came into view with a pan. `reached` is where the followed boxes
    had got to by the next look, and is given back with theirs. `view` is half of the picture's
    width and height.
    """
    new = later[overlaps(later.xyxy, reached).max(axis=1, initial=0) < SAME_PLAYER_IOU]
    arrived = new.xyxy
    new = replace(new, second=new.second - 1, xyxy=placed_back(new, new.velocity, motions))
    in_view = (np.abs(new.xyxy.reshape(-1, 2, 2).mean(axis=1)) < view).all(axis=1)
    alone = overlaps(new.xyxy, followed.xyxy).max(axis=1, initial=0) < SAME_PLAYER_IOU
    kept = in_view & alone
    return People.joined([followed, new[kept]]), np.vstack([reached, arrived[kept]])
