"""A court as a camera sees it.

Places on it are in metres from the middle of the net: x to the picture's right, y towards the
camera. A smaller court, as children use, is measured as if it were full size.
"""

from dataclasses import dataclass

import numpy as np

from matchreel.domain.arrays import Floats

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
