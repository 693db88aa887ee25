"""What a 3-minute reel shows when notes give only the minute. The footage is rendered and muted.

python -m benchmarks.alignment [phone] [mast] [fixed]
"""

import sys

import numpy as np

from benchmarks.reels import Judge
from benchmarks.replay import FIXED, MAST, PHONE
from matchreel.domain.cut_list import Draft
from matchreel.domain.request import Corrections, Request
from matchreel.editing.corrections import edit
from matchreel.notes.reader import read_notes
from matchreel.sports.soccer import SPORT
from simulation.shared import print_table

VIEWS = {"phone": PHONE, "mast": MAST, "fixed": FIXED}
REEL, LATEST, DRAWS = Request(180.0), 45, 40


def shown(match, judge, minutes, kinds):
    text = "\n".join(f"{minute}' {kind}" for minute, kind in zip(minutes, kinds, strict=False))
    draft = Draft(REEL, notes=read_notes(text, SPORT).notes)
    clips = edit(match, [], draft, Corrections(), SPORT).cut_list.clips
    return judge.measure([(clip.start, clip.end) for clip in clips])[1]


def blind(judge, minutes):
    """The baseline: an equal share of the reel for each note, in the middle of its minute."""
    half = REEL.seconds / len(set(minutes)) / 2
    return judge.measure([(60 * m - 30 - half, 60 * m - 30 + half) for m in sorted(set(minutes))])[
        1
    ]


def rows(name, detector):
    view, rng = VIEWS[name], np.random.default_rng(0)
    match, judge = SPORT.read_match(view.footage(detector), Request()), Judge(view)
    events = judge.events[judge.events.kind.isin(["shot", "goal"])]
    delays = {
        "on time": [0],
        f"each 0 to {LATEST} s late": rng.uniform(0, LATEST, (DRAWS, len(events))),
        f"all {LATEST} s late": [LATEST],
    }
    yield name, detector, "none", f"{shown(match, judge, [], []):g}", ""
    for label, draws in delays.items():
        minutes = [((events.time_s + late) // 60 + 1).astype(int).tolist() for late in draws]
        ours = [shown(match, judge, draw, events.kind) for draw in minutes]
        spread = f" ({min(ours):g} to {max(ours):g})" if len(ours) > 1 else ""
        plain = np.mean([blind(judge, draw) for draw in minutes])
        yield name, detector, label, f"{np.mean(ours):.3g}{spread}", f"{plain:.2g}"


def main(arguments):
    views = [name for name in VIEWS if name in arguments] or VIEWS
    runs = [(name, "yolo") for name in views] + [("phone", "field")] * ("phone" in views)
    header = "View", "Detector", "Notes", "Shots and goals, of 13", "Middle of each minute"
    print_table(header, [row for run in runs for row in rows(*run)])


if __name__ == "__main__":
    main(sys.argv[1:])
