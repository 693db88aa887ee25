"""A video is measured while it arrives, to the same result."""

import shutil
from contextlib import suppress

import numpy as np
import pytest

import matchreel
from matchreel.detection.choice import choose_detector
from matchreel.domain.progress import no_progress
from matchreel.settings import Settings
from matchreel.signals import piece
from matchreel.signals.early import adopt_measured, measure_arrived
from matchreel.signals.measure import Measurer
from matchreel.signals.store import SignalStore
from matchreel.sports import sport_named
from matchreel.video.arriving import Arrival, tail_start
from matchreel.video.probe import probe
from simulation.film import ffmpeg

SOCCER = sport_named("soccer")


@pytest.fixture(autouse=True)
def _short_pieces(monkeypatch):
    monkeypatch.setattr(piece, "PIECE_SECONDS", 3)
    monkeypatch.setattr("matchreel.signals.early.MARGIN_SECONDS", 2)


def remuxed(clip, target, *options):
    ffmpeg("-i", clip, "-c", "copy", *options, target)
    return target


def arrived_in_part(video, folder):
    """Gives the arrival, when all that can be measured of four fifths of the file has been."""
    content, growing = video.read_bytes(), folder / "growing.part"
    growing.write_bytes(content[: len(content) // 5])
    arrival = Arrival(folder / "early")
    arrival.begin(growing, len(content), content[tail_start(growing, len(content)) :])
    for fifths in (1, 4):
        growing.write_bytes(content[: len(content) * fifths // 5])
        while arrival.is_due:
            measure_arrived(arrival, choose_detector(Settings()), SOCCER)
    return arrival


@pytest.mark.parametrize("options", [(), ("-movflags", "+faststart"), ("-f", "mov")], ids=str)
def test_the_early_pieces_are_those_of_the_whole_file(clip, home, tmp_path, options):
    whole = probe(remuxed(clip, tmp_path / "match.mp4", *options))
    adopt_measured(arrived_in_part(whole.path, tmp_path), whole, home)

    early = list(map(SignalStore(home, "field").get, piece.pieces_of(whole)))
    assert [bool(signals) for signals in early[:2] + early[-1:]] == [True, True, False]
    later = Measurer(choose_detector(Settings()), tmp_path / "other")
    later.signals([whole], no_progress)
    for signals, one in zip(early, piece.pieces_of(whole), strict=True):
        for name, table in vars(signals).items() if signals else ():
            np.testing.assert_equal(table.columns(), getattr(later.store.get(one), name).columns())


def test_nothing_is_kept_of_a_file_that_turns_out_to_be_another(clip, home, tmp_path):
    first, other = (
        remuxed(clip, tmp_path / f"{name}.mp4", "-metadata", f"comment={name}") for name in "ab"
    )
    assert first.stat().st_size == other.stat().st_size
    arrival = arrived_in_part(first, tmp_path)
    adopt_measured(arrival, probe(other), home)
    assert list(arrival.folder.rglob("*.npz"))
    assert not list(home.rglob("*.npz"))


def test_no_copy_is_made_on_a_disk_that_is_nearly_full(clip, tmp_path, monkeypatch):
    free = shutil.disk_usage(tmp_path).free
    monkeypatch.setattr("matchreel.domain.limits.SPARE_DISK_BYTES", free + 10**9)
    assert not arrived_in_part(remuxed(clip, tmp_path / "match.mp4"), tmp_path).copy.exists()


@pytest.mark.parametrize(
    ("name", "options"), [("a.mkv", ()), ("a.ts", ()), ("a.avi", ("-an",))], ids=str
)
def test_other_containers_wait_until_they_are_whole(clip, tmp_path, name, options):
    video = remuxed(clip, tmp_path / name, *options)
    assert tail_start(video, video.stat().st_size) is None


def test_a_fragmented_file_has_nothing_measured_past_what_has_come(clip, home, tmp_path):
    video = remuxed(clip, tmp_path / "match.mp4", "-movflags", "frag_keyframe+empty_moov")
    with suppress(matchreel.MatchreelError):
        adopt_measured(arrived_in_part(video, tmp_path), probe(video), home)
    stored = map(SignalStore(home, "field").get, piece.pieces_of(probe(video)))
    assert all(signals.camera.readable.all() for signals in stored if signals)
