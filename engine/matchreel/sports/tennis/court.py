"""A court as a camera sees it, and how it is found in one picture from behind a baseline.

Places on it are in metres from the middle of the net: x to the picture's right, y towards the
camera. A smaller court, as children use, is measured as if it were full size.
"""

from dataclasses import dataclass
from itertools import combinations, product

import cv2
import numpy as np

from matchreel.domain.arrays import Flags, Floats, Pixels

BASELINE, SERVICE_LINE = 11.885, 6.4
DOUBLES_LINE, SINGLES_LINE = 5.485, 4.115
MARKINGS = np.array(
    [
        *([(-DOUBLES_LINE, y), (DOUBLES_LINE, y)] for y in (-BASELINE, BASELINE)),
        *([(-SINGLES_LINE, y), (SINGLES_LINE, y)] for y in (-SERVICE_LINE, SERVICE_LINE)),
        *(
            [(x, -BASELINE), (x, BASELINE)]
            for x in (-DOUBLES_LINE, -SINGLES_LINE, SINGLES_LINE, DOUBLES_LINE)
        ),
        [(0, -SERVICE_LINE), (0, SERVICE_LINE)],
    ]
)
"""Shape (lines, 2, 2): both ends of each painted line."""
WORKING_PIXELS = 960
"""The longer side of the picture that is searched, for which the sizes below hold."""
THICKEST_PIXELS = 13
PAINT_LEVELS = 15
"""How much brighter a line is than the ground on both sides of it."""
SHORTEST_PIXELS, GAP_PIXELS, SLACK_PIXELS = 50, 6, 3
ACROSS_DEGREES = 12
"""A line this close to level is a baseline or a service line, not a sideline."""
LINES_ACROSS, LINES_ALONG = 10, 6
ROWS = tuple(combinations((-BASELINE, -SERVICE_LINE, SERVICE_LINE, BASELINE), 2))
COLUMNS = tuple(product((-DOUBLES_LINE, -SINGLES_LINE), (SINGLES_LINE, DOUBLES_LINE)))
SAMPLES_A_LINE = 24
FAR_WIDTH_SHARE = (0.08, 0.9)
"""The far baseline over the near one: from a phone just behind the court to a high stand."""
SMALLEST_PIXELS = (240, 40)
"""The near baseline, and from there to the far one. Any smaller guess hides in one thick line."""
PAINTED_SHARE = 0.65
"""Of the markings in view. The net, the players and wear hide the rest."""
LEAST_PAINT_PIXELS = 1200
BARE_COST = 0.7
"""What a pixel of marking with no paint under it takes from one with paint."""


@dataclass(frozen=True)
class Court:
    to_picture: Floats
    """The homography from metres to picture units."""
    painted: float = 1.0
    """The share of its markings in view that were seen."""

    def shown(self, places: Floats) -> Floats:
        return _mapped(self.to_picture, places)

    def places(self, xy: Floats) -> Floats:
        """Where points of the picture lie on the ground; NaN above the horizon."""
        return _mapped(np.linalg.inv(self.to_picture), xy)

    def metre(self, places: Floats) -> Floats:
        """How long a metre across the court looks at each place, in picture units."""
        across = self.shown(places + np.array([1, 0])) - self.shown(places)
        return np.asarray(np.linalg.norm(across, axis=-1))


def _mapped(homography: Floats, points: Floats) -> Floats:
    raised = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(raised[..., :2] / np.where(raised[..., 2:] > 0, raised[..., 2:], np.nan))


def find_court(gray: Pixels) -> Court | None:
    """The court in a picture whose longer side is `WORKING_PIXELS`, if there is one.

    Any two lines across the picture and two along it, taken for four of the court's, fix where all
    the others must be. The guess that puts most paint under the markings wins.
    """
    square = np.ones((THICKEST_PIXELS, THICKEST_PIXELS))
    bright = (cv2.morphologyEx(gray, cv2.MORPH_TOPHAT, square) > PAINT_LEVELS).astype(np.uint8)
    # In a crowd, or among leaves, everything is a little brighter than something.
    bright &= cv2.blur(bright * 255, (31, 31)) < 100
    found = cv2.HoughLinesP(bright, 1, np.pi / 360, 40, None, SHORTEST_PIXELS, GAP_PIXELS)
    if found is None:
        return None
    segments = found.reshape(-1, 2, 2)
    paint = np.zeros_like(gray)
    cv2.polylines(paint, list(segments), False, 1, 2 * SLACK_PIXELS)

    run, rise = np.abs(segments[:, 1] - segments[:, 0]).T
    level = np.degrees(np.arctan2(rise, run)) < ACROSS_DEGREES
    across, along = _lines(segments[level], LINES_ACROSS), _lines(segments[~level], LINES_ALONG)
    if len(across) < 2 or len(along) < 2:
        return None
    guesses = _guesses(across, along)
    if not len(guesses := guesses[_from_behind(guesses)]):
        return None
    painted, bare = _paint_under(guesses, paint)
    best = np.argmax(painted - BARE_COST * bare)
    share = float(painted[best] / max(1, painted[best] + bare[best]))
    if painted[best] < LEAST_PAINT_PIXELS or share < PAINTED_SHARE:
        return None
    height, width = gray.shape
    to_units = np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, max(width, height)]])
    return Court(to_units @ guesses[best], share)


def _lines(segments: Floats, most: int) -> Floats:
    """Shape (n, 3): the longest straight lines that the segments make up, as ax + by + c = 0."""
    segments = segments[np.argsort(-np.linalg.norm(segments[:, 1] - segments[:, 0], axis=1))]
    lines = []
    while len(segments):
        line, _ = _fitted(segments[0])
        on_it = (np.abs(segments @ line[:2] + line[2]) < 2 * SLACK_PIXELS).all(axis=1)
        lines.append(_fitted(segments[on_it].reshape(-1, 2)))
        segments = segments[~on_it]
    return np.array([line for line, _ in sorted(lines, key=lambda pair: -pair[1])[:most]])


def _fitted(points: Floats) -> tuple[Floats, float]:
    """The line through some points, and how far they reach along it."""
    middle = points.mean(axis=0)
    way, normal = np.linalg.svd(points - middle, full_matrices=False)[2]
    return np.append(normal, -normal @ middle), float(np.ptp(points @ way))


def _guesses(across: Floats, along: Floats) -> Floats:
    """Shape (n, 3, 3): homographies from metres to pixels."""
    quads = []
    for rows, columns in product(combinations(across, 2), combinations(along, 2)):
        meetings = np.cross(np.array(rows)[:, None], np.array(columns))
        corners = meetings[..., :2] / meetings[..., 2:]
        corners = corners[np.argsort(corners[..., 1].mean(axis=1))]
        quads.append(corners[:, np.argsort(corners[1, :, 0])].reshape(4, 2))
    boxes = [[(x, y) for y in rows for x in columns] for rows, columns in product(ROWS, COLUMNS)]
    return np.asarray(
        _from_basis(np.array(quads))[:, None] @ np.linalg.inv(_from_basis(np.array(boxes)))
    ).reshape(-1, 3, 3)


def _from_basis(quads: Floats) -> Floats:
    """For each four points, the homography that takes the projective basis to them."""
    raised = np.concatenate([quads, np.ones((len(quads), 4, 1))], axis=2).swapaxes(1, 2)
    weights = np.linalg.pinv(raised[..., :3]) @ raised[..., 3:]
    return np.asarray(raised[..., :3] * weights.swapaxes(1, 2))


def _from_behind(guesses: Floats) -> Flags:
    """Set where the whole court is in front of the camera, with a real one's shape."""
    corners = np.column_stack([MARKINGS[:2].reshape(4, 2), np.ones(4)])
    x, y, depth = np.moveaxis(guesses @ corners.T, 1, 0)
    x, y = x / depth, y / depth
    large = x[:, 3] - x[:, 2] > SMALLEST_PIXELS[0]
    large &= y[:, 2:].mean(axis=1) - y[:, :2].mean(axis=1) > SMALLEST_PIXELS[1]
    far, near = depth[:, :2].sum(axis=1), depth[:, 2:].sum(axis=1)
    low, high = FAR_WIDTH_SHARE
    return np.asarray(large & (depth > 0).all(axis=1) & (near > low * far) & (near < high * far))


def _paint_under(guesses: Floats, paint: Pixels) -> tuple[Floats, Floats]:
    """For each guess, the pixels of marking in view that have paint under them, and that don't."""
    shares = np.linspace(0, 1, SAMPLES_A_LINE + 1)[:, None]
    places = MARKINGS[:, :1] * (1 - shares) + MARKINGS[:, 1:] * shares
    raised = np.einsum("gij,lsj->igls", guesses, np.insert(places, 2, 1, axis=2), optimize=True)
    x, y = (raised[:2] / raised[2]).astype(np.float32)
    length = np.hypot(np.diff(x), np.diff(y))
    x, y = ((v[..., 1:] + v[..., :-1]) / 2 for v in (x, y))
    height, width = paint.shape
    length *= (x >= 0) & (x < width) & (y >= 0) & (y < height)
    under = paint[y.clip(0, height - 1).astype(int), x.clip(0, width - 1).astype(int)]
    painted = (length * under).sum(axis=(1, 2))
    return painted, length.sum(axis=(1, 2)) - painted
