"""The virtual camera operator: one smooth path over a clip that keeps the action in view."""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d, maximum_filter1d

from matchreel.domain.arrays import Floats
from matchreel.domain.request import Request
from matchreel.domain.source import Filming, Source
from matchreel.rendering.canvas import MOST_ENLARGED, Canvas

PAN_HOLD_SECONDS, PAN_GLIDE_SECONDS = 0.9, 0.6
ZOOM_HOLD_SECONDS, ZOOM_GLIDE_SECONDS = 1.3, 1.0
"""The view makes room so long before and after it is needed, and eases in and out over so long."""
STEADYING_ROOM = 0.032
"""The share of each side that is kept back, for the view to move in against the shake."""
WORTH_ZOOMING = 0.85
"""A steady picture of which more than this is needed is left as it is."""
SAME_SHAPE, SLIVER = 1.03, 1.3


@dataclass(frozen=True)
class CameraPath:
    """What each frame shows, in picture units. A view may reach beyond the usable picture."""

    centre: Floats
    """Shape (frames, 2)."""
    width: Floats
    usable: Floats
    """The left, top, right and bottom of what may be shown."""
    steadied: bool


def plan_path(
    needed: Floats,
    picture: Floats,
    source: Source,
    filming: Filming,
    canvas: Canvas,
    asked: Request,
) -> CameraPath:
    """`needed` has a box for each of the canvas's frames, and `picture` is the one without bars."""
    aspect, steadied = np.array(canvas.size_wh) / canvas.size_wh[0], filming == "by hand"
    steadied &= asked.steady
    room = STEADYING_ROOM * steadied * (picture[2:] - picture[:2])
    low, high = picture[:2] + room, picture[2:] - room
    filling, whole = sorted((high - low) / aspect)
    whole = filling if whole < SAME_SHAPE * filling else whole
    narrowest = canvas.size_wh[0] / max(source.size_wh) / (1 if asked.plain else MOST_ENLARGED)

    def eased(values: Floats, hold: float, glide: float) -> Floats:
        """Smooth, and above the values nearly everywhere."""
        held = maximum_filter1d(values, 2 * round(hold * canvas.fps) + 1, axis=0, mode="nearest")
        return np.asarray(gaussian_filter1d(held, glide * canvas.fps, axis=0, mode="nearest"))

    outwards = needed.clip(np.tile(low, 2), np.tile(high, 2)) * (-1, -1, 1, 1)
    edges = eased(outwards, PAN_HOLD_SECONDS, PAN_GLIDE_SECONDS)
    across, down = ((edges[:, :2] + edges[:, 2:]) / aspect).T
    # Headroom is not worth a sliver of backdrop at the sides; only the action's width is.
    width = np.maximum(across, down if whole > SLIVER * filling else down.clip(None, filling))
    width = eased(width, ZOOM_HOLD_SECONDS, ZOOM_GLIDE_SECONDS)
    if not asked.zoom:
        width[:] = filling if asked.plain and asked.shape else whole
    elif filming == "by a director" or (not steadied and width.min() > WORTH_ZOOMING * filling):
        width = width.clip(filling)
    width = width.clip(narrowest, max(whole, narrowest))
    width = eased(width, 0, PAN_GLIDE_SECONDS / 2)

    middle, centre = (low + high) / 2, (edges[:, 2:] - edges[:, :2]) / 2
    spare = ((high - low - width[:, None] * aspect) / 2).clip(0)
    # The centre is kept as a share of the room that it has, so that it never bumps into an edge.
    share = ((centre - middle) / spare.clip(1e-3)).clip(-1, 1)
    share = gaussian_filter1d(share, PAN_GLIDE_SECONDS * canvas.fps, axis=0, mode="nearest")
    return CameraPath(middle + share * spare, width, np.concatenate([low, high]), steadied)
