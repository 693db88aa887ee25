"""A Gaussian mixture of the pitch's colours, and the lines that bound the pitch."""

from dataclasses import dataclass

import cv2
import numpy as np
from scipy.ndimage import grey_opening

from matchreel.domain.arrays import Floats, Pixels

COMPONENTS = 4
EM_ROUNDS = 8
SAMPLED_ROWS = (0.5, 0.95)
"""The paper samples the last five rows; in amateur video those hold a fence or a black bar."""
SAMPLES = 1500
BLACK_BAR_LEVEL = 14
NOISE_LEVELS = (5.0, 2.0, 2.0)
"""The least spread of a component in Y, Cr and Cb: what compression adds to a flat colour."""
SMALLEST_SHARE = 0.1
"""A component with fewer of the samples is players, lines or a dugout."""
WIDEST_SPREAD = 7.0
"""As is one whose channels spread more than this (their geometric mean, in levels)."""
FIELD_DEVIATIONS = 4.0
FITTING_SHARE = 0.4
OUTLINE_WIDTH = 160
"""The boundary is traced on a mask this wide, where players and lines vanish."""


@dataclass(frozen=True)
class FieldModel:
    table: Pixels
    """Shape (64, 64, 64): 255 for the YCrCb colours, in steps of 4, that belong to the pitch."""

    def mask(self, ycrcb: Pixels) -> Pixels:
        bins = [0, 256] * 3
        table = cv2.Mat(self.table.astype(np.float32), wrap_channels=False)
        return np.asarray(cv2.calcBackProject([ycrcb], [0, 1, 2], table, bins, 1))

    def fits(self, ycrcb: Pixels) -> bool:
        """Whether the lower part of a picture still has the colours that were learnt."""
        lower = np.ascontiguousarray(ycrcb[len(ycrcb) // 2 :: 8, ::8])
        return bool(self.mask(lower).mean() / 255 > FITTING_SHARE)


def learn_field(ycrcb: Pixels) -> FieldModel:
    """Fits the lower part of a picture. Where that is no even surface, nothing is pitch."""
    top, bottom = (int(share * len(ycrcb)) for share in SAMPLED_ROWS)
    lower = ycrcb[top:bottom].reshape(-1, 3)
    samples = lower[np.random.default_rng(0).integers(len(lower), size=SAMPLES)].astype(float)
    samples = samples[samples[:, 0] > BLACK_BAR_LEVEL]
    table = np.zeros(64**3, bool)
    if len(samples) > SAMPLES // 10:
        colours = np.indices((64, 64, 64), np.float32).reshape(3, -1).T * 4 + 1.5
        for share, mean, covariance in _mixture(samples):
            if share >= SMALLEST_SHARE and np.linalg.det(covariance) ** (1 / 6) < WIDEST_SPREAD:
                table |= _squared_deviations(colours, mean, covariance) < FIELD_DEVIATIONS**2
    return FieldModel((table.reshape(64, 64, 64) * 255).astype(np.uint8))


def far_boundary(mask: Pixels) -> Floats:
    """For each column, the row at which the pitch begins, straightened along Hough lines."""
    height, width = mask.shape
    scale = OUTLINE_WIDTH / width
    small = cv2.resize(mask, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    solid = cv2.morphologyEx((small > 128).astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 5)))
    solid = cv2.morphologyEx(solid, cv2.MORPH_CLOSE, np.ones((3, 9)))
    count, regions, stats, _ = cv2.connectedComponentsWithStats(solid)
    if count < 2:
        return np.full(width, float(height))
    pitch = regions == 1 + np.argmax(stats[1:, cv2.CC_STAT_AREA])
    top = np.where(pitch.any(axis=0), pitch.argmax(axis=0), len(pitch) - 1)

    outline = np.zeros(pitch.shape, np.uint8)
    outline[top, np.arange(len(top))] = 1
    reach = OUTLINE_WIDTH // 6
    lines = cv2.HoughLinesP(outline, 1, np.pi / 180, reach, minLineLength=reach, maxLineGap=reach)
    straightened = top.astype(float)
    for x1, y1, x2, y2 in [] if lines is None else lines.reshape(-1, 4):
        # A line bridges the notches that players cut into the outline.
        columns = np.arange(x1, x2 + 1)
        along = np.interp(columns, (x1, x2), (y1, y2))
        straightened[columns] = np.minimum(straightened[columns], along)
    straightened = grey_opening(straightened, size=OUTLINE_WIDTH // 4)  # a crowd's wider notch
    return np.asarray(
        np.interp(np.arange(width) * scale - 0.5, np.arange(len(top)), straightened / scale)
    )


def _mixture(samples: Floats) -> list[tuple[float, Floats, Floats]]:
    """Expectation-maximisation, started from bands of brightness: (share, mean, covariance)s."""
    band = np.argsort(np.argsort(samples[:, 0])) * COMPONENTS // len(samples)
    belonging = np.eye(COMPONENTS)[band].T
    for _ in range(EM_ROUNDS):
        components = [
            (
                float(weights.mean()),
                np.average(samples, axis=0, weights=weights),
                np.cov(samples.T, aweights=weights, ddof=0) + np.diag(NOISE_LEVELS) ** 2,
            )
            for weights in belonging + 1e-9
        ]
        density = np.array(
            [
                share * np.exp(-_squared_deviations(samples, mean, c) / 2) / np.linalg.det(c) ** 0.5
                for share, mean, c in components
            ]
        )
        belonging = density / (density.sum(axis=0) + 1e-300)
    return components


def _squared_deviations(colours: Floats, mean: Floats, covariance: Floats) -> Floats:
    whitening = np.linalg.cholesky(np.linalg.inv(covariance)).astype(colours.dtype)
    whitened = colours @ whitening - (mean @ whitening).astype(colours.dtype)
    return np.asarray(np.einsum("ij,ij->i", whitened, whitened))
