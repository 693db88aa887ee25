"""Has the system start `matchreel serve` whenever this user logs in."""

import os
import plistlib
import subprocess
import sys
from pathlib import Path

from platformdirs import user_config_path

from matchreel.domain.errors import SetupError

NAME = "org.matchreel.serve"
UNIT = """[Unit]
Description=matchreel

[Service]
ExecStart={command}
Environment={variable}
Restart=on-failure

[Install]
WantedBy=default.target
"""


def install(home: Path, platform: str = sys.platform) -> Path:
    """Gives the file to delete to stop that."""
    command = [sys.executable, "-m", "matchreel_cli", "serve"]
    if platform == "darwin":
        agent = {"Label": NAME, "ProgramArguments": command, "RunAtLoad": True}
        agent["EnvironmentVariables"] = {"MATCHREEL_HOME": str(home)}
        return _written(Path.home() / f"Library/LaunchAgents/{NAME}.plist", plistlib.dumps(agent))
    if platform == "win32":
        folder = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/Startup")
        lines = (
            "@chcp 65001",
            f'@set "MATCHREEL_HOME={home}"',
            "@" + subprocess.list2cmdline(command),
        )
        return _written(folder / "matchreel.cmd", "\r\n".join(lines).replace("%", "%%").encode())
    words = " ".join(map(_quoted, command)).replace("$", "$$")
    unit = UNIT.format(command=words, variable=_quoted(f"MATCHREEL_HOME={home}"))
    path = _written(user_config_path("systemd") / "user" / "matchreel.service", unit.encode())
    try:
        subprocess.run(
            ["systemctl", "--user", "enable", path.name], check=True, capture_output=True
        )
    except (OSError, subprocess.CalledProcessError):
        path.unlink()
        raise SetupError(
            "This computer has no systemd for its users, so start it by hand."
        ) from None
    return path


def _quoted(word: str) -> str:
    """For systemd."""
    return '"{}"'.format(word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%"))


def _written(path: Path, content: bytes) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path
