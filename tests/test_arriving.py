"""Through each interface, a video is measured while it arrives."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import matchreel
from matchreel.settings import Settings
from matchreel.video.arriving import EARLY_BYTES
from simulation.film import ffmpeg
from simulation.servers.club import eventually
from simulation.servers.loopback import serving
from simulation.servers.relay import relaying
from simulation.servers.website import SlowFile
from tests.conftest import SAMPLE

pytestmark = pytest.mark.slow
MOST_OF_IT = 0.92


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    """Two pieces that are quick to measure, padded as a camera pads to a constant bit rate."""
    path = tmp_path_factory.mktemp("arriving") / "match.mp4"
    rate = [
        word
        for bound in ("b:v", "minrate", "maxrate", "bufsize")
        for word in (f"-{bound}", "2700k")
    ]
    small = "-vf", "fps=5,scale=426:240", "-preset", "ultrafast", "-x264-params", "nal-hrd=cbr"
    ffmpeg("-i", SAMPLE, "-t", 80, *small, *rate, "-b:a", "48k", path)
    assert path.stat().st_size > EARLY_BYTES
    return path


def held_back(video, **options):
    (file := SlowFile(video, **options)).allowance = MOST_OF_IT * video.stat().st_size
    return file


def measured_early(home):
    """When the first piece was stored."""
    (first,) = eventually(lambda: list(home.glob("*/*/**/signals/*/picture*/0+60.npz")))
    return first.stat().st_mtime_ns


def was_kept(home, stored_at):
    (first,) = home.glob("signals/*/picture*/0+60.npz")
    return first.stat().st_mtime_ns == stored_at and not list(home.rglob("copy.mp4"))


def test_an_upload_from_the_page(served, club, video, phone):
    with relaying(served.port) as line:
        served.start(PUBLIC_URL=line.url, TELEGRAM_TOKEN="")
        line.allowance = MOST_OF_IT * video.stat().st_size
        phone.opens(served.owners_link()).picks(video)
        stored_at, line.allowance = measured_early(served.home), float("inf")
        eventually(lambda: not club.matches.all()[0].coming)
    assert was_kept(served.home, stored_at)


def test_a_link_to_the_bot_that_is_cancelled_leaves_no_copy(served, video):
    parent, file = served.start().owner, held_back(video)
    parent.says(served.site.link("match.mp4", file.send))
    measured_early(served.home)
    parent.says("/cancel")
    eventually(lambda: not list(served.home.glob("incoming/*")))
    file.allowance = float("inf")


@pytest.mark.parametrize("ranges", [True, False])
def test_a_link_in_a_call(home, video, ranges):
    file, settings = held_back(video, ranges=ranges), Settings(allowed_hosts="127.0.0.1")
    with serving(file.send) as site, ThreadPoolExecutor(1) as caller:
        call = caller.submit(matchreel.find_plays, [f"{site}/match.mp4"], settings=settings)
        try:
            stored_at = ranges and measured_early(home)
        finally:
            file.allowance = float("inf")
    assert call.result().plays
    assert was_kept(home, stored_at) == ranges
