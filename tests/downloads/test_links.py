import os
import shutil
import socket

import pytest

from matchreel.domain import limits
from matchreel.domain.errors import LimitError, LinkError
from matchreel.domain.progress import no_progress
from matchreel.downloads import download as downloading
from matchreel.downloads.addresses import is_public
from matchreel.downloads.download import download
from matchreel.downloads.finding import links_in
from matchreel.downloads.gate import open_gate
from matchreel.downloads.services import check_link, failure
from matchreel.video.probe import probe
from simulation.film import ffmpeg
from simulation.servers.loopback import serving
from simulation.servers.website import Website, send_video
from tests.command import run_matchreel
from tests.playback import watch


@pytest.fixture
def site():
    site = Website()
    with serving(site.answer) as site.url:
        yield site


@pytest.fixture
def fetch(tmp_path):
    def fetch(link, allowed=("127.0.0.1",)):
        return download(link, tmp_path / "download", allowed, no_progress)

    return fetch


def redirect(target):
    return lambda exchange: exchange.reply(302, Location=target)


def page(html):
    return lambda exchange: exchange.reply(200, html.encode(), Content_Type="text/html")


def endless(kind, start=b""):
    def answer(exchange):
        exchange.reply(200, start, Content_Type=kind, Content_Length=None)
        for _ in range(3000):
            exchange.wfile.write(b" " * 65536)

    return answer


def published(site, folder):
    for file in folder.iterdir():
        site.link(file.name, lambda exchange, file=file: exchange.reply(200, file.read_bytes()))


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "127.9.9.9", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1"),
        *("169.254.169.254", "100.64.0.1", "224.0.0.1", "255.255.255.255", "::", "::1"),
        *("fe80::1%eth0", "fd00::1", "fec0::1", "ff02::1", "::ffff:10.0.0.1", "::10.0.0.1"),
        *("64:ff9b::7f00:1", "2002:a00:1::"),
    ],
)
def test_private_addresses(address):
    assert not is_public(address)


@pytest.mark.parametrize(
    "address", ["8.8.8.8", "2606:4700::1111", "::ffff:8.8.8.8", "64:ff9b::808:808"]
)
def test_public_addresses(address):
    assert is_public(address)


def test_a_direct_file_behind_redirects(site, fetch, clip):
    site.link("files/Saturday%20game.mp4", clip.read_bytes())
    site.link("second", redirect("/files/Saturday%20game.mp4?signature=1"))
    got = fetch(site.link("first", redirect("/second")))
    assert (got.name, got.read_bytes()) == ("Saturday game.mp4", clip.read_bytes())


def test_a_file_with_no_content_length(site, fetch, clip):
    content = clip.read_bytes()
    link = site.link(
        "a.mp4", lambda e: e.reply(200, content, Content_Type="video/mp4", Content_Length=None)
    )
    assert fetch(link).read_bytes() == content


def test_a_dropped_connection_is_resumed(site, fetch, clip):
    content = clip.read_bytes()
    link = site.link(
        "a.mp4", lambda e: send_video(e, content, 50_000 if len(site.requests) < 3 else None)
    )
    assert fetch(link).read_bytes() == content
    assert site.requests[-1][1] not in (None, "bytes=0-")


def test_a_connection_that_always_drops_gives_no_file(site, fetch, clip):
    link = site.link("a.mp4", lambda exchange: send_video(exchange, clip.read_bytes(), 50_000))
    with pytest.raises(LinkError, match="could not get through"):
        fetch(link)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "0x7f.1"])
def test_loopback_is_refused_by_default(host, site, fetch, clip, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "*")
    with pytest.raises(LinkError, match="private address"):
        fetch(site.link("a.mp4", clip.read_bytes()).replace("127.0.0.1", host), allowed=())
    assert site.requests == []


@pytest.mark.parametrize("scheme", ["http", "https"])
@pytest.mark.parametrize(
    "leading", [redirect, lambda to: page(f'<video src="{to}"></video>')], ids=["redirect", "page"]
)
def test_a_listed_host_cannot_lead_to_an_unlisted_one(leading, scheme, site, fetch, clip):
    inner = site.link("inner.mp4", clip.read_bytes()).replace(
        "http://127.0.0.1", f"{scheme}://localhost"
    )
    with pytest.raises(LinkError, match="private address"):
        fetch(site.link("outer", leading(inner)))
    assert {path for path, _ in site.requests} == {"/outer"}


@pytest.mark.parametrize(
    "leading", [redirect, lambda to: page(f'<video src="{to}"></video>')], ids=["redirect", "page"]
)
def test_nothing_leads_to_a_local_file(leading, site, fetch, clip, tmp_path):
    for link in (clip.as_uri(), site.link("outer", leading(clip.as_uri()))):
        with pytest.raises(LinkError):
            fetch(link)
    assert not list(tmp_path.glob("download/*"))


def test_the_gate_tunnels_to_a_listed_host(site):
    site.link("hello", b"tunnelled")
    with (
        open_gate({"127.0.0.1"}, 10_000) as gate,
        socket.create_connection(gate.server_address) as client,
    ):
        client.sendall(f"CONNECT {site.url.removeprefix('http://')} HTTP/1.1\r\n\r\n".encode())
        assert b"200" in client.recv(100)
        client.sendall(b"GET /hello HTTP/1.0\r\n\r\n")
        assert client.makefile("rb").read().endswith(b"tunnelled")


def test_an_endless_video_stops_at_the_limit(site, fetch, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MATCH_BYTES", 10**7)
    with pytest.raises(LimitError, match="30 GB"):
        fetch(site.link("a.mp4", endless("video/mp4")))
    assert sum(file.stat().st_size for file in tmp_path.glob("download/*")) < 2 * 10**7


def test_an_endless_page_is_cut_off(site, fetch, monkeypatch):
    monkeypatch.setattr(downloading, "PAGE_BYTES", 200_000)
    with pytest.raises(LinkError, match="holds no video"):
        fetch(site.link("page", endless("text/html", b"<!DOCTYPE html><html>")))


def test_a_size_that_is_declared_too_big_is_refused_at_once(site, fetch):
    link = site.link(
        "a.mp4",
        lambda e: e.reply(200, bytes(99_999), Content_Type="video/mp4", Content_Length=31 * 10**9),
    )
    with pytest.raises(LimitError, match="30 GB"):
        fetch(link)


def test_a_video_that_is_too_long_is_refused_from_its_header(site, fetch, tmp_path):
    ffmpeg(
        "-f",
        "lavfi",
        "-i",
        "color=s=32x32:r=1/60:d=15000",
        "-movflags",
        "+faststart",
        tmp_path / "long.mp4",
    )
    with pytest.raises(LimitError, match="That video is over the limit of 4 hours"):
        fetch(site.link("a.mp4", endless("video/mp4", (tmp_path / "long.mp4").read_bytes())))


def test_a_download_leaves_room_on_the_disk(site, fetch, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SPARE_DISK_BYTES", shutil.disk_usage(tmp_path).free + 10**9)
    with pytest.raises(LimitError, match="no room"):
        fetch(site.link("a.mp4", endless("video/mp4")))


@pytest.mark.parametrize(
    ("answer", "reply"),
    [
        (page('<html><form><input type="password"></form></html>'), "asks for a sign-in"),
        (lambda exchange: exchange.reply(403), "asks for a sign-in"),
        (lambda exchange: exchange.reply(410), "has expired"),
        (lambda exchange: exchange.reply(503), "try again in a while"),
        (lambda exchange: exchange.connection.close(), "could not get through"),
        (page('<video src="1.mp4"></video><video src="2.mp4"></video>'), "each video's own link"),
    ],
)
def test_a_link_with_no_video_gets_the_next_step(answer, reply, site, fetch):
    with pytest.raises(LinkError, match=reply):
        fetch(site.link("match", answer))


def test_a_stream_is_taken_at_1080p_at_most_with_its_sound(site, fetch, clip, tmp_path):
    (tmp_path / "dash").mkdir()
    sizes = [
        word
        for n, size in enumerate(("640x360", "1920x1080", "2560x1440"))
        for word in (f"-s:v:{n}", size)
    ]
    tracks = ("-map", "0:v") * 3 + ("-map", "0:a")
    ffmpeg(
        "-i",
        clip,
        "-t",
        2,
        *tracks,
        *sizes,
        "-preset",
        "ultrafast",
        tmp_path / "dash" / "match.mpd",
    )
    published(site, tmp_path / "dash")
    got = probe(fetch(f"{site.url}/match.mpd"))
    assert (got.size_wh, got.sound_track) == ((1920, 1080), 1)


def test_a_playlist_never_reaches_a_program_that_has_its_own_networking(
    site, fetch, tmp_path, monkeypatch
):
    (tmp_path / "ffmpeg").write_text(
        f'#!/bin/sh\necho "$@" >> {tmp_path}/ran\necho "ffmpeg version 9"\n'
    )
    (tmp_path / "ffmpeg").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    playlist = b'#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXT-X-KEY:METHOD=SAMPLE-AES,URI="key"\n'
    playlist += b"#EXTINF:2,\na.ts\n#EXT-X-ENDLIST\n"
    with pytest.raises(LinkError):
        fetch(site.link("match.m3u8", lambda exchange: exchange.reply(200, playlist)))
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("link", "service"),
    [
        ("https://www.icloud.com/sharedalbum/#B0", "iCloud"),
        ("https://photos.app.goo.gl/abc", "Google Photos"),
        ("https://WE.TL/t-abc", "WeTransfer"),
        ("ftp://example.org/a.mp4", "web links"),
        ("https://[broken", "web links"),
    ],
)
def test_a_service_that_cannot_work_is_named_without_trying(link, service):
    with pytest.raises(LinkError, match=service):
        check_link(link)


@pytest.mark.parametrize(
    ("link", "step"),
    [
        ("https://youtu.be/abc", "Unlisted"),
        ("https://drive.google.com/file/d/abc/view", "General access"),
        ("https://www.dropbox.com/s/abc/a.mp4", "no password"),
        ("https://app.veo.co/matches/abc/", "set the recording to Public"),
        ("https://m.facebook.com/watch?v=1", "audience"),
        ("https://notveo.co/a", "sign-in"),
    ],
)
def test_a_private_link_gets_its_own_services_step(link, step):
    assert step in str(failure(link, 403, reached=True))


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("60s please: https://youtu.be/a-B_1?t=5.", "https://youtu.be/a-B_1?t=5"),
        ("(youtu.be/abc) 60s", "https://youtu.be/abc"),
        ("\u201chttps://example.org/a(1).mp4\u201d, 60s", "https://example.org/a(1).mp4"),
    ],
)
def test_links_as_people_paste_them(text, link):
    links, rest = links_in(text)
    assert links == [link]
    assert "60s" in rest
    assert "/" not in rest


def test_the_command_line_takes_a_link_and_downloads_it_once(site, clip, tmp_path, monkeypatch):
    link = site.link("match.mp4", clip.read_bytes())
    assert "private address" in run_matchreel("plays", link).stderr
    monkeypatch.setenv("MATCHREEL_ALLOWED_HOSTS", "example.org, 127.0.0.1")
    result = run_matchreel("summarize", link, "--ask", "5s", "-o", tmp_path / "reel.mp4")
    assert (result.returncode, result.stderr) == (0, "")
    assert watch(tmp_path / "reel.mp4").seconds == pytest.approx(5)
    site.pages.clear()
    assert run_matchreel("plays", link).returncode == 0
