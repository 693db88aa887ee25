"""Whether a 6 s reel holds the finish of each real amateur goal clip.

python -m benchmarks.goal_clips
"""

from dataclasses import replace

from benchmarks.replay import footage_of
from matchreel.domain.cut_list import Draft
from matchreel.domain.request import Request
from matchreel.selection.cut_list import cut
from matchreel.sports.soccer import SPORT
from simulation.measured import silence
from simulation.shared import DETECTORS, SHARED, print_table, settings_for

CLIPS = {path.stem: path for path in sorted((SHARED / "footage").glob("**/soccer/am_*"))}
FINISHES = {
    "am_camcorder_youth_goal": 3.5,
    "am_handheld_night_goal": 6.0,
    "am_handheld_night_goal2": 3.0,
    "am_handheld_stand_goal": 6.5,
    "am_night_goal01": 8.8,
    "am_night_goal02": 5.2,
    "am_night_goal04": 5.8,
    "am_night_goal05": 8.3,
    "am_night_goal06": 5.3,
    "am_night_goal07": 6.5,
    "am_night_goal08": 6.5,
    "am_night_goal09": 8.8,
    "am_night_goal11": 9.5,
    "am_phone_kids_goal": 2.5,
    "am_smallsided_edited_goal": 8.2,
}
"""When the ball goes in, model-labelled from the frames to about half a second."""
SECONDS, LEAD_SECONDS, TAIL_SECONDS = 6.0, 1.5, 0.5


def best_clip(name, settings, *, muted=False):
    footage, request = footage_of([CLIPS[name]], settings), Request(SECONDS)
    if muted:
        signals = replace(footage.signals, sound=silence(footage.seconds))
        footage = replace(footage, fetch_signals=lambda: signals)
    return cut(SPORT.read_match(footage, request), Draft(request), SPORT).clips[0]


def holds(start, end, finish):
    return start + LEAD_SECONDS < finish < end - TAIL_SECONDS


def holds_the_finish(clip):
    return holds(clip.start, clip.end, FINISHES[clip.source.path.stem])


def held(settings, *, muted):
    return sum(holds_the_finish(best_clip(name, settings, muted=muted)) for name in FINISHES)


def wrongly_called(settings):
    """The amateur clips that have no goal and are called one."""
    others = (name for name in CLIPS if name not in FINISHES)
    return [name for name in others if best_clip(name, settings).play.kind.scores]


def main():
    rows = []
    for detector in DETECTORS:
        settings = settings_for(detector)
        counts = (held(settings, muted=muted) for muted in (False, True))
        rows.append((detector, *counts, len(wrongly_called(settings))))
    lengths = {name: best_clip(name, settings).source.seconds for name in FINISHES}
    for words, share in (("the middle 6 s", 0.5), ("the last 6 s", 1)):
        starts = {name: share * max(0, length - SECONDS) for name, length in lengths.items()}
        count = sum(holds(at, at + SECONDS, FINISHES[name]) for name, at in starts.items())
        rows.append((words, count, count, ""))
    others = f"Of {len(CLIPS) - len(FINISHES)} others, called a goal"
    print_table(("Method", f"Of {len(FINISHES)} finishes, held", "Muted", others), rows)


if __name__ == "__main__":
    main()
