"""Where in the picture the action is, for a crop to follow."""

import numpy as np
from scipy.ndimage import gaussian_filter

from matchreel.domain.arrays import Floats
from matchreel.domain.footage import Footage
from matchreel.domain.signals import STEPS_A_SECOND
from matchreel.signals.filming import boxes_at_level
from matchreel.signals.series import mean_between, quantiles, ramp, smoothed
from matchreel.sports.soccer.situation import Situation

PLACES = np.linspace(-0.5, 0.5, 51)
CROWD_BLUR = (1.0, 4.0)
"""Seconds, and steps between places."""
OPERATOR_SPREAD = 0.14
"""Whoever turns the camera keeps the ball about this close to the centre, in picture units..."""
OPERATOR_LAG_SECONDS = 0.7
"""...but is always a little late."""
OPERATOR_WEIGHT = 0.5
"""How much that counts beside where the players run."""
REACH, UPRIGHT_REACH, REACH_HEIGHTS = 0.205, 0.135, 2.5
"""The ball may be so far to either side: in picture units, and in body heights."""
GOALWARD = 0.04
"""Near goal the crop leads the players by this much, so that the goal is in it too."""
NEARNESS = (0.3, 0.75)
"""From play that has barely crossed halfway, to play in the box."""
FOLLOWING_PAN = (0.001, 0.008)
"""The mean pan, in picture units a second, from a fixed camera to one that follows."""


def find_focus(footage: Footage, situation: Situation) -> Floats:
    """As `Match.focus`: where the most running is, close to where the camera points."""
    players, camera = situation.players, footage.signals.camera
    people, seconds = players.people, players.seconds
    column = np.searchsorted(PLACES, people.x - 0.01).clip(0, len(PLACES) - 1)
    effort = 0.3 + np.nan_to_num(players.speed, nan=1)
    crowd = np.bincount(people.second * len(PLACES) + column, effort, seconds * len(PLACES))
    crowd = gaussian_filter(crowd.reshape(seconds, -1).astype(float), CROWD_BLUR, mode="constant")

    pan = camera.pan.reshape(-1, STEPS_A_SECOND).sum(axis=1)
    following = ramp(mean_between(np.abs(pan), -30, 30), *FOLLOWING_PAN)[:, None]
    lead = (OPERATOR_LAG_SECONDS * pan).clip(-0.25, 0.25)
    off_aim = PLACES - lead[:, None]
    likely = (crowd + 0.02) * np.exp(-(0.01 + following) * (off_aim / OPERATOR_SPREAD) ** 2 / 2)
    near_goal = ramp(mean_between(np.abs(situation.depth), 0, 3), *NEARNESS)
    goalward = GOALWARD * np.sign(situation.depth) * situation.aim[:, 1] * near_goal
    aim = OPERATOR_WEIGHT * following[:, 0]
    centre = smoothed((1 - aim) * PLACES[likely.argmax(axis=1)] + aim * lead + goalward, 0.6)
    height = smoothed(quantiles(people.height, people.second, seconds), 2)
    upright = [part.size_wh[0] < part.size_wh[1] for part in footage.parts]
    upright = np.repeat(upright, np.diff([*footage.starts, seconds])).tolist()
    reach = np.maximum(np.where(upright, UPRIGHT_REACH, REACH), REACH_HEIGHTS * height)
    return boxes_at_level(people, centre - reach, centre + reach)
