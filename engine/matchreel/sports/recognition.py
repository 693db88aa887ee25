"""Notices when a video looks more like another sport than the one that it is read as."""

import numpy as np

from matchreel.domain.footage import Footage
from matchreel.domain.match import Sport
from matchreel.domain.signals import STEPS_A_SECOND
from matchreel.sports import all_sports

RUNNING_SPEED = 0.5
"""Body heights a second."""
MOST_IN_SINGLES = 2.5
STEADY_PAN = 0.015
"""Picture units a second. A camera that turns more follows a ball about a field."""
CLEARLY = 0.25


def likelier_sport(footage: Footage, sport: Sport) -> Sport | None:
    likeness = {other: (other.likeness or _field_game)(footage) for other in all_sports()}
    best = max(likeness, key=likeness.__getitem__)
    return best if likeness[best] - likeness[sport] >= CLEARLY else None


def offer_to_switch(sport: Sport, likelier: Sport) -> str:
    name, other = (s.label if " " in s.label else s.label.lower() for s in (sport, likelier))
    return f'This looks more like {other} than {name}. If it is, say "{other}" to cut it as that.'


def runners(footage: Footage) -> float:
    """How many people run at once, in the livelier seconds."""
    people = footage.signals.people
    running = np.linalg.norm(people.velocity, axis=1) > RUNNING_SPEED
    return float(np.quantile(np.bincount(people.second, running, footage.seconds), 0.75))


def is_quiet(footage: Footage) -> bool:
    """Whether few people run, before a camera that hardly turns."""
    pan = np.abs(footage.signals.camera.pan).mean() * STEPS_A_SECOND
    return bool(pan < STEADY_PAN) and runners(footage) < MOST_IN_SINGLES


def _field_game(footage: Footage) -> float:
    """As `Sport.likeness`. Such games are not told from each other."""
    return 0.3 if is_quiet(footage) else 0.6
