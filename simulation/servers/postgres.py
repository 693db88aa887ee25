"""A throwaway PostgreSQL on loopback."""

import os
import secrets
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import psycopg
import pytest

from simulation.servers.loopback import free_port


@contextmanager
def postgres_server():
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL is not installed")
    programs = Path(found).resolve().parent
    user = "nobody" if os.geteuid() == 0 else None  # it will not run as root
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--no-sync", "-A", "trust", "-U", "club", "-E", "UTF8", "--locale", "C")
        options = "-o", f"-h 127.0.0.1 -p {port} -k {folder} -F", "-l", f"{folder}/log"

        @contextmanager
        def outage():
            run("pg_ctl", "-m", "immediate", "stop")
            yield
            run("pg_ctl", *options, "start")

        run("pg_ctl", *options, "start")
        try:
            yield SimpleNamespace(url=f"postgresql://club@127.0.0.1:{port}", outage=outage)
        finally:
            run("pg_ctl", "-m", "immediate", "stop")


def fresh_database(server_url):
    name = f"club_{secrets.token_hex(4)}"
    with psycopg.connect(f"{server_url}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{server_url}/{name}"
