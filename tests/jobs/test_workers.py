"""Several workers on PostgreSQL, and the commands that look after them."""

import os
import socket
import subprocess
import time
from contextlib import ExitStack
from tempfile import TemporaryDirectory

import pytest

import matchreel
from matchreel.jobs.heartbeat import live_workers
from matchreel.jobs.queue import workflow_database
from matchreel.library.database import Library
from matchreel.rendering.exports import plays_json
from matchreel.settings import Settings
from simulation.faults import ANALYSING, running
from simulation.film import ffmpeg
from simulation.servers.bot_api import TOKEN
from simulation.servers.club import eventually
from simulation.servers.postgres import fresh_database, postgres_server
from simulation.stocked_library import order_reel
from tests.command import COMMAND, run_matchreel
from tests.conftest import SAMPLE


def is_analysing(worker):
    return running(ANALYSING, worker) and running("rawvideo", worker)


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="workers cannot be given a core")
def test_a_match_outlasts_a_killed_worker_and_a_database_restart(served, tmp_path, monkeypatch):
    small, video = tmp_path / "small.mp4", tmp_path / "long.mp4"
    ffmpeg("-i", SAMPLE, "-an", "-vf", "fps=5,scale=426:240", "-preset", "ultrafast", small)
    ffmpeg("-stream_loop", 5, "-i", small, "-t", 545, "-c", "copy", video)
    monkeypatch.setenv("MATCHREEL_ALLOWED_HOSTS", "127.0.0.1")
    cores = sorted(os.sched_getaffinity(0))
    with postgres_server() as postgres, ExitStack() as workers:
        monkeypatch.setenv("MATCHREEL_DATABASE_URL", fresh_database(postgres.url))
        os.sched_setaffinity(served.start().process.pid, cores[:1])
        served.owners_link()
        with served.log.open("a") as log:
            doomed = workers.enter_context(subprocess.Popen([COMMAND, "worker"], stderr=log))
        workers.callback(doomed.kill)
        os.sched_setaffinity(doomed.pid, cores[-1:])
        library = Library(Settings())
        eventually(lambda: len(live_workers(library)) == 2)

        served.owner.says(f"{served.site.link('long.mp4', video.read_bytes())} 10s")
        eventually(lambda: is_analysing(served.process) and is_analysing(doomed))
        eventually(lambda: list(served.home.glob("signals/*/picture*/*.npz")))
        with postgres.outage():
            eventually(lambda: is_analysing(doomed), patience=2)
            doomed.kill()
            time.sleep(3)
        served.owner.gets_a_reel()
        served.owner.says("/status")
        served.owner.hears("nothing under way")
        assert len(served.api.sent(served.owner.chat, "sendVideo")) == 1

        stray = run_matchreel("worker", env=os.environ | {"MATCHREEL_HOME": str(tmp_path / "own")})
        assert "not the folder that this database's other workers use" in stray.stderr
        shared_out = matchreel.find_plays([video])
        served.kill()
        library.engine.dispose()
    served.log.write_text(served.log.read_text().replace("Traceback", "(the database was away)"))
    alone = Settings(home=tmp_path / "alone", database_url=None)
    assert plays_json(shared_out) == plays_json(matchreel.find_plays([video], settings=alone))


def test_the_doctor_and_the_health_check_tell_well_from_ill(served, monkeypatch, tmp_path):
    assert run_matchreel("health").returncode == 1
    with (
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd,
        TemporaryDirectory() as folder,
    ):
        systemd.bind(f"{folder}/notify")
        systemd.settimeout(120)
        monkeypatch.setenv("NOTIFY_SOCKET", systemd.getsockname())
        served.start()
        assert systemd.recv(99) == b"READY=1\nWATCHDOG=1"
    assert run_matchreel("health").returncode == 0
    monkeypatch.setenv("MATCHREEL_TELEGRAM_API", served.settings["TELEGRAM_API"])
    monkeypatch.setenv("MATCHREEL_TELEGRAM_TOKEN", TOKEN)
    well = run_matchreel("doctor", env=os.environ | {"PATH": ""})
    assert well.returncode == 0
    for words in ("field model", "No NVIDIA card", "free: room for", "SQLite", "-1\n", "Bot: @"):
        assert words in well.stdout

    (tmp_path / "weights.pt").write_text("no checkpoint")
    monkeypatch.setenv("MATCHREEL_WEIGHTS", str(tmp_path / "weights.pt"))
    monkeypatch.setenv("MATCHREEL_TELEGRAM_TOKEN", "1:wrong-secret")
    monkeypatch.delenv("MATCHREEL_DETECTOR")
    monkeypatch.setenv("MATCHREEL_COMMENTARY", str(tmp_path / "mislaid.txt"))
    ill = run_matchreel("doctor")
    assert "BAD Sports: Tennis" in ill.stdout
    assert ill.returncode == 1
    assert "BAD Detector" in ill.stdout
    assert "BAD Bot: Telegram does not accept" in ill.stdout
    assert "wrong-secret" not in ill.stdout + ill.stderr


def test_an_upload_that_stopped_at_its_last_byte_goes_on_and_leaves_no_workflow(
    served, library, club, parent, clip
):
    """Its reel does not wait for another member's upload, which has been given up."""
    upload, _ = club.uploads.begin(parent, "clip.mp4", clip.stat().st_size)
    club.uploads.write(upload, 0, clip.read_bytes())
    club.uploads.begin(club.members.owner(), "other half.mp4", 10**6, upload.match_id)
    reel = order_reel(library, parent, club.matches.get(upload.match_id), "5s")
    served.start(TELEGRAM_TOKEN="")
    (warning,) = eventually(lambda: club.reels.get(reel.id).outcome).warnings
    assert warning == "This reel lacks other half.mp4. It is still on its way."

    def workflows():
        with workflow_database(library)[1].connect() as connection:
            return connection.exec_driver_sql("SELECT count(*) FROM workflow_status").scalar()

    assert workflows()
    eventually(lambda: not workflows(), every=1)
