"""Whether anything is lost while processes are killed or paused and the disk fills, at random.

python -m benchmarks.faults [--faults 200] [--seed 1]
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from simulation.fault_run import FaultRun
from simulation.film import film
from simulation.game import Game
from simulation.servers.club import served_club
from simulation.shared import print_table
from simulation.view import View


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    os.environ["MATCHREEL_DETECTOR"] = "field"
    with tempfile.TemporaryDirectory() as scratch, served_club(Path(scratch) / "home") as served:
        clip = film(View(Game().midfield(12)), Path(scratch) / "clip.mp4")
        run = FaultRun(served, clip, options.seed).run(options.faults)
    print_table(("Fault", "Times"), sorted(run.faults.items()))
    print_table(("Meanwhile", "Times"), sorted(run.work.items()))
    sys.exit("\n".join(run.problems) or print("Nothing was lost."))


if __name__ == "__main__":
    main()
