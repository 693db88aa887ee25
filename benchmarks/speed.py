"""The command's time beside bare FFmpeg in the same run, and its peak memory, on real picture.

python -m benchmarks.speed [--format NAME] [--detector field] [--only-analysis] [MINUTES...]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path

import av
import psutil

from benchmarks.footage import FORMATS, looped
from simulation.film import FFMPEG
from simulation.shared import CACHE, DETECTORS, TEST_WEIGHTS, print_table

COMMAND = str(Path(sys.executable).with_name("matchreel"))
PREDICTED_FRAMES = 200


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
            time.sleep(min(0.2, (time.perf_counter() - began) / 100))
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - began, peak


def every_frame_with_yolo(video):
    """Seconds, worked out from the first frames once the model is warm."""
    from matchreel.detection.checkpoint import ultralytics_yolo

    model = ultralytics_yolo(CACHE / "home" / "models")(TEST_WEIGHTS)
    results = model.predict(video, stream=True, verbose=False)
    next(results)
    began = time.perf_counter()
    done = sum(1 for _ in islice(results, PREDICTED_FRAMES))
    with av.open(video) as container:
        return container.streams.video[0].frames * (time.perf_counter() - began) / done


def bare_encode(video, clips, target):
    """The same seconds, joined and encoded by one FFmpeg."""
    spans = [("-ss", c["start"], "-to", c["end"], "-i", video) for c in clips]
    each = "".join(f"[{n}:v][{n}:a]" for n in range(len(clips)))
    joining = f"{each}concat={len(clips)}:1:1[v][a];[v]scale=-2:720,fps=30[small]"
    command = [*FFMPEG, *(str(word) for span in spans for word in span), "-filter_complex", joining]
    return timed([*command, "-map", "[small]", "-map", "[a]", "-preset", "veryfast", target])[0]


def _processor_seconds():
    """Of finished commands. Unlike their time on the clock, it holds on a busy machine."""
    return os.times().children_user + os.times().children_system


def rows(minutes, options, scratch):
    video = looped(minutes, scratch / "match.mp4", options.format)
    settings = {"HOME": scratch / "home", "WEIGHTS": TEST_WEIGHTS}
    settings["DETECTOR"] = "field" if options.detector == "field" else "auto"
    environment = os.environ | {f"MATCHREEL_{key}": str(value) for key, value in settings.items()}

    def summarize(source, *more):
        command = [COMMAND, "summarize", source, "--cuts", scratch / "cuts.json", *more]
        return timed(command, environment)

    def row(step, seconds, peak, beside="", bare=None):
        ratio = f"{seconds / bare:.3g}" if bare else ""
        beside = f"{beside}, {bare:.1f} s" if bare else ""
        return f"{minutes:g} min", step, f"{seconds:.2f} s", f"{peak / 1e9:.2f} GB", beside, ratio

    summarize(looped(0.05, scratch / "first.mp4", options.format))  # the model is exported once
    decode = None if options.only_analysis else timed([*FFMPEG, "-i", video, "-f", "null", "-"])[0]
    before = _processor_seconds()
    analysis = summarize(video)
    used = _processor_seconds() - before
    yield row("analysis", *analysis, "bare decode", decode)
    yield row("processor time a minute", used / minutes, analysis[1])
    yield row("next cut list", *min(summarize(video, "--ask", "3 min") for _ in range(3)))
    if options.only_analysis or not options.format.startswith("1080p30"):
        return
    if options.detector == "yolo" and options.format == "1080p30":
        yield row("analysis", *analysis, "YOLO on every frame", every_frame_with_yolo(video))
    reel = summarize(video, "-o", scratch / "reel.mp4")
    again = summarize(video, "--ask", "drop 2", "-o", scratch / "reel.mp4")
    plain = summarize(video, "--ask", "60s, plain", "-o", scratch / "reel.mp4")
    clips = json.loads((scratch / "cuts.json").read_text())["clips"]
    bare = "bare encode", bare_encode(video, clips, scratch / "bare.mp4")
    yield row("60 s reel", *reel, *bare)
    yield row("60 s reel, plain", *plain, *bare)
    yield row("re-cut, one clip dropped", *again, "the first reel", reel[0])
    yield row("--help", *min(timed([COMMAND, "--help"]) for _ in range(3)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("minutes", nargs="*", type=float, default=[5])
    parser.add_argument("--format", choices=FORMATS, default="1080p30")
    parser.add_argument("--detector", choices=DETECTORS, default="yolo")
    parser.add_argument("--only-analysis", action="store_true")
    options, table = parser.parse_args(), []
    CACHE.mkdir(parents=True, exist_ok=True)
    for minutes in options.minutes:
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            table += rows(minutes, options, Path(scratch))
    print_table((options.format, "Step", "Time", "Peak memory", "Beside", "Ratio"), table)


if __name__ == "__main__":
    main()
