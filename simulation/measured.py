"""A view's signals, worked out from the geometry with a detector's noise added.

This skips the video, so the rules of the game can be tested on whole matches in a moment.
"""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from matchreel.domain.footage import Footage
from matchreel.domain.signals import (
    STEPS_A_SECOND,
    TICKS_A_SECOND,
    CameraSteps,
    People,
    Scenes,
    Signals,
)
from matchreel.domain.source import Source
from matchreel.signals.landmarks import no_landmarks
from matchreel.signals.sound import sound_of
from simulation import sounds
from simulation.game import HEIGHT

SEEN_SHARE = 0.9


def source(seconds, number=0, **changes):
    """A description of a file that does not exist."""
    plain = Source(
        path=Path(f"part{number}.mp4"),
        number=number,
        fingerprint=f"part{number}",
        seconds=seconds,
        missing_seconds=0,
        first_timestamp=0,
        size_wh=(1920, 1080),
        fps=30,
        video_track=0,
        sound_track=1,
        colour_matrix="bt709",
        hdr_transfer=None,
        interlaced=False,
        indexed=True,
        recorded_at=None,
    )
    return replace(plain, **changes)


def footage(view, spans=None, blind=(), sound=False):
    """One file for each of `spans`. In the `blind` spans the phone points at the ground."""
    spans = [(int(start), int(end)) for start, end in spans or [(0, view.game.seconds)]]
    track = sounds.soundtrack(view.game) if sound else None
    rng, parts = np.random.default_rng(0), []
    for start, end in spans:
        looks = [
            replace(look, second=look.second - start)
            for second in range(start, end)
            if not any(first <= second < last for first, last in blind)
            for look in [_look(view, second, rng)]
        ]
        samples = track[start * sounds.RATE : end * sounds.RATE] if sound else None
        heard = sound_of(samples) if sound else silence(end - start)
        camera = _camera(view, start, end)
        scenes = Scenes.of_one_shot(len(camera))
        parts.append(Signals(camera, People.joined(looks), no_landmarks(), heard, scenes))
    sources = [source(end - start, number) for number, (start, end) in enumerate(spans)]
    return Footage(tuple(sources), lambda: Signals.joined(parts))


def silence(seconds):
    return sound_of(np.zeros(sounds.RATE, np.float32))[np.zeros(TICKS_A_SECOND * seconds, int)]


def _camera(view, start, end):
    times = np.arange(start * STEPS_A_SECOND, end * STEPS_A_SECOND + 1) / STEPS_A_SECOND
    yaw, focal = np.array([view.pose(time) for time in times]).T
    pan, known = np.diff(yaw) * focal[1:], np.arange(1, len(yaw)) < len(yaw) - 1
    zoom = np.diff(np.log(focal))
    return CameraSteps(pan, 0 * pan, zoom, pan / focal[1:] ** 2, known, np.ones(len(pan), bool))


def _look(view, second, rng):
    ground = view.people(second)
    x, feet, metre = view.project(ground, second)
    height = HEIGHT * metre * rng.normal(1, 0.05, len(x))
    later_x, later_feet, _ = view.project(view.people(second + 0.2), second)
    velocity = np.column_stack([later_x - x, later_feet - feet]) / 0.2 / height[:, None]
    people = People(
        second=np.full(len(x), second),
        xyxy=np.column_stack([x - height / 6, feet - height, x + height / 6, feet]),
        score=np.full(len(x), 0.7),
        whole=np.ones(len(x), bool),
        shirt=lab(view.shirts) + rng.normal(0, 4, (len(x), 3)),
        shorts=rng.normal((15, 0, 0), 4, (len(x), 3)),
        ground=rng.normal((50, -30, 30), 1.5, (len(x), 3)),
        path=velocity[:, None] + rng.normal(0, 0.2, (len(x), STEPS_A_SECOND, 2)),
    )
    return people[(np.abs(x) < 0.5) & (rng.random(len(x)) < SEEN_SHARE)]


def lab(rgb):
    return cv2.cvtColor(np.float32([rgb]) / 255, cv2.COLOR_RGB2Lab)[0]
