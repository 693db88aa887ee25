"""Measurements on a timeline: the camera, the people, the scenery and the sound.

Places are in *picture units*: the origin is the picture's centre, x runs right, y runs down and
the picture's longer side is 1. Colours are CIELAB. Every table is a set of arrays with one row
per step, tick, person or landmark, so pieces join by concatenation.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from matchreel.domain.arrays import Flags, Floats, Ints, Pixels

STEPS_A_SECOND = 5
"""How often motion is measured. People are looked for once a second."""
TICKS_A_SECOND = 10
"""How often sound is measured."""


@dataclass(frozen=True)
class Table:
    """Arrays that share their first axis."""

    def columns(self) -> dict[str, NDArray[Any]]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __len__(self) -> int:
        return len(getattr(self, fields(self)[0].name))

    def __getitem__(self, rows: Flags | Ints | slice) -> Self:
        return replace(self, **{name: values[rows] for name, values in self.columns().items()})

    @classmethod
    def joined(cls, tables: Sequence[Self]) -> Self:
        names = tables[0].columns()
        return cls(**{name: np.concatenate([getattr(t, name) for t in tables]) for name in names})


@dataclass(frozen=True)
class CameraSteps(Table):
    """How the camera moved from each step to the next."""

    pan: Floats
    """Picture units at the centre; positive when the camera turns right."""
    tilt: Floats
    """Positive when the camera turns down."""
    zoom: Floats
    """The logarithm of the magnification; positive when zooming in."""
    bend: Floats
    """How much more the edges moved than the centre: pan / focal length squared."""
    followed: Flags
    """False across a cut, a whip pan or a blank picture, where the motion is unknown."""
    readable: Flags
    """False where the file gave no frame."""


@dataclass(frozen=True)
class People(Table):
    """Everyone who was seen, in order of time."""

    second: Ints
    xyxy: Floats
    """Shape (n, 4)."""
    score: Floats
    whole: Flags
    """False when the picture's edge cuts the box, so that its height says nothing."""
    shirt: Floats
    """Shape (n, 3), as are `shorts` and `ground`."""
    shorts: Floats
    ground: Floats
    """What the person stands on."""
    path: Floats
    """Shape (n, steps a second, 2): own motion in each of the next steps, without the camera's,
    in body heights a second. NaN once the trajectory is lost."""

    @property
    def x(self) -> Floats:
        return (self.xyxy[:, 0] + self.xyxy[:, 2]) / 2

    @property
    def feet(self) -> Floats:
        return self.xyxy[:, 3]

    @property
    def height(self) -> Floats:
        return self.xyxy[:, 3] - self.xyxy[:, 1]

    @property
    def velocity(self) -> Floats:
        """Shape (n, 2): the mean over the second. NaN for a person who was never followed."""
        steps = np.isfinite(self.path).sum(axis=1)
        return np.asarray(np.nansum(self.path, axis=1) / np.where(steps, steps, np.nan))


@dataclass(frozen=True)
class Landmarks(Table):
    """Recognisable spots in the scenery, noted every few seconds to anchor the pan."""

    second: Ints
    xy: Floats
    descriptor: Pixels
    """Shape (n, 32): ORB bits."""


@dataclass(frozen=True)
class Sound(Table):
    """Levels in dB of full scale, for each tick."""

    rumble: Floats
    """Below the voices: mostly wind."""
    voices: Floats
    tone_hz: Floats
    """The strongest pitch in a whistle's range."""
    tone: Floats
    """That pitch's level."""
    tone_clarity: Floats
    """dB by which it stands above the pitches around it."""
    thump: Floats
    """dB by which the sharpest knock stands above what came just before and just after."""
    pop: Floats
    """The same for a hollow knock, such as a racket's, which may echo. Shoes squeak above it."""
    pop_level: Floats


@dataclass(frozen=True)
class Scenes(Table):
    """What the picture is like at each step."""

    cut: Floats
    """Seconds after the step by which another shot has begun; NaN if the next is of this shot."""
    surface: Floats
    """The share of the picture that has the colour of the ground."""
    bulk: Floats
    """The share of its lower part under things that are too big to be distant players."""
    edges: Floats
    lag: Floats
    """Seconds after the step at which its frame was taken. NaN for a step that was passed over:
    its motion is then the mean over the steps around it."""
    clock: Floats
    """The seconds that a game clock on screen shows; NaN where none was read."""

    @staticmethod
    def of_one_shot(steps: int) -> "Scenes":
        plain = np.array([np.nan, 1, 0, 0, 0, np.nan], np.float32)
        return Scenes(*np.repeat(plain[:, None], steps, 1))


@dataclass(frozen=True)
class Signals:
    """Everything measured over some whole seconds of video."""

    camera: CameraSteps
    people: People
    landmarks: Landmarks
    sound: Sound
    scenes: Scenes

    @property
    def seconds(self) -> int:
        return len(self.camera) // STEPS_A_SECOND

    @staticmethod
    def joined(parts: Sequence["Signals"]) -> "Signals":
        """The parts end to end on one timeline."""
        starts = np.cumsum([0] + [part.seconds for part in parts[:-1]])
        placed = list(zip(parts, starts, strict=True))
        return Signals(
            CameraSteps.joined([part.camera for part in parts]),
            People.joined([replace(p.people, second=p.people.second + at) for p, at in placed]),
            Landmarks.joined(
                [replace(p.landmarks, second=p.landmarks.second + at) for p, at in placed]
            ),
            Sound.joined([part.sound for part in parts]),
            Scenes.joined([part.scenes for part in parts]),
        )


def rows_by_second(second: Ints, seconds: int) -> list[slice]:
    """For each second, the rows that a sorted `second` column gives to it."""
    edges = np.searchsorted(second, np.arange(seconds + 1)).tolist()
    return [slice(edges[index], edges[index + 1]) for index in range(seconds)]
