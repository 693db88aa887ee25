"""What is served beside the page, over real HTTP: who gets what, and the upload protocol."""

import io
import re
import socket
import time
import zipfile
from base64 import b64encode

import httpx
import pytest
from sqlalchemy import update
from tusclient.client import TusClient
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from matchreel.club.address import PageAddress
from matchreel.domain.errors import SetupError
from matchreel.domain.heading import Heading
from matchreel.library.database import Library
from matchreel.library.tables import Pass, Share
from matchreel.settings import Settings, read_settings
from matchreel.video.fingerprint import fingerprint
from matchreel_web import listening
from matchreel_web.site import Site
from simulation.servers.club import eventually
from simulation.stocked_library import add_match, add_reel
from tests.command import run_matchreel

TUS = {"Tus-Resumable": "1.0.0"}
CHUNK = TUS | {"Content-Type": "application/offset+octet-stream"}
SECRET_NAME = "Zebedee"


@pytest.fixture
def site(served, home):
    return Site(
        Library(Settings(home=home)), PageAddress(f"http://127.0.0.1:{served.port}", "computer")
    )


def browser_of(site, link=None):
    client = httpx.Client(base_url=site.reach.root, trust_env=False, timeout=60)
    if link:
        assert client.get(link).status_code == 303
    return client


def parent(site, name):
    invitation = site.reach.invitation(site.members.invite(site.members.owner()))
    client = browser_of(site)
    assert client.post(invitation, data={"name": name}).status_code == 303
    return client, site.members.all()[-1]


def stream(site, client, origin=None):
    cookie = {"Cookie": "; ".join(f"{name}={value}" for name, value in client.cookies.items())}
    address = f"{site.reach.root.replace('http', 'ws')}/_stcore/stream"
    return connect(address, origin=origin, additional_headers=cookie, proxy=None)


def test_only_members_get_anything_and_a_link_opens_one_reel(sample, served, site):
    match = add_match(site.library, site.members.owner(), sample)
    site.matches.entitle(match, Heading(SECRET_NAME))
    reel, video = add_reel(site.library, site.members.owner(), match, "4s"), fingerprint(sample)
    owner, stranger = (
        browser_of(site, served.start(TELEGRAM_TOKEN="").owners_link()),
        browser_of(site),
    )
    former, member = parent(site, "Someone who leaves")
    files = ["reel.mp4", "poster.jpg", "picture.jpg", "cuts.csv"]
    private = ["/", f"/?match={match}", f"/matches/{match}/teams.jpg", "/_stcore/host-config"]
    private += [f"/reels/{reel.id}/{name}" for name in files]
    private += [f"/videos/{video}/9.jpg", f"/videos/{video}/15.mp4"]
    tokens = []
    for sharer in (member, *[site.members.owner()] * 3):
        site.shares.make(reel.id, sharer)
        tokens.append(site.shares.answerable(sharer)[0].token)
    of_the_former, revoked, expired, live = tokens
    sign_in = site.reach.sign_in(site.passes.issue(member, "link"))
    for path in (*private, *(f"/r/{token}" for token in tokens)):
        answer = former.get(path)
        assert (answer.status_code, answer.headers["cache-control"]) == (200, "private, no-cache")

    with stream(site, former) as open_page:
        site.members.remove(member.id, site.members.owner())
        open_page.send(b"")
        with pytest.raises(ConnectionClosed):
            open_page.recv(30)
    site.shares.revoke(revoked, site.members.owner())
    with site.library.session() as session:
        session.execute(update(Share).filter_by(token=expired).values(expires_at=time.time()))
    dead = ["/r/nothing", "/r/%20", *(f"/r/{t}" for t in (of_the_former, revoked, expired))]
    dead += [f"{link}/{name}" for link in dead for name in files]
    dead += [f"/r/{live}/cuts.csv", f"/r/{live}/%2e%2e", "/assets/%2e%2e/site.py"]
    for client in (stranger, former):
        for path in (*private, *dead, sign_in, f"/in/{live}", "/media/x", "/_stcore/metrics"):
            answer = client.get(path)
            assert answer.status_code == (400 if "%2e" in path else 404 if path in dead else 401)
            assert SECRET_NAME not in answer.text
        assert client.post("/uploads").status_code == 401
        assert client.get("/_stcore/health").status_code == 200
        with pytest.raises(InvalidStatus):
            stream(site, client)
    with pytest.raises(InvalidStatus):
        stream(site, owner, origin="http://127.0.0.1:1")

    card = stranger.get(f"/r/{live}")
    assert "noindex" in card.headers["x-robots-tag"]
    assert "set-cookie" not in card.headers
    tags = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', card.text))
    assert tags["title"] == SECRET_NAME
    assert stranger.get(tags["image"]).content == reel.poster.read_bytes()
    part = stranger.get(tags["video"], headers={"Range": "bytes=100-199"})
    assert (part.status_code, part.content) == (206, (reel.folder / files[0]).read_bytes()[100:200])
    source = zipfile.ZipFile(io.BytesIO(stranger.get("/source.zip").content))
    assert {"matchreel_web/gate.py", "matchreel/summary.py"} < set(source.namelist())
    assert b"AFFERO" in source.read("LICENSE")

    with site.library.session() as session:
        session.execute(update(Pass).filter_by(kind="link").values(expires_at=time.time()))
    assert stranger.get(served.owners_link()).status_code == 401
    assert owner.get("/").status_code == 200
    assert (
        browser_of(site, re.search(r"http\S+", run_matchreel("link").stdout)[0]).get("/").is_success
    )
    site.matches.delete(match)
    assert stranger.get(f"/r/{live}").status_code == 404


def test_uploads_speak_tus_keep_to_the_limits_and_outlast_a_restart(clip, served, site):
    owner, content = (
        browser_of(site, served.start(TELEGRAM_TOKEN="").owners_link()),
        clip.read_bytes(),
    )
    other, _ = parent(site, "Someone else")

    def announce(size, **headers):
        return owner.post("/uploads", headers=TUS | {"Upload-Length": str(size)} | headers)

    for size, status, words in [(31 * 10**9, 413, "30 GB"), (0, 400, "empty"), ("1e3", 400, "")]:
        refusal = announce(size)
        assert (refusal.status_code, words in refusal.text) == (status, True)
    assert announce(9, Origin="http://127.0.0.1:1").status_code == 401
    assert announce(9, **{"Tus-Resumable": "0.2"}).status_code == 412
    assert site.matches.all() == []

    name = b64encode(b"../../up.mp4").decode()
    small = announce(4, **{"Upload-Metadata": f"filename {name}"}).headers["location"]
    assert [path.name for path in (served.home / "incoming").glob("*/*")] == ["_.._up.mp4"]
    for client, offset, body, status in [
        (other, 0, b"ab", 404),
        (owner, 0, b"abcde", 413),
        (owner, 0, b"ab", 204),
        (owner, 0, b"ab", 409),
    ]:
        headers = CHUNK | {"Upload-Offset": str(offset)}
        assert client.patch(small, headers=headers, content=body).status_code == status
    assert owner.delete(small, headers=TUS).status_code == 204
    assert owner.head(small, headers=TUS).status_code == 404
    assert site.matches.all() == []

    cookie = {"Cookie": f"matchreel={owner.cookies['matchreel']}"}
    tus = TusClient(f"{site.reach.root}/uploads", cookie)
    first = tus.uploader(str(clip), chunk_size=len(content) // 3, metadata={"filename": "é.mp4"})
    first.upload_chunk()
    served.kill()
    served.start()
    eventually(lambda: served.log.read_text().count("The page is ready") == 2)
    second = tus.uploader(str(clip), url=first.url, chunk_size=len(content) // 3)
    assert second.offset == len(content) // 3
    second.upload()
    kept = served.home / "videos" / fingerprint(clip) / "é.mp4"
    eventually(kept.exists)
    assert kept.read_bytes() == content
    assert owner.head(first.url, headers=TUS).headers["upload-offset"] == str(len(content))


def test_the_page_is_on_loopback_unless_asked_and_links_say_where_they_work(monkeypatch):
    listener, reach = listening.listen(Settings(), 0, lan=False)
    with listener:
        host, port = listener.getsockname()
        assert (host, reach) == ("127.0.0.1", PageAddress(f"http://127.0.0.1:{port}", "computer"))
        assert "home network" in reach.caveat
        with pytest.raises(SetupError, match="--port"):
            listening.listen(Settings(), port, lan=False)
        monkeypatch.setattr(listening, "USUAL_PORT", port)
        spare, reach = listening.listen(Settings(), None, lan=False)
        with spare, socket.create_connection(("127.0.0.1", int(reach.root.rpartition(":")[2]))):
            assert spare.getsockname()[1] != port
        with pytest.raises(SetupError, match="--port"):  # where the tunnel leads
            listening.listen(Settings(public_url="served.example"), None, lan=False)


@pytest.mark.parametrize(
    "typed", ["https://club.example", " Club.Example/ ", "HTTPS://club.example:443/"]
)
def test_the_public_address_is_read_as_people_type_it(typed, monkeypatch):
    monkeypatch.setenv("MATCHREEL_PUBLIC_URL", typed)
    assert read_settings().public_url == "https://club.example"


@pytest.mark.parametrize("typed", ["https://club.example/reels", "ftp://club.example", "a b"])
def test_a_public_address_that_would_give_dead_links_is_refused(typed, monkeypatch):
    monkeypatch.setenv("MATCHREEL_PUBLIC_URL", typed)
    with pytest.raises(SetupError, match="MATCHREEL_PUBLIC_URL cannot be used"):
        read_settings()
