"""Analysis time beside a bare decode, and peak memory, on real picture at 1080p30 and 12 Mb/s.

    python -m benchmarks.speed [--detector field] [MINUTES...]

The video is the shared 1080p broadcast clips, encoded as phones record and looped.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress

import psutil

from benchmarks.shared import CACHE, DETECTORS, SHARED, TEST_WEIGHTS, print_table
from tests.scenes.film import FFMPEG


def loop_of_real_picture():
    path = CACHE / "real-1080p30.mp4"
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        clips = sorted((SHARED / "footage" / "soccer").glob("pro_boxed_*"))
        inputs = [word for clip in clips for word in ("-i", clip)]
        inputs += ["-stream_loop", "-1", "-i", SHARED / "audio" / "talk.ogg"]
        joining = (
            "".join(f"[{n}:v]fps=30,setsar=1[v{n}];" for n in range(3)) + "[v0][v1][v2]concat=3"
        )
        encoding = ["-preset", "veryfast", "-bf", "0", "-g", "30", "-b:v", "12M", "-t", "20"]
        encoding += ["-minrate", "12M", "-maxrate", "12M", "-bufsize", "12M", "-map", "3:a"]
        subprocess.run([*FFMPEG, *inputs, "-filter_complex", joining, *encoding, path], check=True)
    return path


def looped(minutes, path):
    looping = ["-stream_loop", "-1", "-i", loop_of_real_picture(), "-t", str(60 * minutes)]
    subprocess.run([*FFMPEG, *looping, "-c", "copy", path], check=True)
    return path


def timed(command, environment=None):
    """Seconds, and the peak of the memory of the process and all of its children, in bytes."""
    began, peak = time.perf_counter(), 0
    with psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                # A child that has not yet become FFmpeg shares all of its parent's memory.
                sizes = {member.memory_info().rss for member in family}
                peak = max(peak, sum(sizes))
            time.sleep(0.2)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - began, peak


def row(minutes, detector, memory_only):
    CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        video = looped(minutes, f"{scratch}/match.mp4")
        decode = memory_only or timed([*FFMPEG, "-i", video, "-f", "null", "-"])[0]
        settings = {"MATCHREEL_HOME": f"{scratch}/home", "MATCHREEL_WEIGHTS": str(TEST_WEIGHTS)}
        settings["MATCHREEL_DETECTOR"] = "field" if detector == "field" else "auto"
        command = [
            sys.executable,
            "-m",
            "cli",
            "summarize",
            video,
            "--cuts",
            f"{scratch}/cuts.json",
        ]
        analysis, peak = timed(command, os.environ | settings)
        again, _ = timed([*command, "--ask", "3 min"], os.environ | settings)
    times = f"{decode:.0f} s", f"{analysis:.0f} s", f"{analysis / decode:.2f}", f"{again:.1f} s"
    return f"{minutes:g}", detector, f"{peak / 1e9:.2f} GB", *([""] * 4 if memory_only else times)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("minutes", nargs="*", type=float, default=[10, 100])
    parser.add_argument("--detector", choices=DETECTORS, default="yolo")
    parser.add_argument("--memory-only", action="store_true", help="for a machine that is busy")
    arguments = parser.parse_args()
    header = (
        "Minutes",
        "Detector",
        "Peak memory",
        "Bare decode",
        "Analysis",
        "Ratio",
        "Next request",
    )
    print_table(
        header, [row(m, arguments.detector, arguments.memory_only) for m in arguments.minutes]
    )


if __name__ == "__main__":
    main()
