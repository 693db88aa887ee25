"""Ball hits and applause, on the footage's timeline."""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import maximum_filter1d, median_filter, minimum_filter1d

from matchreel.domain.arrays import Flags, Floats, Ints
from matchreel.domain.signals import TICKS_A_SECOND, Sound
from matchreel.signals.series import flags_for, peaks, ramp, runs
from matchreel.signals.sound_events import INAUDIBLE_DB

POP_DB = (12.0, 22.0)
"""From a pop that is just sharper than any syllable to one that is plainly a ball."""
ECHO_TICKS = 3
DRIBBLE_SECONDS, DRIBBLE_WAVER_SECONDS, DRIBBLE_DB = 0.95, 0.15, 5.0
"""A ball that is bounced before a serve pops faster than this, as evenly and as equally loud."""
DRIBBLE_POP_DB = 15.0
"""Footsteps are as even but duller, and may have a hit among them."""
QUICKEST_SECONDS, SLOWEST_SECONDS = 0.7, 3.2
"""From one hit to the next. A bounce, or a wall's answer, comes sooner than the quickest."""
BEATS = (1.3, 1.7, 2.2)
"""The usual seconds between hits, from professionals to small children."""
RETURN_SECONDS, RETURN_DB = 0.45, 3.0
"""A fast serve may come back this soon. Its bounce would be more than so much fainter."""
FAINTER_DB, NEIGHBOURS = (8.0, 24.0), 5
"""Below the loudest of the pops on either side, from the other end's hits to mere bounces."""
OFF_BEAT_COST = 2.0
"""For the squared logarithm of a gap over the beat, against a plain hit's gain of 1."""
UNHEARD_COST, RETURN_COST = 0.7, 0.4
"""The most that a long gap costs, since a hit may have gone unheard, and a quick return."""

APPLAUSE_SECONDS = 1.5
"""A player's grunt and its echo are over sooner."""
FIRST_CLAP_TICKS = 4
"""A pop this close to applause is a clap."""
APPLAUSE_DB, LULL_SECONDS = 12.0, 12
"""Applause rises this far above the quietest moments so long before or after it."""
APPLAUSE_RUMBLE_DB = 0.0
"""Talk and wind are louder below the voices than among them. Hands are not."""
APPLAUSE_HISS_DB = (-16.0, 3.0)
"""Its treble against its middle: brighter than a shout, duller than birds."""


@dataclass(frozen=True)
class HitsAndApplause:
    pops: Floats
    """When something like a struck ball was heard."""
    plainness: Floats
    """Of each, from 0 to 1."""
    level: Floats
    applause: Flags
    """For each tick, as is `audible`."""
    audible: Flags

    def hits(self, start: float, end: float) -> Floats:
        """The pops that keep a rally's beat best, which leaves out bounces and footsteps."""
        among = slice(*np.searchsorted(self.pops, [start, end]))
        times, level = self.pops[among], self.level[among]
        if not len(times):
            return times
        loudest = maximum_filter1d(level, 2 * NEIGHBOURS + 1)
        gain = (1 + self.plainness[among]) / 2 * (1 - ramp(loudest - level, *FAINTER_DB))
        return times[max(_best_chain(times, level, gain, beat) for beat in BEATS)[1]]

    def applauded(self, start: float, end: float) -> bool:
        return bool(self.applause[int(start * TICKS_A_SECOND) : int(end * TICKS_A_SECOND)].any())


def find_hits_and_applause(sound: Sound) -> HitsAndApplause:
    applause = _applause(sound)
    sharp = (sound.pop > POP_DB[0]) & (sound.pop_level > INAUDIBLE_DB)
    sharp &= ~maximum_filter1d(applause, 2 * FIRST_CLAP_TICKS + 1)
    strength = np.where(sharp, sound.pop + sound.pop_level, -np.inf)
    ticks = np.sort(np.array(peaks(strength, INAUDIBLE_DB, ECHO_TICKS), int))
    plain = ticks[sound.pop[ticks] > DRIBBLE_POP_DB]
    ticks = np.setdiff1d(ticks, plain[_dribbled(plain, sound.pop_level[plain])])
    return HitsAndApplause(
        (ticks + 0.5) / TICKS_A_SECOND,
        ramp(sound.pop[ticks], *POP_DB),
        sound.pop_level[ticks],
        applause,
        sound.voices > INAUDIBLE_DB,
    )


def _best_chain(times: Floats, level: Floats, gain: Floats, beat: float) -> tuple[float, list[int]]:
    """The best balance of gains against being off this beat, and the pops that make it."""
    score, before = gain.astype(float), np.full(len(times), -1)
    for index in range(1, len(times)):
        gaps = times[index] - times[:index]
        cost = np.minimum(OFF_BEAT_COST * np.log(gaps / beat) ** 2, UNHEARD_COST)
        returned = (before[:index] < 0) & (gaps > RETURN_SECONDS)
        returned &= level[index] > level[:index] - RETURN_DB
        cost = np.where(gaps > QUICKEST_SECONDS, cost, np.where(returned, RETURN_COST, np.inf))
        joined = score[:index] - cost
        if joined.max() > 0:
            score[index], before[index] = gain[index] + joined.max(), joined.argmax()
    chain = [int(score.argmax())]
    while before[chain[-1]] >= 0:
        chain.append(int(before[chain[-1]]))
    return float(score.max()), chain[::-1]


def _dribbled(ticks: Ints, level: Floats) -> Flags:
    """Set for every pop in a quick, even run of three."""
    if len(ticks) < 3:
        return np.zeros(len(ticks), bool)
    gaps = np.diff(ticks) / TICKS_A_SECOND
    even = (np.abs(np.diff(gaps)) < DRIBBLE_WAVER_SECONDS) & (gaps[1:] < DRIBBLE_SECONDS)
    even &= np.ptp([level[:-2], level[1:-1], level[2:]], axis=0) < DRIBBLE_DB
    return np.asarray(np.convolve(even, np.ones(3)) > 0)


def _applause(sound: Sound) -> Flags:
    unbroken = round(APPLAUSE_SECONDS * TICKS_A_SECOND)
    level = median_filter(sound.voices, 5)
    lull = minimum_filter1d(level, 2 * LULL_SECONDS * TICKS_A_SECOND)
    hiss = median_filter(sound.tone - sound.voices, 5)
    clapping = (level > lull + APPLAUSE_DB) & (level > INAUDIBLE_DB)
    clapping &= (hiss > APPLAUSE_HISS_DB[0]) & (hiss < APPLAUSE_HISS_DB[1])
    clapping &= median_filter(sound.rumble - sound.voices, 5) < APPLAUSE_RUMBLE_DB
    return flags_for(runs(clapping, unbroken), len(sound))
