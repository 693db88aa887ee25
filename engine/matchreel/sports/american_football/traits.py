"""Describes a play by the camera's motion: its stages, net pan, speed, tilt and angle.

These are the five features of Lazarescu and Venkatesh (ICME 2003), as numbers where they have
symbols. Pans are in rough yards and count as forwards the way that the main stage goes, so neither
the resolution nor the direction of play shows in them.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from matchreel.domain.arrays import Floats
from matchreel.domain.signals import STEPS_A_SECOND
from matchreel.signals.series import runs
from matchreel.sports.american_football.motion import MotionSteps

STAGE_SHARE = 0.12
"""Of the top speed. A slower pan is the camera at rest, between two stages."""
STAGE_YARDS = 1.5
"""A shorter pan is shake."""
MOST_STAGES = 4
UNDER_WAY_SHARE = 0.3
"""Of its top speed, from which the main stage counts as begun."""
OPENING_STEPS = round(1.6 * STEPS_A_SECOND)
"""Long enough for the snap and the hand-off, and too short for a throw."""
CRAWL = 1.0
"""Yards a second, added to speeds so that the ratio of two tiny ones means nothing."""


class Traits(NamedTuple):
    """Distances, speeds and ratios are logarithms. Times are seconds."""

    stages: float
    length: float
    drop_back: float
    advance: float
    run_back: float
    net_pan: float
    early_pan: float
    middle_pan: float
    late_pan: float
    """The net pan after 1.4, 2.4 and 3.6 s, in which a runner only gets back to the line."""
    opening_speed: float
    top_speed: float
    surge: float
    """How suddenly the main stage gathers speed: a throw does at once, a runner by degrees."""
    braking: float
    release_time: float
    rise_time: float
    pocket_time: float
    first_speed: float
    second_speed: float
    third_speed: float
    """In the main stage's first seconds, as shares of its top speed."""
    speed_after: float
    """Just after the top speed: a runner keeps it up, a catch halves it."""
    closing_speed: float
    tilt: float
    top_tilt: float
    tilt_burst: float
    tilt_time: float
    tilt_at_release: float
    early_tilt: float
    early_angle: float
    angle: float
    opening_pace: float
    """Of the players; 0 where none is seen."""


@dataclass(frozen=True)
class PlayMotion:
    """Where the camera went in a play."""

    traits: Traits
    fastest_step: int
    """The step at which it turned fastest."""
    rightwards: bool


def play_motion(motion: MotionSteps) -> PlayMotion:
    """Describes the motion from a snap to its whistle."""
    yards = motion.view_yards / motion.magnification
    pan, tilt = motion.pan * yards, motion.tilt * yards
    stages = _stages(pan)
    main = max(stages, key=lambda stage: _way(pan[stage] ** 2))
    fastest_step = main.start + int(np.abs(pan[main]).argmax())
    rightwards = bool(pan[fastest_step] > 0)
    pan = pan if rightwards else -pan
    top = pan[fastest_step] + CRAWL
    release = main.start + int(np.argmax(pan[main] >= UNDER_WAY_SHARE * pan[fastest_step]))
    place, sideways = np.cumsum(pan) / STEPS_A_SECOND, np.abs(tilt)
    change = np.gradient(pan) * STEPS_A_SECOND / top
    speeds = np.hypot(pan, tilt)

    def share(step: int, first: float, last: float) -> float:
        """The mean pan between two times after a step, over the top speed."""
        start, end = (step + round(seconds * STEPS_A_SECOND) for seconds in (first, last))
        return float(pan[start:end].sum() / (end - start) / top)

    def net_pan_after(seconds: float) -> float:
        return float(np.arcsinh(_way(pan[: round(seconds * STEPS_A_SECOND)])))

    early = slice(release + STEPS_A_SECOND)
    traits = Traits(
        stages=min(len(stages), MOST_STAGES),
        length=np.log(len(pan) / STEPS_A_SECOND),
        drop_back=np.log1p(-place[: fastest_step + 1].min(initial=0)),
        advance=np.log1p(place[fastest_step:].max() - place[: fastest_step + 1].min(initial=0)),
        run_back=np.log1p(place[fastest_step:].max() - place[-1]),
        net_pan=np.arcsinh(place[-1] / 5),
        early_pan=net_pan_after(1.4),
        middle_pan=net_pan_after(2.4),
        late_pan=net_pan_after(3.6),
        opening_speed=np.log(np.abs(pan[:OPENING_STEPS]).max() + CRAWL),
        top_speed=np.log(top),
        surge=np.log(change[: fastest_step + 1].max(initial=0) + 0.1),
        braking=np.log(0.1 - change[fastest_step:].min(initial=0)),
        release_time=min(release / STEPS_A_SECOND, 7),
        rise_time=np.log1p((fastest_step - release) / STEPS_A_SECOND),
        pocket_time=min((speeds[:release] < STAGE_SHARE * top).sum() / STEPS_A_SECOND, 4),
        first_speed=share(release, 0, 0.8),
        second_speed=share(release, 0.8, 1.8),
        third_speed=share(release, 1.8, 3.2),
        speed_after=share(fastest_step, 1, 2.4),
        closing_speed=share(len(pan), -1.6, 0),
        tilt=np.log1p(_way(sideways)),
        top_tilt=np.log(sideways.max() + CRAWL / 3),
        tilt_burst=np.log((sideways.max() + 0.1) / (sideways.mean() + 0.1)),
        tilt_time=np.tanh((sideways.argmax() - release) / STEPS_A_SECOND / 2),
        tilt_at_release=np.log(sideways[release:][:OPENING_STEPS].mean() + CRAWL / 3),
        early_tilt=np.log(abs(_way(tilt[early])) + 0.3),
        early_angle=np.arctan2(abs(_way(tilt[early])), _way(np.abs(pan[early]))),
        angle=np.arctan2(abs(_way(tilt)), abs(place[-1])),
        opening_pace=np.tanh(np.nan_to_num(motion.pace[:OPENING_STEPS]).mean()),
    )
    return PlayMotion(
        Traits(*(round(float(trait), 3) for trait in traits)), fastest_step, rightwards
    )


def _stages(pan: Floats) -> list[slice]:
    """The stretches in which the camera turns one way. There is always one."""
    moving = STAGE_SHARE * np.abs(pan).max()
    stages = [slice(*run) for way in (1, -1) for run in runs(way * pan > moving)]
    return [s for s in stages if abs(_way(pan[s])) > STAGE_YARDS] or [slice(0, len(pan))]


def _way(speeds: Floats) -> float:
    return float(speeds.sum() / STEPS_A_SECOND)
