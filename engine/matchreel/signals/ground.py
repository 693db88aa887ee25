"""Where people stand on the ground, as seen from above, with no pitch markings needed.

A person's size gives their distance and the camera's pose their bearing. Distances are in body
heights, so a youth pitch and an adult one come out much alike.
"""

import numpy as np

from matchreel.domain.arrays import Floats
from matchreel.domain.signals import People
from matchreel.signals.anchoring import Pose
from matchreel.signals.series import quantiles

OWN_HEIGHT_SHARE = 0.3
"""How much a box's own height counts beside the height that perspective gives its spot. People
differ and crouch, but a rolled or fisheye camera bends the perspective."""
MOST_CORRECTION = 1.6


def ground_positions(people: People, pose: Pose) -> Floats:
    """Shape (n, 2): to the right of the camera's usual direction, and along it."""
    height = _perspective_heights(people, len(pose.yaw))
    aside, ahead = people.x / height, pose.focal[people.second] / height
    cos, sin = np.cos(pose.yaw[people.second]), np.sin(pose.yaw[people.second])
    return np.column_stack([aside * cos + ahead * sin, ahead * cos - aside * sin])


def _perspective_heights(people: People, seconds: int) -> Floats:
    """Height is in proportion to how far below the horizon the feet are, at any zoom."""
    height, feet = np.where(people.whole, people.height, np.nan), people.feet
    taller, lower = (
        v - quantiles(v, people.second, seconds)[people.second] for v in (height, feet)
    )
    telling = np.isfinite(taller) & (np.abs(lower) > 0.25 * people.height)
    if telling.sum() < 20 or (slope := np.median(taller[telling] / lower[telling])) < 0.02:
        return people.height
    horizon = quantiles(feet - height / slope, people.second, seconds)[people.second]
    correction = np.nan_to_num(slope * (feet - horizon) / height, nan=1)
    correction = correction.clip(1 / MOST_CORRECTION, MOST_CORRECTION)
    return np.asarray(people.height * correction ** (1 - OWN_HEIGHT_SHARE))
