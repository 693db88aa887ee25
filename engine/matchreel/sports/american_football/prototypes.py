"""Judges some numbers by the prototypes that they lie closest to.

`python -m training.gridiron` makes the file that ships.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from matchreel.domain.arrays import Floats

DEFAULTS = Path(__file__).with_name("prototypes.json")


@dataclass(frozen=True)
class Prototypes:
    names: tuple[str, ...]
    """The possible answers."""
    usual: Floats
    """Shape (numbers,): their mean."""
    axes: Floats
    """Shape (numbers, dimensions): into the space in which distance means difference."""
    centres: Floats
    """Shape (names, prototypes, dimensions)."""
    weights: Floats
    """Shape (names, prototypes): the logarithm of each one's pull."""

    def placed(self, numbers: Floats) -> Floats:
        return np.asarray((numbers - self.usual) @ self.axes)

    def scores(self, numbers: Floats) -> Floats:
        """Shape (n, names): the logarithm of each answer's probability."""
        apart = ((self.placed(numbers)[:, None, None] - self.centres) ** 2).sum(axis=3)
        return normalised(np.logaddexp.reduce(self.weights - apart / 2, axis=2))

    def odds(self, numbers: Floats) -> Floats:
        """The log odds of the second of two answers."""
        return np.asarray(np.diff(self.scores(numbers), axis=1)[:, 0])


@dataclass(frozen=True)
class Classifiers:
    """The four questions that are asked of a game."""

    snap: Prototypes
    whistle: Prototypes
    kind: Prototypes
    lane: Prototypes


def normalised(scores: Floats) -> Floats:
    return np.asarray(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))


@cache
def default_classifiers() -> Classifiers:
    def prototypes(names: list[str], **arrays: list[float]) -> Prototypes:
        return Prototypes(tuple(names), **{name: np.array(v) for name, v in arrays.items()})

    stored = json.loads(DEFAULTS.read_text())
    return Classifiers(**{question: prototypes(**fields) for question, fields in stored.items()})
