"""What the picture and the sound each say of a rally being on, at their own rates.

Evidence is the logarithm of how much likelier an observation is in a phase than in a break. Between
points people walk about as fast as they move in a gentle rally, so the picture goes by *effort*:
starting, stopping and turning.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from matchreel.domain.arrays import Flags, Floats, Ints
from matchreel.domain.signals import STEPS_A_SECOND, TICKS_A_SECOND, People, Signals
from matchreel.signals.series import ramp
from matchreel.sports.tennis.players import PlayerTracks, serving_sides
from matchreel.sports.tennis.sound import QUICKEST_SECONDS, SLOWEST_SECONDS, HitsAndApplause
from matchreel.sports.tennis.views import CourtView

EFFORTS = (0.05, 0.25, 0.5, 1.0)
"""Body heights a second: standing, walking, doubtful and playing."""
RALLY_AT_EFFORTS = (-0.6, -0.35, 0.0, 0.6)
REPLAY_EFFORTS, REPLAY_AT_EFFORTS = (0.03, 0.15, 0.55, 1.0), (-0.2, 0.2, 0.2, -0.2)
SURE_SCORE = (0.45, 0.8)
"""The detector's. Something that it doubts may be a chair, whose stillness says less."""
DOUBTED_SHARE = 0.3
UNSEEN, OFF_COURT, NO_PICTURE = -0.15, -0.8, -0.8
"""For a step with no player, one of something other than the court, and one that is blank."""
CUTAWAY_SECONDS = 60
"""A longer view is a fixed camera's, even if its lines could not be made out."""
COURT_SHARE = 0.25
"""With a court in less of the lively time, its absence says nothing."""

LOST_CAMERA = 0.3
"""Of a cut. Someone who walks past the phone loses it too."""

HIT = (0.9, 2.2)
"""For a pop in a rally's beat, from a faint one to a plain one."""
LONE_SHARE = 0.6
"""What is left of that for a pop with no other within a beat of it."""
IN_FLIGHT = 0.13
"""For each tick between two plain hits, so that a slow rally counts for as much as a fast one."""
OWN_HITS_QUANTILE, NEXT_COURT_DB = 0.8, (10.0, 20.0)
"""A pop so far below the louder ones of the whole match may be, or surely is, from elsewhere."""
QUIET = -0.06
"""For each tick: a rally is expected to be heard."""
APPLAUSE = -0.15
"""For each tick of it: people clap after a point."""
SPEED_WEIGHT = 0.25
"""Of the speed itself, beside its change over three steps."""
SAME_PLAYER_HEIGHTS = 1.0
"""A box further than this from where the last one was heading is on someone else."""


@dataclass(frozen=True)
class Evidence:
    rally: Floats
    """For each step, as are the next three."""
    replay: Floats
    cut: Floats
    """How surely a new shot begins, from 0 to 1."""
    side: Ints
    """As `serving_sides`."""
    sound: Floats
    """Of a rally, for each tick, as is the next."""
    hit: Flags

    def during(self, start: int, end: float) -> "Evidence":
        steps = slice(start * STEPS_A_SECOND, round(end * STEPS_A_SECOND))
        ticks = slice(*(at * TICKS_A_SECOND // STEPS_A_SECOND for at in (steps.start, steps.stop)))
        return Evidence(
            *(self.rally[steps], self.replay[steps], self.cut[steps], self.side[steps]),
            *(self.sound[ticks], self.hit[ticks]),
        )


def find_evidence(
    signals: Signals, views: Sequence[CourtView], players: PlayerTracks, heard: HitsAndApplause
) -> Evidence:
    effort = _busier_effort(players, signals.people)
    seen = np.interp(effort, EFFORTS, RALLY_AT_EFFORTS)
    score = np.append(signals.people.score, 0)[players.row].max(axis=0).repeat(STEPS_A_SECOND)
    seen *= np.where(seen < 0, np.interp(score, SURE_SCORE, (DOUBTED_SHARE, 1)), 1)
    seen = np.nan_to_num(seen, nan=UNSEEN)
    slowed = np.nan_to_num(np.interp(effort, REPLAY_EFFORTS, REPLAY_AT_EFFORTS), nan=UNSEEN)

    rally, replay = np.full((2, len(effort)), NO_PICTURE)
    lively = [len(view.lively) for view in views]
    marked = sum(len(view.lively) for view in views if view.court) > COURT_SHARE * sum(lively)
    for view in views:
        steps = slice(view.first, view.last)
        cutaway = marked and not view.court and view.seconds < CUTAWAY_SECONDS
        rally[steps], replay[steps] = (OFF_COURT,) * 2 if cutaway else (seen[steps], slowed[steps])
        # People are looked for on the second, so nothing is known of a view's first moments.
        unknown = slice(view.first, view.first + -view.first % STEPS_A_SECOND)
        rally[unknown], replay[unknown] = OFF_COURT * cutaway, OFF_COURT * cutaway
    side = serving_sides(players).repeat(STEPS_A_SECOND)
    return Evidence(rally, replay, _cuts(signals), side, *_sound(heard))


def _cuts(signals: Signals) -> Floats:
    lost = np.where(np.isfinite(signals.scenes.cut), 1, LOST_CAMERA * ~signals.camera.followed)
    return np.append(0, lost[:-1])


def _sound(heard: HitsAndApplause) -> tuple[Floats, Flags]:
    sound = QUIET * heard.audible + APPLAUSE * heard.applause
    hit = np.zeros(len(sound), bool)
    if not len(heard.pops):
        return sound, hit
    faintness = np.quantile(heard.level, OWN_HITS_QUANTILE) - heard.level
    gain = np.interp(heard.plainness, (0, 1), HIT) * (1 - ramp(faintness, *NEXT_COURT_DB))
    # Pops that follow each other within a beat make a bout, of which some are hits.
    gaps = np.diff(heard.pops)
    for bout in np.split(heard.pops, 1 + np.flatnonzero(gaps > SLOWEST_SECONDS)):
        hits = heard.hits(bout[0], bout[-1] + QUICKEST_SECONDS)
        ticks, gains = (hits * TICKS_A_SECOND).astype(int), gain[np.searchsorted(heard.pops, hits)]
        for (first, last), both in zip(pairwise(ticks), pairwise(gains), strict=True):
            if last - first < SLOWEST_SECONDS * TICKS_A_SECOND:
                sound[first:last] += IN_FLIGHT * min(both) / HIT[1]
        sound[ticks] += gains * (LONE_SHARE if len(hits) < 2 else 1)
        hit[ticks] = True
    return sound, hit


def _busier_effort(players: PlayerTracks, people: People) -> Floats:
    """The busier player's effort, in body heights a second; NaN where neither was followed."""
    own = [
        _effort(path, _linked(row, people))
        for path, row in zip(players.path, players.row, strict=True)
    ]
    return np.asarray(np.fmax(*own))


def _effort(path: Floats, linked: Flags) -> Floats:
    velocity = np.pad(path.reshape(-1, 2), ((2, 2), (0, 0)), constant_values=np.nan)
    paired = (velocity[1:] + velocity[:-1]) / 2
    change = np.linalg.norm(paired[3:] - paired[:-3], axis=1).reshape(-1, STEPS_A_SECOND)
    # Only the middle step's change lies within one second, and so is surely one person's.
    change[~linked, :2] = change[~np.roll(linked, -1), -2:] = np.nan
    change = np.where(np.isnan(change), np.nan_to_num(change[:, 2:3]), change)
    return np.asarray((change + SPEED_WEIGHT * np.linalg.norm(path, axis=2)).ravel())


def _linked(row: Ints, people: People) -> Flags:
    """For each second, whether it shows the same person as the one before."""
    linked = np.zeros(len(row), bool)
    both = np.flatnonzero((row[1:] >= 0) & (row[:-1] >= 0))
    before, now = people[row[both]], people[row[both + 1]]
    moved = np.column_stack([now.x - before.x, now.feet - before.feet]) / before.height[:, None]
    linked[both + 1] = np.linalg.norm(moved - before.velocity, axis=1) < SAME_PLAYER_HEIGHTS
    return linked
