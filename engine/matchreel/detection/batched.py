"""The network in torch, for a GPU: pictures are scaled there and searched together."""

import threading
from concurrent.futures import Future
from dataclasses import dataclass, field
from itertools import groupby
from math import log2
from pathlib import Path
from queue import SimpleQueue

import torch
from torch.nn.functional import interpolate

from matchreel.detection.checkpoint import load
from matchreel.detection.network import LOWEST_SCORE, PADDING_GREY, STRIDE, scaled_hw
from matchreel.domain.arrays import Floats, Pixels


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
        self._device, precision = device, torch.float16 if half else torch.float32
        self._finder = load(weights, home).to(device, precision)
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
            for found, search in zip(self._finder(batch), searches, strict=True):
                search.found.set_result(found[found[:, 4] > LOWEST_SCORE].cpu().numpy())
