"""Every feature's time through every interface, on a small input and one ten times as large.

    python -m benchmarks.features [small] [large]

The large match is a rendered half that nothing was tuned on, at 1080p and 5 frames a second. The
small one is its first tenth. They have 200 and 20 notes. The seasons have 40 and 4 more matches of
two halves. All are analysed already, which `benchmarks.speed` times. It needs 25 GB for a while.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from types import SimpleNamespace

import matchreel
from benchmarks.footage import warm_home
from benchmarks.replay import NUMBERED, UNSEEN, WORLD_CUP, footage_of, twin
from benchmarks.timing import COMMAND, costing, environment_for, timed
from matchreel.club.service import Club
from matchreel.library.database import Library
from matchreel.video.fingerprint import fingerprint
from simulation.film import ffmpeg
from simulation.phone import Phone, chromium
from simulation.servers.club import served_club
from simulation.shared import CACHE, TEST_WEIGHTS, print_table, settings_for
from simulation.stocked_library import add_match

SIZES = {"small": 1, "large": 10}
REEL, RECUT, SEASON, CHILD = "20s", "drop 1", "20s of this season", "20s of white number 23"
PAUSE_SECONDS = 2
"""Before each request, as Telegram allows a chat only one message a second."""
FEATURES = (
    *("First answer", "Cut list", "Preview", "A 20 s reel", "Re-cut", "Notes"),
    *("A season's cut list", "A season's reel", "Reading the shirts", "A child's reel"),
    *("Backup", "The next backup"),
)


class Stock:
    """A club with a season, whose newest match is the one to work on."""

    def __init__(self, scratch, size):
        self.scratch, self.home = scratch, warm_home(scratch / "home")
        self.settings, self.video = settings_for("yolo", self.home), NUMBERED[1].video()
        if size < 10:
            whole, self.video = self.video, CACHE / f"tenth-{self.video.name}"
            if not self.video.exists():
                ffmpeg("-i", whole, "-t", 290, "-c", "copy", self.video)
        self.notes = "\n".join(
            f"{1 + n * 4.7 / 20:.0f}' {('corner', 'shot', 'foul')[n % 3]} {name}"
            for n, name in enumerate(["Mia", "Leo", "Ava", "Sam", "Kim"] * 4 * size)
        )
        self._library, self._size = Library(self.settings), size
        self._owner = Club(self._library).members.owner()

    def add_season(self):
        halves = [view.video() for view in (WORLD_CUP[3], UNSEEN[3])]
        for number in range(1, 4 * self._size + 1):
            twins = [twin(self._with_signals(half), self._library, number) for half in halves]
            add_match(self._library, self._owner, *twins)
            for copy in twins:
                copy.unlink()

    def add_match(self):
        self.match = add_match(self._library, self._owner, self._with_signals(self.video))

    def _with_signals(self, video):
        if not (folder := self._library.signals_folder(fingerprint(video))).exists():
            footage_of([video], settings_for("yolo")).signals  # noqa: B018
            others = shutil.ignore_patterns("shirts-*", "readings")
            shutil.copytree(CACHE / "home" / "signals" / folder.name, folder, ignore=others)
        return video

    def forget_pictures(self):
        """So that no interface gains by another's rendering."""
        shutil.rmtree(self.home / "previews", ignore_errors=True)


def by_command(stock):
    environment, notes = environment_for(stock.home), stock.scratch / "notes.txt"
    cuts, reel = ("--cuts", stock.scratch / "cuts.json"), ("-o", stock.scratch / "reel.mp4")

    def summarize(ask, *more):
        return timed([COMMAND, "summarize", stock.video, "--ask", ask, *more], environment)

    summarize(REEL, *cuts)  # a file outside the library is read whole, once
    command = [COMMAND, "summarize", stock.video, *cuts]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
        with costing(process) as first:
            process.stdout.readline()
        process.communicate()
    yield "First answer", first
    yield "Cut list", summarize("3 min", *cuts)
    yield "A 20 s reel", summarize(REEL, *reel)
    yield "Re-cut", summarize(RECUT, *reel)
    yield "A season's cut list", summarize("40s of this season", *cuts)
    yield "A season's reel", summarize(SEASON, *reel)
    yield "Reading the shirts", summarize(CHILD, *cuts)
    yield "A child's reel", summarize(CHILD, *reel)
    notes.write_text(stock.notes)
    yield "Notes", summarize("3 min", "--notes", notes, *cuts)


def backups(stock):
    for feature in ("Backup", "The next backup"):
        command = [COMMAND, "backup", stock.scratch / "backup"]
        yield feature, timed(command, environment_for(stock.home))
    shutil.rmtree(stock.scratch / "backup")


def by_call(stock):
    def summarize(ask, reel=None, **more):
        with (
            costing(SimpleNamespace(pid=os.getpid(), poll=lambda: None)) as cost,
            suppress(InterruptedError),
        ):
            more |= {"settings": stock.settings, "person": "caller"}
            matchreel.summarize([stock.video], ask, reel, **more)
        return cost

    def interrupt(_line):
        raise InterruptedError

    reel = stock.scratch / "reel.mp4"
    yield "First answer", summarize(REEL, tell=interrupt)
    yield "Cut list", summarize("3 min")
    yield "A 20 s reel", summarize(REEL, reel)
    yield "Re-cut", summarize(RECUT, reel)
    yield "A season's reel", summarize(SEASON, reel)
    yield "A child's reel", summarize(CHILD, reel)
    yield "Notes", summarize("3 min", notes=stock.notes)


@contextmanager
def steps_of(stock):
    """A running club, a list for the costs, and a block that adds its own to them."""
    with served_club(stock.home) as served:
        costs = []

        @contextmanager
        def step(feature, pause=PAUSE_SECONDS):
            time.sleep(pause)
            with costing(served.process) as cost:
                yield
            costs.append((feature, cost))

        served.log.unlink(missing_ok=True)
        served.start(WEIGHTS=TEST_WEIGHTS).owners_link()
        yield served, costs, step
    for note in (notes := Club(Library(stock.settings)).notes).of(stock.match):
        notes.remove(stock.match, note)


def by_bot(stock):
    with steps_of(stock) as (served, costs, step):
        parent = served.owner
        parent.says("/matches")
        parent.taps(parent.hears(), stock.match.name)
        parent.hears()
        with step("A 20 s reel"):
            with step("First answer", pause=0):
                parent.says(REEL)
                parent.hears("Understood")
            reel = parent.gets_a_reel()
        with step("Re-cut"):
            parent.says(RECUT, to=reel)
            parent.gets_a_reel()
        for feature, ask in (("A child's reel", CHILD), ("A season's reel", SEASON)):
            with step(feature):
                parent.says(ask)
                parent.gets_a_reel()
        with step("Preview"):
            parent.says("you missed a goal at the start", to=reel)
            parent.hears("Is it this one?")
        with step("Notes"):
            parent.attaches("notes.txt", stock.notes.encode())
            parent.hears("Mia")
    return costs


def by_page(stock):
    with steps_of(stock) as (served, costs, step), chromium() as browser:
        phone, root = Phone(browser).opens(served.owners_link()), f"http://127.0.0.1:{served.port}"

        def ask(feature, query, words):
            phone.opens(f"{root}/?{query}").types("Anything special?", words)
            with step(feature):
                with step("First answer", pause=0) if words == REEL else nullcontext():
                    phone.taps("Make my reel")
                    phone.sees("Cancel this reel")
                phone.plays(past=0)

        ask("A 20 s reel", f"match={stock.match.id}", REEL)
        with step("Cut list"):
            phone.taps("Edit")
            phone.sees("Left out")
        with step("Preview"):
            phone.rows("others").first.locator("b").tap()
            phone.plays(past=0)
        phone.taps("Back")
        phone.taps("Drop", phone.rows("clips"))
        with step("Re-cut"):
            phone.taps("Make the new reel")
            phone.plays(past=0)
        ask("A child's reel", f"match={stock.match.id}", CHILD)
        ask("A season's reel", "season=soccer", f"{REEL}, please")
        phone.opens(f"{root}/?match={stock.match.id}").taps("Teams, notes and videos")
        phone.types("Type or paste them", stock.notes)
        with step("Notes"):
            phone.taps("Add the notes")
            phone.sees("Understood")
    return costs


WAYS = {"Command line": by_command, "Python": by_call, "Bot": by_bot, "Page": by_page}


def costs_for(size):
    """Backups are of the match alone, to spare the disk."""
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        (alone := Stock(Path(scratch, "alone"), size)).add_match()
        costs = {(feature, "Command line"): cost for feature, cost in backups(alone)}
        (stock := Stock(Path(scratch, "club"), size)).add_season()
        stock.add_match()
        for way, run in WAYS.items():
            stock.forget_pictures()
            for feature, cost in run(stock):
                print(way, feature, cost.time, cost.memory, file=sys.stderr)
                costs[feature, way] = cost
    return costs


def main(*sizes):
    each, rows = [costs_for(SIZES[size]) for size in sizes or SIZES], []
    for feature in FEATURES:
        found = [[costs[feature, way] for costs in each if (feature, way) in costs] for way in WAYS]
        most = max((cost for costs in found for cost in costs), key=lambda cost: cost.peak_bytes)
        times = (" / ".join(cost.time for cost in costs) for costs in found)
        rows.append((feature, *times, most.memory))
    print_table((" / ".join(sizes or SIZES), *WAYS, "Most memory"), rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
