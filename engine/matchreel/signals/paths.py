"""Joins each second's sightings into paths. Where it could be either of two players, one ends."""

from itertools import pairwise

import numpy as np

from matchreel.domain.arrays import Floats, Ints
from matchreel.domain.signals import STEPS_A_SECOND, CameraSteps, People, rows_by_second
from matchreel.signals.camera import Motion

NEAR, CLEAR = 0.45, 0.35
"""In body heights: how far from where a player was followed to the next sighting may be, and how
much further any team-mate must be."""
SIZE_WEIGHT = 1.5


def trails(people: People, camera: CameraSteps) -> Floats:
    """Shape (n, steps a second + 1, 3): the x of each one's middle, their feet and their height in
    picture units, through their second. NaN from where they were lost."""
    trail = np.zeros((len(people), STEPS_A_SECOND + 1, 3))
    trail[:, 0] = np.column_stack([people.x, people.feet, people.height])
    for rows in np.split(np.arange(len(people)), np.flatnonzero(np.diff(people.second)) + 1):
        for step in range(STEPS_A_SECOND if len(rows) else 0):
            at, now = people.second[rows[0]] * STEPS_A_SECOND + step, trail[rows, step]
            move = Motion(camera.pan[at], camera.tilt[at], camera.zoom[at], 0, camera.bend[at])
            own = people.path[rows, step] * now[:, 2:] / STEPS_A_SECOND
            trail[rows, step + 1] = np.column_stack(
                [move.moved(now[:, :2]) + own, now[:, 2] * np.exp(move.zoom)]
            )
    return trail


def path_ids(people: People, team: Ints, trail: Floats) -> Ints:
    """For each sighting, the row at which its path begins."""
    ids = np.arange(len(people))
    seconds = list(rows_by_second(people.second, int(people.second.max(initial=0)) + 1))
    for earlier, later in pairwise(seconds):
        before, after = ids[earlier], np.arange(len(people))[later]
        if not (len(before) and len(after)):
            continue
        ends, starts = trail[earlier, -1][:, None], trail[later, 0][None]
        apart = np.linalg.norm(ends[..., :2] - starts[..., :2], axis=2) / starts[..., 2]
        apart += (
            SIZE_WEIGHT * np.abs(np.log(ends[..., 2] / starts[..., 2])).clip(0.1)
            - SIZE_WEIGHT * 0.1
        )
        apart = np.where(
            (team[earlier][:, None] == team[later]) & np.isfinite(apart), apart, np.inf
        )
        for one, other in zip(*np.nonzero(apart < NEAR), strict=True):
            close = apart <= apart[one, other] + CLEAR
            if close[one].sum() == close[:, other].sum() == 1:
                ids[after[other]] = before[one]
    return ids
