"""The people in each second of a piece, from the detector's looks and the paths between them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from matchreel.detection.colours import ground_colours, kit_colours
from matchreel.detection.detector import Boxes
from matchreel.domain.arrays import Floats, Pixels
from matchreel.domain.signals import STEPS_A_SECOND, People
from matchreel.signals.bridging import bridged
from matchreel.signals.camera import Grid, Motion
from matchreel.signals.coasting import distinct, placed_back, with_newcomers
from matchreel.signals.trajectories import Trajectories


def nearest_second(step: int) -> int:
    return round(step / STEPS_A_SECOND)


def steps_to_look_at(seen: Collection[int], seconds: int) -> set[int]:
    """For each second, the nearest step that is seen along with the next, which gives a course."""
    by_distance = sorted(seen, key=lambda step: -abs(step - nearest_second(step) * STEPS_A_SECOND))
    nearest = {nearest_second(step): step for step in by_distance if step + 1 in seen}
    return {step for second, step in nearest.items() if second < seconds}


@dataclass(frozen=True)
class Look:
    """One search for people. It stands for the nearest second, and those up to the next look's."""

    step: int
    people: People
    runners: Trajectories

    @property
    def second(self) -> int:
        return nearest_second(self.step)


def described(bgr: Pixels, boxes: Boxes) -> People:
    ground = ground_colours(bgr, boxes.xyxy)
    shirt, shorts = kit_colours(bgr, boxes.xyxy, ground)
    return People(
        second=np.zeros(len(boxes), int),
        xyxy=_in_units(boxes.xyxy, Grid(bgr.shape)),
        score=boxes.score,
        whole=(boxes.xyxy[:, 1] > 2) & (boxes.xyxy[:, 3] < len(bgr) - 2),
        shirt=shirt,
        shorts=shorts,
        ground=ground,
        path=np.full((len(boxes), STEPS_A_SECOND, 2), np.nan, np.float32),
    )


def people_in(
    looks: Sequence[Look], motions: Sequence[Motion | None], seconds: int, grid: Grid
) -> People:
    """`motions` are the camera's, from each step to the next."""
    if not looks:
        return described(np.zeros((2, 2, 3), np.uint8), Boxes.none())
    spans = pairwise([*(look.second for look in looks), max(seconds, looks[-1].second + 1)])
    each = [
        _at(look, second, motions, grid)
        for look, span in zip(looks, spans, strict=True)
        for second in range(*span)
    ]
    people, carried = map(list, zip(*each, strict=True))
    view = grid.size_wh / grid.unit / 2
    for second in sorted(set(range(len(people) - 1)) - {look.second for look in looks}):
        if all(steps := motions[second * STEPS_A_SECOND :][:STEPS_A_SECOND]):
            people[second], carried[second] = with_newcomers(
                people[second], carried[second], people[second + 1], steps, view
            )
    return bridged(people, carried)


def _at(
    look: Look, second: int, motions: Sequence[Motion | None], grid: Grid
) -> tuple[People, Floats]:
    """A look's people in one second, and where their boxes have got to by the next."""
    runners, first = look.runners, second * STEPS_A_SECOND - look.step
    steps = np.arange(first, first + STEPS_A_SECOND)
    people = replace(
        look.people,
        second=np.full(len(look.people), second),
        path=runners.velocities(steps.clip(0)),  # before the look, they ran as just after it
    )
    carried = _in_units(runners.after(first + STEPS_A_SECOND)[0], grid)
    if first <= 0:
        lead = motions[look.step + first : look.step]
        return replace(people, xyxy=placed_back(people, people.path[:, 0], lead)), carried
    xyxy, present = runners.after(first)
    kept = np.flatnonzero(present)[distinct(xyxy[present])]
    return replace(people[kept], xyxy=_in_units(xyxy[kept], grid)), carried[kept]


def _in_units(xyxy: Floats, grid: Grid) -> Floats:
    return grid.units(xyxy.reshape(-1, 2)).reshape(-1, 4).astype(np.float32)
