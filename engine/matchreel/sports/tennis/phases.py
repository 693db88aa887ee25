"""Splits one file into phases (rallies, missed serves, replays and breaks) with a segment model.

The method is that of "Audiovisual integration with Segment Models for tennis video parsing".
A phase is scored as a whole: by its length, by the steps of picture and the ticks of sound that
fall inside it, and by how it begins and ends. So picture and sound meet only at its boundaries,
and a rally that the microphone missed pays for that once, not at every tick.
"""

from dataclasses import dataclass

import numpy as np

from matchreel.domain.arrays import Flags, Floats
from matchreel.domain.play import PlayKind
from matchreel.domain.signals import STEPS_A_SECOND, TICKS_A_SECOND
from matchreel.signals.viterbi import best_segments
from matchreel.sports.tennis.evidence import Evidence
from matchreel.sports.tennis.kinds import BREAK, MISSED_SERVE, RALLY, REPLAY

UNIT_STEPS = 2
"""Phases begin and end on multiples of this."""
UNIT_SECONDS = UNIT_STEPS / STEPS_A_SECOND
UNIT_TICKS = round(UNIT_SECONDS * TICKS_A_SECOND)


@dataclass(frozen=True)
class Duration:
    """A log-normal spread of lengths in seconds, cut off at both ends."""

    shortest: float
    usual: float
    longest: float
    spread: float

    @property
    def units(self) -> int:
        return round(self.longest / UNIT_SECONDS)

    @property
    def scores(self) -> Floats:
        seconds = UNIT_SECONDS * np.arange(1, self.units + 1)
        unusual = (np.log(seconds / self.usual) / self.spread) ** 2 / 2
        return np.where(seconds > self.shortest - 1e-6, -unusual, -np.inf)


RALLY_LENGTH = Duration(2.0, 6.0, 60.0, 0.9)
MISSED_SERVE_LENGTH = Duration(1.2, 2.5, 4.0, 0.5)
SECOND_SERVE_WAIT = Duration(2.4, 7.0, 20.0, 0.6)
REPLAY_LENGTH = Duration(4.0, 8.0, 30.0, 0.6)
BREAK_LENGTH = Duration(0.4, 6.0, 12.0, 0.6)
"""A longer break is several of these, which follow each other at no cost."""

NEW_PHASE = -2.0
"""For anything but a break, so that a twitch or a knock is no phase."""
BACK_TO_BACK = -7.0
"""And for a rally with no break before it, as in an edited video."""
INNER_CUT, EDGE_CUT = -10.0, 0.7
"""For a cut in the middle of a rally, and at either end of one."""
UNHEARD = -1.5
"""For a rally of which the sound says nothing, though there is sound."""
UNHEARD_SHARE = 0.3
"""Of the evidence against it that the sound would otherwise give."""
SET_SECONDS = 1.2
"""The players are seen to be set within this long of a point's start."""
SAME_SIDE, LONE_HIT = 2.5, 2.0
"""For a short exchange after which the serve does not change sides, and if it has just one hit."""
CUTAWAY = -4.0
"""For a cut between the two serves, after which only a lone hit can vouch for a miss."""
REPLAYED_HIT = -1.5

SIDES = (-1, 1)
STATES = (BREAK, RALLY, REPLAY, *(kind for _ in SIDES for kind in (MISSED_SERVE, BREAK, RALLY)))
"""After the first three, a chain for each side: a serve is missed, and taken again from there."""
WAITING, PLAYING, REPLAYING = range(3)
MISSING, READYING, RETAKING = (list(range(first, len(STATES), 3)) for first in (3, 4, 5))
FREE = [WAITING, PLAYING, REPLAYING, *MISSING]
"""The states that may follow a finished phase."""
FINISHED = [WAITING, PLAYING, REPLAYING, *RETAKING]


@dataclass(frozen=True)
class Phase:
    kind: PlayKind
    start: float
    end: float
    evidence: float
    """How much likelier it is than a break, as a logarithm."""


def find_phases(evidence: Evidence, start: int = 0) -> list[Phase]:
    """The phases that cover some evidence, which begins at the second `start`."""
    if len(evidence.rally) < UNIT_STEPS:
        return []
    scores = _scores(evidence)
    opening, closing = np.full((2, len(STATES)), -np.inf)
    opening[FREE] = closing[FINISHED] = 0
    phases: list[Phase] = []
    for segment in best_segments(scores, _transitions(), opening, closing):
        kind, first = STATES[segment.state], start + segment.first * UNIT_SECONDS
        score = float(scores[segment.state][segment.last - 1, segment.last - segment.first - 1])
        if phases and kind == phases[-1].kind == BREAK:
            first = phases.pop().start
        phases.append(Phase(kind, first, start + segment.last * UNIT_SECONDS, score))
    return phases


def _transitions() -> Floats:
    transitions = np.full((len(STATES), len(STATES)), -np.inf)
    transitions[np.ix_(FINISHED, FREE)] = BACK_TO_BACK
    transitions[WAITING, FREE] = transitions[np.ix_(FINISHED, [WAITING, REPLAYING])] = 0
    transitions[MISSING, READYING] = transitions[READYING, RETAKING] = 0
    return transitions


def _scores(evidence: Evidence) -> list[Floats]:
    """For each of `STATES`, the table that `best_segments` takes."""
    rallies = _Spans(evidence, RALLY_LENGTH)
    rally = rallies.exchange()
    serves = _Spans(evidence, MISSED_SERVE_LENGTH)
    hits = serves.ticks(evidence.hit)
    missed = serves.exchange() + np.select([hits == 1, hits > 1], [LONE_HIT, -np.inf], 0)
    waits = _Spans(evidence, SECOND_SERVE_WAIT)
    wait = SECOND_SERVE_WAIT.scores + SAME_SIDE + CUTAWAY * (sum(waits.cuts()) > 0)

    scores = [_breaks(len(rally)), rally, _Spans(evidence, REPLAY_LENGTH).replay()]
    for side in SIDES:
        scores += [missed + serves.begun_on(side), wait, rally + rallies.begun_on(side)]
    return scores


def _breaks(units: int) -> Floats:
    """A short one is unlikely, unless the file's start or end cuts it short."""
    usual = round(BREAK_LENGTH.usual / UNIT_SECONDS)
    scores = np.tile(BREAK_LENGTH.scores, (units, 1))
    scores[:, usual:] = scores[-1] = 0
    np.fill_diagonal(scores, 0)
    return scores


class _Spans:
    """Every stretch of a possible length, in tables by its last unit and its length."""

    def __init__(self, evidence: Evidence, duration: Duration) -> None:
        self._evidence, self._duration = evidence, duration
        self._units = len(evidence.rally) // UNIT_STEPS
        self._last = np.arange(1, self._units + 1, dtype=np.int32)[:, None]
        self._first = (self._last - np.arange(1, duration.units + 1, dtype=np.int32)).clip(0)

    def steps(self, values: Floats | Flags) -> Floats:
        return self._summed(values, UNIT_STEPS)

    def ticks(self, values: Floats | Flags) -> Floats:
        return self._summed(values, UNIT_TICKS)

    def exchange(self) -> Floats:
        """Of the ball being in play throughout."""
        evidence = self._evidence
        heard = self.ticks(evidence.sound)
        sound = np.maximum(heard, UNHEARD + UNHEARD_SHARE * heard)
        at_start, inside, at_end = self.cuts()
        edges = INNER_CUT * inside + EDGE_CUT * (np.sign(at_start) + np.sign(at_end))
        seen = self.steps(evidence.rally)
        return np.asarray(NEW_PHASE + self._duration.scores + seen + sound + edges, np.float32)

    def replay(self) -> Floats:
        """Slowed play between two cuts, without its sound."""
        at_start, _, at_end = self.cuts()
        bounded = (at_start * at_end > 0) & (self._first > 0) & (self._last < self._units)
        seen = self.steps(self._evidence.replay) + REPLAYED_HIT * self.ticks(self._evidence.hit)
        return np.where(bounded, NEW_PHASE + 2 * EDGE_CUT + self._duration.scores + seen, -np.inf)

    def begun_on(self, side: int) -> Floats:
        """Nothing if the near player is set on this side at the start, and otherwise impossible."""
        reach = round(SET_SECONDS / UNIT_SECONDS)
        sums = self._sums(self._evidence.side == side, UNIT_STEPS)
        seen = sums[(self._first + reach).clip(max=self._units)] > sums[self._first]
        return np.where(seen, 0, -np.inf)

    def cuts(self) -> tuple[Floats, Floats, Floats]:
        """How many there are at the start, inside and at the end. A file's ends count as cuts."""
        boundaries = np.zeros(self._units + 2, np.float32)
        nearest = (np.arange(len(self._evidence.cut)) + UNIT_STEPS // 2) // UNIT_STEPS
        np.maximum.at(boundaries, nearest, self._evidence.cut)
        boundaries[[0, self._units]] = 1
        sums = np.cumsum(boundaries, dtype=float)
        inside = sums[self._last - 1] - sums[self._first]
        return boundaries[self._first], inside, boundaries[self._last]

    def _summed(self, values: Floats | Flags, a_unit: int) -> Floats:
        sums = self._sums(values, a_unit)
        return np.asarray(sums[self._last] - sums[self._first], np.float32)

    @staticmethod
    def _sums(values: Floats | Flags, a_unit: int) -> Floats:
        return np.pad(np.cumsum(values, dtype=float), (1, 0))[::a_unit]
