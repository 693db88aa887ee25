"""Real picture of any length: the shared 1080p broadcast clips, encoded as phones do and looped."""

import shutil
import subprocess

from matchreel.detection.choice import network_for
from simulation.film import FFMPEG
from simulation.shared import CACHE, SHARED, TEST_WEIGHTS

FORMATS = {
    "1080p30": ("1920:1080", 30, "12M", ["-preset", "veryfast"]),
    "720p30": ("1280:720", 30, "6M", ["-preset", "veryfast"]),
    "360p30": ("640:360", 30, "1M", ["-preset", "veryfast"]),
    "4K60 HEVC": (
        "3840:2160",
        60,
        "50M",
        ["-c:v", "libx265", "-preset", "ultrafast", "-x265-params", "log-level=none"],
    ),
}
FORMATS["YouTube-like"] = "1920:1080", 30, "4M", ["-preset", "medium", "-bf", "3", "-g", "150"]
FORMATS["1080p30 by hand"] = FORMATS["1080p30"]
HAND_HELD = ("am_handheld_stand_goal", "am_phone_far_shot", "am_phone_indoor_net")


def loop_of_real_picture(name):
    path = CACHE / f"real-{name.replace(' ', '-')}.mp4"
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        size, fps, rate, encoding = FORMATS[name]
        broadcast = sorted((SHARED / "footage" / "soccer").glob("pro_boxed_*"))
        by_hand = [next((SHARED / "footage").rglob(f"{stem}.*")) for stem in HAND_HELD]
        clips = by_hand if name.endswith("by hand") else broadcast
        inputs = [word for clip in clips for word in ("-i", clip)]
        inputs += ["-stream_loop", "-1", "-i", SHARED / "audio" / "talk.ogg"]
        each = "".join(f"[{n}:v]scale={size},fps={fps},setsar=1[v{n}];" for n in range(3))
        seconds = "6" if "libx265" in encoding else "20"  # it is slow to encode
        encoding = ["-bf", "0", "-g", str(fps), *encoding, "-t", seconds, "-map", "3:a"]
        encoding += [
            word
            for bound in ("b:v", "minrate", "maxrate", "bufsize")
            for word in (f"-{bound}", rate)
        ]
        unfinished = path.with_suffix(".part.mp4")
        joining = ["-filter_complex", f"{each}[v0][v1][v2]concat=3"]
        subprocess.run([*FFMPEG, *inputs, *joining, *encoding, unfinished], check=True)
        unfinished.replace(path)
    return path


def looped(minutes, path, name="1080p30"):
    looping = ["-stream_loop", "-1", "-i", loop_of_real_picture(name), "-t", str(60 * minutes)]
    subprocess.run([*FFMPEG, *looping, "-c", "copy", path], check=True)
    return path


def warm_home(home):
    """An empty home folder, but for the model, which a computer exports only once."""
    network_for(TEST_WEIGHTS, CACHE / "home", None)
    shutil.copytree(CACHE / "home" / "models", home / "models")
    return home
