"""Chooses an event's first and last shot with a hidden Markov model of how directors show one.

The event's shot is followed by reactions in close-up, perhaps replays, and then the main camera
again. Every run of shots around it is scored as "other play, the event, other play", and the
likeliest is the event. The probabilities are set from that convention, not trained.
"""

from collections.abc import Sequence

import numpy as np

from matchreel.signals.viterbi import best_labels
from matchreel.sports.broadcast.camera_shots import FRAMINGS, CameraShot

BEFORE, LEAD, KEY, REACTION, REPLAY, AFTER = range(6)
SIGNS = np.log(
    [
        # far, medium, close, replay
        [0.60, 0.15, 0.20, 0.05],  # before: any play
        [0.40, 0.40, 0.19, 0.01],  # lead: the move, or the taker of a set piece
        [0.70, 0.20, 0.09, 0.01],  # key: the shot that holds the moment
        [0.03, 0.32, 0.64, 0.01],  # reaction
        [0.01, 0.01, 0.01, 0.97],  # replay
        [0.70, 0.12, 0.16, 0.02],  # after: any play
    ]
)
USUAL_SECONDS = np.array([14.0, 4.0, 14.0, 4.0, 6.0, 14.0])
"""The mean length of a shot in each state, which is taken to be exponential."""
MOVE_CHANCES = [
    [0.4, 0.2, 0.4, 0, 0, 0],
    [0, 0.3, 0.7, 0, 0, 0],
    [0, 0, 0, 0.5, 0.1, 0.4],
    [0, 0, 0, 0.5, 0.2, 0.3],
    [0, 0, 0, 0, 0.6, 0.4],
    [0, 0, 0, 0, 0, 1],
]
NEVER = 1e-30
MOVES = np.log(np.array(MOVE_CHANCES) + NEVER)
OPENING = np.log(np.array([0.6, 0.2, 0.2, 0, 0, 0]) + NEVER)


def event_shots(shots: Sequence[CameraShot], key: int) -> tuple[int, int]:
    """The first and last live shot of the event whose moment is in shot `key`.

    The search runs from the last far view before that shot to the first one after it.
    """
    far = [at for at, shot in enumerate(shots) if shot.framing == "far" and not shot.replay]
    first = max((at for at in far if at < key), default=0)
    last = min((at for at in far if at > key), default=len(shots) - 1)

    around = shots[first : last + 1]
    signs = [len(FRAMINGS) if shot.replay else FRAMINGS.index(shot.framing) for shot in around]
    seconds = np.array([shot.seconds for shot in around])[:, None]
    scores = SIGNS.T[signs] - np.log(USUAL_SECONDS) - seconds / USUAL_SECONDS
    scores[(np.arange(first, last + 1)[:, None] == key) != (np.arange(len(SIGNS)) == KEY)] = -np.inf
    states = best_labels(scores.T, MOVES, OPENING).tolist()
    inside = [first + at for at, state in enumerate(states) if LEAD <= state <= REACTION]
    return inside[0], inside[-1]
