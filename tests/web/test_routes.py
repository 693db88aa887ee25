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
from matchreel.club.service import Club
from matchreel.domain.errors import SetupError
from matchreel.library.tables import ShareRow, SignInRow
from matchreel.settings import Settings, read_settings
from matchreel.video.fingerprint import fingerprint
from matchreel_web import listening
from simulation.servers.club import eventually
from simulation.stocked_library import add_match, add_reel
from tests.command import run_matchreel

TUS = {"Tus-Resumable": "1.0.0"}
CHUNK = TUS | {"Content-Type": "application/offset+octet-stream"}
SECRET_NAME = "Zebedee"


@pytest.fixture
def club(served, library):
    return Club(library, PageAddress(f"http://127.0.0.1:{served.port}", "computer"))


def browser_of(club, link=None):
    client = httpx.Client(base_url=club.address.root, trust_env=False, timeout=60)
    if link:
        assert client.get(link).status_code == 303
    return client


def joined(club, name):
    invitation = club.address.invitation(club.invitations.make(club.members.owner()))
    client = browser_of(club)
    assert client.post(invitation, data={"name": name}).status_code == 303
    return client, club.members.all()[-1]


def stream(club, client, origin=None):
    cookie = {"Cookie": "; ".join(f"{name}={value}" for name, value in client.cookies.items())}
    address = f"{club.address.root.replace('http', 'ws')}/_stcore/stream"
    return connect(address, origin=origin, additional_headers=cookie, proxy=None)


def test_only_members_get_anything_and_a_link_opens_one_reel(sample, served, club, library):
    match = add_match(library, club.members.owner(), sample)
    club.matches.entitle(match.id, SECRET_NAME, "", "")
    reel, video = add_reel(library, club.members.owner(), match, "4s"), fingerprint(sample)
    owner, stranger = (
        browser_of(club, served.start(TELEGRAM_TOKEN="").owners_link()),
        browser_of(club),
    )
    former, member = joined(club, "Someone who leaves")
    files = ["reel.mp4", "poster.jpg", "picture.jpg", "cuts.csv"]
    private = ["/", f"/?match={match.id}", f"/matches/{match.id}/teams.jpg", "/_stcore/host-config"]
    private += [f"/reels/{reel.id}/{name}" for name in files]
    private += [f"/videos/{video}/9.jpg", f"/videos/{video}/15.mp4"]
    sharers = member, *(club.members.admit(number, "A parent") for number in (7, 8, 9))
    tokens = [club.shares.link_to(sharer, reel.id).token for sharer in sharers]
    of_the_former, revoked, expired, live = tokens
    sign_in = club.address.sign_in(club.sign_ins.issue(member, "link"))
    for path in (*private, *(f"/r/{token}" for token in tokens)):
        answer = former.get(path)
        assert (answer.status_code, answer.headers["cache-control"]) == (200, "private, no-cache")

    with stream(club, former) as open_page:
        club.members.remove(member.id, club.members.owner())
        open_page.send(b"")
        with pytest.raises(ConnectionClosed):
            open_page.recv(30)
    club.shares.revoke(club.members.owner(), revoked)
    with library.session() as session:
        session.execute(update(ShareRow).filter_by(token=expired).values(expires_at=time.time()))
    dead = ["/r/nothing", "/r/%20", *(f"/r/{t}" for t in (of_the_former, revoked, expired))]
    dead += [f"{link}/{name}" for link in dead for name in files]
    dead += [f"/r/{live}/cuts.csv", f"/r/{live}/%2e%2e", "/assets/%2e%2e/server.py"]
    for client in (stranger, former):
        for path in (*private, *dead, sign_in, f"/in/{live}", "/media/x", "/_stcore/metrics"):
            answer = client.get(path)
            assert answer.status_code == (400 if "%2e" in path else 404 if path in dead else 401)
            assert SECRET_NAME not in answer.text
        assert client.post("/uploads").status_code == 401
        assert client.get("/_stcore/health").status_code == 200
        with pytest.raises(InvalidStatus):
            stream(club, client)
    with pytest.raises(InvalidStatus):
        stream(club, owner, origin="http://127.0.0.1:1")

    card = stranger.get(f"/r/{live}")
    assert "noindex" in card.headers["x-robots-tag"]
    assert "set-cookie" not in card.headers
    tags = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', card.text))
    assert tags["title"] == SECRET_NAME
    assert stranger.get(tags["image"]).content == reel.poster.read_bytes()
    part = stranger.get(tags["video"], headers={"Range": "bytes=100-199"})
    assert (part.status_code, part.content) == (206, (reel.folder / files[0]).read_bytes()[100:200])
    source = zipfile.ZipFile(io.BytesIO(stranger.get("/source.zip").content))
    assert {"matchreel_web/access.py", "matchreel/summary.py"} < set(source.namelist())
    assert b"AFFERO" in source.read("LICENSE")

    with library.session() as session:
        session.execute(update(SignInRow).filter_by(kind="link").values(expires_at=time.time()))
    assert stranger.get(served.owners_link()).status_code == 401
    assert owner.get("/").status_code == 200
    assert (
        browser_of(club, re.search(r"http\S+", run_matchreel("link").stdout)[0]).get("/").is_success
    )
    club.matches.delete(club.members.owner(), match.id)
    assert stranger.get(f"/r/{live}").status_code == 404


def test_uploads_speak_tus_keep_to_the_limits_and_outlast_a_restart(clip, served, club):
    owner, content = (
        browser_of(club, served.start(TELEGRAM_TOKEN="").owners_link()),
        clip.read_bytes(),
    )
    other, _ = joined(club, "Someone else")

    def announce(size, **headers):
        return owner.post("/uploads", headers=TUS | {"Upload-Length": str(size)} | headers)

    for size, status, words in [(31 * 10**9, 413, "30 GB"), (0, 400, "empty"), ("1e3", 400, "")]:
        refusal = announce(size)
        assert (refusal.status_code, words in refusal.text) == (status, True)
    assert announce(9, Origin="http://127.0.0.1:1").status_code == 401
    assert announce(9, **{"Tus-Resumable": "0.2"}).status_code == 412
    assert club.matches.all() == []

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
    assert club.matches.all() == []

    cookie = {"Cookie": f"matchreel={owner.cookies['matchreel']}"}
    tus = TusClient(f"{club.address.root}/uploads", cookie)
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
    headers = owner.head(first.url, headers=TUS).headers
    assert (headers["upload-offset"], headers["cache-control"]) == (str(len(content)), "no-store")


def test_the_page_is_on_loopback_unless_asked_and_links_say_where_they_work(monkeypatch):
    listener, address = listening.listen(Settings(), 0, lan=False)
    with listener:
        host, port = listener.getsockname()
        assert (host, address) == ("127.0.0.1", PageAddress(f"http://127.0.0.1:{port}", "computer"))
        assert "home network" in address.owners_caveat
        with pytest.raises(SetupError, match="--port"):
            listening.listen(Settings(), port, lan=False)
        monkeypatch.setattr(listening, "USUAL_PORT", port)
        spare, address = listening.listen(Settings(), None, lan=False)
        with spare, socket.create_connection(("127.0.0.1", int(address.root.rpartition(":")[2]))):
            assert spare.getsockname()[1] != port
        with pytest.raises(SetupError, match="--port"):  # where the tunnel leads
            listening.listen(Settings(public_url="club.example"), None, lan=False)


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
