"""A video in short, small stretches that any phone plays, whatever the camera recorded."""

import subprocess
from pathlib import Path

from matchreel.domain.errors import VideoError
from matchreel.domain.source import Source
from matchreel.files import written_whole
from matchreel.rendering.framing import frame_rate
from matchreel.video.ffmpeg import reading
from matchreel.video.frames import fitted, picture_filters
from matchreel.video.samples import WARM_UP_SECONDS

STRETCH_SECONDS = 8
"""Short enough to be made while someone waits."""
LONG_SIDE = 854
ENCODING = [
    *("-c:v", "libx264", "-preset", "superfast", "-crf", "26", "-g", "30"),
    *("-maxrate", "1500k", "-bufsize", "3000k", "-c:a", "aac", "-b:a", "64k", "-ac", "1"),
    *("-map_metadata", "-1", "-map_chapters", "-1", "-movflags", "+faststart", "-f", "mp4"),
]


def render_stretch(source: Source, number: int, target: Path) -> None:
    start, side = number * STRETCH_SECONDS, min(LONG_SIDE, max(source.size_wh))
    size_wh = fitted(source.size_wh, (side, side))
    command = reading(source, start, run_up=WARM_UP_SECONDS)
    command += ["-map", f"0:{source.video_track}"]
    command += ["-vf", picture_filters(source, start, frame_rate(source), size_wh, rgb=False)]
    if source.sound_track is not None:
        zero = source.first_timestamp + start
        placing = f"asetpts=PTS-({zero:.6f})/TB,atrim=start=0,aresample=48000:async=1:first_pts=0"
        command += ["-map", f"0:{source.sound_track}", "-af", placing]
    command += ["-t", f"{min(STRETCH_SECONDS, source.seconds - start):.3f}", *ENCODING]
    with written_whole(target) as unfinished:
        if subprocess.run([*command, f"file:{unfinished.absolute()}"], check=False).returncode:
            raise VideoError("That part of the video cannot be read.")
