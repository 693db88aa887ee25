"""Finds the pitch from where the players go, and who is not on it."""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d

from matchreel.domain.arrays import Flags, Floats, Ints
from matchreel.signals.series import quantiles, ramp, runs, smoothed

EDGE_DENSITY = 0.12
"""The far touchline is where players become this much rarer than in the middle."""
END_SHARE = 0.005
"""The share of the time in which play is as deep in one end as it gets."""
DEEPEST = 0.84
"""Then the middle of the players is this far towards the goal line: by the penalty spot. The
deepest single players would tell more, but their distances are too noisy."""
BOTH_ENDS_SECONDS = (150, 600)
"""From where to where it becomes likely that play has reached both ends. Until then the halfway
line is where the teams line up, or else in front of the camera, since most parents stand there."""
LINED_UP_SECONDS = 5
HALF_LENGTH_A_SPREAD = 3.4
"""A pitch's half-length is at least this many times the usual spread of the players in view."""
MARGIN = 1.25
"""Someone further out than this, in half-lengths or half-widths, is not in this game."""
UNDER_ATTACK, BEHIND_PLAY, OFF_THE_LINE = 0.4, 0.1, 0.07
"""In half-lengths: with play this deep, a keeper is so far behind it, and so far out of goal."""
KEEPER_REACHES = (0.45, 0.35, 0.25, 0.18, 0.15)
"""The search for a keeper's usual spot narrows in these steps."""
FEWEST_KEEPER_SIGHTINGS = 6

STANDING_SPEED = 0.25
"""Body heights a second."""
SPOT_RADIANS, SPOT_DEPTH = 0.012, 0.35
"""The size of a spectator's spot: in bearing, and in the logarithm of distance."""
SPOT_VISITS, VISIT_SECONDS = 4, (25, 90)
"""A spot is a spectator's if someone stands there in this many stretches of time, which are
shorter in a short recording..."""
SPOT_STANDING_SHARE = 0.7
"""...and nearly everyone who is seen there is standing."""


@dataclass(frozen=True)
class Pitch:
    """On the ground plane of `ground_positions`, in body heights."""

    centre: Floats
    axes: Floats
    """Shape (2, 2): unit vectors towards the right-hand goal and the far touchline."""
    half_size: Floats

    def places(self, ground: Floats) -> Floats:
        """Shape (n, 2), in half-lengths from the centre spot: the goals are at x = -1 and 1."""
        return np.asarray((ground - self.centre) @ self.axes.T / self.half_size[0])

    def holds(self, ground: Floats) -> Flags:
        inside = np.abs(self.places(ground)) < MARGIN * self.half_size / self.half_size[0]
        return np.asarray(inside.all(axis=1))


def fit_pitch(ground: Floats, second: Ints, lined_up: Flags) -> Pitch:
    """The pitch, from sightings at one place of filming and which show the teams lined up."""
    second = second - second.min()
    seconds = int(second.max()) + 1
    axes = axes_of_play(ground, second)
    along, across = axes @ ground.T

    near, far = float(np.quantile(across, END_SHARE)), _far_edge(across)
    inside = across < far
    counts = np.bincount(second[inside], minlength=seconds).astype(float)
    middle = smoothed(quantiles(along[inside], second[inside], seconds), 1.5, counts**2)
    left, right = np.quantile(middle, [END_SHARE, 1 - END_SHARE])
    spread = np.median(np.abs(along - middle[second])[inside]) / 0.675
    line_ups = [
        float(np.median(middle[start:end]))
        for start, end in runs(np.bincount(second, lined_up) > 0, LINED_UP_SECONDS)
    ]
    centre = _halfway(left, right, line_ups, seconds)
    half_length = max(
        max(right - centre, centre - left) / DEEPEST, HALF_LENGTH_A_SPREAD * spread, 1
    )
    half_width = max((far - near) / 2, half_length / 2)
    return Pitch(
        np.array([centre, (near + far) / 2]) @ axes, axes, np.array([half_length, half_width])
    )


def between_keepers(pitch: Pitch, others: Floats, depth: Floats, speed: Floats) -> Pitch:
    """The pitch with each goal moved to its keeper, where one can be told.

    `others` are the sightings of people in neither kit, and `depth` is where the middle of the
    players was at each. A spare goal beside the pitch has no keeper, and so misleads nobody.
    """
    places, goals = pitch.places(others), np.array([[-1.0, 0], [1, 0]])
    for goal in goals:
        end, offset = goal[0], places - goal
        behind = (end * depth > UNDER_ATTACK) & (end * (places[:, 0] - depth) > BEHIND_PLAY)
        weight = behind * np.nan_to_num(speed).clip(0.05, 0.6)  # spectators stand still
        centre = np.zeros(2)
        for reach in KEEPER_REACHES:
            near = weight * (np.linalg.norm(offset - centre, axis=1) < reach)
            centre = near @ offset / max(near.sum(), 1e-9)
        if (count := np.count_nonzero(near)) > FEWEST_KEEPER_SIGHTINGS:
            on_the_line = np.add(centre, (end * OFF_THE_LINE, 0))
            goal += on_the_line * count / (count + FEWEST_KEEPER_SIGHTINGS)
    left, right = pitch.centre + pitch.half_size[0] * goals @ pitch.axes
    half_length = np.linalg.norm(right - left) / 2
    x, y = (right - left) / (2 * half_length)
    half_size = np.array([half_length, max(pitch.half_size[1], 0.65 * half_length)])
    return Pitch((left + right) / 2, np.array([[x, y], [-y, x]]), half_size)


def bystanders(ground: Floats, second: Ints, speed: Floats) -> Flags:
    """Sightings of people who stand in the same spot for much of the match."""
    bearing = np.arctan2(*ground.T) / SPOT_RADIANS
    depth = np.log(np.linalg.norm(ground, axis=1)) / SPOT_DEPTH
    standing = speed < STANDING_SPEED
    visit = int(np.clip(second.max(initial=0) / 8, *VISIT_SECONDS))
    found = np.zeros(len(ground), bool)
    for offset in (0, 0.5):  # two grids, so that no spot is split by a cell's edge
        cells = np.floor(bearing + offset) * 1000 + np.floor(depth + offset)
        _, spot, seen = np.unique(cells, return_inverse=True, return_counts=True)
        visits = np.unique(spot[standing] * 10**6 + second[standing] // visit) // 10**6
        often = np.bincount(visits, minlength=len(seen)) >= SPOT_VISITS
        found |= (often & (np.bincount(spot, standing) > SPOT_STANDING_SHARE * seen))[spot]
    return found & ~(speed > 2 * STANDING_SPEED)


def _halfway(left: float, right: float, line_ups: list[float], seconds: int) -> float:
    """Where the halfway line is. Midway between the extremes of play is wrong for a one-sided
    game, which has many kick-offs to go by instead."""
    midway, trust = (left + right) / 2, float(ramp(seconds, *BOTH_ENDS_SECONDS))
    reach = (right - left) * (0.6 - 0.4 * trust)
    line_ups = [place for place in line_ups if abs(place - midway) < reach]
    trust /= 1 + len(line_ups)
    return trust * midway + (1 - trust) * float(np.median(line_ups or [0]))


def axes_of_play(ground: Floats, second: Ints) -> Floats:
    """As `Pitch.axes`. Play travels mostly from end to end; failing that, across the view."""
    seconds = int(second.max(initial=0)) + 1
    middles = np.column_stack([quantiles(axis, second, seconds) for axis in ground.T])
    middles = middles[np.isfinite(middles[:, 0])]
    deviations = middles - middles.sum(axis=0) / max(1, len(middles))
    scatter = deviations.T @ deviations + np.diag([3000.0, 0])
    x, y = np.linalg.eigh(scatter)[1][:, 1]
    return np.asarray(np.array([[x, y], [-y, x]]) * (1 if x >= 0 else -1))


def _far_edge(across: Floats) -> float:
    """The far touchline. Beyond it is the next pitch, whose players may wear the same colours."""
    middle = float(np.median(across))
    counts, edges = np.histogram(
        across, 60, (across.min() - 1, middle + 4 * (middle - across.min()) + 1)
    )
    density = gaussian_filter1d(counts.astype(float), 1)
    sparse = (edges[:-1] > middle) & (density < EDGE_DENSITY * density.max())
    return float(edges[sparse.argmax() if sparse.any() else -1])
