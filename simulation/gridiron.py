"""American football with known answers: ball paths, a sideline camera, and its film or signals.

Places are yards: x runs from 0 to 120, end zones included, and y from the near sideline.
"""

import subprocess
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.signal import lfilter

from matchreel.domain.footage import Footage
from matchreel.domain.signals import STEPS_A_SECOND, CameraSteps, People, Scenes, Signals
from matchreel.signals.landmarks import no_landmarks
from matchreel.signals.sound import sound_of
from simulation import sounds
from simulation.film import FFMPEG
from simulation.measured import source
from simulation.picture import CHALK, Pen

RATE = 10
LENGTH, WIDTH, BODY = 120.0, 53.3, 2.0
KINDS = ("short_pass", "long_pass", "short_run", "long_run", "sack", "punt", "kickoff")
TACKLE_BOX = 5.5
"""A run that crosses the line of scrimmage further than this from the ball goes around the end."""
OFFENCE = [(-1, y) for y in (-4, -2, 0, 2, 4, 6, -15, 14, 19)] + [(-5, 0), (-7, 1)]
DEFENCE = [(1, -3), (1, -1), (1, 1), (1, 4), (5, -5), (5, 0), (5, 5), (6, -15), (7, 17)]
FORMATION = np.array([*OFFENCE, *DEFENCE, (13, -8), (14, 9)], float)
PIXELS_A_YARD, MARGIN = 7, 60
SAMPLE_SEED = 45
"""Chosen for four plays that are plain examples of their kinds."""


@dataclass(frozen=True)
class Down:
    kind: str
    ball: np.ndarray
    """Shape (ticks, 2), from the snap to the whistle."""

    @property
    def way(self):
        """1 if the offence plays towards greater x. Only a kick-off does not go backwards first."""
        way = np.sign(self.ball[min(15, len(self.ball) - 1), 0] - self.ball[0, 0]) or 1
        return way if self.kind == "kickoff" else -way

    @property
    def lane(self):
        if not self.kind.endswith("run"):
            return None
        ahead, aside = ((self.ball - self.ball[0]) * (self.way, 1))[RATE:].T
        crossing = np.argmax(ahead > 0) if (ahead > 0).any() else -1
        return "end_run" if abs(aside[crossing]) > TACKLE_BOX else "middle_run"

    def varied(self, rng):
        """The same play, faster or slower, and from another yard line."""
        ticks = np.arange(len(self.ball))
        ball = _through(np.arange(0, ticks[-1], rng.uniform(0.82, 1.1)), ticks, self.ball)
        shift = rng.uniform(*sorted((5 - ball[:, 0].min(), LENGTH - 5 - ball[:, 0].max())))
        return replace(self, ball=ball + np.array([shift * rng.choice((0, 1)), 0]))


def made_up(kind, rng, lane=None):
    """A play of ordinary speeds, as legs of (yards ahead, yards aside, yards a second)."""
    between, side = rng.uniform, rng.choice((-1, 1))
    pocket = [(-between(2, 5), 0, 8), (-between(2, 4), between(-1, 1), between(2.5, 4))]
    pocket.append((between(-0.5, 1), between(0.5, 2), between(0.8, 2.5)))
    run, throw = between(6, 9), between(16, 23)
    if kind.endswith("pass"):
        gain = between(1, 10) if kind == "short_pass" else between(12, 65)
        quick = rng.random() < 0.5
        after = max(gain / 3, gain - between(4, 16)) if quick else gain * between(0, 0.4)
        pocket = [pocket[0], (-between(0.5, 2), 0, between(1, 2))] if quick else pocket
        swing = kind == "short_pass" and rng.random() < 0.3  # caught behind the line
        after = gain + between(1, 4) if swing else after
        reach = gain - after - sum(leg[0] for leg in pocket)
        legs = [
            *pocket,
            (reach, side * between(0, 22), throw),
            (after, side * between(-3, 8), run - 1),
        ]
    elif kind.endswith("run"):
        wide = rng.random() < 0.4 if lane is None else lane == "end_run"
        gain, depth = between(0, 9) if kind == "short_run" else between(12, 50), between(3, 6)
        legs = [(-depth, 0, between(4, 8)), (-0.5, side * between(0.7, 1.7), 1.4)]
        legs += [(0.5, side * between(6, 12), run - 1)] if wide else []
        legs += [(depth, side * between(0, 3), run - 2.5), (gain, side * between(0, gain / 3), run)]
        legs += [(between(0.5, 1.5), 0, 1.5)]
    elif kind == "sack":
        legs = [*pocket, (-between(0.5, 4), side * between(0, 6), between(1.5, 3.5))]
    else:
        flight = between(45, 62) if kind == "punt" else between(55, 68)
        legs = [(-between(12, 14), 0, 16), (between(2, 3), 0, 2)] if kind == "punt" else []
        fast = between(17, 21) if kind == "punt" else between(22, 27)
        legs += [(0.4 * flight, 0, fast), (0.6 * flight, between(-15, 15), between(10, 14))]
        legs += [(-1, 0, 1.5), (-between(4, 40), between(-12, 12), run)][: rng.choice((1, 2, 2))]
    legs = np.array(legs)
    times = np.cumsum([0, *np.hypot(*legs[:, :2].T) / legs[:, 2]])
    corners = np.vstack([(0, 0), np.cumsum(legs[:, :2], axis=0)])
    path = _through(np.arange(0, times[-1], 1 / RATE), times, corners)
    path = gaussian_filter1d(path, 1.5, axis=0, mode="nearest")
    spot = between(10 - path[:, 0].min(), 112 - path[:, 0].max()), WIDTH / 2 + between(-3, 3)
    return Down(kind, spot + path)


@dataclass(frozen=True)
class Rig:
    """A camera by the near sideline, and the habits of whoever turns it."""

    along: float = 60.0
    back: float = 22.0
    height: float = 12.0
    view: float = 42.0
    """The yards that the picture spans in the middle of the field."""
    lag: float = 0.4
    shake: float = 0.08
    """Degrees."""
    zooms: float = 0.0
    """From a fixed lens to one that keeps the players at one size."""
    tilts: float = 1.0
    """From a camera that only pans to one that keeps the ball at one height in the picture."""
    patience: float = 0.0
    """Yards of the drop-back that it sits out, as people do."""
    haste: float = 100.0
    """The most yards a second that it turns. People let a throw run ahead of the centre."""
    jerks: float = 0.0
    """How much a stiff tripod makes its pace come and go."""

    @staticmethod
    def random(rng):
        between = rng.uniform
        return Rig(
            along=60 + rng.normal(0, 7),
            back=(back := 5 * 10 ** between(0, 1)),
            height=2 + back * between(0.1, 0.7),
            view=24 * 3.3 ** between(0, 1),
            lag=between(0.15, 0.9),
            shake=0.3 * between(0, 1) ** 1.5,
            zooms=rng.choice((0, 0, between(0.3, 1))),
            tilts=rng.choice((1, 1, 1, 1, between(0, 1), 0)),
        )

    def by_hand(self, rng):
        between = rng.uniform
        return replace(
            self, patience=between(4, 12), haste=6 * 3 ** between(0, 1), jerks=between(0, 1.2)
        )

    @property
    def place(self):
        return np.array([self.along, -self.back, self.height])

    def aim_by_hand(self, down, rng):
        """Shape (ticks, 2): where a person looks. On a pass they keep the receivers in view."""
        time, forwards = np.arange(len(down.ball)) / RATE, (down.way, 1)
        aim = (down.ball - down.ball[0]) * forwards
        aim[:, 0] += (-aim[:, 0]).clip(0, np.interp(time, (2, 4.5), (self.patience, 0)))
        if down.kind.endswith("pass"):
            routes = max(0, rng.uniform(-0.5, 3)) * (time - 0.5).clip(0, 3)
            aim[:, 0] = np.maximum(aim[:, 0], routes)
            aim[:, 1] += routes * np.sign(aim[-1, 1]) * rng.uniform(0, 1) * np.exp(-time / 8)
        gone = np.cumsum(np.hypot(*np.diff(aim, axis=0, prepend=0).T))
        behind = np.minimum.accumulate(gone - self.haste * time)
        return down.ball[0] + _through(self.haste * time + behind, gone, aim) * forwards

    def poses(self, aim, rng):
        """Shape (ticks, 3): yaw, pitch and focal length."""
        x, y = (aim - self.place[:2]).T
        far, middle = np.hypot(x, y), self.back + WIDTH / 2
        focal = middle / self.view * (far / middle) ** self.zooms
        pitch = np.arctan2(self.height, middle + self.tilts * (far - middle))
        wanted = np.column_stack([np.arctan2(x, y), pitch, focal])
        poses = _lagging(_lagging(wanted, self.lag), 0.1 + self.lag / 4)
        ticks = np.arange(len(aim))
        fits = 2 * _wobble(rng, len(aim), 4) + 4 * _wobble(rng, len(aim), 14)
        poses = _through(ticks + self.jerks * fits, ticks, poses)
        for axis in (0, 1):
            tremor = _wobble(rng, len(aim), 3) + rng.uniform(0, 4) * _wobble(rng, len(aim), 30)
            poses[:, axis] += np.radians(self.shake) * tremor
        return poses


@dataclass(frozen=True)
class Truth:
    kind: str
    lane: str | None
    snap: float
    whistle: float


class Game:
    """Some downs in a row, joined by cuts or by waiting, each played a random way."""

    def __init__(self, downs, rig, seed=0, *, cuts=False, wait=(6, 30), players="lively"):
        """`players` are "lively", "restless" (never set), "glued" (to the ball) or None."""
        self.rig, self.style, self._rng = rig, players, np.random.default_rng(seed)
        rng, self.truth, self.cuts = self._rng, [], []
        self._sluggishness, takes = 0.1 + 1.5 * rng.random() ** 2, []
        for down in downs:
            flip = rng.choice((-1, 1), 2)
            down = replace(down, ball=(down.ball - (60, WIDTH / 2)) * flip + (60, WIDTH / 2))
            takes.append(self._played(down))
            joined = len(takes) > 1 and not cuts
            lead = rng.uniform(*wait) if joined else rng.choice((1, 2, rng.uniform(1, 6)))
            tail = rng.choice((0, 1, rng.uniform(0, 4))) if cuts else 0
            start = sum(map(len, takes[:-1])) / RATE
            before = self._waiting(takes[-2][-1] if joined else takes[-1][0], takes[-1][0], lead)
            after = np.repeat(takes[-1][-1:], round(tail * RATE), axis=0)
            takes[-1] = np.concatenate([before, takes[-1], after])
            snap = start + len(before) / RATE
            self.truth.append(Truth(down.kind, down.lane, snap, snap + len(down.ball) / RATE))
            self.cuts += [start] if cuts and start else []
        ending = -sum(map(len, takes)) % RATE + (0 if cuts else 2 * RATE)
        takes[-1] = np.concatenate([takes[-1], np.repeat(takes[-1][-1:], ending + 1, axis=0)])
        shots = takes if cuts else [np.concatenate(takes)]
        self.poses = np.concatenate([rig.poses(shot[:, 0], rng) for shot in shots])
        self.ball = np.concatenate(takes)[:, 1]
        self.players = np.concatenate([_lagging(shot[:, 2:], 0.3) for shot in shots])
        self.seconds = len(self.ball) // RATE
        if players == "restless":
            self.players += 0.6 * _wobble(rng, len(self.ball), 12, FORMATION.shape)

    def _played(self, down):
        """Shape (ticks, 24, 2): where the operator looks, the ball and the players."""
        rng, spot, time = self._rng, down.ball[0], np.arange(len(down.ball))[:, None, None] / RATE
        aim = self.rig.aim_by_hand(down, rng) if self.rig.patience else down.ball
        formation = spot + FORMATION * (down.way, 1)
        chase = _lagging(down.ball - spot, rng.uniform(0.5, 2))[:, None]
        if self.style == "glued":
            players = formation + chase
        else:
            routes = rng.normal(0, rng.uniform(3, 8), FORMATION.shape) * (1 - np.exp(-time / 2.5))
            runs = routes + chase * rng.uniform(0.2, 1, (len(FORMATION), 1))
            players = formation + _lagging(runs, self._sluggishness)
        return np.hstack([aim[:, None], down.ball[:, None], players])

    def _waiting(self, left, lined_up, seconds):
        """Everyone stays a while, moves to the next line of scrimmage, and is set."""
        rng, time = self._rng, np.arange(round(seconds * RATE)) / RATE
        ready = seconds - min(seconds / 2, 1 + 0.6 * seconds * rng.random() ** 1.5)
        leaving = ready * rng.choice((0, 0, 0.1, rng.uniform(0, 0.8), rng.uniform(0.1, 0.4)))
        arrival = leaving + (ready - leaving) * rng.choice((1, 1, 0.02, rng.uniform(0.02, 1)))
        share = np.interp(time, (leaving, arrival), (0, 1))[:, None, None]
        share = share**2 * (3 - 2 * share) if rng.random() < 0.4 else share
        places = left + share * (lined_up - left)
        idle = np.interp(time, (0, ready / 3, 2 * ready / 3, ready), (0, 1, 1, 0))[:, None, None]
        strolls = idle * min(1, ready / 6) * _wobble(rng, len(time), 35, left.shape)
        places[:, 0] += strolls[:, 0] * self.rig.patience / 3
        places[:, 2:] += strolls[:, 2:] * rng.uniform(0, 3) * (self.style != "glued")
        return places

    def matrices(self, ticks):
        """Shape (n, 3, 4): from (x, y, height, 1) to picture units times depth."""
        yaw, pitch, focal = self.poses[ticks].T
        right = np.column_stack([np.cos(yaw), -np.sin(yaw), 0 * yaw])
        level = np.cos(pitch)
        ahead = np.column_stack([level * np.sin(yaw), level * np.cos(yaw), -np.sin(pitch)])
        axes = np.stack([right, np.cross(ahead, right), ahead / focal[:, None]], axis=1)
        return np.concatenate([axes, -axes @ self.rig.place[:, None]], axis=2)

    def project(self, ground, ticks):
        """For (ticks, n, 2) places: their x, y and a yard's size in picture units."""
        matrices = self.matrices(ticks)
        seen = ground @ matrices[:, :, :2].swapaxes(1, 2) + matrices[:, None, :, 3]
        yard = 1 / np.where(seen[..., 2] > 1, seen[..., 2], np.nan)
        return seen[..., 0] * yard, seen[..., 1] * yard, yard

    @cached_property
    def footage(self):
        """The signals worked out from the geometry, with the faults of measuring added."""
        rng, poses = self._rng, self.poses[:: RATE // STEPS_A_SECOND]
        (yaw, pitch, _), (_, level, focal) = np.diff(poses, axis=0).T, poses[1:].T
        pan, tilt, zoom = yaw * focal * np.cos(level), pitch * focal, np.diff(np.log(poses[:, 2]))
        followed = np.abs(pan) < rng.uniform(0.08, 0.4, len(pan))
        scenes = Scenes.of_one_shot(len(pan))
        for cut in self.cuts:
            step = int(np.ceil(cut * STEPS_A_SECOND - 1e-6)) - 1
            pan[step], tilt[step], zoom[step] = rng.normal(0, (0.04, 0.02, 0.01))
            # One field looks much like another, so not every cut is seen as one.
            followed[step] = rng.random() < 0.1
            if not followed[step] and rng.random() < 0.6:
                scenes.cut[step] = cut - step / STEPS_A_SECOND
        bend = pan / (focal * rng.lognormal(0, 0.15)) ** 2
        moves = (np.array([pan, tilt, zoom, bend]) + rng.normal(0, 3e-4, (4, len(pan)))) * followed
        camera = CameraSteps(*moves, followed, np.ones(len(pan), bool))
        silence = sound_of(np.zeros(sounds.RATE, np.float32))[np.zeros(10 * self.seconds, int)]
        signals = Signals(camera, self._people(), no_landmarks(), silence, scenes)
        return Footage((source(self.seconds),), lambda: signals)

    def _people(self):
        rng, ticks = self._rng, np.arange(self.seconds) * RATE
        x, feet, yard = self.project(self.players[ticks], ticks)
        height = BODY * yard * rng.lognormal(0, 0.15) * rng.normal(1, 0.1, x.shape)
        strides = np.diff(self.players[:: RATE // STEPS_A_SECOND], axis=0) * STEPS_A_SECOND / BODY
        path = strides.reshape(self.seconds, STEPS_A_SECOND, -1, 2).swapaxes(1, 2)
        path = path * (1, self.rig.height / (self.rig.back + WIDTH / 2)) * bool(self.style)
        path[:, rng.random(len(FORMATION)) < rng.uniform(-0.3, 0.5)] = 0  # as good as bystanders
        turning = np.abs(np.diff(self.poses[::RATE, 0]))[:, None, None, None]
        slip = rng.uniform(0.02, 0.15) + rng.uniform(0, 3) * turning + 0.3 * np.abs(path)
        path = path + slip * rng.normal(size=path.shape)
        # With nobody there, a detector may still take markings for people.
        share = rng.uniform(0.4, 0.95) if self.style else rng.choice((0, 0, rng.uniform(0, 0.5)))
        seen = (np.abs(x) < 0.5) & (np.abs(feet) < 0.28) & (rng.random(x.shape) < share)
        xyxy = np.stack([x - height / 5, feet - height, x + height / 5, feet], axis=2)[seen]
        second, colours = np.nonzero(seen)[0], np.zeros((3, len(xyxy), 3))
        return People(second, xyxy, np.full(len(xyxy), 0.7), second >= 0, *colours, path[seen])


def film(game, path, size_wh=(480, 270), fps=RATE):
    """Writes a muted video."""
    command = [*FFMPEG, "-f", "rawvideo", "-pix_fmt", "rgb24", "-s", "{}x{}".format(*size_wh)]
    command += ["-r", str(fps), "-i", "-", "-pix_fmt", "yuv420p", "-preset", "ultrafast", path]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as encoder:
        for frame in _frames(game, np.array(size_wh), RATE // fps):
            encoder.stdin.write(frame.tobytes())
    if encoder.returncode:
        raise subprocess.CalledProcessError(encoder.returncode, command)
    return path


def sample_film(path):
    """Writes about a minute with a long pass, a sack, a long run and a punt. Returns `Truth`s."""
    rng = np.random.default_rng(SAMPLE_SEED)
    downs = [made_up(kind, rng) for kind in ("long_pass", "sack", "long_run", "punt")]
    game = Game(downs, Rig(), SAMPLE_SEED, wait=(7, 9))
    film(game, path)
    return game.truth


def _frames(game, size, stride):
    rng, unit = np.random.default_rng(3), size.max()
    ground = _ground(rng)
    to_pixels = np.array([[unit, 0, size[0] / 2], [0, unit, size[1] / 2], [0, 0, 1]])
    from_texture = np.array([[1, 0, -MARGIN], [0, 1, -MARGIN], [0, 0, 1]]) / np.array(
        [PIXELS_A_YARD, PIXELS_A_YARD, 1]
    )
    bearings = np.linspace(-1.9, 1.9, 130)
    trees = game.rig.place[:2] + 95 * np.column_stack([np.sin(bearings), np.cos(bearings)])
    leaves = rng.uniform(0, 1, (len(trees), 3, 3))
    for tick in range(0, game.seconds * RATE, stride):
        warp = to_pixels @ game.matrices([tick])[0][:, [0, 1, 3]] @ from_texture
        image = cv2.warpPerspective(ground, warp, size.tolist(), borderValue=(170, 200, 235))
        _, pitch, focal = game.poses[tick]
        image[: max(0, int(size[1] / 2 - unit * focal * np.tan(pitch)) + 1)] = (170, 200, 235)
        players = game.players[tick] if game.style else np.zeros((0, 2))
        x, y, yard = (v[0] for v in game.project(np.vstack([players, trees])[None], [tick]))
        for index in sorted(np.flatnonzero(np.abs(x) < 0.6), key=lambda index: yard[index]):
            pen = Pen(image, np.array([x[index], y[index]]) * unit + size / 2, yard[index] * unit)
            if index < len(players):
                _player(pen, (205, 35, 40) if index < len(OFFENCE) else (35, 75, 200))
            else:
                for a, b, c in leaves[index - len(players)]:
                    pen.disc((3 * a - 1.5, 1 + 5 * b), 1 + c, (30 + 50 * a, 60 + 60 * c, 45))
        yield image


def _player(pen, shirt):
    for side in (-1, 1):
        pen.bar((0.12 * side, 1), (0.22 * side, 0), 0.2, (225, 220, 205))
    pen.bar((0, 1.7), (0, 0.95), 0.62, shirt)
    pen.disc((0, 1.84), 0.17, (30, 30, 35))


def _ground(rng):
    wide, deep = (round((side + 2 * MARGIN) * PIXELS_A_YARD) for side in (LENGTH, WIDTH))
    wear = cv2.resize(rng.normal(0, 0.045, (deep // 9, wide // 9)), (wide, deep))
    ground = ((1 + wear)[..., None] * (74, 132, 62)).astype(np.uint8)

    def line(*ends):
        corners = (np.reshape(ends, (2, 2)) + MARGIN) * PIXELS_A_YARD
        cv2.rectangle(ground, *corners.astype(int).tolist(), CHALK, 1)

    line(0, 0, LENGTH, WIDTH)
    for x in range(10, 111):
        for y in (0.5, 23, 29.6, 52) if x % 5 else (0,):
            line(x, y, x, y + 0.7 if x % 5 else WIDTH)
    return cv2.GaussianBlur(ground, (3, 3), 0)


def _lagging(values, seconds):
    share = 1 - np.exp(-1 / (seconds * RATE))
    return values[0] + lfilter([share], [1, share - 1], values - values[0], axis=0)


def _through(times, known_times, known):
    return np.column_stack([np.interp(times, known_times, column) for column in known.T])


def _wobble(rng, ticks, period, shape=()):
    """Noise that takes so many ticks to change."""
    knots, (index, part) = (
        rng.normal(size=(ticks // period + 2, *shape)),
        divmod(np.arange(ticks), period),
    )
    part = (part / period).reshape(-1, *[1] * len(shape))
    return knots[index] * (1 - part) + knots[index + 1] * part
