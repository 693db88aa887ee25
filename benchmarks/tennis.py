"""Rallies found by the segment model, by a frame-level HMM on the same evidence, and by chance.

    python -m benchmarks.tennis [assembled] [tuning] [rendered] [clips] [speed]

A rally is found if a play starts and ends within 2 s of it. Every other play is false.
"""

import sys
import time
from collections import Counter
from unittest.mock import patch

import numpy as np

import matchreel
from benchmarks.tennis_assembly import TENNIS, Assembly
from matchreel.detection.choice import choose_detector
from matchreel.domain.errors import VideoError
from matchreel.domain.footage import Footage
from matchreel.domain.progress import no_progress
from matchreel.domain.request import Request
from matchreel.domain.signals import STEPS_A_SECOND
from matchreel.signals.measure import Measurer
from matchreel.signals.series import runs
from matchreel.signals.viterbi import best_labels
from matchreel.sports.tennis import pipeline, views
from matchreel.sports.tennis.kinds import MISSED_SERVE, RALLY
from matchreel.sports.tennis.phases import Phase, find_phases
from matchreel.sports.tennis.sound import find_hits_and_applause
from matchreel.video.parts import open_parts
from simulation.shared import CACHE, DETECTORS, print_table, settings_for
from simulation.tennis import film_match, measured, muted, phone_view, random_match

TOLERANCE_SECONDS = 2
TUNING = (
    Assembly(1, ("frozen",), 720),
    Assembly(2, ("slowed",), 540),
    Assembly(3, ("black", "empty"), 360, noisy=True),
    Assembly(4, ("replayed", "close_ups"), 540),
    Assembly(5, ("swaying", "frozen", "slowed"), 720, noisy=True),
    Assembly(6, ("empty", "close_ups"), 720),
)
HELD_OUT = (
    Assembly(101, ("frozen", "black"), 1080),
    Assembly(102, ("empty",), 480),
    Assembly(103, ("slowed", "black"), 720, noisy=True),
    Assembly(104, ("replayed", "frozen"), 720),
    Assembly(105, ("zooming",), 720),
    Assembly(106, ("grainy", "faded"), 540, noisy=True),
    Assembly(107, ("test_card", "swaying"), 360),
    Assembly(108, ("close_ups", "empty", "slowed", "zooming", "faded"), 720),
)
"""No score of the segment model was set by these: other seeds, and four more ways of waiting."""
PHONES = {
    31: (phone_view(), {}),
    32: (phone_view(height=2.2, behind=6, aside=1), {}),
    33: (phone_view(height=3, behind=6), {"beat": 2.0, "reach": 2.0}),
}
"""By seed: on the fence, on a tall tripod, and at the gentle pace of children."""
HITS = {
    "amateur_wall_practice": 8,
    "atp_london_rally": 5,
    "atp_miami_rally": 3,
    "atp_paris_long_rally": 10,
    "atp_shanghai_serve": 2,
}
"""Model-labelled from the spectrograms and the frames."""
SWITCH_COSTS = (1, 2, 3, 4, 6)
"""The HMM is given whichever of these suits each row best."""


def frame_hmm(switch_cost):
    """Two states, and both streams brought to the picture's rate and summed at every step."""

    def parse_by_frame(evidence, start):
        sound = evidence.sound.reshape(len(evidence.rally), -1).sum(axis=1)
        scores = np.array([0 * sound, evidence.rally + sound])
        playing = best_labels(scores, switch_cost * (np.eye(2) - 1)) == 1
        spans = start + np.reshape(runs(playing), (-1, 2)) / STEPS_A_SECOND
        return [Phase(RALLY, *span, 1) for span in spans.tolist()]

    return parse_by_frame


def tally(found, truth):
    apart = np.abs(np.reshape(found, (-1, 1, 2)) - np.reshape(truth, (-1, 2)))
    close = apart.max(axis=2) <= TOLERANCE_SECONDS
    right = int(close.any(axis=0).sum())
    return Counter(rallies=len(truth), found=right, plays=len(found), false=len(found) - right)


def by_chance(truth, seconds, rng):
    """The true lengths, put anywhere."""
    lengths = np.diff(truth).ravel()
    starts = rng.uniform(0, seconds - lengths)
    return tally(np.column_stack([starts, starts + lengths]), truth)


def plays_of(footage, seen, parser=find_phases):
    with (
        patch.object(pipeline, "find_phases", parser),
        patch.object(pipeline, "find_views", lambda _: seen),
    ):
        try:
            return pipeline.read_match(footage, Request()).plays
        except VideoError:
            return ()


def footage_of(path, detector):
    settings, parts = settings_for(detector), open_parts([path])
    measurer = Measurer(choose_detector(settings), settings.home)
    return Footage(parts, lambda: measurer.signals(parts, no_progress))


def compare(matches):
    """Takes pairs of a video and its rallies' spans."""
    rows, rng = [], np.random.default_rng(0)
    for detector in DETECTORS:
        watched = [(footage_of(path, detector), truth) for path, truth in matches]
        seen = [views.find_views(footage) for footage, _ in watched]
        for sound, heard in (("on", lambda footage: footage), ("muted", muted)):
            totals = []
            for parser in (find_phases, *map(frame_hmm, SWITCH_COSTS)):
                totals.append(Counter())
                for (footage, truth), its_views in zip(watched, seen, strict=True):
                    plays = plays_of(heard(footage), its_views, parser)
                    totals[-1] += tally([(p.start, p.end) for p in plays if p.kind == RALLY], truth)
            hmm = max(totals[1:], key=lambda total: total["found"] - total["false"])
            rows.append((detector, sound, *_cells(totals[0]), *_cells(hmm)))
    print_table(("Detector", "Sound", "Found", "False", "HMM found", "HMM false"), rows)
    chance = sum((by_chance(t, f.seconds, rng) for f, t in watched * 200), Counter())
    print(f"By chance {chance['found'] / chance['rallies']:.0%} are found.\n")


def _cells(total):
    return f"{total['found']} of {total['rallies']}", f"{total['false']} of {total['plays']}"


def assembled(assemblies=HELD_OUT):
    compare([(one.path, [span for _, *span in one.rallies()]) for one in assemblies])
    said = Counter()
    for one in assemblies:
        footage = footage_of(one.path, "yolo")
        for play in plays_of(footage, views.find_views(footage)):
            clips = [name for name, start, end in one.rallies() if start < play.moment < end + 1]
            said[" ".join(clips), play.description] += 1
    rows = [(name, HITS.get(name, ""), text, n) for (name, text), n in sorted(said.items())]
    print_table(("Clip", "Hits", "Description", "Times"), rows)


def rendered():
    matches, rows = [], []
    for seed, (court, style) in PHONES.items():
        game, path = random_match(seed, 10, **style), CACHE / "tennis" / f"phone-{seed}.mp4"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            film_match(game, path.with_suffix(".part.mp4"), court, (960, 540)).rename(path)
        matches.append((game, path))
    truths = [(path, [(r.start, r.end) for r in game.rallies]) for game, path in matches]
    compare(truths[:2])
    compare(truths[2:])
    for detector in DETECTORS:
        serves, net_play = Counter(), Counter()
        for game, path in matches:
            footage = footage_of(path, detector)
            plays = plays_of(footage, views.find_views(footage))
            missed = [(play.start, play.end) for play in plays if play.kind == MISSED_SERVE]
            net = [(play.start, play.end) for play in plays if play.counts_as("net_play")]
            approaches = [(r.start, r.end) for r in game.rallies if r.at_the_net is not None]
            serves += tally(missed, game.faults)
            net_play += tally(net, approaches)
        rows.append((detector, *_cells(serves), *_cells(net_play)))
    print_table(("Detector", "Missed serves found", "False", "Net play found", "False"), rows)


def clips():
    rows = []
    for path in sorted(TENNIS.glob("*.mp4")):
        match = matchreel.find_plays([path], sport="tennis", settings=settings_for("yolo"))
        hits = find_hits_and_applause(match.footage.signals.sound).hits(0, match.footage.seconds)
        said = " ".join(play.description for play in match.plays)
        rows.append((path.stem, HITS.get(path.stem, "no sound"), len(hits), said))
    print_table(("Clip", "Hits", "Heard", "Description"), rows)


def speed():
    court = phone_view()
    footage = measured(random_match(0, 200), court, sound=False)
    began = time.process_time()
    with patch.object(views, "court_at", lambda *_: court):
        plays = pipeline.read_match(footage, Request()).plays
    seconds = time.process_time() - began
    print(
        f"{footage.seconds / 60:.0f} min and {len(plays)} plays are read in {seconds:.1f} s of CPU."
    )


PARTS = {
    "assembled": assembled,
    "tuning": lambda: assembled(TUNING),
    "rendered": rendered,
    "clips": clips,
    "speed": speed,
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
