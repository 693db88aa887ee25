"""Lays events out as plays that never overlap, and cuts what lies between at change points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from matchreel.domain.arrays import Floats, Ints
from matchreel.domain.play import SHORTEST_CLIP_SECONDS
from matchreel.domain.signals import STEPS_A_SECOND
from matchreel.signals.flow import ANGLES, direction_of, dominant_bins, segments
from matchreel.signals.series import ramp, smoothed
from matchreel.sports.soccer import kinds
from matchreel.sports.soccer.events import MOST_CONFIDENT, Event
from matchreel.sports.soccer.features import ENDS
from matchreel.sports.soccer.model import Chances
from matchreel.sports.soccer.situation import Situation

MARGIN_SECONDS = 2.5
"""An event whose moment is closer than this to a better one's core is part of that one."""
PASSAGE_SECONDS = (6, 20)
PASSAGE_CORE_SECONDS = 6.0
CHANGE_PENALTY = 6.0
"""Per change point, in squared feature units summed over steps: about a second and a half of
the players running the other way."""
STILL_PACE = (0.5, 0.1)
"""A short clip has no open play to compare with, so only near stillness counts as a stoppage."""


@dataclass(frozen=True)
class Layout:
    situation: Situation
    chances: Chances
    histograms: Floats

    @cached_property
    def _stopped(self) -> Floats:
        judged, situation = self.chances.stopped.mean(axis=0), self.situation
        return np.where(situation.mapped, judged, ramp(situation.pace, *STILL_PACE))

    @cached_property
    def bins(self) -> Ints:
        return dominant_bins(self.histograms)

    def direction(self, start: float, end: float) -> int:
        return direction_of(self.bins[int(start * STEPS_A_SECOND) : int(end * STEPS_A_SECOND) + 1])

    def covering(self, start: float, end: float, events: Sequence[Event]) -> Iterator[Event]:
        """Events whose spans lie end to end from `start` to `end`."""
        placed = _with_own_cores([e for e in events if start <= e.moment < end], start, end)
        edge = start
        for index, event in enumerate(placed):
            first = max(edge, event.span[0])
            if first - edge < SHORTEST_CLIP_SECONDS:
                first = edge
            yield from self._passages(edge, first)
            following = placed[index + 1] if index + 1 < len(placed) else None
            last = _boundary(event, following) if following else min(end, event.span[1])
            if following is None and end - last < SHORTEST_CLIP_SECONDS:
                last = end
            yield replace(event, span=(first, last))
            edge = last
        yield from self._passages(edge, end)

    def _passages(self, start: float, end: float) -> Iterator[Event]:
        steps = slice(round(start * STEPS_A_SECOND), round(end * STEPS_A_SECOND))
        if steps.stop <= steps.start:
            return
        shortest, longest = (seconds * STEPS_A_SECOND for seconds in PASSAGE_SECONDS)
        cuts = [
            start + first / STEPS_A_SECOND
            for first, _ in segments(self._features[steps], shortest, longest, CHANGE_PENALTY)
        ]
        for first, last in zip(cuts, [*cuts[1:], end], strict=True):
            yield self._passage(first, last)

    @cached_property
    def _features(self) -> Floats:
        """The dominant direction as a vector, whether play has stopped, and where it is."""
        angle = np.radians(ANGLES[self.bins])
        heading = np.column_stack([np.cos(angle), np.sin(angle)]) * (self.bins < 8)[:, None] / 2
        slow = np.column_stack([1.5 * self._stopped, self.situation.depth])
        return np.hstack([heading, slow.repeat(STEPS_A_SECOND, axis=0)])

    def _passage(self, start: float, end: float) -> Event:
        seconds = slice(int(start), max(int(start) + 1, int(end)))
        situation = self.situation
        pace, stopped = float(situation.pace[seconds].mean()), float(self._stopped[seconds].mean())
        liveliest = seconds.start + int(smoothed(situation.pace[seconds], 2).argmax())
        half = min(PASSAGE_CORE_SECONDS, end - start) / 2
        moment = min(max(liveliest + 0.5, start + half), end - half)

        attacks, team = (self.chances.attack * situation.mapped)[:, seconds].mean(axis=1), None
        if stopped > 0.5:
            kind, what, confidence, interest = (
                kinds.STOPPAGE,
                "Play is stopped",
                stopped,
                1 - stopped,
            )
        elif (attack := float(attacks.max())) > 0.5:
            kind, what = kinds.ATTACK, "Pressure{for_team} in the last third"
            confidence, interest = attack, 0.1 * attack
            team = situation.attacker(seconds.start, ENDS[attacks.argmax()])
        else:
            kind, what, confidence = kinds.BUILD_UP, "Open play", 1 - max(stopped, attack)
            interest = float(ramp(pace, 0.3, 1.8))
        confidence = min(confidence, MOST_CONFIDENT)
        core = (moment - half, moment + half)
        return Event(kind, moment, core, (start, end), what, confidence, interest, team)


def _with_own_cores(events: list[Event], start: float, end: float) -> list[Event]:
    """In order of time. A goal or a corner claims its core first, and the rest go by worth."""
    placed: list[Event] = []
    for event in sorted(
        events,
        key=lambda e: (e.kind != kinds.GOAL, e.kind != kinds.CORNER, -e.kind.worth * e.interest),
    ):
        first, last = max(start, event.core[0]), min(end, event.core[1])
        for other in placed:
            if other.core[0] - MARGIN_SECONDS < event.moment < other.core[1] + MARGIN_SECONDS:
                break
            if other.moment < event.moment:
                first = max(first, other.core[1])
            else:
                last = min(last, other.core[0])
        else:
            if last - first >= min(SHORTEST_CLIP_SECONDS, end - start):
                placed.append(replace(event, core=(first, last)))
    return sorted(placed, key=lambda event: event.moment)


def _boundary(event: Event, following: Event) -> float:
    """Where an event ends. The better of two that want the same seconds gets them."""
    wanted, claimed = event.span[1], following.span[0]
    if wanted <= claimed:
        return wanted
    better = event.kind.worth * event.interest >= following.kind.worth * following.interest
    return min(wanted, following.core[0]) if better else max(claimed, event.core[1])
