"""Runs the command as a user does."""

import subprocess
import sys
from pathlib import Path

COMMAND = str(Path(sys.executable).with_name("matchreel"))


def run_matchreel(*arguments, **options):
    return subprocess.run(
        [COMMAND, *map(str, arguments)], capture_output=True, text=True, check=False, **options
    )
