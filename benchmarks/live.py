"""Whether 3-minute reels show the goals that were tapped at the pitch. The footage is rendered.

python -m benchmarks.live
"""

from dataclasses import replace
from datetime import datetime

import numpy as np

from benchmarks.replay import DEVELOPMENT, UNSEEN, WORLD_CUP
from benchmarks.simulated import REEL_SECONDS, tally
from matchreel.domain.cut_list import Draft
from matchreel.domain.note import Note, When
from matchreel.domain.request import Request
from matchreel.editing.notes import apply_notes
from matchreel.selection.cut_list import cut
from matchreel.sports.soccer import SPORT
from simulation.recorded import read_half
from simulation.shared import print_table

START, DRAWS, LATEST_SECONDS = datetime(2025, 5, 3, 10).astimezone(), 5, 40


def shown(match, half, clock_error, rng):
    """The goals that are shown, those that there are, and those that are claimed falsely."""
    parts = [replace(part, recorded_at=START) for part in match.footage.parts]
    match = replace(match, footage=replace(match.footage, parts=tuple(parts)))
    goals = [event.start for event in half.events if event.kind == "goal"]
    taps = 3600 * START.hour + np.add(
        goals, clock_error + rng.uniform(0, LATEST_SECONDS, len(goals))
    )
    noted = apply_notes(
        match, [Note(When("tap", round(at)), "goal") for at in taps], Request(), SPORT
    )
    clips = cut(noted, Draft(Request(REEL_SECONDS)), SPORT).clips
    counts = tally(half, [(clip.start, clip.end, clip.play.kind.scores) for clip in clips])
    return counts["goals_shown"], counts["goals"], counts["false_goals"]


def main():
    views, rng = (*DEVELOPMENT, *UNSEEN, *WORLD_CUP), np.random.default_rng(0)
    halves = [read_half(f"{view.stem.parent.name}/{view.match}") for view in views]
    matches = [SPORT.read_match(view.footage("yolo"), Request()) for view in views]
    rows = []
    for error in (-60, 0, 60):
        pairs = list(zip(matches, halves, strict=True)) * DRAWS
        rows.append((error, *np.sum([shown(*pair, error, rng) for pair in pairs], axis=0)))
    print_table(("Clock error, s", "Goals shown", "Tapped", "False goals"), rows)


if __name__ == "__main__":
    main()
