"""Notes recognisable spots in the scenery."""

import cv2
import numpy as np

from matchreel.domain.arrays import Floats, Pixels
from matchreel.domain.signals import Landmarks
from matchreel.signals.camera import Grid, scenery_mask

SECONDS_APART = 5
"""Summed pan drifts too little in this time to matter."""
SPOTS = 150
WORKING_PIXELS = 640


def no_landmarks() -> Landmarks:
    return Landmarks(np.zeros(0, int), np.zeros((0, 2), np.float32), np.zeros((0, 32), np.uint8))


def note_landmarks(gray: Pixels, people: Floats, second: int) -> Landmarks:
    scale = min(1.0, WORKING_PIXELS / max(gray.shape))
    small = cv2.resize(gray, None, fx=scale, fy=scale)
    orb = cv2.ORB.create(SPOTS, scaleFactor=1.3, nlevels=3, edgeThreshold=16, fastThreshold=7)
    spots = orb.detect(small, scenery_mask(small.shape, people * scale))
    for spot in spots:
        spot.angle = 0  # scenery stays upright, and unturned descriptors tell more apart
    spots, descriptors = orb.compute(small, spots)
    if not spots:
        return no_landmarks()
    xy = Grid(small.shape).units(np.array([spot.pt for spot in spots], np.float32))
    return Landmarks(np.full(len(xy), second), xy, descriptors)
