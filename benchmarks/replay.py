"""Recorded matches filmed by the shared virtual camera, and their labels."""

import importlib.util
import json
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from unittest.mock import patch

import pandas as pd

from matchreel.detection.choice import choose_detector
from matchreel.domain.footage import Footage
from matchreel.domain.progress import no_progress
from matchreel.domain.signals import STEPS_A_SECOND
from matchreel.signals.measure import Measurer
from matchreel.signals.piece import PIECE_SECONDS
from matchreel.video.fingerprint import fingerprint
from matchreel.video.parts import open_parts
from simulation.shared import CACHE, SHARED, settings_for

REPLAY = SHARED / "replay"
WAYS = {
    "phone": "",
    "mast": "--camera mast",
    "fixed": "--camera fixed",
    "parent": "--stand third --zoom --lapses",
    "youth": "--youth --stand box --zoom --lapses",
    "behind": "--stand behind-goal --lapses",
    "upright": "--camera upright --stand third --lapses",
    "numbers": "--youth --numbers --zoom --scale 1.5",
}


@dataclass(frozen=True)
class View:
    match: str
    camera: str
    """A key of `WAYS`."""
    kits: tuple[str, str] = ("red", "white")
    options: tuple[str, ...] = ()

    @property
    def name(self):
        return f"{self.match}-{self.camera}"

    @property
    def stem(self):
        return REPLAY / ("world-cup" if self.match[0].isdigit() else "matches") / self.match

    @property
    def arguments(self):
        """The renderer's."""
        common = "--mute", "--fps", "5", "--kits", ",".join(self.kits)
        return [*common, *WAYS[self.camera].split(), *self.options]

    def events(self):
        return pd.read_csv(f"{self.stem}.events.csv")

    def tracks(self):
        return pd.read_csv(f"{self.stem}.tracks.csv.gz")

    def video(self):
        """Muted, and rendered on first use."""
        path = CACHE / f"{self.name}.mp4"
        if not path.exists():
            CACHE.mkdir(parents=True, exist_ok=True)
            unfinished = path.with_suffix(".part.mp4")
            command = [sys.executable, REPLAY / "render.py", self.stem, unfinished]
            subprocess.run([*command, *self.arguments], check=True)
            unfinished.replace(path)
        return path

    def burst_starts(self):
        """Cuts the video into a parent's short clips on first use."""
        if not (starts := CACHE / f"{self.name}-bursts" / "starts.json").exists():
            command = [sys.executable, "-B", REPLAY / "bursts.py", self.stem, self.video()]
            subprocess.run([*command, starts.parent], check=True)
        return json.loads(starts.read_text())

    def footage(self, detector, *, bursts=False, skimmed=False):
        clips = bursts and self.burst_starts() and CACHE.glob(f"{self.name}-bursts/*.mp4")
        paths = sorted(clips or [self.video()])
        if skimmed:
            return as_if_from_a_phone(paths, settings_for(detector, CACHE / "skimmed"))
        return footage_of(paths, settings_for(detector))


def footage_of(paths, settings):
    parts, measurer = open_parts(paths), Measurer(choose_detector(settings), settings.home)
    return Footage(parts, lambda: measurer.signals(parts, no_progress))


def as_if_from_a_phone(paths, settings):
    """Skimmed, with a key frame a second. Each piece has them at another step of the second."""

    def key_times(source, start, end):
        step = (start // PIECE_SECONDS + source.number) % STEPS_A_SECOND
        return [second + step / STEPS_A_SECOND for second in range(start, end)]

    parts, measurer = open_parts(paths), Measurer(choose_detector(settings), settings.home)
    with patch("matchreel.video.skimming.key_times", key_times):
        signals = measurer.signals(parts, no_progress, skimmed=parts)
    return Footage(parts, lambda: signals)


def twin(video, library, number):
    """The same half as another file, with its signals."""
    copy = Path(shutil.copy(video, library.home.with_name(f"{number}-{video.name}")))
    with copy.open("ab") as file:
        file.write(b"\0\0\0\x08free" * number)
    shutil.copytree(*(library.signals_folder(fingerprint(path)) for path in (video, copy)))
    return copy


PHONE = View("metrica1-half1", "phone")
MAST = View("metrica1-half1", "mast", ("orange", "blue"), ("--other-side", "--seed", "1"))
FIXED = View("metrica1-half1", "fixed")
UNIVERSITY = View("university", "phone")
DEVELOPMENT = (
    View("metrica1-half1", "parent", options=("--seed", "2")),
    View("metrica1-half1", "behind", ("blue", "yellow"), ("--seed", "3")),
    View("metrica1-half1", "youth", ("white", "blue"), ("--seed", "4")),
    View("metrica1-half1", "upright", options=("--seed", "5", "--other-side")),
)
"""The simulated signals' errors were set from these."""
UNSEEN = tuple(View("metrica1-half2", way) for way in ("parent", "behind", "youth", "upright"))
NUMBERED = (
    View("metrica1-half1", "numbers", ("blue", "yellow"), ("--seed", "6")),
    View("metrica1-half2", "numbers"),
)
"""The reading of shirt numbers was developed on the first."""
WORLD_CUP = (
    *(View("3844-half2", "parent"), View("3812-half2", "behind", ("orange", "white"))),
    *(View("10502-half2", "youth"), View("3828-half2", "upright")),
)


@cache
def script(name):
    """`render` or `score`, read in place."""
    spec = importlib.util.spec_from_file_location(name, REPLAY / f"{name}.py")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
