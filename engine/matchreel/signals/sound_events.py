"""Whistles, cheers and ball strikes, from the measured sound."""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import binary_closing, percentile_filter

from matchreel.domain.arrays import Floats
from matchreel.domain.signals import TICKS_A_SECOND, Sound
from matchreel.signals.series import ramp, runs

INAUDIBLE_DB = -75.0
"""Below this a track is silent, not quiet, and says nothing of the background."""
BACKGROUND_SECONDS, BACKGROUND_PERCENTILE = 60, 35

UNBROKEN_TICKS = 9
"""Talk dips between syllables, and a crowd does not: a cheer is judged by its dips."""
CHEER_DB = (5.0, 18.0)
"""Above the background: from the faintest cheer to a full one."""
CHEER_SECONDS = (0.8, 4.0)
"""From a gasp to a celebration."""
WIND_DB = 6.0
"""Wind is at least this much louder below the voices than among them. Shouts are not."""

WHISTLE_CLARITY_DB = 34.0
"""Voices and most birds stay below this."""
WHISTLE_OVER_VOICES_DB = -3.0
"""A shriek has overtones in the whistle's range, but far weaker ones than its own pitch."""
WHISTLE_WAVER_HZ = 300.0
"""A whistle holds its pitch from tick to tick. Birds slide."""
LOWEST_WHISTLE_HZ = 3200.0
REFEREE_HZ = 220.0
"""How far one referee's blasts stray from their usual pitch."""
NEXT_PITCH_DB = 16.0
"""This referee is never this much fainter than at their loudest."""

STRIKE_DB = 9.0


@dataclass(frozen=True)
class Cheer:
    start: float
    end: float
    strength: float
    """0 to 1, from how loud and how long it is."""


def cheers(sound: Sound) -> list[Cheer]:
    """The cheers in one file. One that the end of the file cuts short counts as a long one."""
    unbroken = percentile_filter(sound.voices, 25, UNBROKEN_TICKS, mode="reflect")
    rise = unbroken - _background(unbroken)
    elsewhere = np.maximum(sound.rumble - WIND_DB, sound.tone) - sound.voices  # wind, or birds
    vocal = percentile_filter(elsewhere, 50, UNBROKEN_TICKS) < 0
    raised = np.pad((rise > CHEER_DB[0]) & vocal, 5)
    last_heard = np.flatnonzero(sound.voices > INAUDIBLE_DB).max(initial=0)
    found = []
    cheering = binary_closing(raised, np.ones(5))[5:-5]
    for start, end in runs(cheering, round(CHEER_SECONDS[0] * TICKS_A_SECOND)):
        loudest = float(np.quantile(rise[start:end], 0.8))
        # The cheer begins where it takes off, not where the murmur before it did.
        onset = start + int(np.argmax(rise[start:end] > 0.6 * loudest))
        seconds = (end - onset) / TICKS_A_SECOND + CHEER_SECONDS[1] * (end >= last_heard - 5)
        strength = ramp(loudest, *CHEER_DB) * (0.3 + 0.7 * ramp(seconds, *CHEER_SECONDS))
        found.append(Cheer(onset / TICKS_A_SECOND, end / TICKS_A_SECOND, float(strength)))
    return found


def whistles(sound: Sound) -> list[float]:
    """When this referee blows: the pitch that is blown most, and loudest, is theirs."""
    shrill = (sound.tone_clarity > WHISTLE_CLARITY_DB) & (sound.tone > INAUDIBLE_DB)
    shrill &= sound.tone - sound.voices > WHISTLE_OVER_VOICES_DB
    shrill &= sound.tone_hz > LOWEST_WHISTLE_HZ
    steady = shrill[:-1] & shrill[1:] & (np.abs(np.diff(sound.tone_hz)) < WHISTLE_WAVER_HZ)
    blasts = runs(steady)
    if not blasts:
        return []
    start = np.array([first for first, _ in blasts]) / TICKS_A_SECOND
    hz = np.array([np.median(sound.tone_hz[first : last + 1]) for first, last in blasts])
    level = np.array([sound.tone[first : last + 1].max() for first, last in blasts])

    alike = np.abs(hz[:, None] - hz) < REFEREE_HZ
    referee = alike[np.argmax(alike @ 10 ** (level / 10))]
    start = start[referee & (level > level[referee].max() - NEXT_PITCH_DB)]
    return [float(time) for time in start[np.diff(start, prepend=-np.inf) > 1.5]]


def strikes(sound: Sound) -> list[float]:
    """Lone knocks. Clapping is a run of them, so it is left out."""
    ticks = np.flatnonzero(sound.thump > STRIKE_DB)
    gaps = np.diff(ticks, prepend=-np.inf, append=np.inf) / TICKS_A_SECOND
    return [float(tick) / TICKS_A_SECOND for tick in ticks[np.minimum(gaps[:-1], gaps[1:]) > 0.6]]


def _background(level: Floats) -> Floats:
    seconds = level[TICKS_A_SECOND // 2 :: TICKS_A_SECOND]
    audible = np.flatnonzero(seconds > INAUDIBLE_DB)
    if not len(audible):
        return np.zeros(len(level))
    window = min(BACKGROUND_SECONDS, 2 * len(audible))
    usual = percentile_filter(seconds[audible], BACKGROUND_PERCENTILE, window)
    return np.asarray(np.interp(np.arange(len(level)) / TICKS_A_SECOND, audible, usual))
