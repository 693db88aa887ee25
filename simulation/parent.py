"""A recorded half as a parent films it, straight to signals: any stand, zoom, lapses and bursts.

No picture is drawn, so a half takes a fraction of a second. The detector's and the pose's errors
are those that `python -m benchmarks.signals` measures on rendered video, varied around that.
"""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.signal import lfilter

from matchreel.domain.footage import Footage
from matchreel.domain.signals import STEPS_A_SECOND, CameraSteps, People, Scenes, Signals
from matchreel.signals.landmarks import no_landmarks
from matchreel.signals.pose import Pose
from matchreel.signals.series import flags_for, ramp, runs
from simulation.measured import lab, silence, source
from simulation.recorded import HALF_SIZE, Half
from simulation.view import RGB

STANDS = ("touchline", "upright", "behind a goal", "mast", "fixed")
MORNING = datetime(2026, 5, 9, 10, tzinfo=UTC)
SPECTATORS = 14
FOUND_PIXELS = (10, 26)
HEIGHT_NOISE, FEET_NOISE, VELOCITY_NOISE = 0.04, 0.03, np.array([0.09, 0.06])
YAW_NOISE, ZOOM_NOISE = 0.008, 0.015


@dataclass(frozen=True)
class Habits:
    stand: str = "touchline"
    zooms: bool = False
    lapses: bool = False
    youth: bool = False
    bursts: bool = False
    seconds: int | None = None
    """If only so much of the half is filmed."""
    one_kit: bool = False

    @staticmethod
    def at_random(rng):
        stand = str(rng.choice(STANDS, p=(0.44, 0.13, 0.21, 0.1, 0.12)))
        by_hand, extent = stand in STANDS[:3], rng.random()
        return Habits(
            stand,
            zooms=stand != "fixed" and rng.random() < 0.45,
            lapses=by_hand and rng.random() < 0.75,
            youth=rng.random() < 0.35,
            bursts=by_hand and extent < 0.22,
            seconds=int(rng.uniform(9, 30) ** 2) if extent > 0.75 else None,
            one_kit=rng.random() < 0.05,
        )


@dataclass(frozen=True)
class Filmed:
    half: Half
    footage: Footage
    pose: Pose
    """As it would have been found from the scenery, errors included."""
    seconds: np.ndarray
    """For each second of the footage, the half's."""
    kits: tuple[str, str]
    """Home and away."""


def filmed(half, habits, rng):
    rig = _Rig.at_random(habits, rng)
    yaw, zoom, sunk, waved = _operate(half, rig, habits, rng)
    spans = _bursts(half, rng) if habits.bursts else [_stretch(half, habits.seconds, rng)]
    seconds = np.concatenate([np.arange(*span) for span in spans])
    steps = (seconds[:, None] * STEPS_A_SECOND + np.arange(STEPS_A_SECOND)).ravel()
    focal, lost = rig.focal * zoom, rng.random(len(yaw)) < 0.003 + 0.3 * waved
    lost |= (np.abs(np.gradient(sunk)) > 0.03) & (rng.random(len(yaw)) < 0.6)
    pan = np.diff(yaw, append=yaw[-1]) * focal * ~lost
    unsteady = rng.uniform(0.001, 0.012) * zoom * (habits.stand in STANDS[:3] or rng.random() ** 9)
    tilt = np.gradient(0.4 * sunk + (unsteady + 0.07 * waved) * _wobble(len(yaw), 0.7, rng)) * ~lost
    moves = pan, tilt, np.gradient(np.log(zoom)) * ~lost, pan / focal**2
    camera = CameraSteps(*(v[steps] for v in (*moves, ~lost)), np.ones(len(steps), bool))

    now = steps[::STEPS_A_SECOND]
    kits = tuple(rng.choice(list(RGB), 2, replace=False).tolist())
    people = _people(half, rig, habits, kits, seconds, yaw[now], focal[now], sunk[now], rng)
    signals = Signals(
        camera, people, no_landmarks(), silence(len(seconds)), Scenes.of_one_shot(len(steps))
    )
    parts = tuple(
        source(end - start, number, recorded_at=MORNING + timedelta(seconds=start))
        for number, (start, end) in enumerate(spans)
    )
    pose = _found_pose(yaw[now], focal[now], habits, rng)
    return Filmed(half, Footage(parts, lambda: signals), pose, seconds, kits)


@dataclass(frozen=True)
class _Rig:
    spot: np.ndarray
    height: float
    body: float
    """A player's height. On a small pitch, all else is larger in place of that."""
    focal: float
    view_wh: tuple[float, float]
    pixels: int

    @staticmethod
    def at_random(habits, rng):
        growth, between = rng.uniform(1.2, 1.7) if habits.youth else 1, rng.uniform
        along = between(-45, 45) if rng.random() < 0.7 else between(-8, 8)
        spot, height, degrees = (along, -34 - between(2, 9)), between(1.5, 2.6), between(50, 68)
        if habits.stand == "behind a goal":
            spot = -52.5 - between(3, 12), between(-32, 32)
        elif habits.stand == "mast":
            spot, height = (along / 3, -34 - between(4, 14)), between(4, 8)
        elif habits.stand == "fixed":
            spot, height, degrees = (along / 8, -34 - between(14, 26)), between(7, 12), 104
        view_wh = (0.28, 0.5) if habits.stand == "upright" else (0.5, 0.28)
        focal = 0.5 / np.tan(np.radians(degrees) / 2)
        pixels = 1920 if habits.stand == "fixed" else int(rng.choice([1280, 1280, 1920]))
        spot = np.array(spot) * rng.choice([-1, 1], 2)
        return _Rig(spot, height * growth, 1.73 * growth, focal, view_wh, pixels)

    def polar(self, places):
        """The bearing, to the right of the centre spot's, and the distance."""
        ahead, offset = -self.spot / np.linalg.norm(self.spot), places - self.spot
        bearing = np.arctan2(offset @ (ahead[1], -ahead[0]), offset @ ahead)
        return bearing, np.linalg.norm(offset, axis=-1)


def _operate(half, rig, habits, rng):
    """For each step: the yaw, the zoom, how far the phone has sunk and how hard it is waved."""
    count, between = len(half.ball), rng.uniform

    def during(start, end):
        return slice(*(max(0, int(time * STEPS_A_SECOND)) for time in (start, end)))

    crowd = np.nanmedian(half.players, axis=1).repeat(STEPS_A_SECOND, axis=0)[:count]
    target, sunk, waved = half.ball.copy(), np.zeros(count), np.zeros(count)
    tiring, excitable, loyal = between(0, 0.8) * habits.lapses, between(), between()
    for last, restart in half.waits():
        wait = target[during(last.end + between(0, 0.5), restart.start)]
        if len(wait) > 3 * STEPS_A_SECOND:
            shares = 0, between(0.05, 0.45), between(0.6, 0.9), 1
            rest = wait[0] + (wait[0] - half.ball[during(last.end - 0.4, last.end)][:1].mean(0))
            for axis, (first, final) in enumerate(zip(np.nan_to_num(rest), wait[-1], strict=True)):
                ends = first, first, final, final
                wait[:, axis] = np.interp(np.linspace(0, 1, len(wait)), shares, ends)
            if rng.random() > loyal:  # the players are more to look at than a dead ball
                watching = during(last.end + between(1, 5), restart.start - between(0, 6))
                target[watching] += between(0.4, 1) * (crowd - target)[watching]
        if restart.start - last.end > 15 and rng.random() < tiring:
            sunk[during(last.end + between(4, 14), restart.start - between(-2, 8))] = 1
        thrill = {"goal": 1, "shot": 0.2}.get(last.kind, 0.02) * last.home * habits.lapses
        if rng.random() < thrill * excitable:
            waved[during(last.end + between(0, 1), last.end + between(2, 6))] = 1
    aim, distance = rig.polar(target + between(0.05, 0.4) * (crowd - target))
    for start in between(0, half.seconds, int(half.seconds / between(25, 90)) * habits.lapses):
        aim[during(start, start + between(1, 3.5))] = aim[int(start * STEPS_A_SECOND)]
        waved[during(start, start + 2)] += rng.random() < 0.03

    zoom = np.ones(count)
    if habits.zooms:
        changes = np.r_[0, np.cumsum(between(4, between(12, 60), half.seconds)) * STEPS_A_SECOND]
        changes = changes[changes < count].astype(int)
        levels = distance[changes] / rig.body / between(14, 28) * between(0.7, 1.3, len(changes))
        zoom = _trailing(levels.clip(1, 2.7).repeat(np.diff(changes, append=count)), 0.5)
    yaw = _trailing(_trailing(aim, between(0.4, 1.3)), 0.3) * (habits.stand != "fixed")
    shake = np.radians(between(0.1, 0.4)) * (habits.stand in STANDS[:3])
    waved = _trailing(waved, 0.3)
    yaw += (shake + 0.12 * waved) * _wobble(count, 1, rng) + 4 * shake * _wobble(count, 10, rng)
    sunk = _trailing(sunk, 0.4)  # a lowered phone follows nothing
    return yaw + sunk * between(0, 0.5) * _wobble(count, 30, rng), zoom, sunk, waved


def _stretch(half, seconds, rng):
    """A short recording often has a shot in it, or stops soon after one."""
    if seconds is None or seconds >= half.seconds:
        return 0, half.seconds
    wanted = ["goal"] if rng.random() < 0.4 else ["shot", "corner"]
    around = rng.choice([event.start for event in half.events if event.kind in wanted] or [0])
    after = rng.uniform(3, 35) if rng.random() < 0.5 else rng.uniform(0.1, 0.9) * seconds
    start = int(np.clip(around + after - seconds, 0, half.seconds - seconds))
    return start, start + seconds


def _bursts(half, rng):
    """From the ball's nearing a goal until a little after it has left, or stopped, or gone in."""
    near = np.abs(half.ball[::STEPS_A_SECOND, 0]) > HALF_SIZE[0] - rng.uniform(28, 42)
    near &= ~flags_for(((a.end + 1, b.start - 1) for a, b in half.waits()), len(near))
    for start, end in runs(~near):
        near[start:end] = end - start < 6
    goals = np.array([event.start for event in half.events if event.kind == "goal"])
    spans, keen, lingering = [], rng.uniform(0.5, 1), rng.uniform(4, 13)
    for first, last in runs(near):
        scored = goals[(goals > first - 3) & (goals < last + 3)]
        start = max(0, min([first - rng.uniform(0, 6), *(scored - 4)]), *(e for _, e in spans[-1:]))
        end = scored[0] + rng.uniform(5, 22) if len(scored) else last + rng.uniform(1, lingering)
        if end - start > 6 and (len(scored) or rng.random() < keen):
            spans.append((int(start), min(int(end), half.seconds)))
    return spans


def _people(half, rig, habits, kits, seconds, yaw, focal, sunk, rng):
    places, shirts = _everyone(half, habits, kits, rng)
    bearing, distance = rig.polar(places[seconds])
    aside = bearing - yaw[:, None]
    x = focal[:, None] * np.tan(aside)
    metre = focal[:, None] / (distance * np.cos(aside))
    height = metre * rig.body * rng.normal(1, 0.05, len(shirts))
    pixels, sharp = height * rig.pixels, rng.uniform(0.7, 1.3)
    recall = rng.uniform(0.8, 0.95) * ramp(pixels * sharp, *FOUND_PIXELS)
    with np.errstate(invalid="ignore"):
        in_view = (np.abs(x) < rig.view_wh[0]) & (np.abs(aside) < 1.2) & (distance > 4)
    second, who = np.nonzero(in_view & (sunk[:, None] < 0.5) & (rng.random(x.shape) < recall))
    x, metre, height, pixels = (v[second, who] for v in (x, metre, height, pixels))

    def noise(scale, *shape):
        return scale * rng.standard_normal((len(who), *shape), np.float32)

    stride = places[seconds[second] + 1, who] - places[seconds[second], who]
    ray = (places[seconds[second], who] - rig.spot) / distance[second, who, None]
    across = (stride[:, 0] * ray[:, 1] - stride[:, 1] * ray[:, 0]) / np.cos(aside[second, who])
    nearing = -(stride * ray).sum(axis=1) * (rig.height - 0.6 * rig.body) / distance[second, who]
    velocity = np.column_stack([across, nearing]) / rig.body
    blur = rng.uniform(0.6, 1.6)
    velocity += noise(blur, 2) * VELOCITY_NOISE * np.where(noise(1) > 0.9, 7, 1)[:, None]
    velocity[noise(1) > 1.7] = np.nan
    feet = -0.06 + metre * rig.height + height * noise(blur * FEET_NOISE)
    height = height * np.exp(noise(blur * HEIGHT_NOISE))
    false = rng.random(len(who)) < rng.uniform(0, 0.1)
    x[false], velocity[false] = (
        rng.uniform(-1, 1, false.sum()) * rig.view_wh[0],
        noise(0.4, 2)[false],
    )
    mixed = rng.random(len(who)) < rng.uniform(0.02, 0.12)
    shirt = shirts[who] + noise(4, 3) + mixed[:, None] * noise(25, 3)
    return People(
        second=second,
        xyxy=np.column_stack([x - height / 6, feet - height, x + height / 6, feet]),
        score=np.full(len(who), 0.7),
        whole=feet < rig.view_wh[1],
        shirt=shirt,
        shorts=np.tile((15.0, 0, 0), (len(who), 1)),
        ground=np.tile((50.0, -30, 30), (len(who), 1)),
        path=velocity[:, None].repeat(STEPS_A_SECOND, axis=1),
    )


def _everyone(half, habits, kits, rng):
    """The places and shirts of the players, a referee, spectators and the next pitch's game."""
    playing, keepers = np.ones(len(half.home), bool), half.keepers
    for side in (True, False) if habits.youth else ():
        outfield = np.setdiff1d(np.flatnonzero(half.home == side), keepers)
        playing[rng.choice(outfield, rng.integers(3, 6), replace=False)] = False
    spare = [name for name in rng.permutation(list(RGB)) if name not in kits]
    names = np.where(half.home | habits.one_kit, *kits).astype(object)
    names[keepers] = spare[:2] if rng.random() < 0.85 else names[keepers]

    crowd = np.nanmean(half.players, axis=1)
    referee = 0.6 * half.ball[::STEPS_A_SECOND] + 0.4 * crowd + rng.normal(0, 6, 2)
    referee = gaussian_filter1d(referee, 3, axis=0)[:, None]
    around = rng.uniform((-58, 36), (58, 40), (SPECTATORS, 2)) * rng.choice(
        [-1, 1], (SPECTATORS, 2)
    )
    around[:3] = rng.uniform((55, -20), (60, 20), (3, 2)) * rng.choice([-1, 1], (3, 1))
    around = np.tile(around, (len(crowd), 1, 1))
    beyond = np.roll(half.players[::-1, ::4], 700, axis=0) * 0.65 + (0, rng.choice([-75, 75]))
    others = [spare[2], *(spare[3 + n % 2] for n in range(beyond.shape[1]))]
    shirts = [*(RGB[name] for name in (*names[playing], *others))]
    shirts += rng.integers(20, 200, (SPECTATORS, 3)).tolist()
    return np.hstack([half.players[:, playing], referee, beyond, around]), lab(shirts)


def _found_pose(yaw, focal, habits, rng):
    count, moving = len(yaw), habits.stand != "fixed"
    astray = rng.lognormal(0, 0.5) * moving * (1 + habits.zooms) * (1 + habits.lapses)
    zoom_error = ZOOM_NOISE * astray * _wobble(count, 20, rng) + rng.normal(
        0, 0.08 if moving else 0.3
    )
    found = yaw * np.exp(rng.normal(0, 0.05)) + YAW_NOISE * astray * _wobble(count, 20, rng)
    return Pose(found - found.mean(), focal * np.exp(zoom_error), lens_known=moving)


def _trailing(values, seconds):
    share = min(1, 1 / (seconds * STEPS_A_SECOND))
    return values[0] + lfilter([share], [1, share - 1], values - values[0])


def _wobble(count, samples, rng):
    """Noise of unit size that changes over about so many samples."""
    return gaussian_filter1d(rng.normal(size=count), samples) * (3.5 * samples) ** 0.5
