"""Puts encoded clips and a soundtrack in one file, without encoding the picture again."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

from matchreel.rendering.movie import FOR_PHONES, encoder_failure
from matchreel.video.ffmpeg import program


def join(
    clips: Sequence[Path],
    lengths: Sequence[float],
    soundtrack: Path | None,
    sound_rate: int,
    target: Path,
) -> None:
    """All of the files lie in one folder. Lengths are given, as a file's own are rounded."""
    listing = target.with_name("clips.txt")
    entries = zip(clips, lengths, strict=True)
    listing.write_text("".join(f"file {clip.name}\nduration {s:.6f}\n" for clip, s in entries))
    command = [*program(), "-f", "concat", "-i", listing.name]
    if soundtrack:
        command += ["-i", soundtrack.name, "-c:a", "aac", "-b:a", str(sound_rate)]
    command += ["-c:v", "copy", *FOR_PHONES, target.name]
    if subprocess.run(command, cwd=target.parent, check=False).returncode:
        raise encoder_failure(target)
