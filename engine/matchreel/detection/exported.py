"""The network in ONNX Runtime, for a CPU. It is exported once; after that torch is not needed."""

import warnings
from pathlib import Path

import cv2
import numpy as np
from filelock import FileLock

from matchreel.detection.yolo import PADDING_GREY, STRIDE, scaled_hw
from matchreel.domain.arrays import Floats, Pixels
from matchreel.files import written_whole
from matchreel.onnx_runtime import session
from matchreel.video.fingerprint import fingerprint

FORMAT = 1
"""Raised when `PeopleModule` changes what it takes or gives."""


class ExportedNetwork:
    def __init__(self, weights: Path, home: Path) -> None:
        path = home / "models" / f"people-{FORMAT}-{fingerprint(weights)[:12]}.onnx"
        with FileLock(path.with_suffix(".lock")):
            try:
                self._session = session(path)
            except Exception:  # missing or damaged: ONNX Runtime's errors share no other base
                _export(weights, home, path)
                self._session = session(path)

    def __call__(self, bgr: Pixels, scale: float) -> Floats:
        shrinking = cv2.INTER_AREA if scale < 0.5 else cv2.INTER_LINEAR
        scaled = cv2.resize(bgr, scaled_hw(bgr, scale)[::-1], interpolation=shrinking)
        below, beside = (-side % STRIDE for side in scaled.shape[:2])
        padded = cv2.copyMakeBorder(
            scaled, 0, below, 0, beside, cv2.BORDER_CONSTANT, value=(PADDING_GREY,) * 3
        )
        return np.asarray(self._session.run(None, {"bgr": padded[None]})[0][0])


def _export(weights: Path, home: Path, target: Path) -> None:
    import torch

    from matchreel.detection.checkpoint import load_checkpoint

    module = load_checkpoint(weights, home)
    with written_whole(target) as unfinished, warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            module,
            (torch.zeros((1, 5 * STRIDE, 6 * STRIDE, 3), dtype=torch.uint8),),
            str(unfinished),
            dynamo=False,  # the newer exporter takes many times as long
            input_names=["bgr"],
            dynamic_axes={"bgr": {1: "height", 2: "width"}},
            opset_version=17,
        )
