"""Writes video files. `python -m simulation.film samples/match.mp4` makes the sample match."""

import subprocess
import sys
import tempfile
from pathlib import Path

import imageio_ffmpeg

from simulation import sounds
from simulation.game import Game
from simulation.picture import Painter
from simulation.view import View

FFMPEG = [imageio_ffmpeg.get_ffmpeg_exe(), "-nostdin", "-v", "error", "-y"]


def ffmpeg(*arguments):
    subprocess.run([*FFMPEG, *map(str, arguments)], check=True)


def film(view, path, size_wh=(640, 360), fps=10, encoding=("-preset", "veryfast")):
    painter = Painter(view, size_wh)
    with tempfile.TemporaryDirectory() as scratch:
        sound = Path(scratch) / "sound.raw"
        sounds.soundtrack(view.game).tofile(sound)
        command = [*FFMPEG, "-f", "rawvideo", "-pix_fmt", "rgb24", "-s", "{}x{}".format(*size_wh)]
        command += ["-r", str(fps), "-i", "-", "-f", "f32le", "-ar", str(sounds.RATE), "-i", sound]
        command += ["-pix_fmt", "yuv420p", "-g", str(4 * fps), "-b:a", "32k", *encoding, path]
        with subprocess.Popen(command, stdin=subprocess.PIPE) as encoder:
            for index in range(int(view.game.seconds * fps)):
                encoder.stdin.write(painter.frame(index / fps).tobytes())
    if encoder.returncode:
        raise subprocess.CalledProcessError(encoder.returncode, command)
    return path


def sample_game():
    """Blue miss, red have a corner, and red score."""
    return Game().midfield(9).miss(1).corner(0).goal(0).midfield(6)


if __name__ == "__main__":
    film(View(sample_game()), sys.argv[1], (960, 540), 20, ("-preset", "slow", "-crf", "31"))
