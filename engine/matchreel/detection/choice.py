"""Picks the detector that this machine can run. Nothing is loaded until a piece needs measuring."""

import logging
import threading
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from matchreel.detection.detector import Detector, Watcher
from matchreel.detection.weights import official_weights
from matchreel.domain.errors import SetupError
from matchreel.settings import Settings
from matchreel.video.fingerprint import fingerprint

if TYPE_CHECKING:
    from matchreel.detection.network import Network

log = logging.getLogger(__name__)
_loading = threading.Lock()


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
    def watch(_source_seconds: float, _device: str | None) -> Watcher:
        from matchreel.detection.field import FieldWatcher

        return FieldWatcher()

    return Detector("field", f"Detector: the built-in field model, {reason}.", watch)


def _yolo(weights: Path, home: Path) -> Detector:
    def watch(source_seconds: float, device: str | None) -> Watcher:
        from matchreel.detection.yolo import YoloWatcher

        with _loading:
            return YoloWatcher(network_for(weights, home, device), source_seconds)

    return Detector(f"yolo-{fingerprint(weights)[:12]}", f"Detector: YOLO ({weights.name}).", watch)


@cache
def network_for(weights: Path, home: Path, device: str | None) -> "Network":
    if device is None:
        from matchreel.detection.exported import ExportedNetwork

        try:
            return ExportedNetwork(weights, home)
        except SetupError:
            raise
        except Exception:  # not every checkpoint can be exported, nor by every torch
            log.warning("The detector could not be exported, so it runs more slowly, in torch.")
    from matchreel.detection.batched import BatchedNetwork

    return BatchedNetwork(weights, home, device or "cpu", half=device == "cuda")
