"""What 3-minute reels show of many halves and cameras, from simulated signals. All are muted.

python -m benchmarks.simulated [DRAWS]

The halves are those that the model was not fitted to. Each draw films each of them anew in every
way.
"""

import multiprocessing
import sys
from collections import Counter

import numpy as np

from matchreel.domain.cut_list import Draft
from matchreel.domain.request import Request, Score
from matchreel.selection.cut_list import cut
from matchreel.sports.soccer import SPORT
from matchreel.sports.soccer.model import shipped_weights
from matchreel.sports.soccer.pipeline import read_posed
from simulation.parent import Habits, filmed
from simulation.recorded import fitted_halves, read_half, with_any_waits
from simulation.shared import print_table

WAYS = {
    "steady": Habits(),
    "parent": Habits(zooms=True, lapses=True),
    "youth": Habits(zooms=True, lapses=True, youth=True),
    "behind": Habits("behind a goal", lapses=True),
    "upright": Habits("upright", lapses=True),
    "bursts": Habits(zooms=True, lapses=True, bursts=True),
}
METRICA = ("matches/metrica1-half1", "matches/metrica1-half2")
LEAD_SECONDS, TAIL_SECONDS, REEL_SECONDS = 3, 1.5, 180.0
HEADER = ("Goals", "False goals a half", "Given the score", "Shots and goals", "By chance", "Idle")


def tally(half, clips):
    """Counts for clips given as (start, end, whether it is called a goal), on the half's clock."""
    joined = []
    for start, end, _ in sorted(clips):
        first, last = joined.pop() if joined and start <= joined[-1][1] + 0.05 else (start, end)
        joined.append((first, max(last, end)))
    goals, shots = (
        [event.start for event in half.events if event.kind in kinds]
        for kinds in (["goal"], ["goal", "shot"])
    )
    waits = [(a.end + (10 if a.kind == "goal" else 4), b.start - 3) for a, b in half.waits()]

    def shown(times):
        return sum(any(a + LEAD_SECONDS <= t <= b - TAIL_SECONDS for a, b in joined) for t in times)

    showing = sum(max(0, b - a - LEAD_SECONDS - TAIL_SECONDS) for a, b in joined)
    return Counter(
        halves=1,
        goals=len(goals),
        goals_shown=shown(goals),
        false_goals=sum(goal and not any(a <= t <= b for t in goals) for a, b, goal in clips),
        shots=len(shots),
        shots_shown=shown(shots),
        by_chance=len(shots) * showing / half.seconds,
        seconds=sum(b - a for a, b in joined),
        idle=sum(max(0, min(b, d) - max(a, c)) for a, b in joined for c, d in waits),
    )


def judged(half, read, starts):
    """`read` gives the match for a request, and `starts` each file's place in the half."""

    def reel(score):
        request = Request(REEL_SECONDS, score=score)
        clips = cut(read(request), Draft(request), SPORT).shown
        placed = [(starts[clip.source.number], clip) for clip in clips]
        return tally(half, [(at + c.start, at + c.end, c.play.kind.scores) for at, c in placed])

    counts = reel(None)
    if counts["goals"]:
        counts["given_score"] = reel(Score(None, counts["goals"], 0))["goals_shown"]
    return counts


def simulated(name, way, draw):
    rng, half = np.random.default_rng([draw, *f"{name} {way}".encode()]), read_half(name)
    film = filmed(half if name in METRICA else with_any_waits(half, rng), WAYS[way], rng)

    def read(request):
        return read_posed(film.footage, film.pose, request, shipped_weights())

    return judged(film.half, read, film.seconds[film.footage.starts])


def cells(counts):
    def share(part, whole):
        return f"{counts[part]} of {counts[whole]} ({counts[part] / max(1, counts[whole]):.0%})"

    return (
        share("goals_shown", "goals"),
        f"{counts['false_goals'] / counts['halves']:.2f}",
        share("given_score", "goals"),
        share("shots_shown", "shots"),
        f"{counts['by_chance'] / max(1, counts['shots']):.0%}",
        f"{counts['idle'] / counts['seconds']:.0%}",
    )


def main(draws=1):
    groups = {"Metrica": METRICA * 3, "World Cup": fitted_halves(fitted=False)}
    rows = []
    with multiprocessing.Pool() as pool:
        for group, names in groups.items():
            for way in WAYS:
                jobs = [(name, way, draw) for draw, name in enumerate(list(names) * draws)]
                rows.append((group, way, *cells(sum(pool.starmap(simulated, jobs), Counter()))))
    print_table(("Halves", "View", *HEADER), rows)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
