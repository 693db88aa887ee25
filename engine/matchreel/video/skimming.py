"""Chooses the frames that tell most for the least decoding.

A frame can be decoded only after all since the last key frame, which a phone records once a second.
So a key frame and the next step's cost a quarter of what all of that second's steps do.
"""

from collections.abc import Sequence

from matchreel.domain.signals import STEPS_A_SECOND
from matchreel.domain.source import Source
from matchreel.video.skipping import packets_between

COSTLY_BITS_A_SECOND = 3e6
"""Below this, decoding costs less than what is done with the frames."""
LONGEST_LEAP_SECONDS = 0.9
"""A player's course says little of where they will be after longer."""


def is_costly(source: Source) -> bool:
    return 8 * source.size_bytes / source.seconds > COSTLY_BITS_A_SECOND


def key_times(source: Source, start: float, end: float) -> list[float]:
    """Of the key frames that it pays to leap to, on a player's clock."""
    zero = source.first_timestamp
    packets = packets_between(source, zero + start, zero + end) if is_costly(source) else []
    return [packet.time - zero for packet in packets if packet.is_clean_key]


def skim(keys: Sequence[float], start: float, steps: int) -> dict[int, float]:
    """The steps to look at, from 0 to `steps`, each with the time of its frame.

    That time is within half a step of the step's own. A leap always follows a single step, which
    shows how everything moves.
    """
    nearest = {key: round((key - start) * STEPS_A_SECOND) for key in keys}
    step, time, may_leap = 0, start, False
    seen = {step: time}
    while step < steps:
        ahead = [
            key
            for key, at in nearest.items()
            if step < at <= steps and 0.5 / STEPS_A_SECOND < key - time <= LONGEST_LEAP_SECONDS
        ]
        if may_leap and ahead:
            step, time, may_leap = nearest[ahead[-1]], ahead[-1], False
        else:
            step, time, may_leap = step + 1, time + 1 / STEPS_A_SECOND, True
        seen[step] = time
    return seen
