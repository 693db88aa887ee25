"""What the game looks like in each second: where it is on the pitch, and how hard it is played."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from matchreel.domain.arrays import Flags, Floats, Ints
from matchreel.signals.pose import Pose
from matchreel.signals.series import flags_for, quantiles, smoothed
from matchreel.sports.soccer.periods import Spell
from matchreel.sports.soccer.pitch import Pitch, fit_pitch
from matchreel.sports.soccer.players import Sightings

FEWEST_SIGHTINGS = 60
LINED_UP = 0.76
"""The separation of teams that each stand in their own half."""
FOLLOWING_RADIANS = 0.08
"""A camera whose yaw has a larger standard deviation follows the ball."""
FASTER_SHARE = 0.9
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
    slower_pace: Floats
    """The same for the slower team: scorers run on after a goal, but their opponents do not."""
    depth: Floats
    """Where the middle of the players is along the pitch."""
    wing: Floats
    """And across it."""
    spread: Floats
    """The players' median distance from their middle, in half-lengths."""
    nearness: Floats
    """1 less the players' median distance from the nearer goal, in half-lengths."""
    aim: Floats
    """Where the camera points: -1 at the left goal and 1 at the right. NaN if it is fixed."""
    own_halves: Floats
    """1 if each team stands wholly on its own side of the other, and 0 if they mix."""
    divide: Floats
    """Where along the pitch the two teams meet."""
    team_balance: Floats
    """1 if both teams are in view in equal numbers, and 0 if only one is."""

    def attacker(self, second: int, end: float) -> int:
        """The index of the team that attacks the left (negative) or right end."""
        return int(self.rightward[second] if end > 0 else 1 - self.rightward[second])


def read_situation(
    players: Sightings, pose: Pose, spells: list[Spell]
) -> tuple[Situation, Sightings]:
    """The situation, and the players who are on the pitch now that it is known."""
    seconds, outfield = players.seconds, players.outfield
    places = np.full((len(outfield.people), 2), np.nan)
    on_pitch = np.ones(len(players.people), bool)
    mapped, rightward = np.zeros(seconds, bool), np.zeros(seconds, int)
    aim = np.full(seconds, np.nan)
    # The pitch's axis is not known yet: try it across the usual view, and across the picture.
    guesses = outfield.ground[:, 0], outfield.people.x
    separations = np.array([smoothed(outfield.separation(along), 1) for along in guesses])
    full_view = (outfield.team_balance > 0.4) & (outfield.count >= 0.7 * np.median(outfield.count))
    # A parent who moves does so when the teams change ends, so each half gets its own pitch.
    for side, half in groupby(spells, lambda spell: spell.rightward):
        playing = flags_for(((spell.start, spell.end) for spell in half), seconds)
        rows = playing[outfield.second] & outfield.people.whole
        if rows.sum() < FEWEST_SIGHTINGS:
            continue
        lined_up = full_view & ((separations * (1 - 2 * side)).max(axis=0) > LINED_UP)
        sighted = outfield.second[rows]
        pitch = fit_pitch(outfield.ground[rows], sighted, lined_up[sighted])
        during = np.maximum.accumulate(playing) & np.maximum.accumulate(playing[::-1])[::-1]
        rows = during[outfield.second] & outfield.people.whole & pitch.holds(outfield.ground)
        places[rows] = pitch.places(outfield.ground[rows])
        on_pitch &= ~during[players.second] | pitch.holds(players.ground)
        mapped[during], rightward[during] = True, side
        aim[during] = _aim(pose.yaw[during], pitch)

    placed = np.isfinite(places[:, 0])
    runners = outfield[placed | ~mapped[outfield.second]]
    each_team = [runners[runners.team == side].pace for side in range(len(players.teams))]
    pace = _relative(runners.pace, mapped)
    slower_pace = _relative(np.min(each_team or [runners.pace], axis=0), mapped)
    # Nothing says who is a spectator in a short clip, so there the faster players set the pace.
    faster = smoothed(quantiles(runners.speed, runners.second, seconds, FASTER_SHARE), 0.7)
    pace = np.where(mapped, pace, faster)
    shape = _shape(outfield[placed], places[placed], rightward)
    curves = {name: np.where(mapped, curve, 0) for name, curve in shape.items()}
    return Situation(mapped, rightward, pace, slower_pace, aim=aim, **curves), players[on_pitch]


def _relative(speed: Floats, mapped: Flags) -> Floats:
    """Speed over that of open play, which takes up a little over half of a match."""
    usual = np.quantile(speed[mapped], 0.7) if mapped.any() else 1
    return np.asarray(speed / np.where(mapped, np.clip(usual, 0.4, 1.5), 1))


def _aim(yaw: Floats, pitch: Pitch) -> Floats:
    left, middle, right = (pitch.bearing_of(place) for place in (-1, 0, 1))
    if min(yaw.std(), middle - left, right - middle) < FOLLOWING_RADIANS:
        return np.full(len(yaw), np.nan)
    return np.asarray((yaw - middle) / np.where(yaw < middle, middle - left, right - middle))


def _shape(players: Sightings, places: Floats, rightward: Ints) -> dict[str, Floats]:
    second, seconds, weight = players.second, players.seconds, players.count.astype(float)
    depth, wing = (quantiles(axis, second, seconds) for axis in places.T)
    x, y = places.T
    away = np.hypot(x - depth[second], WIDTH_A_LENGTH * (y - wing[second]))
    from_goal = np.hypot(1 - np.sign(depth)[second] * x, WIDTH_A_LENGTH * y)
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
        "nearness": smoothed(1 - quantiles(from_goal, second, seconds), 1, weight),
        "own_halves": smoothed(own_halves, 1),
        "team_balance": smoothed(players.team_balance, 2),
        "divide": smoothed((fronts[0] + fronts[1]) / 2, 1),
    }
