import os
import shutil
import stat

import pytest

import matchreel
from matchreel.club.service import Club
from matchreel.domain.errors import SetupError
from matchreel.library import backup
from matchreel.library.backup import back_up, restore
from matchreel.library.database import Library
from matchreel.library.disk import check_volume
from matchreel.library.tables import Row
from matchreel.library.videos import stored_path
from matchreel.settings import Settings
from simulation.servers.postgres import fresh_database
from simulation.stocked_library import add_match, add_reel, receive, run_job
from tests.command import run_matchreel
from tests.conftest import files_holding, on_both_databases

pytestmark = pytest.mark.slow


@pytest.fixture
def folder(library, tmp_path):
    check_volume(library)  # as a worker does when it starts
    return tmp_path / "backup"


def new_library(tmp_path, database_url=None):
    return Library(Settings(home=tmp_path / "new", database_url=database_url))


@on_both_databases
def test_a_backup_follows_the_library_and_restores_it_whole(
    sample, library, club, parent, clip, folder, tmp_path, postgres
):
    kept, deleted = add_match(library, parent, sample), add_match(library, parent, clip)
    club.matches.entitle(deleted.id, "Zebedee's team", "", "")
    reel = add_reel(library, parent, kept, "4s, add 0:50")
    cookie = club.sign_ins.issue(parent, "browser")
    club.shares.link_to(parent, reel.id)
    assert run_matchreel("backup", folder).returncode == 0
    club.matches.delete(parent, deleted.id)
    back_up(library.settings, folder)
    assert [path.name for path in folder.glob("videos/*/*")] == [sample.name]
    assert files_holding(folder, "Zebedee") == []

    new = new_library(tmp_path, None if library.settings.database_url else fresh_database(postgres))
    restore(folder, new)
    with pytest.raises(SetupError, match="in use"):
        restore(folder, new)
    for table in Row.metadata.sorted_tables:
        with library.session() as before, new.session() as after:
            assert before.execute(table.select()).all() == after.execute(table.select()).all()
    restored = Club(new)
    assert restored.sign_ins.holder(cookie, "browser") == parent
    assert restored.reels.get(reel.id).poster.read_bytes() == reel.poster.read_bytes()
    assert restored.revise(parent, restored.reels.get(reel.id)).play_at(50)
    assert add_match(new, parent, clip).id > kept.id
    new.engine.dispose()


def test_a_video_that_has_vanished_from_the_home_stays_in_the_backup(
    library, parent, clip, folder, tmp_path
):
    fingerprint = add_match(library, parent, clip).videos[0].fingerprint
    back_up(library.settings, folder)
    shutil.rmtree(library.video_folder(fingerprint))
    with pytest.raises(SetupError, match=f"still has videos/{fingerprint}/clip.mp4"):
        back_up(library.settings, folder)
    restore(folder, new := new_library(tmp_path))
    assert stored_path(new, fingerprint).read_bytes() == clip.read_bytes()


def test_a_video_that_was_damaged_in_the_home_does_not_replace_its_copy(
    library, parent, clip, folder
):
    fingerprint = add_match(library, parent, clip).videos[0].fingerprint
    back_up(library.settings, folder)
    os.truncate(stored_path(library, fingerprint), 100)
    with pytest.raises(SetupError, match=r"still has .* damaged"):
        back_up(library.settings, folder)
    assert (folder / "videos" / fingerprint / clip.name).read_bytes() == clip.read_bytes()


@pytest.mark.parametrize("copying", ["incoming", "videos", "reels"])
def test_an_upload_that_is_stored_during_the_backup_is_in_it(
    copying, library, parent, clip, folder, tmp_path, monkeypatch
):
    waiting, files = receive(library, parent, clip).coming, backup._files

    def files_as_the_video_moves(home, name):
        listed = files(home, name)
        if name == copying and waiting:
            run_job(library, waiting.pop().id)
        return listed

    monkeypatch.setattr(backup, "_files", files_as_the_video_moves)
    back_up(library.settings, folder)
    restore(folder, new := new_library(tmp_path))
    (match,) = Club(new).matches.all()
    for job in match.coming:
        run_job(new, job.id)
    assert add_reel(new, parent, match, "4s").playable


def test_a_home_with_no_library_is_not_backed_up(home, tmp_path):
    refused = run_matchreel("backup", tmp_path / "backup")
    assert (refused.returncode, "There is no library" in refused.stderr) == (1, True)
    assert list(tmp_path.iterdir()) == []


def test_a_backup_is_not_written_over_by_another_librarys(library, parent, clip, folder, tmp_path):
    receive(library, parent, clip)
    back_up(library.settings, folder)
    Club(new := new_library(tmp_path)).members.owner()
    with pytest.raises(SetupError, match="another library"):  # the two commands were mixed up
        back_up(new.settings, folder)
    with pytest.raises(SetupError, match="something other than a backup"):
        back_up(library.settings, clip.parent)


def test_only_its_owner_can_read_a_backup_in_an_existing_folder(library, parent, clip, folder):
    receive(library, parent, clip)
    folder.mkdir(0o755)
    back_up(library.settings, folder)
    modes = {stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.rglob("*"))}
    assert modes == {0o700, 0o600}


def test_restoring_spares_corrections_made_on_the_command_line(sample, library, parent, folder):
    back_up(library.settings, folder)
    matchreel.summarize([sample], "add 0:50")
    with pytest.raises(SetupError, match="in use"):
        restore(folder, library)


@pytest.mark.parametrize(
    ("harm", "reply"),
    [
        (lambda _: b"", "finished backup"),
        (lambda content: content[:5000], "damaged"),
        (lambda content: content[:-4096] + b"\xff" * 4096, "damaged"),
    ],
)
def test_a_damaged_backup_is_not_restored(harm, reply, library, parent, folder, tmp_path):
    back_up(library.settings, folder)
    rows = folder / "library.sqlite"
    rows.write_bytes(harm(rows.read_bytes()))
    with pytest.raises(SetupError, match=reply):
        restore(folder, new_library(tmp_path))


def test_a_restore_names_the_video_that_its_backup_lacks(library, parent, clip, folder, tmp_path):
    match = add_match(library, parent, clip)
    os.truncate(stored_path(library, match.videos[0].fingerprint), 20_000)
    with pytest.raises(SetupError, match="is in neither"):
        back_up(library.settings, folder)
    with pytest.raises(SetupError, match=r"restored, but the backup lacks .*clip\.mp4"):
        restore(folder, restored := new_library(tmp_path))
    assert Club(restored).matches.get(match.id).videos[0].job.failed
