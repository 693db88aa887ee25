"""Arithmetic on values that belong to seconds."""

import math
from collections.abc import Iterable

import numpy as np
from scipy.ndimage import convolve1d, gaussian_filter1d

from matchreel.domain.arrays import Flags, Floats, Ints


def quantiles(values: Floats, second: Ints, seconds: int, share: float = 0.5) -> Floats:
    """For each second, a quantile of its values; NaN for a second that has none."""
    known = np.isfinite(values)
    values, second = values[known], second[known]
    ordered = np.concatenate([values[np.lexsort((values, second))], np.array([np.nan])])
    counts = np.bincount(second, minlength=seconds)
    place = np.where(counts, np.cumsum(counts) - counts + share * (counts - 1), len(values))
    below, part = np.floor(place).astype(int), place % 1
    return np.asarray(ordered[below] * (1 - part) + ordered[np.ceil(place).astype(int)] * part)


def means(values: Floats, second: Ints, seconds: int) -> Floats:
    """For each second, the mean of its values; NaN for a second that has none."""
    known = np.isfinite(values)
    counts = np.bincount(second[known], minlength=seconds)
    return np.bincount(second[known], values[known], seconds) / np.where(counts, counts, np.nan)


def smoothed(values: Floats, sigma: float, weights: Floats | None = None) -> Floats:
    """A Gaussian mean that passes over NaNs, and bridges long gaps with straight lines."""
    weights = np.where(np.isfinite(values), 1.0 if weights is None else weights, 0.0)
    total = gaussian_filter1d(weights, sigma, mode="constant")
    known = np.flatnonzero(total > 1e-3)
    if not len(known):
        return np.zeros(len(values))
    summed = gaussian_filter1d(np.nan_to_num(values) * weights, sigma, mode="constant")
    return np.asarray(np.interp(np.arange(len(values)), known, summed[known] / total[known]))


def mean_between(values: Floats, first: int, last: int) -> Floats:
    """For each second t, the mean from t + first up to t + last, as far as the series goes."""
    sums, now = np.pad(np.cumsum(values, dtype=float), (1, 0)), np.arange(len(values))
    start = (now + first).clip(0, len(values) - 1)
    end = np.maximum((now + last).clip(0, len(values)), start + 1)
    return np.asarray((sums[end] - sums[start]) / (end - start))


def sum_around(values: Floats, reach: float) -> Floats:
    """For each second, along the last axis, the sum within so many seconds either way."""
    offsets = np.arange(-math.ceil(reach), math.ceil(reach) + 1)
    weights = (reach + 0.5 - np.abs(offsets)).clip(0, 1)
    return np.asarray(convolve1d(values, weights, mode="constant"))


def runs(flags: Flags, shortest: int = 1) -> list[tuple[int, int]]:
    """The ranges in which the flags are set."""
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)
    return [(start, end) for start, end in edges.tolist() if end - start >= shortest]


def flags_for(spans: Iterable[tuple[float, float]], length: int) -> Flags:
    """Flags that are set in these ranges: the inverse of `runs`."""
    flags = np.zeros(length, bool)
    for start, end in spans:
        flags[max(0, int(start)) : math.ceil(end)] = True
    return flags


def ramp(values: Floats | float, zero: float, one: float) -> Floats:
    """0 at `zero`, 1 at `one`, and in a straight line between: a threshold with soft edges."""
    return np.asarray(np.clip((values - zero) / (one - zero), 0, 1))


def peaks(values: Floats, lowest: float, apart: int) -> list[int]:
    """The highest points, highest first, none within `apart` of a higher one."""
    found: list[int] = []
    free = np.ones(len(values), bool)
    for index in np.argsort(-values, kind="stable")[: (values >= lowest).sum()].tolist():
        if free[index] and values[index] >= values[max(0, index - 1) : index + 2].max():
            found.append(index)
            free[max(0, index - apart + 1) : index + apart] = False
    return found
