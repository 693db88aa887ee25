"""Whether the GPU path agrees with the CPU's, and how fast it is, on real picture at 1080p30.

    python -m benchmarks.gpu [MINUTES]

With --on-cpu the same torch code runs without a card, which checks agreement only.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.footage import looped
from matchreel import gpu
from matchreel.detection.choice import choose_detector
from matchreel.domain.progress import no_progress
from matchreel.domain.signals import rows_by_second
from matchreel.rendering.encoders import best_encoder
from matchreel.signals.bridging import overlaps
from matchreel.signals.measure import Measurer
from matchreel.signals.picture import measure_picture
from matchreel.signals.piece import Piece, pieces_of
from matchreel.threads import usable_cores
from matchreel.video.probe import probe
from simulation.shared import CACHE, print_table, settings_for

SAME_BOX_IOU, SAME_PACE = 0.6, 0.3
"""The second is in body heights a second."""
LEAST_FOUND, LEAST_FOLLOWED = 0.9, 0.85


def agreement(ours, theirs):
    """The share of all boxes that both have, and the share of those that move alike."""
    seconds, alike = max(ours.second.max(), theirs.second.max()) + 1, []
    for mine, other in zip(
        *(rows_by_second(p.second, seconds) for p in (ours, theirs)), strict=True
    ):
        a, b = ours[mine], theirs[other]
        if len(a) and len(b):
            iou = overlaps(a.xyxy, b.xyxy)
            paired = iou.max(axis=1) > SAME_BOX_IOU
            apart = np.nan_to_num(a.velocity) - np.nan_to_num(b.velocity[iou.argmax(axis=1)])
            alike += list(np.linalg.norm(apart[paired], axis=1) < SAME_PACE)
    return 2 * len(alike) / (len(ours) + len(theirs)), np.mean(alike)


def people_in(source, detector, device):
    piece, finder = Piece(source, 0, 20, skimmed=True), detector.new_finder(False, device)
    return measure_picture(piece, finder, lambda: None, 2, device).people


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("minutes", nargs="?", type=float, default=24)
    parser.add_argument("--on-cpu", action="store_true")
    arguments = parser.parse_args()
    device = "cpu" if arguments.on_cpu else gpu.torch_device()
    if device is None:
        sys.exit("There is no GPU that torch can use; --on-cpu checks agreement without one.")
    CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        home, pace = Path(scratch), ""
        source = probe(looped(1 if arguments.on_cpu else arguments.minutes, home / "match.mp4"))
        detector = choose_detector(settings_for("yolo", home))
        both = [people_in(source, detector, where) for where in (None, device)]
        found, followed = agreement(*both)
        if not arguments.on_cpu:
            began = time.perf_counter()
            pieces = pieces_of(source, skimmed=True)
            Measurer(detector, home).measure_all(pieces, no_progress, usable_cores())
            pace = f"{source.seconds / (time.perf_counter() - began):.0f}"
    header = "Device", "Same boxes", "Same motion", "Times real time", "Encoder"
    print_table(header, [(device, f"{found:.0%}", f"{followed:.0%}", pace, best_encoder().codec)])
    if found < LEAST_FOUND or followed < LEAST_FOLLOWED:
        sys.exit("The two paths disagree.")


if __name__ == "__main__":
    main()
