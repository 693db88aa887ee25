"""The command's time beside bare FFmpeg in the same run, and its peak memory, on real picture.

python -m benchmarks.speed [--minutes 5] [--runs 3] [--detector field] [--reels] [FORMAT...]
"""

import argparse
import json
import shutil
import tempfile
import time
from itertools import islice
from pathlib import Path

import av

from benchmarks.footage import FORMATS, looped, warm_home
from benchmarks.timing import COMMAND, environment_for, timed
from simulation.film import FFMPEG
from simulation.shared import CACHE, DETECTORS, TEST_WEIGHTS, print_table

PREDICTED_FRAMES = 200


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
    return timed([*command, "-map", "[small]", "-map", "[a]", "-preset", "veryfast", target])


def rows(name, minutes, options, scratch):
    video, home = looped(minutes, scratch / "match.mp4", name), warm_home(scratch / "home")

    def summarize(*more):
        command = [COMMAND, "summarize", video, "--cuts", scratch / "cuts.json", *more]
        return timed(command, environment_for(home, options.detector))

    def row(step, cost, beside="", bare=None):
        ratio = f"{cost.seconds / bare:.3g}" if bare else ""
        beside = f"{beside}, {bare:.1f} s" if bare else ""
        return f"{name}, {minutes:g} min", step, cost.time, beside, ratio, cost.memory

    runs = []
    for _ in range(options.runs):
        shutil.rmtree(home / "signals", ignore_errors=True)
        runs.append((summarize(), timed([*FFMPEG, "-i", video, "-f", "null", "-"]).seconds))
    analysis, decode = sorted(runs, key=lambda run: run[0].seconds / run[1])[len(runs) // 2]
    yield row("Analysis", analysis, "bare decode", decode)
    if not options.reels:
        return
    if options.detector == "yolo" and name == "1080p30":
        yield row("Analysis", analysis, "YOLO on every frame", every_frame_with_yolo(video))
    reel = summarize("-o", scratch / "reel.mp4")
    again = summarize("--ask", "drop 2", "-o", scratch / "reel.mp4")
    plain = summarize("--ask", "60s, plain", "-o", scratch / "reel.mp4")
    clips = json.loads((scratch / "cuts.json").read_text())["clips"]
    bare = "bare encode", bare_encode(video, clips, scratch / "bare.mp4").seconds
    yield row("A 60 s reel", reel, *bare)
    yield row("A plain one", plain, *bare)
    yield row("The reel less one clip", again, "the first reel", reel.seconds)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("formats", nargs="*", help=", ".join(FORMATS), default=["1080p30"])
    parser.add_argument("--minutes", type=float, default=5)
    parser.add_argument("--runs", type=int, default=3, help="The median ratio is given.")
    parser.add_argument("--detector", choices=DETECTORS, default="yolo")
    parser.add_argument("--reels", action="store_true")
    options, table = parser.parse_args(), []
    CACHE.mkdir(parents=True, exist_ok=True)
    for name in options.formats:
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            table += rows(name, options.minutes, options, Path(scratch))
    print_table(("Video", "Step", "Time", "Beside", "Ratio", "Memory"), table)


if __name__ == "__main__":
    main()
