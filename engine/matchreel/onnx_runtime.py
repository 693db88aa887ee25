"""The one place that loads ONNX Runtime."""

import os
from pathlib import Path
from typing import Any

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or it reports to Microsoft from the moment it loads

import onnxruntime


def session(model: Path) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # pieces run side by side, one to a core
    options.enable_mem_pattern = False  # which would plan memory anew for each shape of input
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
