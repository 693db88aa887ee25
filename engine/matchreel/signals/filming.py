"""How each file was filmed, and the boxes around people that a reel's framing starts from."""

import numpy as np

from matchreel.domain.arrays import Floats
from matchreel.domain.match import Match
from matchreel.domain.signals import STEPS_A_SECOND, People
from matchreel.domain.source import Filming
from matchreel.signals.series import quantiles, smoothed

TREMOR = 0.0005
"""The usual change of tilt between steps, in picture units, above which a camera is unsteady."""
SKIMMED_TREMOR = 1.4
"""The change is this many times greater between a step and a leap."""
DIRECTED_TREMOR, DIRECTED_SURFACE, DIRECTED_SPREAD = 0.001, 0.62, 0.3
"""A broadcast is smooth and mostly pitch, and its players fill this much of its height."""
SHOT_SECONDS = 15
"""So is a smooth picture that is cut this often."""
HEADROOM, FOOTROOM = 1.2, 0.5
"""In body heights. The ball is often above the players' heads."""
OUTER_SHARE = 0.15
"""This share of the people, the nearest and the furthest, may be cut off."""


def filming_of_parts(match: Match) -> tuple[Filming, ...]:
    footage, signals, people = match.footage, match.footage.signals, match.players
    near, far = (quantiles(people.feet, people.second, signals.seconds, q) for q in (0.9, 0.1))
    found: list[Filming] = []
    for part, (start, end) in zip(footage.parts, footage.spans, strict=True):
        steps = slice(start * STEPS_A_SECOND, max(int(end), start + 1) * STEPS_A_SECOND)
        seen = np.isfinite(signals.scenes.lag[steps][1:])
        tremor = np.median(np.abs(np.diff(signals.camera.tilt[steps]))[seen])
        tremor /= 1 if seen.mean() > 0.5 else SKIMMED_TREMOR
        spread = np.median(np.nan_to_num(near - far)[start : int(end) + 1])
        filled = spread * max(part.size_wh) / part.size_wh[1] > DIRECTED_SPREAD
        filled &= np.median(signals.scenes.surface[steps]) > DIRECTED_SURFACE
        edits = [run.start for run in match.clock] + [first for first, _ in match.replays]
        cuts = np.isfinite(signals.scenes.cut[steps]).sum()
        filled |= cuts > max(1, (end - start) / SHOT_SECONDS)
        if any(start <= at < end for at in edits) or (filled and tremor < DIRECTED_TREMOR):
            found.append("by a director")
        else:
            found.append("by hand" if tremor > TREMOR else "steadily")
    return tuple(found)


def boxes_at_level(people: People, left: Floats, right: Floats) -> Floats:
    """As `Match.focus`: from `left` to `right`, and as high and low as the people need."""
    top, bottom = (
        smoothed(quantiles(rows, people.second, len(left), share), 1.5)
        for rows, share in (
            (people.feet - (1 + HEADROOM) * people.height, OUTER_SHARE),
            (people.feet + FOOTROOM * people.height, 1 - OUTER_SHARE),
        )
    )
    boxes = np.column_stack([left, top, right, bottom])
    seen = np.bincount(people.second, minlength=len(left)) > 0
    nobody = np.convolve(seen, np.ones(5))[2:-2] == 0
    return np.where(nobody[:, None], (-0.5, -0.5, 0.5, 0.5), boxes)
