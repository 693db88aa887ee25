"""An Ultralytics checkpoint as a torch module that finds people. Importing this takes seconds."""

import os
from pathlib import Path
from typing import Any

import torch

from matchreel.domain.errors import SetupError

PERSON_CLASSES = {"person", "player", "goalkeeper"}
"""COCO's name, and those of checkpoints that were trained on football."""


class PeopleModule(torch.nn.Module):
    def __init__(self, model: Any, classes: list[int]) -> None:
        super().__init__()
        self.model, self._classes = model, classes
        head = model.model[-1]
        head.export, head.dynamic, head.format = True, True, "onnx"  # one output, and no state

    def forward(self, bgr: torch.Tensor) -> torch.Tensor:
        """From shape (pictures, height, width, 3), in levels of 0 to 255, to shape
        (pictures, candidates, 5), as `Network` has them."""
        rgb = bgr[..., [2, 1, 0]].permute(0, 3, 1, 2).to(next(self.parameters()).dtype) / 255
        found = self.model(rgb).float()
        if self.model.end2end:  # rows of (x1, y1, x2, y2, score, class)
            person = sum((found[..., 5:] == index).float() for index in self._classes)
            return torch.cat([found[..., :4], found[..., 4:5] * person], dim=2)
        # Columns of (centre x, centre y, width, height, a score for each class).
        centre, half = found[:, :2], found[:, 2:4] / 2
        score = found[:, [4 + index for index in self._classes]].amax(dim=1, keepdim=True)
        return torch.cat([centre - half, centre + half, score], dim=1).transpose(1, 2)


def load_checkpoint(weights: Path, home: Path) -> PeopleModule:
    yolo = ultralytics_yolo(home / "models")
    try:
        model = yolo(weights.absolute(), task="detect").model.fuse(verbose=False).float()
    except Exception as error:  # a file that is no checkpoint fails in many ways
        raise SetupError(f"{weights} is not an Ultralytics checkpoint that I can load.") from error
    classes = [index for index, name in model.names.items() if name.lower() in PERSON_CLASSES]
    if not classes:
        raise SetupError(f"{weights} does not detect people, so choose another checkpoint.")
    return PeopleModule(model, classes).eval().requires_grad_(False)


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
