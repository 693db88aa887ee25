"""The search for each body, in torch, for all of a frame's players at once."""

import numpy as np
import torch
from torch.nn.functional import grid_sample

from matchreel.domain.arrays import Floats
from matchreel.signals.trajectories import Patches


def compare_on(device: str, trunks: Patches, surroundings: Patches) -> Floats:
    """Gives what `compare_on_cpu` gives."""
    trunk, around = _cut_out(trunks, device), _cut_out(surroundings, device)
    places = around.unfold(2, trunk.shape[2], 1).unfold(3, trunk.shape[3], 1)
    return (places - trunk[:, :, None, None]).square().mean(dim=(0, 4, 5)).cpu().numpy()


def _cut_out(patches: Patches, device: str) -> torch.Tensor:
    """Shape (3, people, height, width)."""
    width, height = patches.size_wh.tolist()
    frame = torch.tensor(patches.frame, device=device).permute(2, 0, 1)[None].float()
    offsets = np.indices((width, height)).T - (patches.size_wh - 1) / 2
    offset, centre, scale, last = (
        torch.tensor(values, dtype=torch.float32, device=device)
        for values in (offsets, patches.centres, patches.scales, patches.frame.shape[1::-1])
    )
    pixels = centre[:, None, None] + scale[:, None, None, None] * offset
    grid = (2 * pixels / (last - 1) - 1).reshape(1, -1, width, 2)
    cut = grid_sample(frame, grid, padding_mode="border", align_corners=True)
    return cut.reshape(3, -1, height, width)
