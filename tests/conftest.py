import os
import re
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

import matchreel
from matchreel.club.address import PageAddress
from matchreel.club.service import Club
from matchreel.library.database import Library
from matchreel.settings import Settings
from simulation.film import ffmpeg, film
from simulation.game import Game
from simulation.phone import Phone, chromium, chromium_program
from simulation.servers.bot_api import TOKEN
from simulation.servers.club import served_club
from simulation.servers.postgres import fresh_database, postgres_server
from simulation.shared import SHARED
from simulation.view import View

ROOT = Path(__file__).resolve().parents[1]
SAMPLE = ROOT / "samples" / "match.mp4"
DAY = 86400

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is not here")
on_both_databases = pytest.mark.parametrize(
    "library", ["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)], indirect=True
)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def files_holding(folder, word):
    files = (path for path in folder.rglob("*") if path.is_file())
    return [path for path in files if word.casefold().encode() in path.read_bytes().lower()]


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)
        if {"browser", "served"} & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty home folder, and the detector that never downloads."""
    for name in [name for name in os.environ if name.startswith("MATCHREEL_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("MATCHREEL_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("MATCHREEL_DETECTOR", "field")
    return tmp_path / "home"


@pytest.fixture
def exported(home, tmp_path_factory):
    """The home folder, with a model folder that tests share, so YOLO is exported once."""
    shared = tmp_path_factory.getbasetemp() / "models"
    shared.mkdir(exist_ok=True)
    home.mkdir(exist_ok=True)
    (home / "models").symlink_to(shared)
    return home


@pytest.fixture(scope="session")
def _sample_home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sample")
    matchreel.find_plays([SAMPLE], settings=Settings(home=folder, detector="field"))
    return folder


@pytest.fixture
def sample(home, _sample_home):
    """The sample match, with its signals already stored."""
    shutil.copytree(_sample_home / "signals", home / "signals", dirs_exist_ok=True)
    return SAMPLE


@pytest.fixture(scope="session")
def open_play():
    return View(Game().midfield(12))


@pytest.fixture(scope="session")
def clip(open_play, tmp_path_factory):
    """Twelve seconds of open play at 640 x 360."""
    return film(open_play, tmp_path_factory.mktemp("clip") / "clip.mp4")


@pytest.fixture(scope="session")
def halves(clip, tmp_path_factory):
    """Two files of 5 and 7 seconds, with the camera's clock in them."""
    folder = tmp_path_factory.mktemp("halves")
    for name, span, clock in (("first", ("-t", 5), "10:00"), ("second", ("-ss", 5), "10:40")):
        recorded = f"creation_time=2025-05-03T{clock}:00Z"
        ffmpeg(
            "-i", clip, *span, "-preset", "ultrafast", "-metadata", recorded, folder / f"{name}.mp4"
        )
    return folder / "first.mp4", folder / "second.mp4"


@pytest.fixture(scope="module")
def browser():
    if chromium_program() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    with chromium() as running:
        yield running


@pytest.fixture
def phone(browser):
    yield (phone := Phone(browser))
    for context in browser.contexts:
        context.close()
    assert not phone.errors
    assert all(re.match(r"(blob:)?https?://127\.0\.0\.1:|data:", url) for url in phone.requests)


@pytest.fixture(scope="session")
def postgres():
    with postgres_server() as server:
        yield server.url


@pytest.fixture
def library(request, monkeypatch):
    """In SQLite, unless the test is marked `on_both_databases`."""
    if getattr(request, "param", None) == "postgresql":
        url = fresh_database(request.getfixturevalue("postgres"))
        monkeypatch.setenv("MATCHREEL_DATABASE_URL", url)
    yield (library := Library(Settings()))
    library.engine.dispose()


@pytest.fixture
def club(library):
    return Club(library, PageAddress("http://10.0.0.2:8501", "home"))


@pytest.fixture
def parent(club):
    return club.members.admit(5_000_000_000, "A parent")


@pytest.fixture
def served(home):
    """A real `serve`, still to be started."""
    with served_club(home) as served:
        yield served
    log = served.log.read_text()
    print(log)
    assert served.api.faults == []
    assert "Traceback" not in log
    assert TOKEN.partition(":")[2] not in log
