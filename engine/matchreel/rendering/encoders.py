"""The H.264 encoders: a graphics card's where one works, and otherwise x264."""

import subprocess
from dataclasses import dataclass
from functools import cache

from matchreel import gpu
from matchreel.video.ffmpeg import program


@dataclass(frozen=True)
class Encoder:
    codec: str
    preset: str
    options: tuple[str, ...]

    def works(self) -> bool:
        trial = ["-f", "lavfi", "-i", "color=size=1280x720:duration=0.2", "-pix_fmt", "yuv420p"]
        trial += ["-c:v", self.codec, "-preset", self.preset, *self.options, "-f", "null", "-"]
        return subprocess.run([*program(), *trial], check=False).returncode == 0


# `stitchable` gives every clip the same headers, so that they can be joined as they are.
X264 = Encoder("libx264", "veryfast", ("-crf", "22", "-x264-params", "stitchable=1"))
NVENC = Encoder("h264_nvenc", "p5", ("-rc", "vbr", "-cq", "25", "-b:v", "0"))


@cache
def best_encoder() -> Encoder:
    """Cards for data centres, such as the H100, have no encoder."""
    return NVENC if gpu.has_driver() and NVENC.works() else X264
