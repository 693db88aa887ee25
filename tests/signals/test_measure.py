import signal

import pytest

from matchreel.detection.choice import choose_detector
from matchreel.domain.errors import CrashError
from matchreel.domain.progress import no_progress
from matchreel.settings import Settings
from matchreel.signals.measure import Measurer, decoder_threads
from matchreel.signals.piece import pieces_of
from matchreel.video.probe import probe
from simulation.measured import source
from tests.processes import signalling


@pytest.mark.parametrize(
    ("seconds", "cores", "threads"),
    [
        (240, 2, [1, 1, 1, 1]),
        (300, 2, [1, 1, 1, 1, 2]),
        (300.1, 2, [1, 1, 1, 1, 2, 1]),
        (120, 8, [4, 4]),
    ],
)
def test_the_last_pieces_share_the_spare_cores(seconds, cores, threads):
    assert decoder_threads(pieces_of(source(seconds)), cores, cores) == threads


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM], ids=["killed", "stopped"])
def test_a_killed_decoder_is_no_cut_off_file(how, clip, home, monkeypatch):
    measurer, part = Measurer(choose_detector(Settings()), home), probe(clip)
    with pytest.raises(CrashError):
        measurer.signals([part], signalling(monkeypatch, "rawvideo", how))
    assert not measurer.store.pictures.holds(*pieces_of(part))
    assert measurer.signals([part], no_progress).camera.readable.all()
