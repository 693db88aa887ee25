"""Other ways to cut a reel, to set beside ours. Each gives (start, end) pairs."""

import numpy as np

from benchmarks.replay import script
from matchreel.domain.signals import STEPS_A_SECOND
from matchreel.selection.knapsack import Option, best_options
from matchreel.signals.flow import ANGLES, direction_of, dominant_bins, flow_histograms, segments
from matchreel.signals.series import mean_between, peaks

CLIP_SECONDS = 12
PAPER_RANKING = (45, 0, 135, 90, 225, 180, 315, 270, 360)
"""The first row of the table of preferences in
"A Parameterized Approach to Personalized Variable Length Summarization of Soccer Matches"."""


def evenly_spaced(match_seconds, seconds):
    count = int(seconds // CLIP_SECONDS)
    middles = (np.arange(count) + 0.5) * match_seconds / count
    return [(middle - CLIP_SECONDS / 2, middle + CLIP_SECONDS / 2) for middle in middles]


def loudness(view):
    """For each second. The videos are muted, so this baseline alone is given the replay's sound."""
    render = script("render")
    mix = render.soundtrack(render.Match(view.stem, 15, False), np.random.default_rng(0))
    whole = mix[: len(mix) // render.RATE * render.RATE].reshape(-1, render.RATE)
    return mean_between(whole.std(axis=1), 0, 2)


def loudest(levels, seconds):
    moments = peaks(levels, 0, CLIP_SECONDS)[: int(seconds // CLIP_SECONDS)]
    return [(max(0, moment - 8), max(0, moment - 8) + CLIP_SECONDS) for moment in moments]


def direction_only(match, seconds):
    """That paper's method: cut where the dominant direction changes, and pack by its ranking."""
    bins = dominant_bins(flow_histograms(match.players, match.footage.seconds))
    plays = segments(np.eye(len(ANGLES))[bins], 4 * STEPS_A_SECOND, 20 * STEPS_A_SECOND, penalty=5)
    weights = [len(ANGLES) - PAPER_RANKING.index(direction_of(bins[a:b])) for a, b in plays]
    tenths = [(b - a) * 10 // STEPS_A_SECOND for a, b in plays]
    offers = [
        [Option(length, length * weight)] for length, weight in zip(tenths, weights, strict=True)
    ]
    return [np.array(plays[i]) / STEPS_A_SECOND for i in best_options(offers, int(seconds * 10))]
