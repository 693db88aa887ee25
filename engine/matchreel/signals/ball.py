"""Looks for a ball at a player's feet: a pale spot of the right size with ground all round."""

import cv2
import numpy as np

from matchreel.domain.arrays import Floats, Pixels

BODY_PIXELS = 56
"""Each player's surroundings are brought to this scale."""
REACH = np.array([(-1.0, -0.35), (1.0, 0.3)])
"""In body heights, from the feet."""
SPOT_PIXELS, RING_PIXELS = 5, 8
CONTRAST = 50
"""Levels by which it is paler than anything beside it. A line or a sock goes on to one side."""
RING = cv2.circle(
    np.zeros((2 * RING_PIXELS + 1,) * 2, np.uint8), (RING_PIXELS,) * 2, RING_PIXELS, [1]
)
BODY_SHARE = 0.78
"""From the top of a box: what is pale there is kit."""


def ball_beside(frame: Pixels, box: Floats, everyone: Floats) -> Floats | None:
    """Its place in the frame."""
    height, feet = box[3] - box[1], np.array([(box[0] + box[2]) / 2, box[3]])
    corner, scale = feet + height * REACH[0], height / BODY_PIXELS
    size_wh = np.round(BODY_PIXELS * np.ptp(REACH, axis=0)).astype(int).tolist()
    placing = np.column_stack([scale * np.eye(2), corner])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    pale = cv2.warpAffine(frame, placing, size_wh, None, flags, cv2.BORDER_REPLICATE).min(axis=2)
    spot = cv2.blur(pale, (SPOT_PIXELS, SPOT_PIXELS)).astype(np.int16)
    beside = cv2.dilate(cv2.blur(pale, (2, 2)), RING, borderType=cv2.BORDER_REPLICATE)
    for left, top, right, bottom in ((everyone - np.tile(corner, 2)) / scale).tolist():
        knees = top + BODY_SHARE * (bottom - top)
        spot[max(0, int(top)) : max(0, int(knees)), max(0, int(left)) : max(0, int(right))] = 0
    _, contrast, _, place = cv2.minMaxLoc(spot - beside)
    return np.asarray(corner + scale * np.array(place)) if contrast > CONTRAST else None
