"""Where the material that is not part of the project lies."""

import os
from pathlib import Path

from platformdirs import user_cache_path

from matchreel.settings import Settings

SHARED = Path(__file__).resolve().parents[2] / "shared"
TEST_WEIGHTS = SHARED / "models" / "yolo11n-test.pt"
CACHE = Path(os.environ.get("MATCHREEL_BENCHMARK_CACHE") or user_cache_path("matchreel-benchmarks"))
"""Long videos and their signals, which are too slow to make twice."""
DETECTORS = ("yolo", "field")


def settings_for(detector: str, home: Path = CACHE / "home") -> Settings:
    return Settings(
        home=home, weights=TEST_WEIGHTS, detector="field" if detector == "field" else "auto"
    )


def print_table(header, rows):
    """As Markdown, ready for the docs."""
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|")
