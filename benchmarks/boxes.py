"""Players found and teams told apart, against the data sets' own labels. The footage is real.

    python -m benchmarks.boxes

Both detectors run as they do in a long match, where each look has a fixed budget.
"""

import json
from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
from scipy.optimize import linear_sum_assignment

from matchreel.detection.choice import choose_detector
from matchreel.signals.bridging import overlaps
from matchreel.signals.camera import Grid
from matchreel.signals.picture import measure_picture
from matchreel.signals.piece import Piece
from matchreel.sports.soccer.teams import find_teams
from matchreel.video.probe import probe
from simulation.shared import DETECTORS, SHARED, print_table, settings_for

LEAST_IOU = 0.3
MATCH_SECONDS = 3000
LABELLED_EVERY = 10


def paired(labelled, found):
    """The rows of each that show the same person."""
    iou = overlaps(labelled, found)
    rows, columns = linear_sum_assignment(-iou)
    close = iou[rows, columns] >= LEAST_IOU
    return rows[close], columns[close]


def tally(labelled, is_player, found):
    """A referee need not be found, and is no mistake if found."""
    rows, _ = paired(labelled, found)
    hits = int(is_player[rows].sum())
    return Counter(players=int(is_player.sum()), hits=hits, boxes=len(found) - len(rows) + hits)


def stills(detector):
    total = Counter()
    for path in sorted((SHARED / "boxes" / "bundesliga").glob("*.jpg")):
        bgr, labels = cv2.imread(str(path)), np.loadtxt(path.with_suffix(".txt"))
        kind, centre, size = np.split(labels[labels[:, 0] > 0], [1, 3], axis=1)
        labelled = np.hstack([centre - size / 2, centre + size / 2]) * np.tile(bgr.shape[1::-1], 2)
        watcher = detector.new_finder(False, None)
        watcher.find(bgr, [])  # a piece's first look is a costlier survey, so score the second
        total += tally(labelled, kind[:, 0] < 3, watcher.find(bgr, []).xyxy)
    return total


def clips(detector):
    total = Counter()
    for path in sorted((SHARED / "boxes" / "clips").glob("*.json")):
        frames = {
            frame["frame"]: frame["players"] for frame in json.loads(path.read_text())["frames"]
        }
        source = probe(SHARED / "footage" / "soccer" / f"{path.stem}.mp4")
        fps, grid = round(source.fps), Grid(source.size_wh[::-1])
        # People are looked for once a second, so shift the clock until every label has had a look.
        for first in sorted(
            {(number - 1) % fps for number in frames if number % LABELLED_EVERY == 0}
        ):
            shifted = replace(source, first_timestamp=source.first_timestamp + first / source.fps)
            piece = Piece(shifted, 0, int(source.seconds))
            people = measure_picture(piece, detector.new_finder(False, None), lambda: None).people
            team, votes = find_teams(people).of, np.zeros((3, 3), int)
            for second in range(piece.seconds):
                if labels := frames.get(first + 1 + second * fps):
                    corners = np.array([label["position"] for label in labels], float)
                    labelled = np.hstack([corners.min(axis=1), corners.max(axis=1)])
                    now = people.second == second
                    found = grid.pixels(people.xyxy[now].reshape(-1, 2)).reshape(-1, 4)
                    total += tally(
                        labelled, np.array([label["team"] < 3 for label in labels]), found
                    )
                    for row, column in zip(*paired(labelled, found), strict=True):
                        outfield = labels[row]["team"] < 3 and labels[row]["type"] != 2
                        votes[labels[row]["team"] - 1 if outfield else 2, team[now][column]] += 1
            right = max(votes[0, 0] + votes[1, 1], votes[0, 1] + votes[1, 0])
            total.update(
                outfield=votes[:2].sum(), right=right, commoner=votes[:2].sum(axis=1).max()
            )
            total.update(others=votes[2].sum(), left_out=votes[2, 2])
    return total


def main():
    rows = []
    for name in DETECTORS:
        detector = choose_detector(settings_for(name))
        for data in (stills, clips):
            n = data(detector)
            rates = f"{n['hits'] / n['players']:.0%}", f"{n['hits'] / n['boxes']:.0%}"
            teams = ["", ""]
            if n["outfield"]:
                teams[0] = (
                    f"{n['right'] / n['outfield']:.0%} (chance {n['commoner'] / n['outfield']:.0%})"
                )
                teams[1] = f"{n['left_out']} of {n['others']}"
            rows.append((data.__name__, name, n["players"], *rates, *teams))
    header = ("Labels", "Detector", "Players", "Recall", "Precision", "Right team")
    print_table((*header, "Referees and keepers left out"), rows)


if __name__ == "__main__":
    main()
