"""Whether this computer has an NVIDIA card to work with."""

import shutil
from functools import cache


def has_driver() -> bool:
    return shutil.which("nvidia-smi") is not None


@cache
def torch_device() -> str | None:
    """Torch takes seconds to import, so it is only asked where the answer can be yes."""
    if not has_driver():
        return None
    import torch

    try:
        return "cuda" if (torch.ones(1, device="cuda") + 1).item() else None
    except (AssertionError, RuntimeError):  # a build without CUDA, or a card too old for this one
        return None
