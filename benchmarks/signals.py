"""How far the measured signals of rendered video are from the truth. It sets `simulation.parent`.

python -m benchmarks.signals
"""

import numpy as np

from benchmarks.replay import DEVELOPMENT, PHONE, script
from matchreel.domain.signals import STEPS_A_SECOND, rows_by_second
from matchreel.signals.pose import anchored_pose
from simulation.shared import print_table

HEIGHTS = (12, 18, 26, 40, 400)
"""In pixels: the bands in which recall is counted."""


def truth_of(view):
    """What the renderer works out before it draws its first frame."""
    render, given = script("render"), view.arguments

    def option(name, default):
        return given[given.index(name) + 1] if name in given else default

    match = render.Match(view.stem, STEPS_A_SECOND, "--other-side" in given, "--youth" in given)
    habits = (f"--{name}" in given for name in ("zoom", "lapses", "youth"))
    habits = render.Habits(option("--stand", "halfway"), *habits)
    rig, rng = (
        render.RIGS[option("--camera", "phone")],
        np.random.default_rng(int(option("--seed", 0))),
    )
    frames = render.frames(match, rig, list(view.kits), STEPS_A_SECOND, 0, 1, rng, habits)
    next(frames)
    return frames.gi_frame.f_locals


def spread(values):
    """A standard deviation that outliers do not sway."""
    return 1.48 * np.nanmedian(np.abs(values - np.nanmedian(values)))


def row(view, skimmed=False):
    signals, truth = view.footage("yolo", skimmed=skimmed).signals, truth_of(view)
    camera, people, pose = (
        truth["camera"],
        signals.people,
        anchored_pose(signals.camera, signals.landmarks),
    )
    unit, seconds = max(camera.w, camera.h), len(truth["yaw"]) // STEPS_A_SECOND - 1
    steps = np.arange(seconds) * STEPS_A_SECOND
    level, seen, errors = truth["sunk"][steps] < 0.05, [], []
    for step, rows in zip(steps, rows_by_second(people.second, seconds), strict=True):
        camera.zoom, found = truth["zoom"][step], people[rows]
        now, later = (
            camera.project(
                truth["people"][at, : len(truth["match"].home)],
                truth["yaw"][step],
                truth["nod"][step],
            )
            for at in (step, step + STEPS_A_SECOND)
        )
        x, feet, height = (
            now[0] - camera.w / 2,
            now[1] - camera.h / 2,
            now[2] * truth["heights"][: len(now[0])],
        )
        for who in np.flatnonzero((np.abs(x) < camera.w / 2) & level[step // STEPS_A_SECOND]):
            apart = (
                np.hypot(2 * (found.x * unit - x[who]), found.feet * unit - feet[who]) / height[who]
            )
            seen.append((height[who], hit := apart.min(initial=1) < 0.5))
            if hit and (one := found[[apart.argmin()]]).whole[0]:
                run = (later[0][who] - now[0][who]) / height[who]
                errors.append(
                    (
                        np.log(one.height[0] * unit / height[who]),
                        (one.feet[0] * unit - feet[who]) / height[who],
                        one.velocity[0, 0] - run,
                    )
                )
    (height, hit), errors = np.array(seen).T, np.array(errors)
    bands = np.digitize(height, HEIGHTS)
    yaw = np.degrees(pose.yaw[:seconds] - truth["yaw"][steps])[level]
    zoom = np.log(pose.focal[:seconds] * unit / camera.f / truth["zoom"][steps])[level]
    return (
        view.camera + ", skimmed" * skimmed,
        *(f"{hit[bands == n].mean():.0%}" if n in bands else "" for n in range(1, len(HEIGHTS))),
        *(f"{spread(error):.2f}" for error in errors.T),
        f"{np.mean(~(np.abs(errors[:, 2]) < 0.6)):.0%}",
        f"{spread(yaw):.1f}, {np.quantile(np.abs(yaw - np.median(yaw)), 0.95):.1f}",
        f"{np.median(zoom):+.2f}, {spread(zoom):.2f}",
    )


def main():
    recalls = (f"Found at {pixels}+ px" for pixels in HEIGHTS[:-1])
    header = (
        "View",
        *recalls,
        "Height",
        "Feet",
        "Speed",
        "Speed wrong",
        "Yaw, worst 5%",
        "Lens, zoom",
    )
    rows = [*map(row, (PHONE, *DEVELOPMENT)), *(row(view, skimmed=True) for view in DEVELOPMENT)]
    print_table(header, rows)


if __name__ == "__main__":
    main()
