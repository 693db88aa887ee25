"""Finds goals in a picture: two thin, pale posts whose tops a bar joins."""

from itertools import combinations

import cv2
import numpy as np

from matchreel.domain.arrays import Floats, Pixels

THICKEST_SHARE = 0.011
"""Of the picture's width: a post is thinner than this."""
CONTRAST = 12
"""Grey levels by which a post or a bar stands out on both sides."""
POST_HEIGHTS = (0.025, 0.4)
"""As shares of the picture's width."""
MOST_POSTS = 60
WIDTHS = (0.7, 4.0)
"""A goal's width in its heights: from nearly side-on, to face on."""
SLANT, UNEVEN = 0.3, 1.6
"""The bar's steepest slope, and the most that perspective makes one post taller than the other."""
JOINED_SHARE = 0.8


def find_goal_frames(rgb: Pixels) -> Floats:
    """Shape (n, 5): left, top, right and bottom in pixels and a score, the plainest goal first."""
    pale = rgb.min(axis=2)  # white is bright in every channel; grass and shirts are not
    thickest = int(THICKEST_SHARE * pale.shape[1]) | 1
    upright, level = (
        cv2.morphologyEx(pale, cv2.MORPH_TOPHAT, np.ones(shape, np.uint8))
        for shape in ((1, thickest), (thickest, 1))
    )
    level, frames = cv2.dilate(level, np.ones((5, 1), np.uint8)), []
    for one, other in combinations(_posts(upright), 2):
        (left, a_top, a_foot, _), (right, b_top, b_foot, _) = sorted((one, other))
        short, tall = sorted((a_foot - a_top, b_foot - b_top))
        width = right - left
        if tall > UNEVEN * short or abs(a_top - b_top) > SLANT * width:
            continue
        if WIDTHS[0] < width / tall < WIDTHS[1]:
            x, y = np.linspace((left, a_top), (right, b_top), 30)[2:-2].round().astype(int).T
            if (bar := np.quantile(level[y, x], 1 - JOINED_SHARE)) > CONTRAST:
                score = (bar * one[3] * other[3]) ** (1 / 3)
                frames.append((left, min(a_top, b_top), right, max(a_foot, b_foot), score))
    return np.array(sorted(frames, key=lambda frame: -frame[4])).reshape(-1, 5)


def _posts(upright: Pixels) -> list[tuple[float, float, float, float]]:
    """Each as its x, top, foot and contrast."""
    shortest, tallest = (share * upright.shape[1] for share in POST_HEIGHTS)
    found = []
    for contrast in (CONTRAST, 2.5 * CONTRAST):  # a bright post may run into faint scenery
        thin = cv2.dilate((upright > contrast).astype(np.uint8), np.ones((3, 2), np.uint8))
        lines = cv2.morphologyEx(thin, cv2.MORPH_OPEN, np.ones((int(0.6 * shortest), 1), np.uint8))
        for left, top, width, height, _ in cv2.connectedComponentsWithStats(lines)[2][1:].tolist():
            if shortest < height < tallest and width < 0.3 * height:
                rows = upright[top : top + height, left : left + width]
                x = left + float(np.median(rows[: height // 4].argmax(axis=1)))
                found.append((x, top + 1, top + height, float(np.median(rows.max(axis=1)))))
    return sorted(found, key=lambda post: -post[3])[:MOST_POSTS]
