"""The YOLO network on torch: the only module that imports either."""

import copy
import os
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from engine.detection.detector import Boxes
from engine.domain.arrays import Pixels
from engine.domain.errors import SetupError

STRIDE = 32
"""The network takes sides that are multiples of this."""
LOWEST_SCORE = 0.15
"""Lower than is usual, since distant players score low and pruning follows."""
SAME_PERSON_IOU = 0.5
PERSON_CLASSES = {"person", "player", "goalkeeper"}
"""COCO's name, and those of checkpoints that were trained on football."""
PADDING_GREY = (114, 114, 114)


class Network:
    """One thread's copy of the network, whose head keeps state between calls."""

    def __init__(self, weights: Path, home: Path) -> None:
        self._model = copy.deepcopy(load(weights, home))
        self._classes = _person_classes(self._model)

    def find(self, bgr: Pixels, scale: float) -> Boxes:
        """The people in a picture that is searched at `scale` times its size."""
        import torch

        shrinking = cv2.INTER_AREA if scale < 0.5 else cv2.INTER_LINEAR
        scaled = cv2.resize(bgr, None, fx=scale, fy=scale, interpolation=shrinking)
        below, beside = (-side % STRIDE for side in scaled.shape[:2])
        padded = cv2.copyMakeBorder(
            scaled, 0, below, 0, beside, cv2.BORDER_CONSTANT, value=PADDING_GREY
        )
        with torch.inference_mode():
            rgb = torch.from_numpy(cv2.cvtColor(padded, cv2.COLOR_BGR2RGB))
            batch = rgb.to(next(self._model.parameters()).device)[None].permute(0, 3, 1, 2) / 255
            found = self._model(batch)[0][0].cpu().numpy()

        if self._model.end2end:  # rows of (x1, y1, x2, y2, score, class)
            found = found[np.isin(found[:, 5], self._classes)]
            corner, size, score = found[:, :2], found[:, 2:4] - found[:, :2], found[:, 4]
        else:  # columns of (centre x, centre y, width, height, a score for each class)
            size, score = found[2:4].T, found[4:][self._classes].max(axis=0)
            corner = found[:2].T - size / 2
        boxes = Boxes(np.hstack([corner, corner + size]) / scale, score)[score > LOWEST_SCORE]
        xywh = np.hstack([corner, size])[score > LOWEST_SCORE]
        kept = cv2.dnn.NMSBoxes(xywh.tolist(), boxes.score.tolist(), 0, SAME_PERSON_IOU)
        return boxes[np.array(kept, int)]


@cache
def load(weights: Path, home: Path) -> Any:
    """The checkpoint as a torch module, on the GPU if there is one."""
    yolo = ultralytics_yolo(home / "models")
    import torch

    torch.set_num_threads(1)  # pieces run side by side, one to a core
    try:
        model = yolo(weights.absolute(), task="detect").model.fuse(verbose=False).float().eval()
    except Exception as error:  # a file that is no checkpoint fails in many ways
        raise SetupError(f"{weights} is not an Ultralytics checkpoint that I can load.") from error
    if not _person_classes(model):
        raise SetupError(f"{weights} does not detect people, so choose another checkpoint.")
    gpu = torch.accelerator.current_accelerator(check_available=True)
    return model.to(gpu or "cpu", memory_format=torch.channels_last)


def ultralytics_yolo(config: Path) -> Any:
    """The `YOLO` class, imported with no analytics, no pip installs and no code from a pickle."""
    config.mkdir(parents=True, exist_ok=True)
    os.environ.update(
        YOLO_OFFLINE="1",
        YOLO_AUTOINSTALL="false",
        YOLO_VERBOSE="false",
        YOLO_CONFIG_DIR=str(config),
        ULTRALYTICS_SAFE_LOAD="1",
    )
    from ultralytics import YOLO

    return YOLO


def _person_classes(model: Any) -> list[int]:
    return [index for index, name in model.names.items() if name.lower() in PERSON_CLASSES]
