"""What the game looks like in each second: where it is on the pitch, and how hard it is played."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from engine.domain.arrays import Flags, Floats, Ints
from engine.signals.anchoring import Pose
from engine.signals.series import quantiles, smoothed
from engine.sports.soccer.pitch import Pitch, fit_pitch
from engine.sports.soccer.players import Players
from engine.sports.soccer.spells import Spell

FEWEST_SIGHTINGS = 60
FOLLOWING_RADIANS = 0.08
"""A camera whose yaw has a larger standard deviation follows the ball."""
WIDTH_A_LENGTH = 0.65


@dataclass(frozen=True)
class Situation:
    """Arrays over the footage's seconds. Places are `Pitch.places`."""

    mapped: Flags
    """Whether the pitch is known. Elsewhere every place reads 0."""
    rightward: Ints
    """The index of the team that attacks the right-hand goal."""
    pace: Floats
    """The players' mean speed over what is usual for this game's open play."""
    depth: Floats
    """Where the middle of the players is along the pitch."""
    wing: Floats
    """And across it."""
    spread: Floats
    """The players' median distance from their middle, in half-lengths."""
    aim: Floats
    """Where the camera points: -1 at the left goal and 1 at the right. NaN if it does not follow."""
    own_halves: Floats
    """1 if each team stands wholly on its own side of the other, and 0 if they mix."""
    divide: Floats
    """Where along the pitch the two teams meet."""
    rivalry: Floats
    """1 if both teams are in view in equal numbers, and 0 if only one is."""

    def attacker(self, second: int, end: float) -> int:
        """The index of the team that attacks the left (negative) or right end."""
        return int(self.rightward[second] if end > 0 else 1 - self.rightward[second])


def read_situation(players: Players, pose: Pose, spells: list[Spell]) -> tuple[Situation, Players]:
    """Also gives the players who are on the pitch, now that it is known."""
    seconds, outfield = players.seconds, players.outfield
    places, on_pitch = np.full((len(outfield.people), 2), np.nan), np.ones(len(players.people), bool)
    mapped, rightward = np.zeros(seconds, bool), np.zeros(seconds, int)
    aim = np.full(seconds, np.nan)
    # A parent who moves does so when the teams change ends, so each half gets its own pitch.
    for side, half in groupby(spells, lambda spell: spell.rightward):
        playing = np.zeros(seconds, bool)
        for spell in half:
            playing[spell.start : spell.end] = True
        rows = playing[outfield.second] & outfield.people.whole
        if rows.sum() < FEWEST_SIGHTINGS:
            continue
        pitch = fit_pitch(outfield.ground[rows], outfield.second[rows])
        during = np.maximum.accumulate(playing) & np.maximum.accumulate(playing[::-1])[::-1]
        rows = during[outfield.second] & outfield.people.whole & pitch.holds(outfield.ground)
        places[rows] = pitch.places(outfield.ground[rows])
        on_pitch &= ~during[players.second] | pitch.holds(players.ground)
        mapped[during], rightward[during] = True, side
        aim[during] = _aim(pose.yaw[during], pitch)

    placed = np.isfinite(places[:, 0])
    speeds = outfield[placed | ~mapped[outfield.second]].pace
    usual = speeds[mapped] if mapped.any() else np.ones(1)
    pace = speeds / np.where(mapped, np.clip(np.quantile(usual, 0.7), 0.4, 1.5), 1)
    shape = _shape(outfield[placed], places[placed], rightward)
    curves = {name: np.where(mapped, curve, 0) for name, curve in shape.items()}
    return Situation(mapped, rightward, pace, aim=aim, **curves), players[on_pitch]


def _aim(yaw: Floats, pitch: Pitch) -> Floats:
    left, right = pitch.bearing_of_goal(-1), pitch.bearing_of_goal(1)
    if yaw.std() < FOLLOWING_RADIANS or right - left < 2 * FOLLOWING_RADIANS:
        return np.full(len(yaw), np.nan)
    return (2 * yaw - left - right) / (right - left)


def _shape(players: Players, places: Floats, rightward: Ints) -> dict[str, Floats]:
    second, seconds, weight = players.second, players.seconds, players.count.astype(float)
    depth, wing = (quantiles(axis, second, seconds) for axis in places.T)
    x, y = places.T
    away = np.hypot(x - depth[second], WIDTH_A_LENGTH * (y - wing[second]))
    on_left = players.team == rightward[second]
    fronts = [
        quantiles(np.where(side, x, np.nan), second, seconds, share)
        for side, share in ((on_left, 0.8), (~on_left, 0.2))
    ]
    own_halves = players.separation(x) * np.where(rightward == 0, 1, -1)
    return {
        "depth": smoothed(depth, 1, weight),
        "wing": smoothed(wing, 1, weight),
        "spread": smoothed(quantiles(away, second, seconds), 1, weight),
        "own_halves": smoothed(own_halves, 1),
        "rivalry": smoothed(players.rivalry, 2),
        "divide": smoothed((fronts[0] + fronts[1]) / 2, 1),
    }
