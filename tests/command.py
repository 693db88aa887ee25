"""Runs the command as a user does."""

import re
import subprocess
import sys
from pathlib import Path

COMMAND = str(Path(sys.executable).with_name("matchreel"))


def run_matchreel(*arguments, **options):
    """Without the lines of progress, which only a slow run prints."""
    result = subprocess.run(
        [COMMAND, *map(str, arguments)], capture_output=True, text=True, check=False, **options
    )
    result.stderr = re.sub(r"(?m)^.*: \d+%, about .* left\n", "", result.stderr)
    return result
