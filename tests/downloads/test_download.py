import base64
import json
import os
import shutil
import subprocess
import sys

import pytest
from yt_dlp.networking import Request

from matchreel.domain import limits
from matchreel.domain.errors import LimitError, LinkError, SetupError, UnreachableError
from matchreel.domain.progress import no_progress
from matchreel.downloads import download as downloading
from matchreel.downloads.download import download
from matchreel.video.probe import probe
from simulation.film import ffmpeg
from simulation.servers.website import send_video
from tests.command import run_matchreel
from tests.playback import watch

pytestmark = pytest.mark.slow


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


def test_an_endless_video_stops_at_the_limit(site, fetch, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MATCH_BYTES", 10**7)
    with pytest.raises(LimitError, match="over the limit of"):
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
    with pytest.raises(SetupError, match="no room"):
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


def test_the_command_line_takes_a_link_and_downloads_it_once(site, clip, tmp_path, monkeypatch):
    link = site.link("match.mp4", clip.read_bytes())
    assert "private address" in run_matchreel("plays", link).stderr
    monkeypatch.setenv("MATCHREEL_ALLOWED_HOSTS", "example.org, 127.0.0.1")
    result = run_matchreel("summarize", link, "--ask", "5s", "-o", tmp_path / "reel.mp4")
    assert (result.returncode, result.stderr) == (0, "")
    assert watch(tmp_path / "reel.mp4").seconds == pytest.approx(5)
    site.pages.clear()
    assert run_matchreel("plays", link).returncode == 0


KILLED_HALF_WAY = """
import os, pathlib, signal, sys
from matchreel.downloads.download import download

def progress(activity, share):
    if share > 0.4:
        os.kill(os.getpid(), signal.SIGKILL)

download(sys.argv[1], pathlib.Path(sys.argv[2]), ["127.0.0.1"], progress)
"""


def killed_half_way(link, folder):
    command = [sys.executable, "-c", KILLED_HALF_WAY, link, folder]
    assert subprocess.run(command, check=False).returncode == -9


def test_a_killed_download_goes_on_where_it_was(site, fetch, tmp_path):
    content = os.urandom(12 * 2**20)
    killed_half_way(link := site.link("a.mp4", content), tmp_path / "download")
    (tmp_path / "download" / ".lock").touch()
    assert fetch(link).read_bytes() == content
    assert int(site.requests[-1][1].strip("bytes=-")) > len(content) / 3
    assert {path.name for path in tmp_path.glob("download/*")} == {".lock", "a.mp4"}


@pytest.fixture
def stream(site, clip, tmp_path):
    """The clip as HLS, in three fragments."""
    (folder := tmp_path / "hls").mkdir()
    ffmpeg("-i", clip, "-c", "copy", "-hls_time", 4, "-hls_playlist_type", "vod", folder / "a.m3u8")
    published(site, folder)
    return b"".join(fragment.read_bytes() for fragment in sorted(folder.glob("*.ts")))


def test_a_killed_stream_keeps_its_fragments(stream, site, fetch, tmp_path):
    killed_half_way(f"{site.url}/a.m3u8", tmp_path / "download")
    assert fetch(f"{site.url}/a.m3u8").read_bytes() == stream
    assert [path for path, _ in site.requests].count("/a0.ts") == 1
    assert [path.name for path in tmp_path.glob("download/*")] == ["a.mp4"]


@pytest.fixture
def services(site, monkeypatch):
    """Sends each request for https://HOST/PATH to /HOST/PATH on the loopback site."""
    urlopen = downloading._Downloader.urlopen

    def on_loopback(self, request):
        request = Request(request) if isinstance(request, str) else request.copy()
        request.url = request.url.replace("https://", f"{site.url}/", 1)
        assert request.url.startswith(site.url)
        return urlopen(self, request)

    monkeypatch.setattr(downloading._Downloader, "urlopen", on_loopback)
    return site


DRIVE_ID = "1aB" * 11
DRIVE_LINK = f"https://drive.google.com/file/u/0/d/{DRIVE_ID}/view"
ORIGINAL, PREVIEW = b"the original" * 999, b"a preview" * 99


def on_drive(site, previews, original):
    """Each of the two is what Drive answers with: an HTTP status, or else a body."""
    coding = {"mimeType": "video/mp4", "videoCodecString": "avc1", "audioCodecString": "mp4a"}
    sizes = {"width": 640, "height": 360}
    preview = {"itag": 18, "url": site.link("18", PREVIEW), "transcodeMetadata": coding | sizes}
    formats = {"formatStreamingData": {"progressiveTranscodes": [preview] * (previews == "ready")}}
    playback = json.dumps({"mediaStreamingData": formats}).encode()
    named = {"Content_Disposition": 'attachment; filename="IMG_0007.MOV"'}
    for path, status, body, headers in (
        (
            f"content-workspacevideo-pa.googleapis.com/v1/drive/media/{DRIVE_ID}/playback",
            previews,
            playback,
            {},
        ),
        ("drive.usercontent.google.com/download", original, original, named),
    ):
        reply = (status, b"", {}) if isinstance(status, int) else (200, body, headers)
        site.link(path, lambda exchange, r=reply: exchange.reply(r[0], r[1], **r[2]))


@pytest.mark.parametrize("previews", ["ready", "none yet", 400, 404])
def test_drive_gives_the_original_with_or_without_previews(previews, services, fetch):
    on_drive(services, previews, ORIGINAL)
    got = fetch(DRIVE_LINK)
    assert (got.name, got.read_bytes()) == ("IMG_0007.MOV", ORIGINAL)


def test_drives_preview_stands_in_for_an_original_that_is_withheld(services, fetch):
    on_drive(services, "ready", 403)
    assert fetch(DRIVE_LINK).read_bytes() == PREVIEW


def test_drives_preview_stands_in_for_an_original_over_the_limit(services, fetch, monkeypatch):
    monkeypatch.setattr(limits, "MATCH_BYTES", len(ORIGINAL) - 1)
    on_drive(services, "ready", ORIGINAL)
    assert fetch(DRIVE_LINK).read_bytes() == PREVIEW


@pytest.mark.parametrize(
    ("previews", "original", "error", "advice"),
    [
        (400, 403, UnreachableError, "still preparing"),
        ("none yet", 403, UnreachableError, "still preparing"),
        ("ready", 503, UnreachableError, "try again in a while"),
        (403, 403, LinkError, "General access"),
    ],
)
def test_a_drive_video_that_cannot_be_had(previews, original, error, advice, services, fetch):
    on_drive(services, previews, original)
    with pytest.raises(LinkError, match=advice) as refusal:
        fetch(DRIVE_LINK)
    assert refusal.type is error


@pytest.mark.parametrize("downloads_allowed", [True, False])
def test_dropbox_gives_the_original_where_it_may(downloads_allowed, stream, services, fetch):
    variant = (
        f"#EXTM3U\n#EXT-X-STREAM-INF:BANDWIDTH=9000,RESOLUTION=640x360\n{services.url}/a.m3u8\n"
    )
    services.link("previews.example/all.m3u8", variant.encode())
    facts = "anonymous:\tanonymous" * downloads_allowed + "\nhttps://previews.example/all.m3u8"
    html = f'registerStreamedPrefetch("a", "{base64.b64encode(facts.encode()).decode()}")'
    services.link(
        "www.dropbox.com/scl/fi/abc/match.mp4",
        lambda e: send_video(e, ORIGINAL) if "dl=1" in e.path else page(html)(e),
    )
    got = fetch("https://www.dropbox.com/scl/fi/abc/match.mp4?rlkey=k&dl=0")
    assert (got.name, got.read_bytes()) == ("match.mp4", ORIGINAL if downloads_allowed else stream)
