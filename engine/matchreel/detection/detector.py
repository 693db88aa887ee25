"""What a detector is given, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from matchreel.domain.arrays import Floats, Pixels
from matchreel.domain.signals import Table


@dataclass(frozen=True)
class Boxes(Table):
    xyxy: Floats
    """Shape (n, 4), in pixels of the picture that was searched."""
    score: Floats

    @staticmethod
    def none() -> "Boxes":
        return Boxes(np.zeros((0, 4), np.float32), np.zeros(0, np.float32))


@dataclass(frozen=True)
class EarlierFrame:
    gray: Pixels
    """At a reduced size, which all earlier frames share."""
    to_now: Floats
    """The 3 x 3 homography that undoes the camera's motion since."""


class PlayerFinder(Protocol):
    """Finds people in the successive looks at one piece of video, learning as it goes."""

    @property
    def costly(self) -> bool:
        """Whether a look is worth saving when last look's people can be followed instead."""

    def find(self, bgr: Pixels, earlier: Sequence[EarlierFrame]) -> Boxes: ...


@dataclass(frozen=True)
class Detector:
    key: str
    """Names the stored signals, so that one detector's are never taken for another's."""
    announcement: str
    """The line that tells the user which detector ran."""
    new_finder: Callable[[bool, str | None], PlayerFinder]
    """A new finder, thorough or thrifty, on a torch device if one is given."""
