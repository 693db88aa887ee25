"""What a reel shows, beside four baselines of the same length. The footage is rendered.

python -m benchmarks.reels [--ours] [phone] [mast] [fixed] [university]
"""

import sys
from functools import cache

import numpy as np

from benchmarks import baselines
from benchmarks.replay import FIXED, MAST, PHONE, UNIVERSITY, script
from matchreel.domain.cut_list import Draft
from matchreel.domain.request import Request
from matchreel.requests.reader import parse_request
from matchreel.selection.cut_list import cut
from matchreel.sports.soccer import SPORT
from simulation.shared import print_table

ASKS = ("60s", "3 min", "60s, attacks first", "corners first, 2 min")
RUNS = {
    "phone": [(PHONE, "yolo", ASKS), (PHONE, "field", ASKS[1:2])],
    "mast": [(MAST, "yolo", ASKS), (MAST, "field", ASKS[1:2])],
    "fixed": [(FIXED, "yolo", ASKS[:2]), (FIXED, "field", ASKS[1:2])],
    "university": [(UNIVERSITY, "yolo", ASKS[:1])],
}
HEADER = ("View", "Detector", "Request", "Method", "Goals", "False goals", "Shots and goals")
HEADER += ("Corners", "Attack", "Idle", "Right team")
SHUFFLES = 300


class Judge:
    def __init__(self, view):
        self.view, self.score, self.events = view, script("score"), view.events()
        self.idle = self.score.idle_spans(self.events)
        self.attacks = self.score.attack_times(view.tracks(), self.events)

    def times(self, *kinds):
        return self.events.time_s[self.events.kind.isin(kinds)]

    def measure(self, spans):
        """Goals, shots and goals, corners, attack share, idle share."""
        measured = self.score.measure(spans, self.events, self.idle, self.attacks)
        corners = self.score.shown(self.score.joined(spans), self.times("corner"))
        shown = measured["goals_shown"], measured["shots_and_goals_shown"], corners
        return np.array([*shown, measured["attack_share"], measured["idle_share"]])

    def chance(self, spans, match_seconds):
        """The same clips, placed at random."""
        rng, results = np.random.default_rng(0), []
        for _ in range(SHUFFLES):
            lengths = rng.permutation(np.diff(spans).ravel())
            starts = np.sort(rng.uniform(0, match_seconds - lengths.sum(), len(lengths)))
            starts += np.cumsum(lengths) - lengths
            results.append(self.measure(list(zip(starts, starts + lengths, strict=True))))
        return np.mean(results, axis=0)

    def false_goals(self, clips):
        goals = self.times("goal")
        return sum(c.play.kind.scores and not goals.between(c.start, c.end).any() for c in clips)

    def right_teams(self, clips):
        shots = self.events[self.events.kind.isin(["shot", "goal"])]
        right = [
            clip.play.team == self.view.kits[shot.team == "away"]
            for shot in shots.itertuples()
            for clip in clips
            if clip.start <= shot.time_s <= clip.end
        ]
        return f"{sum(right)} of {len(right)}"

    def cells(self, measured, false_goals="", right_teams=""):
        goals, shots, corners = (f"{round(count, 1):g}" for count in measured[:3])
        if self.times("shot").empty:  # only its goals are labelled
            return goals, false_goals, "", "", "", "", right_teams
        return goals, false_goals, shots, corners, *(f"{s:.0%}" for s in measured[3:]), right_teams


def rows(view, detector, asks, with_baselines):
    footage, judge = view.footage(detector), Judge(view)
    match, total = SPORT.read_match(footage, Request()), footage.parts[0].seconds
    for ask in asks:
        request = parse_request(ask, SPORT).stated
        clips = cut(match, Draft(request), SPORT).clips
        spans = [(clip.start, clip.end) for clip in clips]
        ours = judge.cells(judge.measure(spans), judge.false_goals(clips), judge.right_teams(clips))
        yield view.name, detector, ask, "**matchreel**", *ours
        if not with_baselines:
            continue
        yield "", "", "", "chance", *judge.cells(judge.chance(spans, total))
        others = {
            "evenly spaced": baselines.evenly_spaced(total, request.seconds),
            "loudest": baselines.loudest(loudness(view), request.seconds),
            "direction only": baselines.direction_only(match, request.seconds),
        }
        for name, spans in others.items():
            yield "", "", "", name, *judge.cells(judge.measure([tuple(span) for span in spans]))


loudness = cache(baselines.loudness)


def main(arguments):
    views = [name for name in RUNS if name in arguments] or RUNS
    runs = [run for name in views for run in RUNS[name]]
    print_table(HEADER, [row for run in runs for row in rows(*run, "--ours" not in arguments)])


if __name__ == "__main__":
    main(sys.argv[1:])
