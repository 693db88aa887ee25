"""Picks the detector that this machine can run."""

import threading
from pathlib import Path

from engine.detection.detector import Detector, Watcher
from engine.detection.field import FieldWatcher
from engine.detection.network import Network
from engine.detection.weights import official_weights
from engine.detection.yolo import YoloWatcher
from engine.domain.errors import SetupError
from engine.settings import Settings
from engine.video.fingerprint import fingerprint


def choose_detector(settings: Settings) -> Detector:
    if settings.detector == "field":
        return _field("as MATCHREEL_DETECTOR asks")
    if settings.weights and not settings.weights.is_file():
        raise SetupError(f"MATCHREEL_WEIGHTS names {settings.weights}, which is not a file.")
    weights = settings.weights or official_weights(settings.home)
    if weights is None:
        return _field("because the YOLO weights could not be downloaded")
    return _yolo(weights, settings.home)


def _field(reason: str) -> Detector:
    announcement = f"Detector: the built-in field model, {reason}."
    return Detector("field", announcement, lambda _seconds: FieldWatcher())


def _yolo(weights: Path, home: Path) -> Detector:
    """Torch is not imported until a piece needs measuring."""
    loading = threading.Lock()

    def watch(source_seconds: float) -> Watcher:
        with loading:
            return YoloWatcher(Network(weights, home), source_seconds)

    return Detector(f"yolo-{fingerprint(weights)[:12]}", f"Detector: YOLO ({weights.name}).", watch)
