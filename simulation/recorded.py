"""Recorded halves from `../shared/replay`, and lifelike waits for those that have none.

Places are metres from the centre spot. Players have a row a second, and the ball one a step.
"""

import csv
import gzip
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.ndimage import gaussian_filter1d

from matchreel.domain.signals import STEPS_A_SECOND
from simulation.shared import SHARED

HALF_SIZE = np.array([52.5, 34.0])
RESTARTS = ("kickoff", "corner", "free_kick", "throw_in", "goal_kick", "penalty")
COASTING_SECONDS, PLAIN_WAITS_SHARE = 2, 0.35
CELEBRATION_SECONDS = (22, 110)
"""From a goal to its kick-off. Children take 30 s, and professionals 80."""


class Happening(NamedTuple):
    start: float
    end: float
    kind: str
    home: bool


@dataclass(frozen=True)
class Half:
    players: np.ndarray
    """Shape (seconds + 1, players, 2); NaN for those who are off."""
    home: np.ndarray
    ball: np.ndarray
    events: tuple[Happening, ...]

    @property
    def seconds(self):
        return len(self.players) - 1

    @property
    def keepers(self):
        depth = np.nan_to_num(self.players[..., 0]).mean(axis=0)
        return [int(depth.argmin()), int(depth.argmax())]

    @property
    def home_way(self):
        """1 if the home team attacks towards positive x, or else -1."""
        return 1 if self.home[self.keepers[0]] else -1

    def waits(self):
        """Each last event before a restart, with that restart."""
        return [(a, b) for a, b in pairwise(self.events) if b.kind in RESTARTS and b.start > a.end]


def fitted_halves(*, fitted=True):
    """The names of the World Cup's halves that the model is fitted to, or of the others: both
    halves of every sixth match."""
    files = sorted((SHARED / "replay" / "world-cup").glob("*.events.csv"))
    names = [f"world-cup/{path.name.partition('.')[0]}" for path in files]
    return [name for number, name in enumerate(names) if bool(number // 2 % 6) == fitted]


@cache
def read_half(name):
    stem = SHARED / "replay" / name
    with gzip.open(f"{stem}.tracks.csv.gz", "rt") as file:
        columns = file.readline().strip().split(",")
        rows = np.array([[float(cell or "nan") for cell in row] for row in csv.reader(file)])
    with stem.with_suffix(".events.csv").open() as file:
        events = [
            Happening(start, max(start, float(row["end_s"])), row["kind"], row["team"] == "home")
            for row in csv.DictReader(file)
            for start in [float(row["time_s"])]
        ]
    times, places = rows[:, 0], rows[:, 1:].reshape(len(rows), -1, 2) - HALF_SIZE
    names, seconds = columns[1::2], int(times[-1])
    ball = places[:, names.index("ball_x")]
    seen, steps = np.isfinite(ball[:, 0]), np.arange(seconds * STEPS_A_SECOND + 1) / STEPS_A_SECOND
    people = [at for at, name in enumerate(names) if name != "ball_x"]
    return Half(
        _sampled(places[:, people], times, np.arange(seconds + 1)),
        np.array([names[at].startswith("home") for at in people]),
        _sampled(ball[seen], times[seen], steps),
        tuple(event for event in events if event.end < seconds),
    )


def with_any_waits(half, rng):
    """Mostly lifelike ones. The source's own, in which everyone walks straight back, stand for a
    game in which nobody celebrates."""
    return half if rng.random() < PLAIN_WAITS_SHARE else _with_lifelike_waits(half, rng)


def _with_lifelike_waits(half, rng):
    """The source has no frames between a stoppage and its restart. Here the waits get new lengths,
    in which players stroll to their places, mill about, and celebrate their goals."""
    old, new, hurry = [0.0], [0.0], rng.uniform(0.45, 1.1)
    for last, restart in half.waits():
        wait = restart.start - last.end - COASTING_SECONDS
        if wait > 4:
            wait = max(4, wait * hurry * rng.uniform(0.7, 1.3))
            wait = rng.uniform(*CELEBRATION_SECONDS) if last.kind == "goal" else wait
            began = new[-1] + last.end + COASTING_SECONDS - old[-1]
            old += [last.end + COASTING_SECONDS, restart.start]
            new += [began, began + wait]
    new, old = [*new, new[-1] + half.seconds - old[-1]], [*old, half.seconds]
    new = np.array(new) * rng.uniform(0.87, 1.12)
    steps = np.interp(np.arange(int(new[-1]) * STEPS_A_SECOND + 1) / STEPS_A_SECOND, new, old)
    half = replace(
        half,
        players=_sampled(half.players, np.arange(half.seconds + 1), steps[::STEPS_A_SECOND]),
        ball=_sampled(half.ball, np.arange(len(half.ball)) / STEPS_A_SECOND, steps),
        events=tuple(Happening(*np.interp(e[:2], old, new), *e[2:]) for e in half.events),
    )

    players, restless = half.players.copy(), np.full(half.seconds + 1, rng.uniform(0.1, 0.5))
    for last, restart in half.waits():
        first, final = int(last.end + COASTING_SECONDS), min(int(restart.start), half.seconds)
        if restart.kind == "kickoff":
            _line_up_anew(players[final:], half.home, rng)
        if final - first > 3:
            wait = players[first : final + 1]
            scorers = (half.home == last.home) if last.kind == "goal" else None
            wait[:] = _stroll(wait[0], wait[-1], len(wait), scorers, rng)
            calm = rng.uniform(0.1, 0.7) * (0.6 if restart.kind in ("kickoff", "penalty") else 1)
            restless[first : final + 1] = np.linspace(rng.uniform(0.4, 1.1), calm, len(wait))
    sway = gaussian_filter1d(rng.normal(size=players.shape), 3, axis=0) * 11
    players += sway * gaussian_filter1d(restless, 2)[:, None, None]
    return replace(half, players=gaussian_filter1d(players, 0.6, axis=0, mode="nearest"))


def with_a_final_whistle(half, rng):
    """The half ends early, often just after a shot, and everyone walks to the benches."""
    late = [event for event in half.events if event.start > 0.7 * half.seconds]
    shots = [event for event in late if event.kind in ("shot", "goal")]
    options = shots if shots and rng.random() < 0.6 else late
    last = options[rng.integers(len(options))]
    whistle, seconds = min(half.seconds, int(last.end + rng.uniform(2, 20))), rng.integers(10, 60)
    benches = np.outer(half.home - 0.5, (24, 0)) + rng.normal((0, 34), 3, (len(half.home), 2))
    walk = _stroll(half.players[whistle], benches, 60, None, rng)[1:seconds]
    ball = np.nanmean(walk, axis=1).repeat(STEPS_A_SECOND, axis=0)
    events = [event for event in half.events if event.start < whistle]
    # A restart that never comes marks the walk as a stoppage.
    events.append(Happening(whistle + seconds + 9, whistle + seconds + 9, "throw_in", True))
    return replace(
        half,
        players=np.vstack([half.players[: whistle + 1], walk]),
        ball=np.vstack([half.ball[: whistle * STEPS_A_SECOND + 1], ball]),
        events=tuple(events),
    )


def _line_up_anew(players, home, rng):
    """The source's line-ups are all alike. This one has faded out some seconds after kick-off."""
    scale = np.where(home[:, None], *rng.uniform((0.55, 0.7), (1.2, 1.1), (2, 2)))
    x, y = (players[0] * scale + rng.normal(0, 2.5, players[0].shape)).T
    shift = np.column_stack([np.abs(x) * np.sign(players[0, :, 0]), y]) - players[0]
    fading = np.interp(np.arange(len(players)), (rng.uniform(0, 3), rng.uniform(6, 16)), (1, 0))
    players += np.nan_to_num(shift) * fading[:, None, None]


def _stroll(start, end, seconds, scorers, rng):
    """Shape (seconds, players, 2). Some of the `scorers` first run to one spot."""
    count, time = len(start), np.arange(seconds)[:, None]
    spot, leaving = start.copy(), rng.uniform(0, rng.uniform(0.05, 0.4) * min(seconds, 30), count)
    if scorers is not None:
        way = np.sign(np.nanmean(start[:, 0]))
        meeting = rng.uniform((18, -34), (53, 34)) * (way, 1)
        near = np.linalg.norm(start - meeting, axis=1) < rng.uniform(25, 70)
        cheering = scorers & near & (rng.random(count) < rng.uniform(0.2, 1.2))
        spot[cheering] = meeting + rng.normal(0, rng.uniform(0.7, 5), (cheering.sum(), 2))
        leaving[cheering] = seconds * rng.uniform(0.2, 0.55) + rng.uniform(0, 3, cheering.sum())
    dash = np.linalg.norm(spot - start, axis=1) / (rng.uniform(2.5, 6) * rng.uniform(0.7, 1, count))
    there = (time / np.fmin(dash, leaving).clip(1)).clip(0, 1)[..., None]
    walk = np.linalg.norm(end - spot, axis=1) / (rng.uniform(1, 1.9) * rng.uniform(0.7, 1.3, count))
    latest = (seconds - 1 - leaving) * rng.uniform(rng.uniform(0.7, 1), 1, count)
    back = ((time - leaving) / np.fmin(walk, latest).clip(0.5)).clip(0, 1)[..., None]
    return start + there * (spot - start) + back * (end - spot)


def _sampled(values, times, wanted):
    place = np.interp(wanted, times, np.arange(len(times)))
    before = np.minimum(place.astype(int), len(times) - 2)
    share = (place - before).reshape(-1, *[1] * (values.ndim - 1))
    return values[before] * (1 - share) + values[before + 1] * share
