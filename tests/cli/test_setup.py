"""From a fresh install to a club with a bot and an address, against stand-ins on loopback."""

import os
import plistlib
import stat
from pathlib import Path

import pytest

import launch
from matchreel.settings import read_settings
from matchreel_cli import autostart
from simulation.servers.bot_api import BOT, TOKEN
from simulation.servers.relay import relaying
from tests.command import run_matchreel


def test_setup(served, home, tmp_path, monkeypatch):
    monkeypatch.setenv("MATCHREEL_TELEGRAM_API", served.settings["TELEGRAM_API"])
    with relaying(served.port, tls=True) as tunnel:
        (programs := tmp_path / "bin").mkdir()
        status = f'{{"Self": {{"DNSName": "{tunnel.url.removeprefix("https://")}."}}}}'
        for name, answer in (("tailscale", status), ("systemctl", "")):
            (programs / name).write_text(
                f"#!/bin/sh\necho \"$*\" >> {tmp_path}/calls\necho '{answer}'"
            )
            (programs / name).chmod(0o755)
        tunnel.authority.cert_pem.write_to_path(tmp_path / "ca.pem")
        stand_ins = {
            "PATH": programs,
            "XDG_CONFIG_HOME": tmp_path,
            "SSL_CERT_FILE": tmp_path / "ca.pem",
        }
        answers = ["Tigers FC", "123:wrong", f" {TOKEN} ", "n", served.site.url, "y", "y"]
        result = run_matchreel(
            *("setup", "--port", served.port),
            input="\n".join(answers) + "\n",
            env=os.environ | stand_ins | {"NO_PROXY": "*"},
            start_new_session=True,  # with no terminal, the token is read from the input
        )
    assert result.returncode == 0, result.stderr
    for words in ("does not accept", f"@{BOT['username']}", "does not lead to port", "All set"):
        assert words in result.stdout
    assert TOKEN not in result.stdout + result.stderr
    assert (tmp_path / "calls").read_text().splitlines()[::2] == [
        f"funnel --bg {served.port}",
        "--user enable matchreel.service",
    ]
    assert f"MATCHREEL_HOME={home}" in (tmp_path / "systemd/user/matchreel.service").read_text()
    assert stat.S_IMODE((home / "settings.json").stat().st_mode) == 0o600
    assert read_settings().public_url == tunnel.url
    monkeypatch.setenv("MATCHREEL_PUBLIC_URL", "https://reels.example.org")
    assert read_settings().public_url == "https://reels.example.org"

    del served.settings["TELEGRAM_TOKEN"]
    served.start().owner.says("/help")
    served.owner.hears("Send me a match")


def test_starting_at_login_on_a_mac_and_on_windows(tmp_path, monkeypatch):
    for name in ("HOME", "APPDATA"):
        monkeypatch.setenv(name, str(tmp_path))
    agent = plistlib.loads(autostart.install(Path("/a & b"), "darwin").read_bytes())
    assert (agent["EnvironmentVariables"], agent["RunAtLoad"]) == (
        {"MATCHREEL_HOME": "/a & b"},
        True,
    )
    assert '"MATCHREEL_HOME=100%% fun"' in autostart.install(Path("100% fun"), "win32").read_text()


@pytest.mark.parametrize(
    ("computer", "refused"),
    [
        (("Darwin", "arm64", "14.5"), False),
        (("Darwin", "arm64", "13.6"), True),
        (("Darwin", "x86_64", "13.7"), False),
        (("Darwin", "x86_64", "12.7"), True),
        (("Windows", "AMD64", ""), False),
        (("Windows", "ARM64", ""), True),
        (("Linux", "aarch64", ""), False),
        (("Linux", "armv7l", ""), True),
    ],
)
def test_an_unsupported_computer_is_refused(computer, refused):
    assert bool(launch.refusal(*computer)) == refused
