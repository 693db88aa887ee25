"""The clock, cuts, views and replays of the real clips, against model-made labels.

python -m benchmarks.broadcast
"""

from collections import Counter

import numpy as np

from matchreel.detection.choice import choose_detector
from matchreel.domain.footage import Footage
from matchreel.domain.progress import no_progress
from matchreel.signals.measure import Measurer
from matchreel.sports.broadcast.fitting import edited_shots
from matchreel.sports.broadcast.game_clock import match_clock, shown_runs
from matchreel.video.parts import open_parts
from simulation.shared import SHARED, print_table, settings_for

CLIPS = SHARED / "footage" / "soccer"
CLOCKS = {
    "pro_boxed_chelsea_milan": {2: "4:00"},
    "pro_boxed_liv_benfica_a": {2: "22:24"},
    "pro_city_spurs_chance": {2: "46:23"},
    "pro_foul1_live": {0.5: "12:45", 4: "12:49"},
    "pro_foul1_replay": {0.5: "13:08", 2.5: "13:11", 4: "13:14"},
    "pro_freekick_wait_goal": {2: "30:59"},
    "pro_inter_napoli_buildup": {2: "6:12"},
    "pro_japan_kickoff_cuts": {11: "0:10", 17.6: "0:17"},
    "pro_juve_goal_replays": {2.4: "40:26", 12: "40:36", 19.2: "41:16"},
    "pro_rma_sevilla_attack": {10.5: "4:48", 16.8: "4:55"},
    "pro_ucl_corner_setup": {2: "27:16"},
}
"""What a model read from the frame at some seconds. The other clips show no running clock."""
SHOTS = {
    "pro_2002_goalkick": "0 medium, 2 medium",
    "pro_boxed_chelsea_milan": "0 far",
    "pro_boxed_liv_benfica_a": "0 far",
    "pro_boxed_psg_angers_a": "0 far",
    "pro_city_spurs_chance": "0 far, 8.2 close",
    "pro_foul1_live": "0 far",
    "pro_foul1_replay": "0 close, 1.4 medium replay, 4.3 medium replay",
    "pro_freekick_wait_goal": "0 close, 5.5 far, 9.7 close, 14.1 far, 19.5 close, 25.8 far, "
    "40.5 close, 44.8 medium, 49.3 close, 52.6 close",
    "pro_inter_napoli_buildup": "0 far",
    "pro_japan_kickoff_cuts": "0 far, 15.8 close, 19.5 far",
    "pro_juve_goal_replays": "0 far, 6.8 close, 12.8 far replay, 16.7 medium replay, 21.2 close, "
    "23.5 close",
    "pro_rma_sevilla_attack": "0 far, 4.4 far",
    "pro_ucl_corner_setup": "0 close, 0.7 medium, 8.7 far",
}
"""Where each shot starts, as a model labelled them from contact sheets."""
SAME_CUT_SECONDS = 0.5


def footage_of(path, settings):
    parts, measurer = open_parts([path]), Measurer(choose_detector(settings), settings.home)
    return Footage(parts, lambda: measurer.signals(parts, no_progress))


def clock_errors(name, footage):
    """For each label, by how many seconds the clock is off; None where none is claimed."""
    clock = match_clock(shown_runs(footage), footage)
    for time, text in CLOCKS[name].items():
        shown = 60 * int(text[:-3]) + int(text[-2:]) + 0.5
        yield next((abs(time + r.offset - shown) for r in clock if r.start <= time < r.end), None)


def shot_counts(name, footage):
    labels = [words.split() for words in SHOTS[name].split(", ")]
    (shots,) = edited_shots(footage)
    true = np.array([float(label[0]) for label in labels])
    found = np.array([shot.start for shot in shots])
    near = np.abs(true[1:, None] - found[1:]) <= SAME_CUT_SECONDS
    counts = Counter(cuts=len(near), found=near.any(axis=1).sum(), false=(~near.any(axis=0)).sum())
    for time in np.arange(0.5, footage.parts[0].seconds):
        _, view, *replay = labels[np.searchsorted(true, time, "right") - 1]
        shot = shots[np.searchsorted(found, time, "right") - 1]
        counts += Counter(
            seconds=1, view=shot.framing == view, far=view == "far", replay=len(replay)
        )
        counts["replay found" if replay else "false replay"] += shot.replay
    return counts


def main():
    clips = {path.stem: footage_of(path, settings_for("yolo")) for path in sorted(CLIPS.iterdir())}
    errors = {name: list(clock_errors(name, clips[name])) for name in CLOCKS}
    right = [name for name, off in errors.items() if all(e is not None and e <= 1 for e in off)]
    clockless = [name for name in clips if name not in CLOCKS]
    claimed = [name for name in clockless if shown_runs(clips[name])]
    n = sum((shot_counts(name, clips[name]) for name in SHOTS), Counter())
    amateur = [edited_shots(footage)[0] for name, footage in clips.items() if name not in SHOTS]
    replays = sum(shot.replay for shots in amateur for shot in shots)
    print_table(
        ("Measure", "Result", "Baseline"),
        [
            ("Clips whose clock is within 1 s", f"{len(right)} of {len(CLOCKS)}", ""),
            ("Clocks claimed where there is none", f"{len(claimed)} of {len(clockless)}", ""),
            ("Cuts found", f"{n['found']} of {n['cuts']}, and {n['false']} false", ""),
            (
                "Seconds with the right view",
                f"{n['view']} of {n['seconds']}",
                f"always far: {n['far']}",
            ),
            ("Replay seconds found", f"{n['replay found']} of {n['replay']}", ""),
            (
                "Live seconds taken for replay",
                f"{n['false replay']} of {n['seconds'] - n['replay']}",
                "",
            ),
            ("Replays in the amateur clips", f"{replays} in {len(amateur)} clips", ""),
        ],
    )
    print("Missed:", {name: off for name, off in errors.items() if name not in right})


if __name__ == "__main__":
    main()
