"""Everyone at the ground, and a camera on the touchline that follows the ball."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.signal import lfilter

from simulation.game import HALF_LENGTH, HALF_WIDTH, RATE, SIDE, Game

RGB = {
    "red": (205, 35, 40),
    "blue": (35, 75, 200),
    "white": (238, 238, 238),
    "black": (28, 28, 32),
    "yellow": (240, 215, 40),
    "orange": (245, 125, 25),
    "pink": (240, 110, 190),
    "green": (30, 170, 90),
}
SPECTATORS = 9


@dataclass(frozen=True)
class View:
    game: Game
    kits: tuple = ("red", "blue")
    along: float = 0.0
    """Metres from the halfway line."""
    back: float = 9.0
    height: float = 4.5
    focal: float = 1.15
    """In picture widths."""
    follows: bool = True
    zooms: bool = False
    """Whether it zooms in on distant play."""

    @cached_property
    def _people(self):
        """Shape (ticks, people, 2): the outfield players, two keepers, the referee, spectators."""
        ball, rng = np.array(self.game.ball), np.random.default_rng(1)
        keepers = [
            np.column_stack([np.full(len(ball), end * (HALF_LENGTH - 1)), ball[:, 1] / 9])
            for end in (-1, 1)
        ]
        referee = _lagging(0.7 * ball + (2, 7), 3)
        stands = np.column_stack(
            [rng.uniform(-25, 25, SPECTATORS), rng.uniform(24, 26, SPECTATORS)]
        )
        others = np.stack([*keepers, referee], axis=1)
        return np.hstack([self.game.players, others, np.tile(stands, (len(ball), 1, 1))])

    @cached_property
    def shirts(self):
        spare = [rgb for name, rgb in RGB.items() if name not in self.kits]
        coats = np.random.default_rng(2).integers(40, 170, (SPECTATORS, 3))
        return np.array([*(RGB[self.kits[side]] for side in SIDE), *spare[-3:], *coats])

    @cached_property
    def _poses(self):
        """Shape (ticks, 2): yaw and focal length."""
        middle = 0.7 * np.array(self.game.ball) + 0.3 * np.mean(self.game.players, axis=1)
        aim = (middle if self.follows else 0 * middle) - self.spot
        zoom = (
            (np.linalg.norm(aim, axis=1) / 30).clip(0.8, 1.5) if self.zooms else np.ones(len(aim))
        )
        return _lagging(np.column_stack([np.arctan2(*aim.T), self.focal * zoom]), 0.7)

    @property
    def spot(self):
        return np.array([self.along, -HALF_WIDTH - self.back])

    def people(self, time):
        return _at(self._people, time)

    def ball(self, time):
        return _at(self.game.ball, time)

    def pose(self, time):
        return _at(self._poses, time)

    def matrix(self, time):
        """From (x, y, height, 1) to picture units times depth. The horizon is 0.1 above centre."""
        yaw, focal = self.pose(time)
        right, ahead = np.array([np.cos(yaw), -np.sin(yaw)]), np.array([np.sin(yaw), np.cos(yaw)])
        depth = np.array([*ahead, 0, -ahead @ self.spot])
        across = focal * np.array([*right, 0, -right @ self.spot])
        return np.array([across, focal * np.array([0, 0, -1, self.height]) - 0.1 * depth, depth])

    def project(self, ground, time):
        """For points on the ground: x, y and a metre's size in picture units; NaN if behind."""
        x, y, depth = (
            self.matrix(time)[:, [0, 1, 3]] @ np.column_stack([ground, np.ones(len(ground))]).T
        )
        depth = np.where(depth > 2, depth, np.nan)
        return x / depth, y / depth, self.pose(time)[1] / depth


def _lagging(values, seconds):
    share = 1 / (seconds * RATE)
    return values[0] + lfilter([share], [1, share - 1], values - values[0], axis=0)


def _at(series, time):
    tick = min(max(time * RATE, 0), len(series) - 1.001)
    return series[int(tick)] * (1 - tick % 1) + series[int(tick) + 1] * (tick % 1)
