import numpy as np
import pytest

from benchmarks.boxes import paired
from matchreel.detection.choice import choose_detector
from matchreel.detection.detector import Boxes
from matchreel.detection.field import FieldFinder
from matchreel.detection.pruning import prune_boxes
from matchreel.settings import Settings
from matchreel.signals.camera import Grid
from matchreel.signals.picture import measure_picture
from matchreel.signals.piece import Piece
from matchreel.video.probe import probe
from simulation.film import ffmpeg
from simulation.game import HEIGHT, SIDE
from simulation.shared import TEST_WEIGHTS
from tests.conftest import needs_shared


def recall_and_precision(video, view, finder):
    people, grid = (
        measure_picture(Piece(probe(video), 0, 10), finder, lambda: None).people,
        Grid((360, 640)),
    )
    players = found = real = 0
    for second in range(2, 10):
        x, feet, metre = view.project(view.people(second), second)
        truth = np.column_stack([x - 0.28 * metre, feet - HEIGHT * metre, x + 0.28 * metre, feet])
        rows, _ = paired(np.nan_to_num(truth, nan=9), people.xyxy[people.second == second])
        visible = grid.holds(grid.pixels(np.column_stack([x, feet])))[: len(SIDE)]
        players, found, real = (
            players + visible.sum(),
            found + (rows < len(SIDE)).sum(),
            real + len(rows),
        )
    return found / players, real / (people.second >= 2).sum()


@pytest.mark.parametrize(
    "look",
    ["null", "hue=h=-70:s=0.7", "eq=brightness=-0.2:contrast=0.6"],
    ids=["grass", "clay", "dusk"],
)
def test_the_field_detector_finds_the_players(look, clip, open_play, tmp_path):
    ffmpeg("-i", clip, "-vf", look, "-preset", "ultrafast", tmp_path / "a.mp4")
    recall, precision = recall_and_precision(tmp_path / "a.mp4", open_play, FieldFinder())
    assert recall > 0.7
    assert precision > 0.8


@needs_shared
def test_yolo_finds_the_players_in_its_band(clip, open_play, home):
    detector = choose_detector(Settings(home=home, weights=TEST_WEIGHTS, detector="auto"))
    recall, precision = recall_and_precision(clip, open_play, detector.new_finder(False, None))
    assert recall > 0.8
    assert precision > 0.85


def test_pruning_drops_impossible_boxes_and_people_off_the_pitch():
    picture = np.full((400, 600, 3), (60, 130, 70), np.uint8)
    picture[:100] = (150, 150, 160)
    players = [(40 * n + 20, 140 + 20 * n, 40 * n + 32, 170 + 23 * n) for n in range(8)]
    sliver, bench, in_the_stand, giant = (
        (400, 200, 402, 240),
        (420, 200, 520, 240),
        (50, 40, 60, 65),
        (500, 110, 540, 220),
    )
    boxes = np.float32([*players, sliver, bench, in_the_stand, giant])
    assert (
        prune_boxes(picture, Boxes(boxes, np.full(len(boxes), 0.6))).xyxy.tolist()
        == np.float32(players).tolist()
    )
