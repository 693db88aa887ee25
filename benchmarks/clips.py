"""What many short clips cost beside one file of their total length, on real picture at 1080p30.

python -m benchmarks.clips [COUNT]
"""

import shutil
import sys
import tempfile
from pathlib import Path

from sqlalchemy import select

from benchmarks.footage import looped, warm_home
from benchmarks.timing import COMMAND, costing, environment_for, timed
from matchreel.club.service import Club
from matchreel.library.database import Library
from matchreel.library.tables import UNFINISHED, JobRow
from simulation.film import ffmpeg
from simulation.servers.club import eventually, served_club
from simulation.shared import CACHE, TEST_WEIGHTS, print_table, settings_for
from simulation.stocked_library import order_reel

CLIP_SECONDS = 6


def by_command(videos, home):
    command = [COMMAND, "summarize", *videos, "--cuts", home / "cuts.json"]
    return {
        "Command line: first cut list": timed(command, environment_for(home)),
        "Command line: the next": timed([*command, "--ask", "2 min"], environment_for(home)),
    }


def is_idle(library):
    with library.session() as session:
        return not session.scalar(select(JobRow.id).where(JobRow.state.in_(UNFINISHED)))


def by_worker(videos, home):
    """From `add` until a running worker has analysed them all, and then a reel."""
    library = Library(settings_for("yolo", home))
    club = Club(library)
    with served_club(home) as served:
        served.start(TELEGRAM_TOKEN="", WEIGHTS=TEST_WEIGHTS).owners_link()
        with costing(served.process) as analysis:
            timed([COMMAND, "add", *videos], environment_for(home))
            eventually(lambda: is_idle(library), every=0.5, patience=3600)
        (match,) = club.matches.all()
        assert not any(video.job.problem for video in match.videos)
        with costing(served.process) as rendering:
            reel = order_reel(library, club.members.owner(), match, "30s")
            eventually(lambda: club.reels.get(reel.id).playable, every=0.5)
    return {"Worker: analysis": analysis, "Worker: then a 30 s reel": rendering}


def main(count=100):
    rows = []
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        whole = looped(count * CLIP_SECONDS / 60, Path(scratch, "match.mp4"))
        cutting = "-f", "segment", "-segment_time", CLIP_SECONDS, "-reset_timestamps", 1
        ffmpeg("-i", whole, "-c", "copy", *cutting, Path(scratch, "IMG_%04d.mp4"))
        clips = sorted(Path(scratch).glob("IMG_*"))[:count]
        for number, clip in enumerate(clips):
            with clip.open("ab") as file:  # or the loop's repeats would be known again
                file.write(b"\0\0\0\x08free" * number)
        for way in (by_command, by_worker):
            costs = []
            for videos in ([whole], clips):
                costs.append(way(videos, home := warm_home(Path(scratch, "home"))))
                shutil.rmtree(home)
            for step, one in costs[0].items():
                many = costs[1][step]
                ratio = f"{many.seconds / one.seconds:.2f}"
                rows.append((step, one.time, many.time, ratio, many.memory))
    print_table(("Step", "One file", f"{count} clips", "Ratio", "Memory"), rows)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
