"""What 3-minute reels show of halves as parents film them. The footage is rendered and muted.

python -m benchmarks.parents [yolo | field] [skimmed]
"""

import sys
from collections import Counter
from functools import partial

from benchmarks.replay import DEVELOPMENT, UNSEEN, WORLD_CUP
from benchmarks.simulated import HEADER, cells, judged
from matchreel.sports.soccer import SPORT
from simulation.recorded import read_half
from simulation.shared import print_table


def counts_of(view, detector, *, bursts=False, skimmed=False):
    half = read_half(f"{view.stem.parent.name}/{view.match}")
    footage = view.footage(detector, bursts=bursts, skimmed=skimmed)
    starts = view.burst_starts() if bursts else [0]
    return judged(half, partial(SPORT.read_match, footage), starts)


def main(detector="yolo", skimmed=""):
    rows, count = [], partial(counts_of, detector=detector, skimmed=bool(skimmed))
    for views in (DEVELOPMENT, UNSEEN, WORLD_CUP):
        each = [count(view) for view in views]
        rows += [(view.name, *cells(counts)) for view, counts in zip(views, each, strict=True)]
        rows.append(("**together**", *cells(sum(each, Counter()))))
    for view in (DEVELOPMENT[0], UNSEEN[0], WORLD_CUP[0]):
        rows.append((f"{view.name}, in bursts", *cells(count(view, bursts=True))))
    print_table(("View", *HEADER), rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
