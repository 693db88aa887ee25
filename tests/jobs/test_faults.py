"""No fault loses a video, and none is passed over in silence."""

import sys
import time
from contextlib import ExitStack

import pytest

from matchreel.jobs.heartbeat import live_workers
from matchreel.jobs.queue import workflow_database
from simulation.fault_run import FaultRun, audit
from simulation.faults import ANALYSING, TASK, Computer, family, full_disk, paused, running
from simulation.film import ffmpeg
from simulation.servers.club import eventually, served_club
from simulation.stocked_library import add_match, add_reel, order_reel, receive

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="another process's limits cannot be set"),
]


@pytest.fixture
def unlucky(home):
    """Like `served`, but its log may have tracebacks."""
    with served_club(home) as served:
        yield served
    print(served.log.read_text())


def test_one_fault_of_each_kind_at_random(unlucky, clip):
    run = FaultRun(unlucky, clip, seed=0).run(9)
    assert len(run.faults) == 9
    assert run.problems == []


def test_the_audit_finds_what_it_looks_for(library, parent, clip, tmp_path):
    match = add_match(library, parent, clip)
    frozen, short = (add_reel(library, parent, match, ask) for ask in ("5s", "6s"))
    assert list(audit(library)) == []
    for reel, damage in ((frozen, "trim=0:4,tpad=stop=-1:stop_mode=clone"), (short, "null")):
        ffmpeg("-i", reel.video, "-vf", damage, "-t", 5, tmp_path / "damaged.mp4")
        (tmp_path / "damaged.mp4").replace(reel.video)
    library.video_folder(match.videos[0].fingerprint).rename(library.video_folder("stray"))
    assert set(audit(library)) == {
        "videos/stray has no row",
        "clip.mp4 has no file",
        *(f"reel {reel.id} lacks frames" for reel in (frozen, short)),
    }


def test_a_wrong_setting_holds_a_match_up_until_it_is_mended(served, clip, tmp_path):
    parent = served.start(DETECTOR="auto", WEIGHTS=tmp_path / "mislaid.pt").owner
    parent.uploads(clip, caption="5s")
    assert "mislaid.pt" in parent.hears("Nothing is lost").text
    served.kill()
    served.start(DETECTOR="field", WEIGHTS="")
    assert parent.gets_a_reel().fields["duration"] == 5


def test_eleven_clean_stops_during_one_analysis(library, parent, clip, unlucky, club):
    match = receive(library, parent, clip)
    reel = order_reel(library, parent, match, "5s")
    for _ in range(11):
        process = unlucky.start(TELEGRAM_TOKEN="").process
        eventually(lambda p=process: running(ANALYSING, p))
        process.terminate()
        process.wait()
    unlucky.start()
    eventually(lambda: club.reels.get(reel.id).playable)


def test_a_disk_that_fills_during_the_analysis(unlucky, clip):
    parent = unlucky.start().owner
    parent.uploads(clip, caption="5s")
    eventually(lambda: running(ANALYSING, unlucky.process))
    with full_disk(lambda: family(unlucky.process)):
        eventually(lambda: not running(TASK, unlucky.process))
        time.sleep(3)
    assert parent.gets_a_reel().fields["duration"] == 5


def test_a_paused_worker_wakes_to_find_its_job_done(unlucky, library, club, parent, clip):
    computer = Computer(unlucky, None, seed=0)
    match = receive(library, parent, clip)
    reel = order_reel(library, parent, match, "5s")
    try:
        sleeper = unlucky.start(TELEGRAM_TOKEN="").process
        eventually(lambda: running(ANALYSING, sleeper))
        with ExitStack() as asleep:
            # With SQLite, a worker that stops in the middle of a write holds up all the others.
            with library.session(), workflow_database(library)[1].connect() as workflows:
                workflows.exec_driver_sql("BEGIN IMMEDIATE")
                asleep.enter_context(paused(family(sleeper)))
            computer.keep_running()
            eventually(lambda: club.reels.get(reel.id).playable)
        eventually(lambda: len(live_workers(library)) == 2 and not running(TASK, sleeper))
    finally:
        computer.switch_off()
    assert not club.matches.get(match.id).videos[0].job.problem
    assert list(audit(library)) == []
