"""The network in torch, for a GPU: pictures are scaled there and searched together."""

import threading
from concurrent.futures import Future
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import groupby
from math import log2
from pathlib import Path
from queue import SimpleQueue

import torch
from torch.nn.functional import interpolate

from matchreel.detection.checkpoint import load_checkpoint
from matchreel.detection.yolo import LOWEST_SCORE, PADDING_GREY, STRIDE, scaled_hw
from matchreel.domain.arrays import Floats, Pixels

HALF_TOLERANCE = 0.05
"""How far half precision may move a score."""


@dataclass(frozen=True)
class _Search:
    scaled: torch.Tensor
    """Shape (height, width, 3)."""
    found: Future[Floats] = field(default_factory=Future)

    @property
    def size_class(self) -> tuple[int, ...]:
        """Pictures of one class are padded to one size, which wastes at most three quarters."""
        return tuple(int(log2(side)) for side in self.scaled.shape[:2])


class BatchedNetwork:
    """Whichever thread gets to the network first takes along the others' waiting pictures, so
    batches grow with the load and nobody waits for one to fill."""

    def __init__(self, weights: Path, home: Path, device: str, *, half: bool) -> None:
        """`half` allows half precision, where a trial shows that it works."""
        self._device, self._module = device, load_checkpoint(weights, home).to(device)
        if half and _agree(self._module, halved := deepcopy(self._module).half(), device):
            self._module = halved
        self._waiting: SimpleQueue[_Search] = SimpleQueue()
        self._running = threading.Lock()

    def __call__(self, bgr: Pixels, scale: float) -> Floats:
        planes = torch.tensor(bgr, device=self._device).permute(2, 0, 1)[None].float()
        shrinking = "area" if scale < 0.5 else "bilinear"
        scaled = interpolate(planes, scaled_hw(bgr, scale), mode=shrinking)
        self._waiting.put(search := _Search(scaled[0].permute(1, 2, 0)))
        with self._running:
            taken = [self._waiting.get() for _ in range(self._waiting.qsize())]
            taken.sort(key=lambda other: other.size_class)
            try:
                for _, alike in groupby(taken, lambda other: other.size_class):
                    self._run(list(alike))
            except Exception as error:
                for other in taken:
                    if not other.found.done():
                        other.found.set_exception(error)
        return search.found.result()

    def _run(self, searches: list[_Search]) -> None:
        sides = [max(search.scaled.shape[axis] for search in searches) for axis in (0, 1)]
        shape = (len(searches), *(side + -side % STRIDE for side in sides), 3)
        batch = torch.full(shape, float(PADDING_GREY), device=self._device)
        for picture, search in zip(batch, searches, strict=True):
            picture[: search.scaled.shape[0], : search.scaled.shape[1]] = search.scaled
        with torch.inference_mode():
            for found, search in zip(self._module(batch), searches, strict=True):
                search.found.set_result(found[found[:, 4] > LOWEST_SCORE].cpu().numpy())


def _agree(full: torch.nn.Module, halved: torch.nn.Module, device: str) -> bool:
    """Whether both score a trial picture alike. Some cards, such as the GTX 1650, give NaNs."""
    blocks = torch.randint(256, (1, 3, 12, 20), generator=torch.Generator().manual_seed(0))
    picture = interpolate(blocks.float(), scale_factor=STRIDE).permute(0, 2, 3, 1).to(device)
    with torch.inference_mode():
        results = full(picture), halved(picture)
    expected, scores = (result[0, :, 4].sort().values for result in results)
    return bool(results[1].isfinite().all() and (scores - expected).abs().max() < HALF_TOLERANCE)
