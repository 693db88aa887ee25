"""Makes up the frames between a source's own, by moving both neighbours along the optical flow."""

from collections.abc import Iterator
from itertools import count

import cv2
import numpy as np

from matchreel.domain.arrays import Floats, Pixels

FLOW_SHRINK = 3
NEARLY = 0.1
"""So close to a real frame, that one is shown."""


def slowed(frames: Iterator[Pixels], step: float) -> Iterator[Pixels]:
    """A frame at every `step` of the given ones, without end. The last one is held."""
    flow_finder = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_FAST)
    before = next(frames)
    after, index, flow = next(frames, before), 0, None
    for place in count(0, step):
        while place >= index + 1:
            before, after, index, flow = after, next(frames, after), index + 1, None
        if (share := place - index) < NEARLY or share > 1 - NEARLY:
            yield (before if share < NEARLY else after).copy()
            continue
        if flow is None:
            flow = flow_finder.calc(_small(before), _small(after), None)
        early, late = _moved(before, -share * flow), _moved(after, (1 - share) * flow)
        yield cv2.addWeighted(early, 1 - share, late, share, 0)


def _small(frame: Pixels) -> Pixels:
    size_wh = [max(32, side // FLOW_SHRINK) for side in frame.shape[1::-1]]
    return np.asarray(
        cv2.resize(cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY), size_wh, interpolation=cv2.INTER_AREA)
    )


def _moved(frame: Pixels, flow: Floats) -> Pixels:
    scale = np.divide(frame.shape[1::-1], flow.shape[1::-1], dtype=np.float32)
    shifts, how = cv2.resize(flow * scale, frame.shape[1::-1]), cv2.WARP_RELATIVE_MAP
    moved = cv2.remap(frame, shifts, None, cv2.INTER_LINEAR | how, None, cv2.BORDER_REPLICATE)
    return np.asarray(moved)
