"""The colours in and around a person's box, in CIELAB."""

import cv2
import numpy as np

from matchreel.domain.arrays import Floats, Pixels

# Patches as (left, top, right, bottom) in shares of the box.
SHIRT = (0.28, 0.2, 0.72, 0.46)
SHORTS = (0.28, 0.5, 0.72, 0.62)
GROUND = (-0.5, 0.98, 1.5, 1.15)
GRID = 6
"""Samples along each side of a patch."""


def ground_colours(bgr: Pixels, xyxy: Floats) -> Floats:
    """Shape (n, 3): what each person stands on."""
    return np.asarray(np.median(_samples(bgr, xyxy, GROUND), axis=1))


def kit_colours(bgr: Pixels, xyxy: Floats, ground: Floats) -> tuple[Floats, Floats]:
    """Shirts and shorts, each of shape (n, 3), from the samples that look least like the pitch."""

    def colours(patch: tuple[float, float, float, float]) -> Floats:
        samples = _samples(bgr, xyxy, patch)
        unlike_ground = np.argsort(-np.linalg.norm(samples - ground[:, None], axis=2), axis=1)
        kept = unlike_ground[:, : GRID * GRID // 2, None]
        return np.asarray(np.take_along_axis(samples, kept, axis=1).mean(axis=1))

    return colours(SHIRT), colours(SHORTS)


def _samples(bgr: Pixels, xyxy: Floats, patch: tuple[float, float, float, float]) -> Floats:
    """Shape (n, samples, 3)."""
    if not len(xyxy):
        return np.zeros((0, GRID * GRID, 3), np.float32)
    across, down = np.meshgrid(np.linspace(*patch[::2], GRID), np.linspace(*patch[1::2], GRID))
    left, top, right, bottom = xyxy.T[..., None]
    x = (left + across.ravel() * (right - left)).astype(int).clip(0, bgr.shape[1] - 1)
    y = (top + down.ravel() * (bottom - top)).astype(int).clip(0, bgr.shape[0] - 1)
    return np.asarray(cv2.cvtColor(bgr[y, x].astype(np.float32) / 255, cv2.COLOR_BGR2Lab))
