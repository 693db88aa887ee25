"""Measures what tells one shot from the next, on thumbnails of the frames that are decoded anyway.

PySceneDetect sees every frame only around a step at which the picture jumps, so a video with no
cuts costs next to nothing.
"""

from collections.abc import Sequence
from contextlib import closing

import cv2
import numpy as np
from scipy.ndimage import median_filter

from engine.domain.arrays import Flags, Floats, Pixels
from engine.domain.signals import STEPS_A_SECOND, Scenes
from engine.signals.piece import Piece
from engine.signals.series import runs
from engine.video.frames import read_frames

THUMBNAIL_WH = (96, 54)
JUMP_LEVELS, JUMP_RATIO = 7.0, 1.8
"""A step may hold a cut if it changes this much, and either loses the camera or changes this many
times more than the steps around it."""
RUN_UP_SECONDS, LONGEST_CHECK_SECONDS = 0.2, 2.0
SURFACE_LEVELS = 9
"""How far the ground's colour strays from its usual chroma."""
BULK_PIXELS = 7
"""Anything this thick in a thumbnail is no distant player."""
EDGE_LEVELS = 24


def thumbnail(yuv: Pixels) -> Pixels:
    coarse = cv2.resize(yuv, (2 * THUMBNAIL_WH[0], 2 * THUMBNAIL_WH[1]))
    return np.asarray(cv2.resize(coarse, THUMBNAIL_WH, interpolation=cv2.INTER_AREA))


def measure_scenes(piece: Piece, thumbnails: Sequence[Pixels], followed: Flags) -> Scenes:
    """Takes a YUV thumbnail for each step that could be read, and one more for the step after."""
    steps = len(followed)
    scenes = Scenes.of_one_shot(steps)
    if len(thumbnails) < 2:
        return scenes
    pictures = np.array(thumbnails)
    change = np.abs(np.diff(pictures.astype(np.int16), axis=0)).mean(axis=(1, 2, 3)) * 2
    sudden = change > JUMP_RATIO * median_filter(change, 7, mode="mirror")
    for first, last in runs((change > JUMP_LEVELS) & (sudden | ~followed[: len(change)])):
        for time in _cuts(piece, first / STEPS_A_SECOND, last / STEPS_A_SECOND):
            step = int(np.clip(np.ceil(time * STEPS_A_SECOND - 1e-3) - 1, 0, steps - 1))
            scenes.cut[step] = time - step / STEPS_A_SECOND

    ground = _commonest_chroma(pictures[::STEPS_A_SECOND, THUMBNAIL_WH[1] // 2 :])
    for step, picture in enumerate(pictures[:steps]):
        scenes.surface[step], scenes.bulk[step], scenes.edges[step] = _look_of(picture, ground)
    return scenes


def _cuts(piece: Piece, first: float, last: float) -> list[float]:
    """Seconds into the piece at which a new shot's first frame shows."""
    from scenedetect import FrameTimecode
    from scenedetect.detectors import AdaptiveDetector

    fps = min(piece.source.fps, 30.0)
    start = max(-piece.start, first - RUN_UP_SECONDS)
    count = round((min(last, first + LONGEST_CHECK_SECONDS) + RUN_UP_SECONDS - start) * fps)
    size_wh = (2 * THUMBNAIL_WH[0], 2 * THUMBNAIL_WH[1])
    frames = read_frames(
        piece.source, piece.start + start, count, fps=fps, size_wh=size_wh, rgb=True
    )
    detector = AdaptiveDetector(min_scene_len=2, window_width=3)
    with closing(frames):
        times = [
            start + cut.frame_num / fps
            for number, rgb in enumerate(frames)
            for cut in detector.process_frame(FrameTimecode(number, fps), rgb[..., ::-1].copy())
        ]
    return [time for time in times if first - 1 / fps < time <= last + 1 / fps]


def _commonest_chroma(pictures: Pixels) -> Floats:
    """Grey is passed over where it can be: it is what crowds, faces and shade average to."""
    chroma = pictures[..., 1:].reshape(-1, 2).astype(int)
    counts = np.bincount(chroma[:, 0] // 2 * 128 + chroma[:, 1] // 2, minlength=128**2)
    vivid = np.hypot(*(2 * np.indices((128, 128)) - 128)).clip(2, 14)
    dense = cv2.GaussianBlur(counts.reshape(128, 128).astype(np.float32), (0, 0), 1.5) * vivid
    return 2.0 * np.array(np.unravel_index(dense.argmax(), dense.shape)) + 0.5


def _look_of(picture: Pixels, ground: Floats) -> tuple[float, float, float]:
    chroma, hue = picture[..., 1:] - np.float32(128), ground - 128
    # The same grass is more or less vivid from another camera, so its hue counts most.
    along = chroma @ hue / (hue @ hue + 1)
    nearest = along.clip(0.5, 2.2)[..., None] * hue
    other = (np.linalg.norm(chroma - nearest, axis=2) > 0.6 * SURFACE_LEVELS).astype(np.uint8)
    thick = cv2.morphologyEx(other, cv2.MORPH_OPEN, np.ones((BULK_PIXELS, BULK_PIXELS)))
    lower = slice(len(picture) * 2 // 5, None)
    edges = np.abs(np.diff(picture[lower, :, 0].astype(int), axis=1)) > EDGE_LEVELS
    return 1 - other.mean(), thick[lower, 12:-12].mean(), edges.mean()
