"""How soon a 60 s reel follows the last byte of real picture at 1080p30, which arrives at 40 Mb/s.

    python -m benchmarks.arriving [--minutes 45] [page] [bot] [command]

The reel is asked for at the start. The plays are then compared with those of the whole file.
"""

import argparse
import shutil
import tempfile
import time
from pathlib import Path

import matchreel
from benchmarks.footage import looped, warm_home
from benchmarks.timing import COMMAND, costing, environment_for, timed
from matchreel.rendering.exports import plays_json
from simulation.phone import Phone, chromium
from simulation.servers.club import eventually, served_club
from simulation.servers.website import SlowFile
from simulation.shared import CACHE, TEST_WEIGHTS, print_table, settings_for

BYTES_A_SECOND = 40e6 / 8
PATIENCE_SECONDS = 7200


def by_page(served, video):
    """Gives when the last byte came, and what it all cost."""
    served.start(TELEGRAM_TOKEN="", WEIGHTS=TEST_WEIGHTS)
    with chromium() as browser, costing(served.process) as cost:
        phone = Phone(browser).opens(served.owners_link())
        line = {"offline": False, "latency": 0, "downloadThroughput": -1}
        devtools = phone.context.new_cdp_session(phone.page)
        devtools.send("Network.enable")
        devtools.send(
            "Network.emulateNetworkConditions", line | {"uploadThroughput": BYTES_A_SECOND}
        )
        phone.picks(video)
        phone.taps("Make my reel")
        while not list(served.home.glob("reels/*/reel.mp4")):
            phone.page.wait_for_timeout(500)
        phone.plays(past=0)
    (stored,) = served.home.glob("videos/*/*")
    return stored.stat().st_mtime, cost


def by_bot(served, video):
    parent, file = served.start(WEIGHTS=TEST_WEIGHTS).owner, SlowFile(video, BYTES_A_SECOND)
    with costing(served.process) as cost:
        parent.says(f"{served.site.link(video.name, file.send)} 60s")
        eventually(lambda: served.api.sent(parent.chat, "sendVideo"), 0.2, PATIENCE_SECONDS)
    return file.ended_at, cost


def by_command(served, video):
    link = served.site.link(video.name, (file := SlowFile(video, BYTES_A_SECOND)).send)
    environment = environment_for(served.home) | {"MATCHREEL_ALLOWED_HOSTS": "127.0.0.1"}
    cost = timed([COMMAND, "summarize", link, "-o", served.home / "reel.mp4"], environment)
    return file.ended_at, cost


WAYS = {"page": by_page, "bot": by_bot, "command": by_command}


def plays_in(video, home):
    return plays_json(matchreel.find_plays([video], settings=settings_for("yolo", home)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ways", nargs="*", default=list(WAYS))
    parser.add_argument("--minutes", type=float, default=45)
    options, rows = parser.parse_args(), []
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        video = looped(options.minutes, Path(scratch, "half.mp4"))
        home = warm_home(Path(scratch, "whole"))
        whole = timed([COMMAND, "plays", video], environment_for(home))
        plays = plays_in(video, home)
        for way in options.ways:
            with served_club(home := warm_home(Path(scratch, "home"))) as served:
                began = time.time()
                last_byte, cost = WAYS[way](served, video)
            after = began + cost.seconds - last_byte
            times = f"{last_byte - began:.0f} s", f"{after:.0f} s", whole.time
            rows.append((way, *times, plays_in(video, home) == plays, cost.memory))
            shutil.rmtree(home)
    header = "Transfer", "Last byte to reel", "Analysis of the whole file", "Same plays", "Memory"
    print_table((f"{options.minutes:g} min", *header), rows)


if __name__ == "__main__":
    main()
