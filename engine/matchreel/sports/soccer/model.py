"""Small networks that say, for each second and each end, what is likely to be happening.

Each is a stack of dilated convolutions over time, which sees about half a minute each way.
`python -m training.soccer` makes the file that ships.
"""

from dataclasses import dataclass, fields
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy.special import expit

from matchreel.domain.arrays import Floats, Ints
from matchreel.domain.footage import Footage

MODEL = Path(__file__).with_name("model.npz")
DILATIONS = (1, 2, 4, 8, 16, 1, 2)
GAP_SECONDS = 40
"""The most of a pause between two files that the network is shown. It sees no further."""
CLIP_SECONDS = 75
"""With no clock to go by, a pause is taken to lie between two files shorter than this."""


@dataclass(frozen=True)
class Chances:
    """Probabilities, each of shape (2, seconds) for `features.ENDS`."""

    shot: Floats
    """That a shot at this goal is struck in this second, whether or not it goes in."""
    goal: Floats
    corner: Floats
    goal_kick: Floats
    kickoff: Floats
    """This and the next three are the same for either end."""
    throw_in: Floats
    free_kick: Floats
    stopped: Floats
    attack: Floats
    """That the ball is in play in this last third, with the attackers."""
    after_goal: Floats
    """That the last thing to happen was a goal at this end."""


OUTPUTS = tuple(field.name for field in fields(Chances))
Weights = dict[str, Floats]


@cache
def shipped_weights() -> Weights:
    with np.load(MODEL) as stored:
        return {name: values.astype(np.float32) for name, values in stored.items()}


def judge(features: Floats, footage: Footage, weights: Weights) -> Chances:
    """By the mean log odds of the networks. Each of their weights has a first axis for them."""
    inputs, rows = with_gaps(features, footage)
    logits = np.mean([_logits(inputs, weights, n) for n in range(len(weights["in"]))], axis=0)
    return Chances(*np.moveaxis(expit(logits[:, rows]), 2, 0))


def _logits(inputs: Floats, weights: Weights, network: int) -> Floats:
    def linear(values: Floats, name: object) -> Floats:
        return np.asarray(values @ weights[f"{name}"][network] + weights[f"{name}_bias"][network])

    hidden = linear((inputs - weights["centre"][network]) * weights["scale"][network], "in")
    for layer, step in enumerate(DILATIONS):
        padded = np.pad(np.maximum(hidden, 0), ((0, 0), (step, step), (0, 0)))
        taps = [padded[:, tap * step :][:, : hidden.shape[1]] for tap in range(3)]
        hidden += linear(np.concatenate(taps, 2), layer)
    return linear(np.maximum(hidden, 0), "out")


def with_gaps(features: Floats, footage: Footage) -> tuple[Floats, Ints]:
    """The features with blank seconds for the pauses between files and at both ends, and one more
    feature that is set for all others. Also the rows that those have."""
    gaps = np.zeros(features.shape[1], int)
    gaps[footage.starts] = np.minimum(pauses_of(footage), GAP_SECONDS)
    rows = np.arange(len(gaps)) + gaps.cumsum()
    inputs = np.zeros((2, rows[-1] + 1 + GAP_SECONDS, features.shape[2] + 1), np.float32)
    inputs[:, rows, :-1], inputs[:, rows, -1] = features, 1
    return inputs, rows


def pauses_of(footage: Footage) -> list[float]:
    """As `Footage.pauses`, but with a guess where the clock does not say. The first is long."""
    clips = (max(a.seconds, b.seconds) < CLIP_SECONDS for a, b in pairwise(footage.parts))
    known = zip(footage.pauses[1:], clips, strict=True)
    return [np.inf, *(GAP_SECONDS * short if pause is None else pause for pause, short in known)]
