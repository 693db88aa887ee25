"""The page's memory under a big upload and many viewers, and its answer to a tap, on a long
match and in a club with many.

python -m benchmarks.page
"""

import random
import shutil
import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import psutil

from benchmarks.replay import MAST, PHONE, twin
from matchreel.club.service import Club
from matchreel.library.database import Library
from matchreel.library.tables import JobRow, MatchRow, Stage, State, VideoRow
from matchreel.settings import Settings
from simulation.phone import Phone, chromium
from simulation.servers.club import served_club
from simulation.shared import CACHE, print_table
from simulation.stocked_library import add_match, add_reel

UPLOAD_BYTES, CHUNK_BYTES = 3 * 10**9, 8 * 2**20
VIEWERS, TAPS, MATCHES = 20, 12, 500
TUS = {"Tus-Resumable": "1.0.0", "Content-Type": "application/offset+octet-stream"}
TIMED_TAP = """([list, button]) => new Promise((resolve) => {
  const clips = () => document.querySelector('.st-key-clips').textContent;
  const [before, began] = [clips(), performance.now()];
  document.querySelector(`.st-key-${list} .mr-row > ${button}:last-child`).click();
  const check = () =>
    clips() == before ? requestAnimationFrame(check) : resolve(performance.now() - began);
  check();
})"""

TIMED_RETURN = """() => new Promise((resolve) => {
  const began = performance.now();
  document.querySelector('.st-key-back button').click();
  const check = () => document.querySelector('.st-key-matches .mr-tile')
    ? resolve(performance.now() - began) : requestAnimationFrame(check);
  check();
})"""


def upload(client):
    """It stops one byte short, so that no worker starts on it."""
    announced = client.post("/uploads", headers=TUS | {"Upload-Length": str(UPLOAD_BYTES + 1)})
    chunk = random.randbytes(CHUNK_BYTES)
    for offset in range(0, UPLOAD_BYTES, CHUNK_BYTES):
        headers, body = TUS | {"Upload-Offset": str(offset)}, chunk[: UPLOAD_BYTES - offset]
        client.patch(
            announced.headers["location"], headers=headers, content=body
        ).raise_for_status()


def view(url, size, done):
    """As a player does: asks for the rest of the file, takes a little and jumps."""
    seeks = 0
    with httpx.Client(trust_env=False, timeout=120) as client:
        while not done.wait(random.random()):
            rest = {"Range": f"bytes={random.randrange(size)}-"}
            with client.stream("GET", url, headers=rest) as answer:
                next(answer.raise_for_status().iter_bytes(2**20))
            seeks += 1
    return seeks


def memory_row(club, reel, token):
    client = httpx.Client(base_url=f"http://127.0.0.1:{club.port}", trust_env=False, timeout=120)
    client.get(club.owners_link(), follow_redirects=True)
    server, done = psutil.Process(club.process.pid), threading.Event()
    before = peak = server.memory_info().rss
    url, size = f"{client.base_url}/r/{token}/reel.mp4", (reel.folder / "reel.mp4").stat().st_size
    began = time.perf_counter()
    with ThreadPoolExecutor(VIEWERS + 1) as pool:
        viewers = [pool.submit(view, url, size, done) for _ in range(VIEWERS)]
        sending = pool.submit(upload, client)
        while not sending.done():
            peak = max(peak, server.memory_info().rss)
            time.sleep(0.05)
        done.set()
        sending.result()
    seeks, seconds = sum(viewer.result() for viewer in viewers), time.perf_counter() - began
    return f"{seconds:.0f} s", seeks, f"{before / 1e6:.0f} MB", f"{(peak - before) / 1e6:.0f} MB"


def tap_seconds(club, reel):
    with chromium() as browser:
        phone = Phone(browser).opens(f"{club.owners_link()}?reel={reel.id}")
        phone.taps("Edit")
        phone.sees("Left out")
        times = []
        for number in range(TAPS):
            phone.page.wait_for_timeout(1500)
            tapped = ["clips" if number % 2 else "others", ".mr-button"]
            times.append(phone.page.evaluate(TIMED_TAP, tapped) / 1000)
        return times


def home_seconds(club, library, match):
    """The further matches are the same videos under other names."""
    with library.session() as session:
        videos = session.get_one(MatchRow, match.id).videos
        for number in range(MATCHES):
            session.add(row := MatchRow(sport="soccer", sender_id=match.sender.id))
            session.flush()
            for video in videos:
                copy = VideoRow(match_id=row.id, origin=f"{number}", name=video.name)
                copy.fingerprint, copy.seconds = video.fingerprint, video.seconds
                session.add(copy)
                session.flush()
                done = {"stage": Stage.ANALYSE, "state": State.DONE, "video_id": copy.id}
                session.add(JobRow(id=f"copy-{copy.id}", member_id=row.sender_id, **done))
    with chromium() as browser:
        phone, times = Phone(browser).opens(club.owners_link()), []
        for _ in range(TAPS):
            phone.taps("Club")
            phone.sees("Members")
            phone.page.wait_for_timeout(1000)
            times.append(phone.page.evaluate(TIMED_RETURN) / 1000)
        return times


def main():
    views = PHONE, MAST
    for recording in views:
        recording.footage("yolo").signals  # noqa: B018
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch, served_club(Path(scratch, "h")) as club:
        shutil.copytree(CACHE / "home" / "signals", club.home / "signals")
        library = Library(Settings(home=club.home))
        owner = (service := Club(library)).members.owner()
        videos = [recording.video() for recording in views]
        twins = [twin(video, library, number) for number in (1, 2) for video in videos]
        _, match = add_match(library, owner, *twins), add_match(library, owner, *videos)
        reel = add_reel(library, owner, match, "2 min of this season, attacks first")
        service.shares.link_to(owner, reel.id)
        club.start(TELEGRAM_TOKEN="")
        row = memory_row(club, reel, service.shares.listed(owner)[0].token)
        print_table(("3 GB took", "Seeks meanwhile", "Memory before", "Most added"), [row])
        plays, times = service.revise(owner, reel).made.match.plays, tap_seconds(club, reel)
        taps = {f"Drop or Keep, {len(plays)} plays": times}
        taps[f"Home, {MATCHES} matches"] = home_seconds(club, library, match)
        rows = [(k, f"{statistics.median(t):.2f} s", f"{max(t):.2f} s") for k, t in taps.items()]
        print_table(("Tap", f"Median of {TAPS}", "Slowest"), rows)


if __name__ == "__main__":
    main()
