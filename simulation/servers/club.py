"""`matchreel serve`, as a real process beside a Bot API and a website."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager

from simulation.servers.bot_api import PATIENCE_SECONDS, TOKEN, BotApi, Person
from simulation.servers.loopback import free_port, serving
from simulation.servers.website import Website

OWNER = 1


def eventually(condition, every=0.05, patience=PATIENCE_SECONDS):
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(every)
    return result


class ServedClub:
    def __init__(self, home):
        self.api, self.site, self.home, self.process = BotApi(), Website(), home, None
        self.log, self.owner = home.with_name("serve.log"), Person(self.api, OWNER)
        self.settings = {"HOME": home, "TELEGRAM_TOKEN": TOKEN, "TELEGRAM_OWNER": OWNER}
        self.settings["ALLOWED_HOSTS"] = "127.0.0.1"
        self.port, self.options = free_port(), []

    @property
    def environment(self):
        return os.environ | {f"MATCHREEL_{key}": str(v) for key, v in self.settings.items()}

    def start(self, **settings):
        self.settings |= settings
        command = [sys.executable, "-m", "matchreel_cli", "serve", "--port", str(self.port)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, *self.options], env=self.environment, stdout=log, stderr=log
            )
        return self

    def owners_link(self):
        return eventually(lambda: re.findall(r"http\S+/in/\S+", self.log.read_text()))[-1]

    def kill(self):
        self.process.kill()
        self.process.wait()

    def invited(self, *user_ids):
        self.owner.says("/invite")
        code = self.owner.hears("?start=").text.partition("?start=")[2].split()[0]
        parents = [Person(self.api, user_id) for user_id in user_ids]
        for parent in parents:
            parent.says(f"/start {code}")
        for parent in parents:
            parent.hears("Welcome")
        return parents


@contextmanager
def served_club(home):
    club = ServedClub(home)
    with serving(club.api.answer) as api_url, serving(club.site.answer) as club.site.url:
        club.settings["TELEGRAM_API"] = api_url
        try:
            yield club
        finally:
            if club.process:
                club.kill()
