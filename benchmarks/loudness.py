"""How even the sound of a mixed batch of real clips comes out, by FFmpeg's meter.

python -m benchmarks.loudness
"""

import re
import subprocess
import tempfile
from pathlib import Path

import imageio_ffmpeg

import matchreel
from benchmarks.goal_clips import CLIPS
from simulation.shared import print_table, settings_for

USABLE_LUFS = -50


def metered(path, start=0, seconds=3600):
    """The loudness in LUFS and the true peak in dB."""
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-ss", str(start), "-t", str(seconds), "-i", path]
    command += ["-vn", "-af", "ebur128=peak=true:framelog=quiet", "-f", "null", "-"]
    summary = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return tuple(float(re.findall(rf"\b{name}: +(\S+)", summary)[-1]) for name in ("I", "Peak"))


def batch(settings, folder, ask, names=CLIPS):
    """The loudness of each clip whose source has usable sound, and the reel's true peak."""
    reel, paths = Path(folder) / "reel.mp4", [CLIPS[name] for name in names]
    clips = matchreel.summarize(paths, ask, reel, settings=settings).shown
    usable = [
        clip
        for clip in clips
        if clip.source.sound_track is not None
        and metered(clip.source.path, clip.start, clip.end - clip.start)[0] > USABLE_LUFS
    ]
    return [metered(reel, c.at + 0.2, c.seconds - 0.4)[0] for c in usable], metered(reel)[1]


def main():
    rows = []
    for ask in ("3 min, plain", "3 min"):
        with tempfile.TemporaryDirectory() as folder:
            levels, peak = batch(settings_for("yolo"), folder, ask)
        rows.append((ask, len(levels), min(levels), max(levels), peak))
    print_table(("Request", "Clips", "Quietest, LUFS", "Loudest", "True peak, dB"), rows)


if __name__ == "__main__":
    main()
