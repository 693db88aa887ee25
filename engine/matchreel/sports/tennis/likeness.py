"""How much a video looks like tennis."""

from matchreel.domain.footage import Footage
from matchreel.sports.recognition import is_quiet, runners

MOST_RUNNERS = 4
STILLS_AT = (0.5, 0.25)
"""In shares of the footage."""


def likeness(footage: Footage) -> float:
    """As `Sport.likeness`: high with a court and few players, and middling for a quiet scene."""
    if runners(footage) > MOST_RUNNERS:
        return 0
    from matchreel.sports.tennis.views import court_at  # OpenCV is slow to import

    if any(court_at(footage, int(share * footage.seconds)) for share in STILLS_AT):
        return 1
    return 0.5 if is_quiet(footage) else 0.2
