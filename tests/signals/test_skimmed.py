"""A skimmed piece says what one that was measured in full does."""

from dataclasses import replace

import numpy as np
import pytest

from matchreel.detection.choice import choose_detector
from matchreel.domain.progress import no_progress
from matchreel.settings import Settings
from matchreel.signals.measure import Measurer
from matchreel.signals.picture import measure_picture
from matchreel.signals.piece import Piece, is_skimmed, pieces_of
from matchreel.sports import sport_named
from matchreel.video import skimming
from matchreel.video.probe import probe
from simulation.film import ffmpeg
from simulation.measured import source
from simulation.stocked_library import add_match, run_job
from tests.conftest import SAMPLE


@pytest.fixture(autouse=True)
def _any_bit_rate(monkeypatch, request):
    if "seconds" not in request.fixturenames:
        monkeypatch.setattr(skimming, "COSTLY_BITS_A_SECOND", 0)


def from_a_phone(target, phase, *inputs):
    keys = "-force_key_frames", f"expr:gte(t,n_forced+{phase})", "-sc_threshold", 0, "-bf", 0
    ffmpeg(*inputs, *keys, "-preset", "veryfast", "-crf", 18, "-an", target)
    return probe(target)


def both_ways(part):
    detector, piece = choose_detector(Settings()), Piece(part, 0, int(part.seconds))
    return [
        measure_picture(one, detector.new_finder(False, None), lambda: None)
        for one in (piece, replace(piece, skimmed=True))
    ]


@pytest.mark.parametrize("phase", [0, 0.4, 0.6])
def test_the_camera_and_the_players_are_where_they_were(tmp_path, phase):
    part = from_a_phone(tmp_path / "phone.mp4", phase, "-ss", 70, "-t", 12, "-i", SAMPLE)
    full, skimmed = both_ways(part)
    assert np.isfinite(skimmed.scenes.lag).mean() < 0.5
    assert np.ptp(turned := full.camera.pan.cumsum()) > 0.1
    assert skimmed.camera.pan.cumsum()[:55] == pytest.approx(turned[:55], abs=0.015)

    a, b = full.people, skimmed.people
    apart = np.hypot(a.x[:, None] - b.x, a.feet[:, None] - b.feet) / a.height[:, None]
    apart[a.second[:, None] != b.second] = np.inf
    found = apart.min(axis=1) < 0.5
    assert found.mean() > 0.75
    running = found & (np.abs(a.velocity[:, 0]) > 1)
    pace = b.velocity[apart.argmin(axis=1)[running], 0] / a.velocity[running, 0]
    assert np.mean(np.abs(pace - 1) < 0.3) > 0.7


def test_a_cut_among_the_frames_that_are_passed_over_is_found_to_the_step(clip, tmp_path):
    other = "-f", "lavfi", "-i", "testsrc2=640x360"
    cut = "-filter_complex", "[0][1]overlay=enable='gte(t,3.5)'", "-t", 6
    for seen in both_ways(from_a_phone(tmp_path / "cut.mp4", 0, "-i", clip, *other, *cut)):
        assert np.flatnonzero(np.isfinite(seen.scenes.cut)).tolist() == [17]
    assert np.isnan(seen.scenes.lag[12:15]).all()


def test_a_full_piece_will_do_for_a_skimmed_one_but_not_the_other_way(home, halves):
    measurer, parts = Measurer(choose_detector(Settings()), home), list(map(probe, halves))
    measurer.signals(parts, no_progress, skimmed=parts[:1])
    held = [[bool(measurer.store.get(*pieces_of(p, way))) for p in parts] for way in (True, False)]
    assert held == [[True, True], [False, True]]


@pytest.mark.parametrize(
    ("sport", "seconds", "megabits", "match_seconds", "skimmed"),
    [
        ("soccer", 2700, 12, 2700, True),
        ("soccer", 2700, 1, 2700, False),
        ("soccer", 6, 1, 600, True),
        ("soccer", 6, 12, 60, False),
        ("tennis", 2700, 12, 2700, False),
    ],
)
def test_only_what_saves_time_is_skimmed(sport, seconds, megabits, match_seconds, skimmed):
    part = source(seconds, size_bytes=seconds * megabits * 125_000)
    assert is_skimmed(part, sport_named(sport), match_seconds) == skimmed


def test_a_skimmed_match_is_watched_again_for_another_sport(library, club, clip, monkeypatch):
    monkeypatch.setattr("matchreel.signals.piece.UNHURRIED_SECONDS", 0)
    match = add_match(library, owner := club.members.owner(), clip)
    club.matches.choose_sport(owner, sport_named("american-football"), match.id)
    (job,) = club.matches.get(match.id).coming
    run_job(library, job.id)
    club.matches.choose_sport(owner, sport_named("tennis"), match.id)
    assert not club.matches.get(match.id).coming


def test_a_piece_that_was_stored_with_no_lags_still_opens(home, halves):
    measurer, part = Measurer(choose_detector(Settings()), home), probe(halves[0])
    measurer.signals([part], no_progress)
    (stored,) = home.glob("signals/*/picture*/*.npz")
    with np.load(stored) as arrays:
        columns = {name.replace("Scenes.lag", "Scenes.change"): arrays[name] for name in arrays}
    np.savez(stored, **columns)
    assert measurer.store.whole(part).scenes.lag.tolist() == [0] * 25
