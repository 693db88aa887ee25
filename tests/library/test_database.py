import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from sqlalchemy import select, text

from matchreel.club.service import Club
from matchreel.domain.errors import SetupError
from matchreel.domain.request import PlayFilter, Request
from matchreel.library.database import MIGRATIONS, SCHEMA_VERSION, Library
from matchreel.library.tables import MarkRow, Row
from matchreel.settings import Settings
from tests.conftest import on_both_databases

pytestmark = on_both_databases

FIRST_ROWS = """
INSERT INTO members VALUES (1, 'A parent', 77, true, NULL);
INSERT INTO members VALUES (2, 'Group', 1087968824, false, NULL);
INSERT INTO matches VALUES (1, 'soccer', 1, 1000);
INSERT INTO videos VALUES (1, 1, 'telegram:x', 'a.mp4', 'abc', 12);
INSERT INTO jobs VALUES ('v', 1, 1, 'analyse', 'done', 1000, 1, NULL, '');
INSERT INTO jobs VALUES ('r', 1, NULL, 'render', 'done', 1000, 1, NULL, '');
INSERT INTO reels VALUES ('r',
  '{"draft": {"request": {"seconds": 5, "wishes": [{"kind": "attack"}]}}, "corrections": {}}',
  '{"draft": {"request": {}, "clips": [{"fingerprint": "abc", "second": 3}]}, "teams": [],
    "lines": ["Attack"], "notes": ["A warning."], "size_wh": [640, 360], "seconds": 5}');
INSERT INTO reel_matches VALUES ('r', 1);
INSERT INTO marks VALUES (1, 'soccer', 'abc', 3, 'goal', 'add', NULL)
"""


def test_the_migrations_build_the_schema_that_the_code_uses(library):
    with library.engine.connect() as connection:
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, Row.metadata) == []
        assert context.get_current_revision() == SCHEMA_VERSION


def test_a_library_of_the_first_schema_opens_whole(library):
    with library.engine.begin() as connection:
        Row.metadata.drop_all(connection)
        connection.execute(text("DROP TABLE alembic_version"))
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, "0001")
        for statement in FIRST_ROWS.split(";"):
            connection.exec_driver_sql(statement)
    club = Club(opened := Library(Settings()))
    reel, (match,) = club.reels.get("r"), club.matches.all()
    assert reel.order.draft.request == Request(5, (PlayFilter("attack"),))
    assert (reel.outcome.warnings, reel.poster.name) == (("A warning.",), "picture.jpg")
    assert (match.sender.name, match.videos[0].name) == ("A parent", "a.mp4")
    assert [member.telegram_id for member in club.members.all()] == [77]  # "Group" was nobody
    with opened.session() as session:
        assert session.scalars(select(MarkRow.kind)).all() == ["goal"]
    opened.engine.dispose()


def test_a_library_from_a_newer_version_is_left_alone(library):
    with library.session() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(SetupError, match="newer matchreel"):
        Library(Settings())
