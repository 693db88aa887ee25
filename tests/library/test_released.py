"""What the release at c51c6db stored opens whole.

That release wrote `released.tar.xz`, on generated video. Its `home` was killed with:

- a parent's match `first`, with a title, a note, a correction, two reels, a share link and an
  unrendered change, and the traces of a deleted match whose note named Zebedee;
- the owner's `second` in the middle of its analysis, with a reel that waits for it;
- half of the parent's upload of `third.mp4`.

`backup` is its backup, and `phone.json` is what the parent's phone holds.
"""

import json
import sqlite3
import tarfile
import time
from contextlib import closing
from pathlib import Path

import httpx
import pytest
from tusclient.client import TusClient

from matchreel.club.service import Club
from matchreel.library.database import Library
from matchreel.settings import Settings
from simulation.servers.bot_api import Person
from simulation.servers.club import eventually
from simulation.servers.postgres import fresh_database
from tests.command import run_matchreel
from tests.conftest import files_holding

TIMES = {"passes": "expires_at", "shares": "expires_at", "matches": "added_at", "jobs": "made_at"}


@pytest.fixture
def released(tmp_path):
    """Unpacked as if it had been written a moment ago, so that its links have not expired."""
    with tarfile.open(Path(__file__).with_name("released.tar.xz")) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # Debian 12 has none
        archive.extractall(folder := tmp_path / "released")
    age = time.time() - json.loads((folder / "phone.json").read_text())["made_at"]
    for path in folder.glob("*/library.sqlite"):
        with closing(sqlite3.connect(path)) as database, database:
            for table, column in TIMES.items():
                database.execute(f"UPDATE {table} SET {column} = {column} + ?", [age])
    for path in folder.glob("*/incoming/*/*"):
        path.touch()
    return folder


@pytest.mark.parametrize("kept", ["home", "backup", "backup, restored to PostgreSQL"])
def test_it_opens_whole_and_its_jobs_finish(kept, released, served, home, request, monkeypatch):
    phone = json.loads((released / "phone.json").read_text())
    reel_then = (released / "home" / "reels" / phone["reel"] / "reel.mp4").read_bytes()
    if "PostgreSQL" in kept:
        url = fresh_database(request.getfixturevalue("postgres"))
        monkeypatch.setenv("MATCHREEL_DATABASE_URL", url)
    if kept == "home":
        (released / "home").rename(home)
    else:
        assert run_matchreel("restore", released / "backup").returncode == 0
    served.api.number_messages_from(1000)
    assert served.start().owner.gets_a_reel().fields["duration"] == 4

    club = Club(library := Library(Settings()))
    parent, (_, _, first) = club.members.find(2), club.matches.all()
    assert (first.heading.text, first.sender) == ("Tigers 2\u20131 Rovers", parent)
    assert [note.people for note in club.notes.of(first).values()] == [("Mia",)]
    assert [reel.playable for reel in club.reels.listed(parent, first.id)] == [True, True]
    assert club.revise(parent, club.reels.get(phone["reel"])).made.draft.request.seconds == 6
    assert (home / "crest.png").exists()

    root, cookie = f"http://127.0.0.1:{served.port}", {"Cookie": f"matchreel={phone['cookie']}"}
    shared = httpx.get(f"{root}/r/{phone['share']}/reel.mp4", trust_env=False)
    assert shared.content == reel_then
    upload = TusClient(f"{root}/uploads", cookie).uploader(
        str(third := released / "third.mp4"), url=f"{root}/uploads/{phone['upload']}"
    )
    assert upload.offset == third.stat().st_size // 2
    upload.upload()
    eventually(lambda: club.videos.of_job(phone["upload"]).job.state == "done")

    (person := Person(served.api, 2)).says("longer", to=phone["message"])
    longer = person.gets_a_reel()
    assert "1. Goal" in longer.text
    assert longer.fields["duration"] >= 6
    library.engine.dispose()
    assert files_holding(home, "Zebedee") == []
