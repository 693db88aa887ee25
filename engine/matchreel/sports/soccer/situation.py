"""Puts the players and the camera on the pitch, in each second."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from matchreel.domain.arrays import Flags, Floats, Ints
from matchreel.signals.pose import Pose
from matchreel.signals.series import flags_for, quantiles, smoothed
from matchreel.sports.soccer.periods import Spell
from matchreel.sports.soccer.pitch import Pitch, between_keepers, fit_pitch
from matchreel.sports.soccer.players import Sightings
from matchreel.sports.soccer.teams import NO_TEAM

FEWEST_SIGHTINGS = 60
LINED_UP = 0.76
"""The separation of teams that each stand in their own half."""
SHORTEST_HALF_SECONDS = 480
"""A parent who moves does so at half-time, so each half this long gets a pitch of its own."""
FASTER_SHARE = 0.9


@dataclass(frozen=True)
class Situation:
    """Places are `Pitch.places`. All but `players` and `places` have a row for each second."""

    players: Sightings
    """Without those who are off the pitch."""
    places: Floats
    """Of each sighting; NaN where unknown."""
    mapped: Flags
    """Whether the pitch is known. Elsewhere every place reads 0."""
    rightward: Ints
    """The index of the team that attacks the goal at x = 1."""
    camera: Floats
    aim: Floats
    """The unit vector along which the camera points."""
    half_length: Floats
    """In body heights."""
    usual_speed: float
    """The players' mean speed in this game's open play."""
    pace: Floats
    """Their speed, as a share of that."""
    depth: Floats
    """Where the middle of the players is along the pitch."""

    def attacker(self, second: int, end: float) -> int:
        """The index of the team that attacks the goal at x = `end`."""
        return int(self.rightward[second] if end > 0 else 1 - self.rightward[second])

    def goal_name(self, second: int, end: float) -> str:
        """As seen from where the camera stands."""
        x, y = self.camera[second]
        if abs(x) > 1 and abs(y) < 0.7:
            return "the near goal" if x * end > 0 else "the far goal"
        return "the right-hand goal" if end * y <= 0 else "the left-hand goal"


def read_situation(players: Sightings, pose: Pose, spells: list[Spell]) -> Situation:
    seconds, second = players.seconds, players.second
    playing, rightward = (
        flags_for(((s.start, s.end) for s in spells), seconds),
        np.zeros(seconds, int),
    )
    for spell in spells:
        rightward[spell.start :] = spell.rightward
    places, on_pitch = np.full((len(second), 2), np.nan), np.ones(len(second), bool)
    camera, aim = np.zeros((2, seconds, 2))
    half_length, lined_up = np.zeros(seconds), _lined_up(players.outfield, pose, rightward)
    for start, end in _stands(pose, rightward):
        rows = (second >= start) & (second < end)
        if pitch := _pitch(players[rows & playing[second] & players.people.whole], lined_up):
            places[rows], on_pitch[rows] = (
                pitch.places(players.ground[rows]),
                pitch.holds(players.ground[rows]),
            )
            yaw = pose.yaw[start:end]
            aim[start:end] = np.column_stack([np.sin(yaw), np.cos(yaw)]) @ pitch.axes.T
            camera[start:end], half_length[start:end] = (
                pitch.places(np.zeros(2)),
                pitch.half_size[0],
            )

    places[~players.people.whole] = np.nan
    players, places, mapped = players[on_pitch], places[on_pitch], half_length > 0
    outfield, along = players.outfield, places[players.in_a_team, 0]
    usual = float(np.quantile(outfield.pace[playing], 0.7).clip(0.3, 1.5)) if playing.any() else 1
    # Nothing says who is a spectator in a short clip, so there the faster players set the pace.
    faster = smoothed(quantiles(outfield.speed, outfield.second, seconds, FASTER_SHARE), 0.7)
    pace = np.where(mapped, outfield.pace / usual, faster)
    depth = smoothed(quantiles(along, outfield.second, seconds), 1, outfield.count * 1.0) * mapped
    return Situation(
        players, places, mapped, rightward, camera, aim, half_length, usual, pace, depth
    )


def _stands(pose: Pose, rightward: Ints) -> list[tuple[int, int]]:
    """The stretches that were each filmed from one spot."""
    edges = [0, *pose.moves, len(rightward)]
    for change in (1 + np.flatnonzero(np.diff(rightward))).tolist():
        if min(abs(change - edge) for edge in edges) > SHORTEST_HALF_SECONDS:
            edges.append(change)
    return list(pairwise(sorted(edges)))


def _lined_up(outfield: Sightings, pose: Pose, rightward: Ints) -> Flags:
    separation = smoothed(outfield.separation(outfield.along_the_pitch(pose.moves)), 1)
    full_view = (outfield.team_balance > 0.4) & (outfield.count >= 0.7 * np.median(outfield.count))
    return np.asarray(full_view & (separation * (1 - 2 * rightward) > LINED_UP))


def _pitch(players: Sightings, lined_up: Flags) -> Pitch | None:
    outfield, others = players.outfield, players[players.team == NO_TEAM]
    if len(outfield.team) < FEWEST_SIGHTINGS:
        return None
    pitch = fit_pitch(outfield.ground, outfield.second, lined_up[outfield.second])
    depth = quantiles(pitch.places(outfield.ground)[:, 0], outfield.second, players.seconds)
    return between_keepers(pitch, others.ground, depth[others.second], others.speed)
