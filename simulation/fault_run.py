"""A club that is kept busy while faults befall its computer, and an audit of what is left.

The seed fixes the order of the faults and of the work. What each fault hits depends on timing.
"""

import hashlib
import itertools
import random
import threading
import time
from collections import Counter
from contextlib import suppress

import av
import httpx
import numpy as np
from sqlalchemy import select

from matchreel.club.service import Club
from matchreel.domain.errors import MatchreelError
from matchreel.jobs.upkeep import clear_expired
from matchreel.library.backup import restore
from matchreel.library.database import DATABASE_ERRORS, Library
from matchreel.library.tables import UNFINISHED, JobRow, ReelRow, State
from matchreel.settings import Settings
from simulation.faults import Computer
from simulation.servers.bot_api import Person
from simulation.servers.club import eventually
from simulation.stocked_library import order_reel

BUSY_JOBS, KEPT_MATCHES, CHUNKS = 4, 6, 6
SETTLING_SECONDS = 600
LAST_WORDS = ("Your reel", "did not confirm", "went wrong on my side", "deleted", "Stopped")


class FaultRun:
    def __init__(self, served, clip, seed):
        self._served, self._clip, self._seed = served, clip.read_bytes(), seed
        self._computer = Computer(served, served.home.with_name("backup"), seed)
        self._library = Library(Settings(home=served.home))
        self._club, self._calm = Club(self._library), threading.Event()
        self._arrived = {}
        """By match, the hash of each video that the club has said it has whole."""
        self._doomed, self._senders = set(), {}
        self.faults, self.work, self.problems = Counter(), Counter(), []

    def run(self, count):
        """Every kind of fault comes once before any comes again."""
        rng, computer = random.Random(self._seed), self._computer
        computer.keep_running()
        self._served.owners_link()
        actors = [
            threading.Thread(target=self._guarded, args=(actor,), daemon=True)
            for actor in (self._add_and_delete, self._back_up)
        ]
        for actor in actors:
            actor.start()
        try:
            kinds = list(computer.faults)
            rounds = (rng.sample(kinds, len(kinds)) for _ in itertools.count())
            for kind in itertools.islice(itertools.chain.from_iterable(rounds), count):
                time.sleep(rng.uniform(0, 4))
                eventually(lambda k=kind: computer.keep_running() or computer.faults[k](), 0.01)
                self.faults[kind] += 1
            self._calm.set()
            while any(actor.is_alive() for actor in actors):
                computer.keep_running()
                time.sleep(0.5)
            self._settle()
            self._audit_all()
        finally:
            self._calm.set()
            computer.switch_off()
        return self

    def _guarded(self, actor):
        try:
            actor()
        except Exception as error:
            self.problems.append(f"{actor.__name__} ended with {error!r}")
            raise

    def _add_and_delete(self):
        rng = random.Random(self._seed)
        for number in itertools.count(100):
            if self._calm.wait(0.3):
                return
            with suppress(*DATABASE_ERRORS):
                if len(self._jobs(*UNFINISHED)) >= BUSY_JOBS:
                    continue
                content = self._clip + (2008).to_bytes(4) + b"free" + rng.randbytes(2000)
                member = self._club.members.admit(number, f"Parent {number}")
                rng.choice([self._upload, self._send_link])(member, content)
                kept = sorted({match.id for match in self._club.matches.all()} - self._doomed)
                if len(kept) > KEPT_MATCHES or rng.random() < 0.2:
                    self._doomed.add(doomed := rng.choice(kept or [0]))
                    self._served.owner.presses(f"delete!:{doomed}")
                    self.work["deletions"] += 1

    def _upload(self, member, content):
        """Like a phone, it goes on until it has been told that all has arrived."""
        cookie = {"matchreel": self._club.sign_ins.issue(member, "browser")}
        tus = {"Tus-Resumable": "1.0.0", "Content-Type": "application/offset+octet-stream"}
        about = {"Upload-Length": str(len(content)), "Upload-Metadata": "key MQ=="}
        root, offset = f"http://127.0.0.1:{self._served.port}", None
        with httpx.Client(base_url=root, headers=tus, cookies=cookie, trust_env=False) as phone:
            while offset != len(content):
                time.sleep(0.2)
                with suppress(httpx.HTTPError):
                    made = phone.post("/uploads", headers=about).raise_for_status().headers
                    known = phone.head(made["location"]).raise_for_status().headers
                    offset = int(known["upload-offset"])
                    chunk = content[offset : offset + len(content) // CHUNKS]
                    at = {"Upload-Offset": str(offset)}
                    phone.patch(made["location"], headers=at, content=chunk)
        self._arrived[match_id := int(made["matchreel-match"])] = _hash(content)
        self.work["uploads"] += 1
        with suppress(MatchreelError):  # it has been deleted
            order_reel(self._library, member, self._club.matches.get(match_id), "6s")

    def _send_link(self, member, content):
        link = self._served.site.link(f"{member.telegram_id}.mp4", content)
        Person(self._served.api, member.telegram_id).says(f"{link} 6s")
        self._senders[member] = _hash(content)
        self.work["links"] += 1
        time.sleep(2)

    def _back_up(self):
        while not self._calm.wait(3):
            before = dict(self._arrived)
            if self._computer.start_backup().wait() == 0:
                self.work["finished backups"] += 1
                self._check_videos("backup", self._computer.backup_folder, before)

    def _jobs(self, *states):
        with self._library.session() as session:
            return session.scalars(select(JobRow).where(JobRow.state.in_(states))).all()

    def _settle(self):
        def at_rest():
            self._computer.keep_running()
            topics = "telegram update", "telegram errand"
            talking = any(self._club.memos(topic, dict).all() for topic in topics)
            return not (self._served.api.undelivered or talking or self._jobs(*UNFINISHED))

        eventually(at_rest, 0.5, SETTLING_SECONDS)
        for job in self._jobs(State.FAILED):
            self.work["retries by hand"] += 1
            self._club.jobs.retry(self._club.members.owner(), job.id)
        eventually(at_rest, 0.5, SETTLING_SECONDS)

    def _audit_all(self):
        self.problems += [f"{job.id} failed: {job.message}" for job in self._jobs(State.FAILED)]
        matches = {match.sender: match.id for match in self._club.matches.all()}
        for member, content_hash in self._senders.items():
            calls = self._served.api.sent(member.telegram_id)
            if not any(words in call.text for call in calls for words in LAST_WORDS):
                self.problems.append(f"{member.name} heard only {[call.text for call in calls]}")
            if len(self._served.api.sent(member.telegram_id, "sendVideo")) > 1:
                self.problems.append(f"{member.name} got the reel twice")
            if member in matches:
                self._arrived[matches[member]] = content_hash
        if self._computer.start_backup().wait():
            self.problems.append("the last backup failed")
        restored = Library(Settings(home=self._served.home.with_name("restored")))
        restore(self._computer.backup_folder, restored)
        clear_expired(self._library)  # which a worker would do within a minute
        for name, library in (("library", self._library), ("restored backup", restored)):
            self._check_videos(name, library.home, self._arrived)
            self.problems += [f"In the {name}, {problem}" for problem in audit(library)]

    def _check_videos(self, name, home, arrived):
        files = [*home.glob("videos/*/*"), *home.glob("incoming/*/*")]
        held = {_hash(file.read_bytes()) for file in files if file.is_file()}
        lost = {match for match, content_hash in arrived.items() if content_hash not in held}
        self.problems += [f"The {name} lacks match {match}" for match in lost - self._doomed]


def audit(library):
    """What is wrong with a library that is at rest: a file or a row without the other, or a reel
    without all its frames."""
    club = Club(library)
    with library.session() as session:
        reel_ids = set(session.scalars(select(ReelRow.id)))
    videos = [video for match in club.matches.all() for video in match.videos]
    stored = {video.fingerprint for video in videos}
    rows = {"videos": stored, "signals": stored, "reels": reel_ids, "incoming": set()}
    for folder, names in rows.items():
        strays = {path.name for path in library.home.glob(f"{folder}/*")} - names
        yield from (f"{folder}/{name} has no row" for name in strays)
    yield from (f"{path} was left behind" for path in library.home.rglob(".matchreel-*"))
    yield from (f"{video.name} has no file" for video in videos if not video.size)
    for reel in map(club.reels.get, reel_ids):
        if not reel.video.is_file():
            yield f"reel {reel.id} has no file"
        elif not _is_whole(reel.video, sum(row.seconds for row in reel.outcome.rows)):
            yield f"reel {reel.id} lacks frames"


def _is_whole(path, seconds):
    """As long as its cut list, and never still for half a second."""
    with av.open(path) as reel:
        fps = float(reel.streams.video[0].average_rate)
        frames = np.array([f.to_ndarray(format="gray") for f in reel.decode(video=0)], np.int16)
    step = round(fps / 2)
    moves = np.abs(frames[step:] - frames[:-step]).max(axis=(1, 2)) > 30
    return abs(len(frames) - seconds * fps) <= 1 and moves.all()


def _hash(content):
    return hashlib.sha256(content).hexdigest()
