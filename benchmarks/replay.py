"""Recorded matches filmed by the shared virtual camera, and their labels."""

import importlib.util
import subprocess
import sys
from dataclasses import dataclass
from functools import cache

import pandas as pd

from matchreel.detection.choice import choose_detector
from matchreel.domain.footage import Footage
from matchreel.domain.progress import no_progress
from matchreel.signals.measure import Measurer
from matchreel.video.parts import open_parts
from simulation.shared import CACHE, SHARED, settings_for

REPLAY = SHARED / "replay"


@dataclass(frozen=True)
class View:
    match: str
    camera: str
    kits: tuple[str, str] = ("red", "white")
    options: tuple[str, ...] = ()

    @property
    def name(self):
        return f"{self.match}-{self.camera}"

    @property
    def stem(self):
        return REPLAY / "matches" / self.match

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
            command = [sys.executable, REPLAY / "render.py", self.stem, unfinished, "--mute"]
            command += ["--camera", self.camera, "--kits", ",".join(self.kits), *self.options]
            subprocess.run(command, check=True)
            unfinished.replace(path)
        return path

    def footage(self, detector):
        settings, parts = settings_for(detector), open_parts([self.video()])
        measurer = Measurer(choose_detector(settings), settings.home)
        return Footage(parts, lambda: measurer.signals(parts, no_progress))


PHONE = View("metrica1-half1", "phone")
MAST = View("metrica1-half1", "mast", ("orange", "blue"), ("--other-side", "--seed", "1"))
FIXED = View("metrica1-half1", "fixed")
UNIVERSITY = View("university", "phone")


@cache
def script(name):
    """`render` or `score`, read in place."""
    spec = importlib.util.spec_from_file_location(name, REPLAY / f"{name}.py")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
