"""Whether there is a game in the picture at all."""

import numpy as np

from matchreel.domain.arrays import Flags
from matchreel.signals.series import runs
from matchreel.sports.soccer.players import Players

BLIND_SECONDS = 5
"""With nobody in view for this long, the phone is pointing at the ground or the sky."""
FEWEST_PLAYERS = 2
MOVING_SPEED = 0.25
"""Body heights a second."""
LIVELY_SHARE, LIVELY_SECONDS = 0.2, 30
"""A file shows a game if players move about in this share of it, or for this long."""
PITCH_CHROMA, PITCH_LIGHTNESS = 70.0, (6.0, 97.0)
"""No pitch is more vivid, darker or brighter than this. Graphics and slides are."""


def in_view(players: Players) -> Flags:
    """For each second, whether the camera is on the players."""
    seen = np.ones(players.seconds, bool)
    for start, end in runs(players.count < FEWEST_PLAYERS, BLIND_SECONDS):
        seen[start:end] = False
    return seen


def shows_a_game(players: Players, start: int, end: float) -> bool:
    lightness, a, b = players.people.ground.T
    on_a_pitch = (np.hypot(a, b) < PITCH_CHROMA) & (lightness > PITCH_LIGHTNESS[0])
    real = players[on_a_pitch & (lightness < PITCH_LIGHTNESS[1])]
    # A path that is lost at once belongs to someone close and fast, not to someone still.
    moving = real[~(real.speed < MOVING_SPEED)]
    lively = (real.count >= FEWEST_PLAYERS) & (moving.count > 0)
    return bool(
        lively[start : int(np.ceil(end))].sum() >= min(LIVELY_SHARE * (end - start), LIVELY_SECONDS)
    )
