"""Guards the headline figures, on simulated signals of a half that the model was not fitted to."""

from collections import Counter

from benchmarks.simulated import METRICA, simulated
from tests.conftest import needs_shared

pytestmark = needs_shared


def test_a_three_minute_reel_shows_the_goals_and_most_shots():
    ways = ("parent", "youth", "behind", "upright")
    counts = sum((simulated(METRICA[1], way, 0) for way in ways), Counter())
    assert counts["goals_shown"] >= 0.85 * counts["goals"] > 0
    assert counts["false_goals"] <= counts["halves"] / 2
    assert counts["shots_shown"] >= 0.55 * counts["shots"]
    assert counts["idle"] <= 0.12 * counts["seconds"]


def test_bursts_show_half_of_the_goals_and_a_third_of_the_shots():
    counts = sum((simulated(half, "bursts", 0) for half in METRICA), Counter())
    assert counts["goals_shown"] >= counts["goals"] / 2 > 0
    assert counts["shots_shown"] >= counts["shots"] / 3
