"""How soon the bot first answers, with 50 chats active while a match is being analysed.

    python -m benchmarks.bot

The bot is the real one; Telegram is the tests' loopback stand-in. Each parent writes every 3 to
8 s, which is about 9 messages a second in all.
"""

import os
import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from benchmarks.footage import looped
from simulation.servers.club import eventually, served_club
from simulation.shared import TEST_WEIGHTS, print_table

CHATS, SECONDS, MATCH_MINUTES = 50, 60, 10
MESSAGES = ("/status", "/matches", "/help", "60s, attacks first", "2 min of bananas", "thanks")


def chat(parent):
    """The seconds from each of a parent's messages to its first answer."""
    rng, waits, end = random.Random(parent.chat), [], time.monotonic() + SECONDS
    while time.monotonic() < end:
        time.sleep(rng.uniform(3, 8))
        asked = time.monotonic()
        parent.says(rng.choice(MESSAGES))
        waits.append(parent.hears().at - asked)
    return waits


def main():
    os.environ["MATCHREEL_WEIGHTS"] = str(TEST_WEIGHTS)
    with tempfile.TemporaryDirectory() as scratch, served_club(Path(scratch) / "home") as club:
        video = looped(MATCH_MINUTES, Path(scratch) / "match.mp4")
        parents = club.start().invited(*range(100, 100 + CHATS))
        club.owner.uploads(video, on_server_disk=True)
        eventually(lambda: list(club.home.glob("signals/*")))
        with ThreadPoolExecutor(CHATS) as pool:
            waits = np.concatenate(list(pool.map(chat, parents)))
        club.owner.says("/status")
        club.owner.hears("Watching the match", "sendMessage")  # so it ran throughout
        assert not club.api.faults
    times = [f"{seconds:.2f} s" for seconds in np.quantile(waits, [0.5, 0.95, 1])]
    header = ("Messages", "Within 1 s", "Median", "95th percentile", "Slowest")
    print_table(header, [(len(waits), f"{(waits <= 1).mean():.1%}", *times)])


if __name__ == "__main__":
    main()
