import os
import shutil
from dataclasses import replace

import numpy as np
import pytest

from matchreel.detection.choice import choose_detector
from matchreel.domain.progress import no_progress
from matchreel.settings import Settings
from matchreel.signals.measure import Measurer
from matchreel.signals.piece import pieces_of
from matchreel.signals.store import VERSIONS, SignalStore, remove_old_versions
from matchreel.video.probe import probe
from simulation.film import ffmpeg


def measure(part, home):
    return Measurer(choose_detector(Settings(detector="field")), home).signals([part], no_progress)


@pytest.fixture(scope="module")
def measured(clip, tmp_path_factory):
    folder = tmp_path_factory.mktemp("measured")
    ffmpeg("-i", clip, "-t", 4, "-preset", "ultrafast", folder / "a.mp4")
    measure(part := probe(folder / "a.mp4"), folder / "home")
    return part, folder / "home"


@pytest.fixture
def part(measured, home):
    """A short video whose signals are stored."""
    shutil.copytree(measured[1], home)
    return measured[0]


def rewrite(home, signal, column, rest, *, verified=False):
    """Sets the later half of a stored column to `rest`, as a decoder that stopped there would."""
    (path,) = home.glob(f"signals/*/{signal}-*/*.npz")
    with np.load(path) as stored:
        arrays = {name: stored[name] for name in stored if verified or name != "verified"}
    if rest is not None:
        arrays[column][len(arrays[column]) // 2 :] = rest
    np.savez(path, **arrays)


ENDINGS = [("picture", "CameraSteps.readable", False), ("sound", "Sound.voices", -100)]


@pytest.mark.parametrize(("signal", "column", "rest"), ENDINGS)
def test_an_unverified_piece_is_trusted_only_if_it_is_whole(signal, column, rest, part, home):
    store = SignalStore(home, "field")
    rewrite(home, signal, column, None)
    assert store.whole(part)
    rewrite(home, signal, column, rest)
    assert store.whole(part) is None
    again = measure(part, home)
    assert (again.camera.readable.all(), again.sound.voices.min() > -100) == (True, True)
    assert store.whole(part)


@pytest.mark.parametrize(("signal", "column", "rest"), ENDINGS)
def test_a_verified_piece_may_end_early(signal, column, rest, part, home):
    rewrite(home, signal, column, rest, verified=True)
    assert SignalStore(home, "field").whole(part)


def test_a_truncated_piece_counts_as_missing(part, home):
    (path,) = home.glob("signals/*/picture-*/*.npz")
    os.truncate(path, path.stat().st_size // 2)
    assert SignalStore(home, "field").get(*pieces_of(part)) is None


def test_a_corrected_source_does_not_take_the_signals_of_the_uncorrected_one(part, home):
    assert SignalStore(home, "field").whole(replace(part, corrected=True)) is None


def test_only_earlier_versions_are_removed(part, home):
    folder = home / "signals" / part.fingerprint
    for name in ("readings", f"picture-{VERSIONS['picture'] + 1}-field"):
        (folder / name).mkdir()
    staying = set(folder.iterdir())
    for name in ("picture-1-field", "picture-1-yolo-0123456789ab", "sound-1"):
        (folder / name).mkdir()
        (folder / name / "0+4.npz").touch()
    remove_old_versions(home)
    assert set(folder.iterdir()) == staying
    assert SignalStore(home, "field").whole(part)
