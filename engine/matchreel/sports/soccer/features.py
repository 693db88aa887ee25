"""Describes each second for the model, as seen from one goal.

The pitch is turned so that this goal is at (1, 0) and the camera has y < 0. The model then needs
to know only one end, and is asked about each in turn. Distances are in half-lengths.
"""

import numpy as np

from matchreel.domain.arrays import Flags, Floats
from matchreel.domain.signals import STEPS_A_SECOND, CameraSteps
from matchreel.signals.pose import Pose
from matchreel.signals.series import mean_between, smoothed
from matchreel.sports.soccer.situation import Situation

ENDS = (-1, 1)
GOAL = np.array([1.0, 0.0])
CENTRE_UNITS = 0.12
"""Whoever turns the camera keeps the ball about this near the centre of the picture."""
KEEPER_REACH, GOALMOUTH, BOX = 0.2, 0.2, 0.4
STANDING, SPRINTING = 0.35, 2.0
"""As shares of the usual speed."""


def features_of(situation: Situation, camera: CameraSteps, pose: Pose) -> Floats:
    """Shape (2, seconds, features), for each of `ENDS`."""
    common = _of_the_camera(situation, camera, pose)
    ends = [np.column_stack([*common, *_at_one_end(situation, end)]) for end in ENDS]
    return np.nan_to_num(np.array(ends, np.float32)).clip(-5, 5)


def _of_the_camera(situation: Situation, camera: CameraSteps, pose: Pose) -> list[Floats]:
    players, every = situation.players.outfield, np.ones(len(pose.yaw))
    pan, tilt, lost = (
        steps.reshape(-1, STEPS_A_SECOND) for steps in (camera.pan, camera.tilt, ~camera.followed)
    )
    usual_count = max(1.0, float(np.quantile(players.count, 0.8)))
    stand_seconds = np.bincount(stand := np.unique(situation.half_length, return_inverse=True)[1])
    return [
        players.count / usual_count,
        every * (players.count < 2),
        np.sqrt(np.abs(pan.sum(axis=1)) / pose.focal) * 3,
        np.sqrt(np.abs(np.diff(pan)).sum(axis=1) / pose.focal) * 3,
        np.sqrt(np.abs(tilt).sum(axis=1)) * 2,
        lost.mean(axis=1),
        np.log(pose.focal),
        np.log(situation.half_length.clip(1) / 25),
        np.log(stand_seconds[stand] / 1000),
        every * np.log(usual_count / 10),
        every * np.log(situation.usual_speed),
        every * bool(players.teams),
        every * min(1, 5 * pose.yaw.std()),
    ]


def _at_one_end(situation: Situation, end: int) -> list[Floats]:
    players, second, seconds = situation.players, situation.players.second, len(situation.pace)
    turn = np.column_stack([np.full(seconds, end), np.where(situation.camera[:, 1] > 0, -1, 1)])
    places, placed = (
        np.nan_to_num(situation.places) * turn[second],
        np.isfinite(situation.places[:, 0]),
    )
    camera, aim = situation.camera * turn, situation.aim * turn
    rightwards = situation.aim[:, ::-1] * (1, -1) * turn
    speed, across = (
        v / situation.usual_speed for v in (players.speed, players.people.velocity[:, 0])
    )
    to_goal, one = np.linalg.norm(places - GOAL, axis=1), np.ones(len(second))

    def total(values: Floats | Flags, weights: Floats | Flags) -> Floats:
        return np.asarray(np.bincount(second, np.nan_to_num(values * weights), seconds), float)

    def mean(values: Floats | Flags, weights: Floats | Flags) -> Floats:
        """Where nobody is seen, it runs on to where someone is."""
        mass = total(np.isfinite(values), weights)
        return smoothed(total(values, weights) / mass.clip(1e-6), 0.4, mass.clip(0, 3))

    def most(values: Floats, rows: Flags, lowest: float) -> Floats:
        np.fmax.at(highest := np.full(seconds, lowest), second[rows], values[rows])
        return highest

    def off_aim(spot: Floats) -> Floats:
        """The sine of the angle between the camera's aim and a spot."""
        ray = spot - camera
        sine = aim[:, 0] * ray[:, 1] - aim[:, 1] * ray[:, 0]
        return np.asarray(sine / np.linalg.norm(ray, axis=1).clip(0.05))

    def group(rows: Flags) -> list[Floats]:
        middle = np.column_stack([mean(axis, rows & placed) for axis in places.T])
        offset = places - middle[second]
        run = mean(across.clip(-4, 4), rows)
        return [
            np.log1p(total(one, rows)) / 2,
            *middle.T,
            *(3 * mean(np.abs(axis), rows & placed) for axis in offset.T),
            most(places[:, 0], rows & placed, -1),
            most(-to_goal, rows & placed, -1),
            np.log1p(total(to_goal < BOX, rows & placed)),
            mean(speed, rows),
            most(speed, rows, 0) / 2,
            mean(speed < STANDING, rows & np.isfinite(speed)),
            *(run * axis for axis in rightwards.T),
        ]

    outfield = players.in_a_team
    attacks = (players.team == situation.rightward[second]) == (end > 0)
    attackers, defenders = (outfield & (side | (not players.teams)) for side in (attacks, ~attacks))
    central = np.exp(-((players.people.x / CENTRE_UNITS) ** 2) / 2) * outfield + 0.01 * outfield
    action = central * (0.3 + np.nan_to_num(speed, nan=1))
    running = np.nan_to_num(speed).clip(0, 3) ** 3 * outfield
    focus = np.column_stack([mean(axis, action * placed) for axis in places.T])
    keeper = ~outfield * placed * np.exp(-((to_goal / KEEPER_REACH) ** 2))
    keeper_seen = total(one, keeper).clip(0, 1)
    keeper_x = mean(players.people.x, keeper)
    separation = players[placed].separation(situation.places[placed, 0])
    reach, heading = np.linalg.norm(GOAL - camera, axis=1), np.unwrap(np.arctan2(*aim.T))
    turning = np.diff(heading, append=heading[-1]).clip(-0.5, 0.5)
    depth = end * situation.depth
    return [
        *camera.T,
        *aim.T,
        *group(attackers),
        *group(defenders),
        *focus.T,
        *(mean(axis, running * placed) for axis in places.T),
        mean(to_goal.clip(0, 1), running * placed),
        np.linalg.norm(focus - GOAL, axis=1).clip(0, 1),
        mean(speed, central),
        np.log1p(total(speed > SPRINTING, central)),
        np.log1p(total(to_goal < GOALMOUTH, outfield & placed)),
        depth,
        _deeper_than(depth),
        _deeper_than(focus[:, 0]),
        _deeper_than(aim[:, 0]),
        separation * (1 - 2 * situation.rightward),
        (4 * off_aim(GOAL) * reach).clip(-2, 2),
        np.exp(-((off_aim(GOAL) * reach / 0.12) ** 2)),
        (2 * off_aim(0 * GOAL)).clip(-1.5, 1.5),
        6 * turning,
        keeper_seen,
        keeper_seen * mean(speed, keeper),
        keeper_seen * np.exp(-((keeper_x / CENTRE_UNITS) ** 2)),
        mean_between(depth, -150, 150),
    ]


def _deeper_than(values: Floats) -> Floats:
    """How rarely the recording has more, on a scale that spreads out the rarest."""
    rank = np.argsort(np.argsort(values, kind="stable")) / len(values)
    return np.asarray(-np.log(1.01 - rank) / 2)
