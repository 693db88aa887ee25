"""Measures what tells one shot from the next, on thumbnails of the frames that are decoded anyway.

PySceneDetect is asked only about the steps at which the picture jumps, so a video with no cuts
costs next to nothing.
"""

from collections.abc import Mapping
from itertools import pairwise

import cv2
import numpy as np
from scipy.ndimage import median_filter

from matchreel.domain.arrays import Flags, Floats, Pixels
from matchreel.domain.signals import STEPS_A_SECOND, Scenes

THUMBNAIL_WH = (96, 54)
JUMP_LEVELS, JUMP_RATIO = 7.0, 1.8
"""A step may hold a cut if it changes this much, and either loses the camera or changes this many
times more than the steps around it."""
NEIGHBOURS, CUT_RATIO, CUT_CONTENT = 2, 1.8, 13.0
"""PySceneDetect's window and thresholds. Steps are further apart than frames, so the shots' own
motion is greater, and a cut stands out less."""
SURFACE_LEVELS = 5.4
"""How far the ground's colour strays from its usual chroma."""
BULK_PIXELS = 7
"""Anything this thick in a thumbnail is no distant player."""
EDGE_LEVELS = 24


def thumbnail(yuv: Pixels) -> Pixels:
    coarse = cv2.resize(yuv, (2 * THUMBNAIL_WH[0], 2 * THUMBNAIL_WH[1]))
    return np.asarray(cv2.resize(coarse, THUMBNAIL_WH, interpolation=cv2.INTER_AREA))


def jumps(before: Pixels, after: Pixels) -> bool:
    return _change(before, after) > JUMP_LEVELS


def measure_scenes(thumbnails: Mapping[int, Pixels], followed: Flags, clock: Floats) -> Scenes:
    """Takes the YUV thumbnails of the steps that were seen, the one after the last among them."""
    steps = len(followed)
    scenes = Scenes.of_one_shot(steps)
    scenes.clock[:] = clock
    if len(thumbnails) < 2:
        return scenes
    seen, pictures = np.array(list(thumbnails)), np.array(list(thumbnails.values()))
    change, single = np.array(list(map(_change, pictures, pictures[1:]))), np.diff(seen) == 1
    sudden = change > JUMP_RATIO * median_filter(change, 7, mode="mirror")
    for at in np.flatnonzero(single & (change > JUMP_LEVELS) & (sudden | ~followed[seen[:-1]])):
        if _is_cut(pictures, int(at)):
            scenes.cut[seen[at]] = 1 / STEPS_A_SECOND

    ground = _commonest_chroma(pictures[::STEPS_A_SECOND, THUMBNAIL_WH[1] // 2 :])
    for (step, until), picture in zip(pairwise([*seen, seen[-1] + 1]), pictures, strict=True):
        held = slice(step, until)
        scenes.surface[held], scenes.bulk[held], scenes.edges[held] = _look_of(picture, ground)
    return scenes


def _change(before: Pixels, after: Pixels) -> float:
    """In grey levels."""
    return float(2 * cv2.absdiff(before, after).mean())


def _is_cut(pictures: Pixels, step: int) -> bool:
    """Whether a new shot begins with the next picture."""
    from scenedetect import FrameTimecode
    from scenedetect.detectors import AdaptiveDetector

    detector = AdaptiveDetector(CUT_RATIO, 0, NEIGHBOURS, CUT_CONTENT)
    around = np.arange(step - NEIGHBOURS, step + NEIGHBOURS + 2).clip(0, len(pictures) - 1)
    return any(
        cut.frame_num == NEIGHBOURS + 1
        for number, yuv in enumerate(pictures[around])
        for cut in detector.process_frame(
            FrameTimecode(number, float(STEPS_A_SECOND)), cv2.cvtColor(yuv, cv2.COLOR_YUV2BGR)
        )
    )


def _commonest_chroma(pictures: Pixels) -> Floats:
    """Grey is passed over where it can be: it is what crowds, faces and shade average to."""
    chroma = pictures[..., 1:].reshape(-1, 2).astype(int)
    counts = np.bincount(chroma[:, 0] // 2 * 128 + chroma[:, 1] // 2, minlength=128**2)
    vivid = np.hypot(*(2 * np.indices((128, 128)) - 128)).clip(2, 14)
    dense = cv2.GaussianBlur(counts.reshape(128, 128).astype(np.float32), (0, 0), 1.5) * vivid
    return np.asarray(2.0 * np.array(np.unravel_index(dense.argmax(), dense.shape)) + 0.5)


def _look_of(picture: Pixels, ground: Floats) -> tuple[float, float, float]:
    chroma, hue = picture[..., 1:] - np.float32(128), ground - 128
    # The same grass is more or less vivid from another camera, so its hue counts most.
    along = chroma @ hue / (hue @ hue + 1)
    nearest = along.clip(0.5, 2.2)[..., None] * hue
    other = (np.linalg.norm(chroma - nearest, axis=2) > SURFACE_LEVELS).astype(np.uint8)
    thick = cv2.morphologyEx(other, cv2.MORPH_OPEN, np.ones((BULK_PIXELS, BULK_PIXELS)))
    lower = slice(len(picture) * 2 // 5, None)
    edges = np.abs(np.diff(picture[lower, :, 0].astype(int), axis=1)) > EDGE_LEVELS
    return 1 - other.mean(), thick[lower, 12:-12].mean(), edges.mean()
