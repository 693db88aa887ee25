"""Events in a clip that is too short to show the pitch or a kick-off.

Whoever filmed or trimmed it already thought it worth keeping, and stopped soon after the best bit.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from matchreel.domain.arrays import Floats
from matchreel.domain.play import PlayKind
from matchreel.domain.signals import rows_by_second
from matchreel.signals.pose import Pose
from matchreel.signals.series import mean_between, means, ramp, runs, smoothed
from matchreel.sports.soccer import kinds
from matchreel.sports.soccer.events import LIKELY, SHOT_CORE, SHOT_SPAN, Event, around, likely_goal
from matchreel.sports.soccer.players import Sightings
from matchreel.sports.soccer.sound import SoundEvents

ENDING_SECONDS, ENDING_INTEREST = 3, 0.6
"""The best bit is usually about so long before the end."""
ENDING_WEIGHT = 1 / 3
"""Beside a cheer's, which may come before the ball is in."""
CHANCE_CHEER = 0.3
RUSH_SPEED = 0.8
"""Body heights a second that the players as a whole make in one direction in an attack."""
FADED_SHARE = 0.6
PAN_SPEED = 2.0
"""What a radian a second of the camera's own turning counts for beside that."""
HUDDLE, HUDDLE_REACH = 4, 0.9
"""A celebration is this many team-mates within so many body heights of one of them."""
CELEBRATION_SECONDS = (2, 14)
CLEAR_ENDS = 0.2
"""The mean separation from which a clip shows which team defends which way."""


@dataclass(frozen=True)
class ClipEvents:
    """Finds the events of the clip that runs from `start` to `end` of the footage."""

    players: Sightings
    rush: Floats
    """For each second, how fast play moves to the right."""
    separation: Floats
    sounds: SoundEvents

    @classmethod
    def of(cls, players: Sightings, pose: Pose, sounds: SoundEvents) -> "ClipEvents":
        outfield = players.outfield
        running = means(outfield.people.velocity[:, 0], outfield.second, outfield.seconds)
        turning = np.diff(pose.yaw, append=pose.yaw[-1]).clip(-0.25, 0.25)
        rush = smoothed(np.nan_to_num(running) + PAN_SPEED * turning, 0.8)
        return cls(outfield, rush, outfield.separation(outfield.people.x), sounds)

    def goal(self, start: int, end: float) -> Event | None:
        """The clip's best claim to a goal: a cheer, a celebration after a run, or both."""
        rushes = [(moment, 0.0) for moment in self._rushes(start, end)]
        best = None
        for moment, cheer in rushes + self._cheered(start, end):
            celebrating = self._celebrating(int(moment), end)
            confidence = 0.6 * cheer**1.5 + (LIKELY if celebrating is not None else 0)
            if confidence > (best.confidence if best else 0.05):
                team = self._attacker(moment, start) if celebrating is None else celebrating
                best = likely_goal(_towards_the_ending(moment, end), confidence, team)
        return best

    def others(self, start: int, end: float) -> Iterator[Event]:
        def event(kind: PlayKind, moment: float, what: str, interest: float) -> Event:
            core, span = around(moment, SHOT_CORE), around(moment, SHOT_SPAN)
            team = self._attacker(moment, start)
            return Event(kind, moment, core, span, what, 0.5, interest, team)

        for moment, cheer in self._cheered(start, end):
            if cheer >= CHANCE_CHEER:
                yield event(kinds.CHANCE, moment, "Chance{for_team} that draws a cheer", cheer)
        for moment in (rushes := self._rushes(start, end)):
            way = self._way(moment, start)
            what = f"Attack{{for_team}} to the {'right' if way > 0 else 'left'}"
            lateness = (moment - start) / (end - start)
            interest = 0.4 * float(ramp(abs(way), 0, 2)) + 0.6 * lateness
            yield event(kinds.ATTACK, moment, what, interest)
        if end - start > 2 * ENDING_SECONDS:
            kind, what = (kinds.ATTACK, "Attack") if rushes else (kinds.BUILD_UP, "Open play")
            ending = event(kind, end - ENDING_SECONDS, what, ENDING_INTEREST if rushes else 1)
            yield replace(ending, team=None)

    def _cheered(self, start: int, end: float) -> list[tuple[float, float]]:
        caused = [(self.sounds.cause_of(cheer), cheer.strength) for cheer in self.sounds.cheers]
        return [(moment, strength) for moment, strength in caused if start + 1 <= moment < end]

    def _rushes(self, start: int, end: float) -> list[float]:
        """Where each run towards one end runs out."""
        rush = self.rush[start : int(end)]
        spurts = runs(rush > RUSH_SPEED, 2) + runs(rush < -RUSH_SPEED, 2)
        ends = []
        for first, last in spurts:
            speed = np.abs(rush[first:last])
            fading = int(np.flatnonzero(speed > FADED_SHARE * speed.max())[-1])
            ends.append(min(start + first + fading + 1, end - 1))
        return ends

    def _way(self, moment: float, start: int) -> float:
        return float(self.rush[max(start, int(moment) - 4) : int(moment) + 1].mean())

    def _attacker(self, moment: float, start: int) -> int | None:
        way, ends = self._way(moment, start), float(self.separation[start : int(moment) + 1].mean())
        if abs(way) < RUSH_SPEED / 3 or abs(ends) < CLEAR_ENDS:
            return None
        return 0 if (way > 0) == (ends > 0) else 1

    def _celebrating(self, second: int, end: float) -> int | None:
        """The team that gathers in a huddle soon after, with no opponent in it."""
        first = second + CELEBRATION_SECONDS[0]
        last = min(second + CELEBRATION_SECONDS[1], int(end))
        if not self.players.teams or last - first < 2:
            return None
        soon = self.players[(self.players.second >= first) & (self.players.second < last)]
        huddles = np.zeros((2, last - first))
        for index, rows in enumerate(rows_by_second(soon.second - first, last - first)):
            people, team = soon.people[rows], soon.team[rows]
            apart = np.hypot(people.x[:, None] - people.x, 4 * (people.feet[:, None] - people.feet))
            close = apart < HUDDLE_REACH * people.height
            for side in (0, 1):
                alone = ~close[:, team != side].any(axis=1) & (team == side)
                huddles[side, index] = (close[alone].sum(axis=1) >= HUDDLE).any()
        lasting = [mean_between(huddle, 0, 3)[:-1].max() for huddle in huddles]
        return int(np.argmax(lasting)) if max(lasting) > 0.6 else None


def _towards_the_ending(moment: float, end: float) -> float:
    early = end - ENDING_SECONDS - moment
    return moment + ENDING_WEIGHT * early * (0 < early < ENDING_SECONDS)
