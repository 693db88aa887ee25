"""What the virtual camera keeps in view, how much closer it gets, and how much shake it leaves.

python -m benchmarks.framing
"""

import tempfile
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import av
import cv2
import numpy as np
from scipy.ndimage import uniform_filter1d

import matchreel
from benchmarks.goal_clips import CLIPS, GOALS
from benchmarks.replay import DEVELOPMENT, UNSEEN, footage_of
from benchmarks.signals import truth_of
from matchreel.domain.cut_list import Draft
from matchreel.domain.request import Request
from matchreel.domain.signals import STEPS_A_SECOND
from matchreel.rendering.canvas import canvas_for
from matchreel.rendering.clip_plans import plan_clips
from matchreel.selection.cut_list import cut
from matchreel.signals.filming import filming_of_parts
from matchreel.sports.soccer import SPORT
from simulation.shared import print_table, settings_for

SHAPES = (None, "vertical")
CROSSING_SHARE = 0.8
"""The ball crosses the line within this middle part of the goal's mouth."""
HAND_HELD = (
    *("am_camcorder_youth_goal", "am_handheld_night_goal", "am_handheld_night_goal2"),
    *("am_handheld_stand_goal", "am_phone_kids_goal", "am_phone_indoor_net"),
    *("am_phone_far_shot", "am_phone_portrait_futsal", "am_phone_portrait_touchline"),
)


def read(footage):
    match = SPORT.read_match(footage, Request())
    return replace(match, filming=filming_of_parts(match))


def views(match, request, close_look=SPORT.close_look):
    """For each clip that is shown, its plan and the box that each frame shows, in picture units."""
    cut_list = cut(match, Draft(request), SPORT)
    canvas = canvas_for(cut_list.clips, request)
    for plan in plan_clips(cut_list, match, canvas, close_look):
        path = plan.path()
        half = path.width[:, None] * canvas.size_wh / canvas.size_wh[0] / 2
        yield plan, np.hstack([path.centre - half, path.centre + half])


def inside(xy, boxes):
    return ((xy >= boxes[..., :2]) & (xy <= boxes[..., 2:])).all(axis=-1)


def goal_in_view(name, settings, shape, seconds=6.0, close_look=SPORT.close_look):
    """Whether the goal's mouth is, in the clip and any replay, and the share of the width shown."""
    second, mouth = GOALS[name]
    match = read(footage_of([CLIPS[name]], settings))
    size = np.array(match.footage.parts[0].size_wh)
    corners = (np.reshape(mouth, (2, 2)) - 0.5) * size / size.max()
    corners += (corners.mean(axis=0) - corners) * (1 - CROSSING_SHARE)
    boxes = [
        shown[np.abs(plan.scene.times - second).argmin()]
        for plan, shown in views(match, Request(seconds, shape=shape), close_look)
        if plan.scene.times[0] <= second <= plan.scene.times[-1]
    ]
    return all(inside(corners, box).all() for box in boxes), min(1, boxes[0][2] - boxes[0][0])


def ball_rows(view):
    truth, match = truth_of(view), read(view.footage("yolo"))
    camera, rows = truth["camera"], []
    size = np.array([camera.w, camera.h])

    def ball_at(step):
        camera.zoom = truth["zoom"][step]
        spot = camera.project(truth["match"].ball[step], truth["yaw"][step], truth["nod"][step])
        return (np.array(spot[:2]) - size / 2) / size.max()

    for shape in SHAPES:
        seen, widths = [], []
        for plan, boxes in views(match, Request(180.0, shape=shape)):
            every = slice(None, None, plan.canvas.fps // STEPS_A_SECOND)
            steps = np.floor(plan.scene.times[every] * STEPS_A_SECOND).astype(int)
            ball = np.array([ball_at(step) for step in steps])
            filmed = inside(ball, np.concatenate([-size, size]) / 2 / size.max())
            seen += inside(ball, boxes[every])[filmed].tolist()
            widths += (boxes[every, 2] - boxes[every, 0]).tolist()
        closer = size[0] / size.max() / np.median(widths)
        rows += [f"{np.mean(seen):.1%}", f"{closer:.2f}"]
    return view.name, *rows


def shake(path):
    """How far the picture's move between frames usually is from its mean over half a second, in
    thousandths of the long side. It shares no code with the product's steadying."""
    with av.open(path) as video:
        grays = [frame.to_ndarray(format="gray") for frame in video.decode(video=0)]
    scale = 1000 / max(grays[0].shape)
    grays = [cv2.resize(gray, None, fx=scale, fy=scale) for gray in grays]
    middle, moves = np.divide(grays[0].shape[::-1], 2), []
    inner = np.zeros_like(grays[0])  # logos sit near the edges
    inner[len(inner) // 6 : -len(inner) // 6] = 1
    for before, after in pairwise(grays):
        old = cv2.goodFeaturesToTrack(before, 300, 0.003, 16, mask=inner)
        new, found, _ = cv2.calcOpticalFlowPyrLK(before, after, old, None, maxLevel=4)
        move, _ = cv2.estimateAffinePartial2D(old[found > 0] - middle, new[found > 0] - middle)
        moves.append(move[:, 2])
    return np.median(np.linalg.norm(moves - uniform_filter1d(moves, 15, axis=0), axis=1))


def shakes(name, settings, folder):
    """Of a plain reel, which is the source's, and of the usual one."""
    for ask in ("plain", ""):
        reel = Path(folder) / f"{name}{ask}.mp4"
        matchreel.summarize([CLIPS[name]], f"20s no captions, {ask}", reel, settings=settings)
        yield shake(reel)


def main():
    settings, rows = settings_for("yolo"), []
    for words, look in (("with", SPORT.close_look), ("without", None)):
        for shape in SHAPES:
            found = [
                goal_in_view(name, settings, shape, seconds, look)
                for name in GOALS
                for seconds in (6.0, 60.0)
            ]
            held, widths = np.array(found).reshape(-1, 2, 2).T
            rows.append(
                (words, shape or "wide", int(held.all(axis=0).sum()), f"{np.median(widths):.0%}")
            )
    print_table(("Close look", "Shape", f"Goals in view, of {len(GOALS)}", "Width shown"), rows)

    header = "View", "Ball in view", "Times as close", "Vertical: ball in view", "Times as close"
    print_table(header, [ball_rows(view) for view in (*DEVELOPMENT, *UNSEEN)])

    with tempfile.TemporaryDirectory() as folder:
        pairs = {name: list(shakes(name, settings, folder)) for name in HAND_HELD}
    rows = [(name, f"{a:.2f}", f"{b:.2f}", f"{b / a:.2f}") for name, (a, b) in pairs.items()]
    print_table(("Clip", "Shake in the source", "In the reel", "Ratio"), rows)


if __name__ == "__main__":
    main()
