"""Whether a 6 s reel holds the finish of each real amateur goal clip.

python -m benchmarks.goal_clips
"""

from dataclasses import replace

from benchmarks.replay import as_if_from_a_phone, footage_of
from matchreel.domain.cut_list import Draft
from matchreel.domain.request import Request
from matchreel.selection.cut_list import cut
from matchreel.sports.soccer import SPORT
from simulation.measured import silence
from simulation.shared import CACHE, DETECTORS, SHARED, print_table, settings_for

CLIPS = {path.stem: path for path in sorted((SHARED / "footage").glob("**/soccer/am_*"))}
GOALS = {
    "am_camcorder_youth_goal": (3.5, (0.39, 0.28, 0.59, 0.8)),
    "am_handheld_night_goal": (6.4, (0.02, 0.22, 0.43, 0.52)),
    "am_handheld_night_goal2": (3.0, (0.45, 0.39, 0.66, 0.56)),
    "am_handheld_stand_goal": (6.5, (0.68, 0.51, 0.8, 0.63)),
    "am_night_goal01": (8.8, (0.74, 0.41, 0.85, 0.52)),
    "am_night_goal02": (5.2, (0.27, 0.32, 0.48, 0.52)),
    "am_night_goal04": (5.8, (0.13, 0.45, 0.32, 0.63)),
    "am_night_goal05": (8.3, (0.33, 0.21, 0.56, 0.43)),
    "am_night_goal06": (5.3, (0.54, 0.3, 0.65, 0.41)),
    "am_night_goal07": (6.5, (0.47, 0.3, 0.69, 0.48)),
    "am_night_goal08": (6.5, (0.66, 0.35, 0.79, 0.48)),
    "am_night_goal09": (8.8, (0.1, 0.29, 0.25, 0.44)),
    "am_night_goal11": (9.5, (0.57, 0.39, 0.74, 0.53)),
    "am_phone_kids_goal": (2.5, (0.43, 0.31, 0.65, 0.6)),
    "am_smallsided_edited_goal": (8.2, (0.27, 0.15, 0.5, 0.38)),
}
"""When the ball goes in, and the goal's left, top, right and bottom then, as shares of the picture.
They are model-labelled from the frames, to about half a second."""
FINISHES = {name: second for name, (second, _) in GOALS.items()}
SECONDS, LEAD_SECONDS, TAIL_SECONDS = 6.0, 1.5, 0.5


def best_clip(name, settings, *, muted=False, measured=footage_of):
    footage, request = measured([CLIPS[name]], settings), Request(SECONDS)
    if muted:
        signals = replace(footage.signals, sound=silence(footage.seconds))
        footage = replace(footage, fetch_signals=lambda: signals)
    return cut(SPORT.read_match(footage, request), Draft(request), SPORT).clips[0]


def holds(start, end, finish):
    return start + LEAD_SECONDS < finish < end - TAIL_SECONDS


def holds_the_finish(clip):
    return holds(clip.start, clip.end, FINISHES[clip.source.path.stem])


def held(settings, **how):
    return sum(holds_the_finish(best_clip(name, settings, **how)) for name in FINISHES)


def wrongly_called(settings, **how):
    """The amateur clips that have no goal and are called one."""
    others = (name for name in CLIPS if name not in FINISHES)
    return [name for name in others if best_clip(name, settings, **how).play.kind.scores]


def main():
    rows = []
    for detector in DETECTORS:
        settings = settings_for(detector)
        counts = (held(settings, muted=muted) for muted in (False, True))
        rows.append((detector, *counts, len(wrongly_called(settings))))
        skimming, how = settings_for(detector, CACHE / "skimmed"), {"measured": as_if_from_a_phone}
        counts = (held(skimming, muted=muted, **how) for muted in (False, True))
        rows.append((f"{detector}, skimmed", *counts, len(wrongly_called(skimming, **how))))
    lengths = {name: best_clip(name, settings).source.seconds for name in FINISHES}
    for words, share in (("the middle 6 s", 0.5), ("the last 6 s", 1)):
        starts = {name: share * max(0, length - SECONDS) for name, length in lengths.items()}
        count = sum(holds(at, at + SECONDS, FINISHES[name]) for name, at in starts.items())
        rows.append((words, count, count, ""))
    others = f"Of {len(CLIPS) - len(FINISHES)} others, called a goal"
    print_table(("Method", f"Of {len(FINISHES)} finishes, held", "Muted", others), rows)


if __name__ == "__main__":
    main()
