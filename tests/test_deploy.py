"""The commands and settings in the Compose files, run outside a container."""

import os
import subprocess
import sys

import pytest
import yaml

from tests.conftest import ROOT


def service(file, name):
    return yaml.safe_load((ROOT / "deploy" / file).read_text())["services"][name]


@pytest.mark.parametrize("address", ["https://reels.example.org", "https://reels.example.org/"])
def test_caddy_gets_the_address_without_a_slash(address, tmp_path):
    (caddy := tmp_path / "caddy").write_text('#!/bin/sh\necho "$3"')
    caddy.chmod(0o755)
    command = [
        word.replace("$$", "$") for word in service("compose.https.yaml", "caddy")["command"]
    ]
    environment = {"ADDRESS": address, "PATH": f"{tmp_path}:{os.environ['PATH']}"}
    assert subprocess.check_output(command, env=environment) == b"https://reels.example.org\n"


@pytest.mark.parametrize("file", ["compose.yaml", "compose.worker.yaml"])
def test_a_container_takes_its_computers_time_zone(file, tmp_path):
    settings = service(file, "matchreel")
    zone = settings["environment"]["TZ"].removeprefix("${TZ:-").removesuffix("}")
    assert f"/etc/localtime{zone}:ro" in settings["volumes"]
    tokyo = b"TZif" + bytes(32) + (1).to_bytes(4) + (4).to_bytes(4)
    (tmp_path / "localtime").write_bytes(tokyo + (9 * 3600).to_bytes(4) + b"\0\0JST\0")
    mounted = {"TZ": zone.replace("/etc/host-localtime", str(tmp_path / "localtime"))}
    program = "import time; print(time.localtime(0).tm_hour)"
    assert subprocess.check_output([sys.executable, "-c", program], env=mounted) == b"9\n"
