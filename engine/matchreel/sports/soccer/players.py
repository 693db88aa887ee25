"""Tells the players from everyone else in view, and whether there is a game in it at all."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from matchreel.domain.arrays import Flags, Floats, Ints
from matchreel.domain.kit import Team
from matchreel.domain.signals import People
from matchreel.signals.pose import Pose, ground_positions
from matchreel.signals.series import flags_for, means, runs, smoothed
from matchreel.sports.soccer.pitch import axes_of_play, bystanders
from matchreel.sports.soccer.teams import NO_TEAM, find_teams

FASTEST = 4.0
"""Body heights a second. Faster is a slip of the tracking."""
USUAL_DEPTH = 0.65
"""How far players range across the pitch, as a share of how far they range along it."""
BLIND_SECONDS = 5
"""With nobody in view for this long, the phone is pointing at the ground or the sky."""
FEWEST_PLAYERS = 2
MOVING_SPEED = 0.25
"""Body heights a second."""
LIVELY_SHARE, LIVELY_SECONDS = 0.2, 30
"""A file shows a game if players move about in this share of it, or for this long."""
PITCH_CHROMA, PITCH_LIGHTNESS = 70.0, (6.0, 97.0)
"""No pitch is more vivid, darker or brighter than this. Graphics and slides are."""


@dataclass(frozen=True)
class Sightings:
    """Sightings of players, in order of time."""

    people: People
    team: Ints
    ground: Floats
    teams: tuple[Team, ...]
    seconds: int

    def __getitem__(self, rows: Flags) -> "Sightings":
        return replace(
            self, people=self.people[rows], team=self.team[rows], ground=self.ground[rows]
        )

    @property
    def second(self) -> Ints:
        return self.people.second

    @cached_property
    def speed(self) -> Floats:
        """Body heights a second across the picture; NaN where unknown."""
        return np.asarray(np.linalg.norm(self.people.velocity, axis=1).clip(0, FASTEST))

    @cached_property
    def count(self) -> Ints:
        return np.bincount(self.second, minlength=self.seconds)

    @cached_property
    def pace(self) -> Floats:
        """For each second, the players' mean speed."""
        return smoothed(means(self.speed, self.second, self.seconds), 0.7, self.count.astype(float))

    @cached_property
    def in_a_team(self) -> Flags:
        """Which are in either team's kit. All are, where the kits are unknown."""
        return np.asarray((self.team != NO_TEAM) | (not self.teams))

    @cached_property
    def outfield(self) -> "Sightings":
        return self[self.in_a_team]

    @property
    def team_balance(self) -> Floats:
        """For each second, the smaller team in view over the larger; 1 if the kits are unknown."""
        if not self.teams:
            return np.ones(self.seconds)
        counts = [np.bincount(self.second, self.team == side, self.seconds) for side in (0, 1)]
        return np.asarray(np.minimum(*counts) / np.maximum(*counts).clip(1))

    def along_the_pitch(self, moves: Sequence[int]) -> Floats:
        """How far along the pitch each sighting is, from wherever the camera stands."""
        along, stand = np.zeros(len(self.team)), np.searchsorted(moves, self.second, "right")
        for rows in (stand == number for number in np.unique(stand)):
            along[rows] = self.ground[rows] @ axes_of_play(self.ground[rows], self.second[rows])[0]
        return along

    def separation(self, along: Floats) -> Floats:
        """For each second, a rank test: 1 if all of the first team stand to the left of all of the
        second, -1 if to the right, and near 0 if they mix or too few are in view."""
        order = np.lexsort((along, self.second))
        second, first, other = self.second[order], self.team[order] == 0, self.team[order] == 1
        firsts, others = (np.bincount(second, side, self.seconds) for side in (first, other))
        firsts_to_left = np.cumsum(first) - (np.cumsum(firsts) - firsts)[second]
        pairs = firsts * others
        in_order = np.bincount(second, other * firsts_to_left, self.seconds)
        return np.asarray((2 * in_order - pairs) / (pairs + 1))


def find_players(people: People, pose: Pose) -> Sightings:
    ground = ground_positions(people, pose)
    playing = ~bystanders(ground, people.second, np.linalg.norm(people.velocity, axis=1))
    sides = find_teams(people[playing])
    ground = ground[playing]
    if not pose.lens_known and len(ground):
        # Only the lens relates depth to width. Without it, give the game its usual proportions.
        kitted = ground[sides.of != NO_TEAM] if sides.teams else ground
        wide, deep = np.ptp(np.quantile(kitted, [0.15, 0.85], axis=0), axis=0)
        ground = ground * (1, np.clip(USUAL_DEPTH * wide / max(deep, 1e-6), 0.3, 2))
    return Sightings(people[playing], sides.of, ground, sides.teams, len(pose.yaw))


def in_view(players: Sightings) -> Flags:
    """For each second, whether the camera is on the players."""
    return ~flags_for(runs(players.count < FEWEST_PLAYERS, BLIND_SECONDS), players.seconds)


def showing_a_game(players: Sightings, files: list[tuple[int, float]]) -> list[tuple[int, float]]:
    """Of the files' spans, those in which players move about on a pitch."""
    lightness, a, b = players.people.ground.T
    on_a_pitch = (np.hypot(a, b) < PITCH_CHROMA) & (lightness > PITCH_LIGHTNESS[0])
    real = players[on_a_pitch & (lightness < PITCH_LIGHTNESS[1])]
    # A path that is lost at once belongs to someone close and fast, not to someone still.
    moving = real[~(real.speed < MOVING_SPEED)]
    lively = (real.count >= FEWEST_PLAYERS) & (moving.count > 0)
    return [
        (start, end)
        for start, end in files
        if lively[start : math.ceil(end)].sum() >= min(LIVELY_SHARE * (end - start), LIVELY_SECONDS)
    ]
