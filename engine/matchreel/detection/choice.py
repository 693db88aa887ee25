"""Picks the detector that this machine can run. Nothing is loaded until a piece needs measuring."""

import logging
import os
import threading
import time
import zipfile
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from matchreel.detection.detector import Detector, PlayerFinder
from matchreel.domain.errors import SetupError
from matchreel.files import written_whole
from matchreel.settings import Settings
from matchreel.video.fingerprint import fingerprint

if TYPE_CHECKING:
    from matchreel.detection.yolo import Network

WEIGHTS_REPOSITORY, WEIGHTS_NAME = "Ultralytics/YOLO11", "yolo11n.pt"
OFFLINE_SECONDS = 900
"""After a download has failed, no run waits for another for so long."""

log = logging.getLogger(__name__)
_loading = threading.Lock()


def choose_detector(settings: Settings) -> Detector:
    if settings.detector == "field":
        return _field("as MATCHREEL_DETECTOR asks")
    if not find_spec("torch"):
        return _field("because YOLO needs PyTorch, which this computer lacks")
    if settings.weights and not settings.weights.is_file():
        raise SetupError(f"MATCHREEL_WEIGHTS names {settings.weights}, which is not a file.")
    weights = settings.weights or official_weights(settings.home)
    if weights is None:
        return _field("because the YOLO weights could not be downloaded")
    return _yolo(weights, settings.home)


def official_weights(home: Path) -> Path | None:
    """The official YOLO11n weights, downloaded on first use; None when they cannot be had."""
    stored = home / "models" / WEIGHTS_NAME
    if zipfile.is_zipfile(stored):  # a file that was cut short is not
        return stored
    failure = stored.with_suffix(".unreachable")
    if failure.exists() and 0 <= time.time() - failure.stat().st_mtime < OFFLINE_SECONDS:
        return None
    os.environ.update(
        HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_PROGRESS_BARS="1", HF_HUB_VERBOSITY="error"
    )
    from huggingface_hub import hf_hub_download

    try:
        with written_whole(stored) as unfinished:
            fetched = hf_hub_download(
                WEIGHTS_REPOSITORY,
                WEIGHTS_NAME,
                local_dir=unfinished.parent,
                token=False,
                endpoint=os.environ.get("HF_ENDPOINT"),
            )
            from matchreel.detection.checkpoint import load_checkpoint

            load_checkpoint(Path(fetched), home)  # a hotel's sign-in page downloads just as well
            Path(fetched).replace(unfinished)
    except Exception:  # whatever the reason, the match is analysed without them
        log.debug("The weights could not be downloaded.", exc_info=True)
        with suppress(OSError):
            failure.touch()
        return None
    return stored


def _field(reason: str) -> Detector:
    def new_finder(_thorough: bool, _device: str | None) -> PlayerFinder:
        from matchreel.detection.field import FieldFinder

        return FieldFinder()

    return Detector("field", f"Detector: the built-in field model, {reason}.", new_finder)


def _yolo(weights: Path, home: Path) -> Detector:
    def new_finder(thorough: bool, device: str | None) -> PlayerFinder:
        from matchreel.detection.yolo import YoloFinder

        with _loading:
            return YoloFinder(network_for(weights, home, device), thorough)

    key = f"yolo-{fingerprint(weights)[:12]}"
    return Detector(key, f"Detector: YOLO ({weights.name}).", new_finder)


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
