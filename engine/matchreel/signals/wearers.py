"""Who wears which number. One frame proves nothing, so each path votes."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from matchreel.domain.arrays import Floats, Ints
from matchreel.domain.match import Match
from matchreel.domain.play import Trail
from matchreel.domain.signals import STEPS_A_SECOND
from matchreel.signals.paths import path_ids, trails
from matchreel.signals.shirt_numbers import NONE
from matchreel.signals.shirts import Shirts

SURE, FEWEST_VOTES, MAJORITY = 0.9, 2, 0.8
LONE_DIGIT_VOTES = 3
"""A lone digit may be half of a number, or a fold."""
VOTE_SECONDS = 8
"""A path may pass to a team-mate, so a reading counts only this near."""
TRAIL_SECONDS = 10


@dataclass(frozen=True)
class Paths:
    """Of a match's players, by their rows."""

    second: Ints
    ids: Ints
    trail: Floats

    @classmethod
    def of(cls, match: Match, rows: slice = slice(None)) -> "Paths":
        people = match.players[rows]
        trail = trails(people, match.footage.signals.camera)
        return cls(people.second, path_ids(people, match.player_team[rows], trail), trail)

    def around(self, row: int, seconds: int) -> Ints:
        """The rows of the same path that are so near in time."""
        edges = self.second[row] - seconds, self.second[row] + seconds + 1
        first, last = np.searchsorted(self.second, edges)
        return np.asarray(first + np.flatnonzero(self.ids[first:last] == self.ids[row]))

    def trail_through(self, row: int, file_start: int) -> Trail:
        return tuple(
            (self.second[r].item() - file_start + step / STEPS_A_SECOND, x, feet, height)
            for r in self.around(row, TRAIL_SECONDS)
            for step, (x, feet, height) in enumerate(self.trail[r, :-1].round(4).tolist())
            if np.isfinite(x)
        )


def number_of(row: int, paths: Paths, shirts: Shirts, worn: Collection[int] = ()) -> int:
    """`worn` are the numbers on the team's roster, if it has any."""
    rows = paths.around(row, VOTE_SECONDS)
    votes = Counter(shirts.number[rows][shirts.sureness[rows] >= SURE].tolist())
    longer = [number for number in votes if number > 9]
    for digit in [n for n in votes if n < 10 and any(str(n) in str(other) for other in longer)]:
        del votes[digit]  # seen from the side
    if not votes:
        return NONE
    number, count = votes.most_common(1)[0]
    part_of_another = not worn or any(other > 9 and str(number) in str(other) for other in worn)
    needed = LONE_DIGIT_VOTES if number < 10 and part_of_another else FEWEST_VOTES
    return int(number) if count >= needed and count >= MAJORITY * votes.total() else NONE
