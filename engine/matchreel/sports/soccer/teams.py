"""Finds the two shirt colours and sorts people by them."""

from dataclasses import dataclass

import numpy as np

from matchreel.domain.arrays import Floats, Ints
from matchreel.domain.kit import Team, named_teams
from matchreel.domain.signals import People

NO_TEAM = -1
FEWEST_SIGHTINGS = 12
SAMPLES = 1200
LIGHTNESS_WEIGHT = 0.6
"""Folds and shadows change a shirt's lightness more than its hue."""
SHORTS_WEIGHT = 0.3
KIT_SPREAD = 11.0
"""How far sightings of one kit scatter, in the weighted CIELAB space below."""
LEAST_SEPARATION = 16.0
STRONGEST_CAST = 0.42
SMALLEST_TEAM_SHARE = 0.12
MEMBER_REACH = 2.4 * KIT_SPREAD
"""A sighting further than this from both kits is a referee, a keeper or a spectator."""


@dataclass(frozen=True)
class TeamSplit:
    teams: tuple[Team, ...]
    """Two, or none."""
    of: Ints
    """For each sighting an index into `teams`, or `NO_TEAM`."""


def find_teams(people: People) -> TeamSplit:
    """The teams are the two commonest kits among those who run about near the camera."""
    nobody = TeamSplit((), np.full(len(people), NO_TEAM))
    if len(people) < FEWEST_SIGHTINGS:
        return nobody
    kits = _kits(people)
    speed = np.linalg.norm(np.nan_to_num(people.velocity, nan=0.5), axis=1)
    nearness = np.minimum(1, people.height / np.quantile(people.height, 0.7)) ** 2
    weights = people.score * nearness * (0.15 + np.minimum(speed, 1))
    sample = np.random.default_rng(0).choice(len(people), SAMPLES, p=weights / weights.sum())

    centres = _two_commonest(kits[sample])
    for _ in range(5):
        members = _members(kits[sample], centres)
        if min((members == side).mean() for side in (0, 1)) < SMALLEST_TEAM_SHARE:
            return nobody
        centres = np.array([kits[sample][members == side].mean(axis=0) for side in (0, 1)])
    if np.linalg.norm(centres[0] - centres[1]) < LEAST_SEPARATION:
        return nobody

    cast = _colour_cast([people[sample[members == side]] for side in (0, 1)]).tolist()

    def shirt(side: int) -> tuple[float, float, float]:
        """From the nearer half of the sightings: far shirts take on their background."""
        seen = people[sample[members == side]]
        near = seen.shirt[seen.height >= np.median(seen.height)]
        lightness, a, b = np.median(near, axis=0).tolist()
        return lightness, a - cast[0] * (lightness + 16), b - cast[1] * (lightness + 16)

    return TeamSplit(named_teams(shirt(0), shirt(1)), _members(kits, centres))


def _colour_cast(teams: list[People]) -> Floats:
    """The tint of floodlights or a blue sky, as a and b for each unit of lightness.

    Most kits have some white or black. A faint tint that both teams have is the light's; one that
    only one has is a pale shirt.
    """
    faintest = []
    for team in teams:
        colours = np.array([np.median(part, axis=0) for part in (team.shirt, team.shorts)])
        faintest.append(min(colours[:, 1:] / (colours[:, :1] + 16), key=np.linalg.norm))
    weak, strong = sorted(faintest, key=np.linalg.norm)
    shared = weak @ strong > 0.5 * np.linalg.norm(weak) * np.linalg.norm(strong)
    return weak if shared and np.linalg.norm(weak) < STRONGEST_CAST else np.zeros(2)


def _kits(people: People) -> Floats:
    """Shape (n, 6): shirt and shorts as they would look in the pitch's usual light."""
    black = np.array([16, 0, 0])  # CIELAB scales with the light about this point
    ground = people.ground[:, :1] + black[0]
    relight = (np.median(ground) / ground).clip(0.6, 1.6) ** 0.7
    shirt, shorts = (
        (colour + black) * relight * (LIGHTNESS_WEIGHT, 1, 1)
        for colour in (people.shirt, people.shorts)
    )
    return np.hstack([shirt, SHORTS_WEIGHT * shorts])


def _two_commonest(kits: Floats) -> Floats:
    """The densest kit, and the densest that is clearly another."""
    squares = (kits**2).sum(axis=1)
    apart = (squares[:, None] + squares - 2 * kits @ kits.T).clip(0)
    density = np.exp(-apart / (2 * KIT_SPREAD**2)).sum(axis=1)
    first = density.argmax()
    second = np.argmax(density * (1 - np.exp(-apart[first] / (2 * (2.5 * KIT_SPREAD) ** 2))))
    return kits[[first, second]]


def _members(kits: Floats, centres: Floats) -> Ints:
    distance = np.linalg.norm(kits[:, None] - centres, axis=2)
    return np.where(distance.min(axis=1) < MEMBER_REACH, distance.argmin(axis=1), NO_TEAM)
