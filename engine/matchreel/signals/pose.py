"""Where the camera points, and from that where people stand on the ground.

The camera's summed steps are anchored to the scenery, so that they do not drift. A person's size
gives their distance and the pose their bearing, with no pitch markings needed. Distances are in
body heights, so a youth pitch and an adult one come out much alike.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from scipy import sparse
from scipy.sparse.linalg import spsolve

from matchreel.domain.arrays import Flags, Floats, Ints
from matchreel.domain.signals import STEPS_A_SECOND, CameraSteps, Landmarks, People, rows_by_second
from matchreel.signals.camera import USUAL_BEND, Motion, fit_motion
from matchreel.signals.series import flags_for, quantiles, runs

FOCAL_RANGE = (0.3, 8.0)
"""Picture units: from an action camera to a long lens."""
LENS_DOUBT = 0.01
"""The summed squared pan a second at which the measured lens counts as much as the usual one."""
ZOOM_NOISE = 0.002
"""A smaller zoom in one step is measurement noise, which would add up."""
MOST_VIEW_ZOOM = 0.7
"""Landmarks are not recognised at over twice the size, so such a match is a false one."""
ANCHOR_SPACING = 0.2
"""A view this far from every anchor, in picture units, becomes one."""
MOST_ANCHORS = 60
VIEWS_A_SEARCH = 4
"""A lost camera is compared with every anchor at each of this many views, then with a few."""
FEWEST_MATCHES = 10
SHORTEST_STAND_SECONDS = 240
MATCH_BITS = 50
# Weights in the least-squares fit: of a link between successive seconds, of one across lost
# steps, of a recognised view, and of the pull towards the usual view. That pull only shows where
# nothing is recognised; it then takes out drift slower than about ten minutes.
STEP_WEIGHT, LOST_WEIGHT, VIEW_WEIGHT, CENTRE_WEIGHT = 1.0, 0.02, 0.5, 0.0015
OWN_HEIGHT_SHARE = 0.3
"""How much a box's own height counts beside the height that perspective gives its spot. People
differ and crouch, but a rolled or fisheye camera bends the perspective."""
MOST_CORRECTION = 1.6


@dataclass(frozen=True)
class Pose:
    """The camera in each second."""

    yaw: Floats
    """Radians to the right of its usual direction."""
    focal: Floats
    """Picture units."""
    lens_known: bool
    """False if the camera never turned enough to show its focal length, which is then a guess."""
    revisits: tuple[tuple[int, int], ...] = ()
    """Pairs of seconds that show the same scenery, the earlier first."""
    pauses: tuple[int, ...] = ()
    """The seconds before which it was switched off for long enough to be carried elsewhere."""

    @property
    def moves(self) -> list[int]:
        """The seconds from which it stands somewhere else: no earlier scenery is seen again."""
        tied = flags_for(self.revisits, len(self.yaw))
        moves = [start for start, _ in runs(tied, SHORTEST_STAND_SECONDS)[1:]]
        for pause in (pause for pause in self.pauses if not tied[pause - 1 : pause + 1].all()):
            nearest = min(abs(pause - edge) for edge in (0, *moves, len(self.yaw)))
            moves += [pause] * (nearest > SHORTEST_STAND_SECONDS)
        return sorted(moves)


@dataclass(frozen=True)
class _Revisit:
    anchor: int
    second: int
    motion: Motion


def anchored_pose(camera: CameraSteps, landmarks: Landmarks) -> Pose:
    def each_second(steps: Floats) -> Floats:
        return np.asarray(steps.reshape(-1, STEPS_A_SECOND).sum(axis=1, dtype=float))

    pan, bend = each_second(camera.pan), each_second(camera.bend)
    zoom = each_second(np.where(np.abs(camera.zoom) > ZOOM_NOISE, camera.zoom, 0))
    lost = each_second(1.0 - camera.followed) > 0
    revisits = _revisits(landmarks, np.cumsum(pan) - pan, np.cumsum(lost) - lost)
    pairs = np.array([(s.anchor, s.second) for s in revisits], int).reshape(-1, 2)

    zooms = np.array([s.motion.zoom for s in revisits])
    zoomed = _integrated(zoom, lost, pairs, zooms)
    magnification = np.exp(zoomed - np.median(zoomed))
    # The edges of a turning picture outrun its centre by an amount that gives the lens away.
    bent = pan @ (bend * magnification**2) + LENS_DOUBT * USUAL_BEND
    usual_focal = np.sqrt((pan @ pan + LENS_DOUBT) / max(bent, 1e-9))
    focal = magnification * np.clip(usual_focal, *FOCAL_RANGE)
    turns = np.array([s.motion.pan for s in revisits]) / np.sqrt(focal[pairs].prod(axis=1))
    yaw = _integrated(pan / focal, lost, pairs, 2 * np.arctan(turns / 2))
    return Pose(yaw, focal, bool(pan @ pan > 3 * LENS_DOUBT), tuple(map(tuple, pairs.tolist())))


def _revisits(landmarks: Landmarks, pan: Floats, losses: Ints) -> list[_Revisit]:
    """Views that were recognised as an earlier one, the anchor, seen from a little aside."""
    rows = rows_by_second(landmarks.second, len(pan))
    matcher = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True)

    def motion_between(anchor: int, second: int) -> Motion | None:
        old, new = landmarks[rows[anchor]], landmarks[rows[second]]
        matches = matcher.match(old.descriptor, new.descriptor)
        close = [match for match in matches if match.distance < MATCH_BITS]
        start, end = old.xy[[m.queryIdx for m in close]], new.xy[[m.trainIdx for m in close]]
        shifted = np.abs(end - start).max(axis=1, initial=0) > 0.003  # logos match anywhere
        motion = fit_motion(start[shifted], end[shifted], FEWEST_MATCHES, slack=2)
        return motion if motion and abs(motion.zoom) < MOST_VIEW_ZOOM else None

    anchors: dict[int, float] = {}
    revisits: list[_Revisit] = []
    drift, located, searches = 0.0, 0, 0
    for second in np.unique(landmarks.second).tolist():
        here = pan[second] - drift
        nearest = sorted(anchors, key=lambda anchor: abs(anchors[anchor] - here))
        searching = losses[second] != losses[located] and searches % VIEWS_A_SEARCH == 0
        searches += losses[second] != losses[located]
        for anchor in nearest if searching else nearest[:2]:
            if motion := motion_between(anchor, second):
                revisits.append(_Revisit(anchor, second, motion))
                here = anchors[anchor] + motion.pan
                drift, located, searches = pan[second] - here, second, 0
                break
        new_ground = not nearest or abs(anchors[nearest[0]] - here) > ANCHOR_SPACING
        if (new_ground and located == second) or not nearest or (searching and located != second):
            anchors[second] = here
            if len(anchors) > MOST_ANCHORS:
                del anchors[next(iter(anchors))]
    return revisits


def _integrated(steps: Floats, lost: Flags, pairs: Ints, differences: Floats) -> Floats:
    """The values whose successive differences best fit `steps`, and those of `pairs` theirs."""
    count = len(steps)
    links = np.vstack([np.column_stack([np.arange(count - 1), np.arange(1, count)]), pairs])
    weights = np.append(np.where(lost[:-1], LOST_WEIGHT, STEP_WEIGHT), [VIEW_WEIGHT] * len(pairs))
    rows = np.arange(len(links)).repeat(2)
    design = sparse.csr_array(
        (np.outer(weights, (-1, 1)).ravel(), (rows, links.ravel())), shape=(len(links), count)
    )
    normal = design.T @ design + CENTRE_WEIGHT**2 * sparse.eye_array(count)
    measured = weights * np.append(steps[:-1], differences)
    return np.atleast_1d(spsolve(normal.tocsc(), design.T @ measured))


def ground_positions(people: People, pose: Pose) -> Floats:
    """Shape (n, 2): to the right of the camera's usual direction, and along it."""
    height = _perspective_heights(people, len(pose.yaw))
    aside, ahead = people.x / height, pose.focal[people.second] / height
    cos, sin = np.cos(pose.yaw[people.second]), np.sin(pose.yaw[people.second])
    return np.column_stack([aside * cos + ahead * sin, ahead * cos - aside * sin])


def _perspective_heights(people: People, seconds: int) -> Floats:
    """Height is in proportion to how far below the horizon the feet are, at any zoom."""
    height, feet = np.where(people.whole, people.height, np.nan), people.feet
    taller, lower = (
        v - quantiles(v, people.second, seconds)[people.second] for v in (height, feet)
    )
    telling = np.isfinite(taller) & (np.abs(lower) > 0.25 * people.height)
    if telling.sum() < 20 or (slope := np.median(taller[telling] / lower[telling])) < 0.02:
        return people.height
    horizon = quantiles(feet - height / slope, people.second, seconds)[people.second]
    correction = np.nan_to_num(slope * (feet - horizon) / height, nan=1)
    correction = correction.clip(1 / MOST_CORRECTION, MOST_CORRECTION)
    return np.asarray(people.height * correction ** (1 - OWN_HEIGHT_SHARE))
