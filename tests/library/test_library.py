"""The library and the job board, on SQLite and on a real PostgreSQL."""

import os
import shutil
import time

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from sqlalchemy import text, update

import matchreel
from matchreel.domain.cut_list import Draft
from matchreel.domain.errors import NotAllowedError, SetupError
from matchreel.domain.footage import Spot
from matchreel.domain.match import Mark
from matchreel.domain.request import Corrections, PlayFilter, Request
from matchreel.jobs.board import Arrival, Board
from matchreel.jobs.desk import Desk
from matchreel.jobs.gallery import Gallery
from matchreel.jobs.orders import Order
from matchreel.jobs.uploads import Uploads
from matchreel.jobs.worker import working
from matchreel.library.backup import back_up, restore
from matchreel.library.database import MIGRATIONS, SCHEMA_VERSION, Library
from matchreel.library.matches import Matches
from matchreel.library.members import Members
from matchreel.library.notebook import Notebook
from matchreel.library.passes import Passes
from matchreel.library.shares import Shares
from matchreel.library.states import UNFINISHED, Stage, State
from matchreel.library.tables import ClubMatch, Invitation, Row
from matchreel.settings import Settings
from matchreel.video.probe import probe
from simulation.plays import match_of
from simulation.servers.club import eventually
from simulation.servers.postgres import fresh_database, postgres_server
from simulation.stocked_library import add_match, add_reel
from tests.command import run_matchreel

ORDER = Order(Draft(Request(5, (PlayFilter("attack"),))), Corrections())
DAY = 86400


@pytest.fixture(scope="module")
def postgres():
    with postgres_server() as server:
        yield server.url


@pytest.fixture(params=["sqlite", "postgresql"])
def library(request, monkeypatch):
    if request.param == "postgresql":
        monkeypatch.setenv(
            "MATCHREEL_DATABASE_URL", fresh_database(request.getfixturevalue("postgres"))
        )
    library = Library(Settings())
    yield library
    library.engine.dispose()


@pytest.fixture
def parent(library):
    return Members(library).admit(5_000_000_000, "A parent")


def received(library, member, job, file):
    """Adds a file as an interface does, and gives the match's id."""
    match = Board(library).take_in(
        member, [Arrival(job, f"test:{job}", "a.mp4", Stage.RECEIVE)], None
    )
    library.incoming_folder(job).mkdir(parents=True)
    shutil.copy(file, library.incoming_folder(job) / "a.mp4")
    Board(library).advance(job, Stage.RECEIVE, Stage.FETCH)
    return match


def shelved(library, member, job, file, days_ago=0):
    match = received(library, member, job, file)
    Matches(library).shelve(
        Board(library).job(job).video_id, probe(library.incoming_folder(job) / "a.mp4")
    )
    Board(library).report(job, state=State.DONE)
    with library.session() as session:
        session.execute(
            update(ClubMatch).filter_by(id=match).values(added_at=time.time() - days_ago * DAY)
        )
    return match


def test_the_migrations_build_the_schema_that_the_code_uses(library):
    with library.engine.connect() as connection:
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, Row.metadata) == []
        assert context.get_current_revision() == SCHEMA_VERSION


RELEASED_ROWS = """
INSERT INTO members VALUES (1, 'A parent', 77, true, NULL);
INSERT INTO matches VALUES (1, 'soccer', 1, 1000);
INSERT INTO videos VALUES (1, 1, 'telegram:x', 'a.mp4', 'abc', 12);
INSERT INTO jobs VALUES ('r', 1, NULL, 'render', 'done', 1000, 1, NULL, '');
INSERT INTO reels VALUES ('r',
  '{"draft": {"request": {"seconds": 5, "wishes": [{"kind": "attack"}]}}, "corrections": {}}',
  '{"draft": {"request": {}, "clips": [{"fingerprint": "abc", "second": 3}]}, "teams": [],
    "lines": ["Attack"], "notes": [], "size_wh": [640, 360], "seconds": 5}');
INSERT INTO reel_matches VALUES ('r', 1);
INSERT INTO marks VALUES (1, 'soccer', 'abc', 3, 'goal', 'add', NULL)
"""


def test_a_library_of_the_first_schema_opens_whole(library):
    with library.engine.begin() as connection:
        Row.metadata.drop_all(connection)
        connection.execute(text("DROP TABLE alembic_version"))
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, "0001")
        for statement in RELEASED_ROWS.split(";"):
            connection.exec_driver_sql(statement)
    opened = Library(Settings())
    reel, (match,) = Board(opened).reel("r"), Matches(opened).all()
    assert (reel.order, reel.playable, reel.poster.name) == (ORDER, True, "picture.jpg")
    assert (match.sender.name, match.videos[0].name, match.score) == ("A parent", "a.mp4", "")
    assert Members(opened).owner().telegram_id == 77
    assert Notebook(opened, "soccer", ["abc"]).marks() == [Mark(Spot("abc", 3), "goal", "add")]
    opened.engine.dispose()


def test_the_pages_owner_and_the_bots_are_one_member(library):
    members = Members(library)
    owner = members.owner()
    assert members.redeem(members.claim_code(), 5, "A volunteer").id == owner.id
    assert (members.claim_code(), len(members.all())) == (None, 1)


def test_only_its_own_senders_reel_waits_for_an_upload_and_a_stale_one_goes(library, parent, clip):
    match, other = shelved(library, parent, "first half", clip), Members(library).admit(6, "Other")
    uploads, board = Uploads(library), Board(library)
    upload = uploads.begin(parent, "second half.mp4", 1000, "key", match)
    assert uploads.known(parent, 1000, "key", None) == upload
    for member in (parent, other):
        board.order(member.name, member, [match], ORDER)
    uploads.give_up_stale()
    assert [job.id for job in board.ready()] == [other.name]
    os.utime(upload.path, (0, time.time() - 4 * DAY))
    uploads.give_up_stale()
    assert (len(board.ready()), upload.path.exists()) == (2, False)
    assert "never finished" in Gallery(library).failures(parent)[0].message


def test_a_seasons_reel_outlives_a_video_that_never_came_but_not_one_it_shows(
    library, parent, clip
):
    board, played = Board(library), shelved(library, parent, "played", clip)
    upload = Uploads(library).begin(parent, "next.mp4", 1000, "", None)
    board.order("season", parent, [played, upload.match_id], ORDER)
    board.stop(upload.id, State.CANCELLED)
    assert board.reel("season").match_ids == (played,)
    other_half = Uploads(library).begin(parent, "second.mp4", 1000, "", played)
    Matches(library).delete(played, board.job("played").video_id)
    assert (board.reel("season"), list(library.home.glob("videos/*"))) == (None, [])
    assert Uploads(library).arriving() == [other_half]


def test_a_backup_follows_the_library_and_restores_it_whole(
    sample, library, parent, clip, tmp_path, postgres
):
    kept, deleted = add_match(library, parent, sample), add_match(library, parent, clip)
    reel, cookie = (
        add_reel(library, parent, kept, "4s, add 0:50"),
        Passes(library).issue(parent, "browser"),
    )
    Shares(library).make(reel.id, parent)
    folder = tmp_path / "backup"
    assert run_matchreel("backup", folder).returncode == 0
    Matches(library).delete(deleted)
    back_up(library, folder)
    assert [path.name for path in folder.glob("videos/*/*")] == [sample.name]

    other_kind = None if library.settings.database_url else fresh_database(postgres)
    new = Library(Settings(home=tmp_path / "new", database_url=other_kind))
    with pytest.raises(SetupError, match="another library"):  # the two commands were mixed up
        back_up(new, folder)
    restore(folder, new)
    with pytest.raises(SetupError, match="in use"):
        restore(folder, new)
    with pytest.raises(SetupError, match="something other than a backup"):
        back_up(library, sample.parent)
    for table in Row.metadata.sorted_tables:
        with library.session() as before, new.session() as after:
            assert before.execute(table.select()).all() == after.execute(table.select()).all()
    assert Passes(new).holder(cookie, "browser").id == parent.id
    assert Board(new).reel(reel.id).poster.read_bytes() == reel.poster.read_bytes()
    assert 50 in [play.moment for play in Desk(new, parent.id, [kept]).edit(ORDER).match.plays]
    assert add_match(new, parent, clip) > kept
    new.engine.dispose()


def test_restoring_spares_corrections_made_on_the_command_line(sample, tmp_path):
    library = Library(Settings())
    back_up(library, tmp_path / "backup")
    matchreel.summarize([sample], "add 0:50")
    with pytest.raises(SetupError, match="in use"):
        restore(tmp_path / "backup", library)


@pytest.mark.parametrize(
    ("harm", "reply"),
    [
        (lambda _: b"", "finished backup"),
        (lambda content: content[:5000], "damaged"),
        (lambda content: content[:-4096] + b"\xff" * 4096, "damaged"),
    ],
)
def test_a_damaged_backup_is_not_restored(tmp_path, harm, reply):
    back_up(Library(Settings()), tmp_path / "backup")
    rows = tmp_path / "backup" / "library.sqlite"
    rows.write_bytes(harm(rows.read_bytes()))
    with pytest.raises(SetupError, match=reply):
        restore(tmp_path / "backup", Library(Settings(home=tmp_path / "new")))


def test_a_library_from_a_newer_version_is_left_alone(library):
    with library.session() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(SetupError, match="newer matchreel"):
        Library(Settings())


def test_a_worker_takes_a_file_to_a_reel_and_analyses_a_repeat_once(library, parent, clip):
    board = Board(library)
    board.order("reel", parent, [received(library, parent, "first", clip)], ORDER)
    assert [job.id for job in board.ready()] == ["first"]
    with working(library):
        eventually(lambda: board.job("reel").state not in UNFINISHED)
        signals = {path: path.stat().st_mtime_ns for path in library.home.rglob("*.npz")}
        received(library, parent, "second", clip)
        eventually(lambda: board.job("second").state not in UNFINISHED)
    assert (board.job("reel").message, board.job("second").state) == ("", State.DONE)
    assert board.reel("reel").outcome.seconds == pytest.approx(5)
    assert signals == {path: path.stat().st_mtime_ns for path in library.home.rglob("*.npz")}
    assert len(list(library.home.glob("videos/*/*"))) == 1


def test_a_job_that_is_added_again_is_the_same_job(library, parent):
    board, arrival = Board(library), Arrival("job", "https://example.org/a", "", Stage.FETCH)
    assert board.take_in(parent, [arrival], None) == board.take_in(parent, [arrival], None)
    for _ in range(2):
        board.order("reel", parent, [1], ORDER)
    assert [job.id for job in board.unfinished(parent)] == ["job", "reel"]
    assert board.reel("reel").order == ORDER


def test_a_members_jobs_are_limited_and_a_match_counts_once(library, parent):
    board = Board(library)
    clips = [Arrival(f"clip{n}", f"https://example.org/{n}", "", Stage.FETCH) for n in range(9)]
    match = board.take_in(parent, clips, None)
    for number in range(4):
        board.order(f"reel{number}", parent, [match], ORDER)
    with pytest.raises(NotAllowedError, match="5 jobs"):
        board.order("one too many", parent, [match], ORDER)
    assert [status.ahead for status in board.statuses(["clip0", "clip3"])] == [0, 3]


def test_deleting_spares_a_video_that_another_match_has(library, parent, clip):
    first, second = (shelved(library, parent, job, clip) for job in ("first", "second"))
    notebook = Notebook(library, "soccer", [probe(clip).fingerprint])
    with library.session() as session:
        mark = Mark(Spot(probe(clip).fingerprint, 3), "goal", "add")
        notebook.record(session, "one", ORDER.draft, [mark], match_of([]))
    Board(library).order("season", parent, [first, second], ORDER)

    Matches(library).delete(first)
    assert (Board(library).reel("season"), Board(library).job("season").state) == (
        None,
        State.CANCELLED,
    )
    assert (len(notebook.marks()), len(list(library.home.glob("videos/*/*")))) == (1, 1)
    Matches(library).delete(second)
    assert (notebook.marks(), list(library.home.glob("videos/*"))) == ([], [])


def test_matches_are_kept_unless_a_retention_time_is_set(library, parent, clip):
    old, spring, autumn = (
        shelved(library, parent, str(days), clip, days) for days in (900, 120, 10)
    )
    Matches(library).delete_expired()
    assert [match.id for match in Matches(library).all()] == [autumn, spring, old]
    assert [match.id for match in Matches(library).season("soccer")] == [autumn]
    Matches(Library(Settings(keep_days=200))).delete_expired()
    assert [match.id for match in Matches(library).all()] == [autumn, spring]


def test_an_invitation_expires_and_a_removed_member_needs_a_new_one(library):
    members = Members(library)
    owner = members.redeem(members.claim_code(), 1, "Owner")
    assert members.claim_code() is None
    code = members.invite(owner)
    members.remove(members.redeem(code, 2, "Parent").id, owner)
    assert members.redeem(code, 2, "Parent") is members.admit(2, "Parent") is None
    assert members.redeem(members.invite(owner), 2, "Parent")
    with library.session() as session:
        session.execute(update(Invitation).values(made_at=time.time() - 8 * DAY))
    assert members.redeem(code, 3, "Latecomer") is None


def test_cancelling_spares_a_video_that_someone_else_waits_for(library, parent, clip):
    board, other = Board(library), Members(library).admit(2, "Another parent")
    match = received(library, parent, "video", clip)
    for member in (parent, other):
        board.order(f"reel {member.id}", member, [match], ORDER)
    assert [job.id for job in board.cancel_for(parent)] == [f"reel {parent.id}"]
    board.cancel_for(other)
    assert [job.id for job in board.cancel_for(parent)] == ["video"]
    assert Matches(library).all() == []
