"""Sets up .venv on first use, then runs `matchreel ARGS`, or the tests for `test`.

`run` and `run.cmd` find a Python for this. It uses nothing but the standard library.
"""

import os
import platform
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON, LOG = str(PROGRAMS / "python"), VENV / "setup.log"
OLDEST_MACOS = {"Apple silicon": 14, "an Intel processor": 13}
STEP = re.compile(
    r"(?:Collecting|Downloading) ([A-Za-z][\w.]*(?:-[A-Za-z][\w.]*)*)|(Installing) coll"
)


def refusal(system: str, machine: str, macos: str) -> str | None:
    """For a computer that the libraries have no builds for."""
    arm, x64 = machine.lower() in ("arm64", "aarch64"), machine.lower() in ("x86_64", "amd64")
    chip = "Apple silicon" if arm else "an Intel processor"
    if system == "Darwin" and int(macos.split(".")[0]) < OLDEST_MACOS[chip]:
        return f"On a Mac with {chip}, matchreel needs macOS {OLDEST_MACOS[chip]} or later."
    if not (x64 or (arm and system != "Windows")):
        return "matchreel needs a 64-bit computer, and on Windows an Intel or AMD one."
    return None


def say(text: str, end: str = "\n") -> None:
    print(text, end=end, file=sys.stderr, flush=True)


def succeeds(*command: str) -> bool:
    try:
        return subprocess.run(command, capture_output=True, check=False).returncode == 0
    except OSError:
        return False


def prefer_cpu_torch() -> None:
    """On Linux the usual torch brings 5 GB of CUDA, which is of no use without an NVIDIA card."""
    if sys.platform == "linux" and not shutil.which("nvidia-smi"):
        say("Looking for the small build of PyTorch.")
        small = (
            "--python",
            str(VENV),
            "--no-cache",
            "--torch-backend",
            "cpu",
            "torch",
            "torchvision",
        )
        with_uv = succeeds(PYTHON, "-m", "pip", "install", "uv")
        if not (with_uv and succeeds(str(PROGRAMS / "uv"), "pip", "install", *small)):
            say("It is out of reach, so this takes about 6 GB.")


def install(target: str) -> None:
    command = [PYTHON, "-u", "-m", "pip", "install", "--editable", target]
    end, output = "\r" if sys.stderr.isatty() else "\n", subprocess.PIPE
    with (
        LOG.open("wb") as log,
        subprocess.Popen(command, cwd=ROOT, stdout=output, stderr=subprocess.STDOUT) as pip,
    ):
        named = set()
        for line in pip.stdout or ():
            log.write(line)
            if (step := STEP.match(line.decode(errors="replace"))) and step[1] not in named:
                named.add(step[1])
                say(f"{len(named):4} {step[1] or 'Unpacking, for a minute or two':40}", end)
    if pip.returncode:
        say("\n".join(LOG.read_text("utf-8", "replace").splitlines()[-5:]))
        sys.exit(f"The set-up failed, so check the network and the disk. The log is in {LOG}.")
    say(f"{'Ready.':45}")


def set_up(extra: str) -> None:
    """A stamp is a copy of pyproject.toml, so that changed dependencies are installed too."""
    wanted, stamp = (
        (ROOT / "pyproject.toml").read_bytes(),
        VENV / f"installed-{extra or 'matchreel'}",
    )
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    if why := refusal(platform.system(), platform.machine(), platform.mac_ver()[0]):
        sys.exit(why)
    say(f"Setting up matchreel in {VENV}. This happens once and takes a few minutes.")
    if not succeeds(PYTHON, "-m", "pip", "--version"):
        if subprocess.run([sys.executable, "-m", "venv", "--clear", VENV], check=False).returncode:
            sys.exit(1)
        prefer_cpu_torch()
    install(f".[{extra}]" if extra else ".")
    sources = (str(ROOT / folder) for folder in ("engine", "bot", "webui", "cli"))
    succeeds(PYTHON, "-m", "compileall", "-q", *sources)  # for a quick start
    for path in (stamp, VENV / "installed-matchreel"):
        path.write_bytes(wanted)


def main(arguments: list[str]) -> None:
    testing = arguments[:1] == ["test"]
    set_up("test" * testing)
    command = [str(PROGRAMS / "matchreel"), *arguments]
    if testing:
        os.chdir(ROOT)
        command = [PYTHON, "-m", "pytest", *arguments[1:]]
    if sys.platform == "win32":  # where no process can take another's place
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main(sys.argv[1:])
