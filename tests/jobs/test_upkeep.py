"""What has had its time goes, by a clock that may be wrong."""

import os
import time

import pytest
from sqlalchemy import update

from matchreel.domain import limits
from matchreel.files import scratch_folder
from matchreel.jobs.upkeep import clear_expired
from matchreel.jobs.wakefulness import Wakefulness
from matchreel.library import disk
from matchreel.library.database import Library
from matchreel.library.tables import MatchRow
from matchreel.settings import Settings
from simulation.stocked_library import add_match, receive
from tests.conftest import DAY


@pytest.fixture
def pass_days(monkeypatch):
    def move_the_clock(days):
        now = time.time
        monkeypatch.setattr(time, "time", lambda: now() + days * DAY)

    return move_the_clock


def ids(club):
    return [match.id for match in club.matches.all()]


def test_matches_are_kept_unless_a_retention_time_is_set(library, club, clip):
    members = [club.members.admit(number, "A parent") for number in range(3)]
    old, spring, autumn = matches = [receive(library, member, clip) for member in members]
    with library.session() as session:
        for match, days in zip(matches, (900, 120, 10), strict=True):
            added_at = time.time() - days * DAY
            session.execute(update(MatchRow).filter_by(id=match.id).values(added_at=added_at))
    clear_expired(library)
    assert ids(club) == [autumn.id, spring.id, old.id]
    assert club.matches.season(old.sport) == [autumn.id]
    clear_expired(Library(Settings(keep_days=200)))
    assert ids(club) == [autumn.id, spring.id]


@pytest.mark.parametrize("set_right", [False, True])
def test_a_clock_that_jumps_makes_nothing_older(set_right, club, parent, clip, pass_days):
    match = receive(library := Library(Settings(keep_days=25)), parent, clip)
    for days in (0, 400, 0, -400 * set_right, 12, 12):
        pass_days(days)
        clear_expired(library)
        assert ids(club) == [match.id]
    pass_days(2)
    clear_expired(library)
    assert ids(club) == []


def test_an_unfinished_upload_goes_and_a_complete_one_stays(library, club, parent, pass_days):
    uploads = [club.uploads.begin(parent, name, 4)[0] for name in ("half.mp4", "whole.mp4")]
    for upload, content in zip(uploads, (b"ab", b"abcd"), strict=True):
        club.uploads.write(upload, 0, content)  # and the page was killed before it told anyone
    pass_days(4)
    clear_expired(library)
    assert [upload.path.exists() for upload in uploads] == [False, True]
    assert "never finished" in club.videos.of_job(uploads[0].id).job.problem


def test_a_killed_renders_footage_goes_and_a_running_ones_stays(library):
    (killed := library.reel_folder("a") / ".matchreel-killed").mkdir(parents=True)
    (killed / "unfinished.part").touch()
    with scratch_folder(library.reel_folder("b")) as running:
        for folder in (killed, running):
            os.utime(folder, (0, time.time() - 60))
        clear_expired(library)
        assert (killed.exists(), running.exists()) == (False, True)


def test_the_computer_stays_awake_for_work_and_not_for_a_dead_upload(
    library, club, parent, monkeypatch
):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "yes")
    upload, _ = club.uploads.begin(parent, "match.mp4", 1000)
    (wakefulness := Wakefulness(library)).follow_jobs()
    assert wakefulness.awake
    os.utime(upload.path, (time.time() - 3600,) * 2)
    wakefulness.follow_jobs()
    assert not wakefulness.awake


@pytest.mark.slow
def test_the_owner_is_warned_while_there_is_still_room_for_a_match(
    library, club, parent, clip, monkeypatch
):
    add_match(library, parent, clip)
    assert club.disk_warning() is None
    room = limits.SPARE_DISK_BYTES + 2 * clip.stat().st_size
    monkeypatch.setattr(disk, "free_bytes", lambda _library: room)
    assert "room for about 2 more matches" in club.disk_warning()
