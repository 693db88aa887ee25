"""Renders the whole match with what was found drawn on it: boxes, directions and kinds."""

from collections.abc import Generator
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np

from matchreel.domain.arrays import Floats, Pixels
from matchreel.domain.cut_list import Clip
from matchreel.domain.match import Match
from matchreel.domain.play import STILL, Play
from matchreel.domain.progress import Progress
from matchreel.domain.request import Request
from matchreel.domain.signals import STEPS_A_SECOND, rows_by_second
from matchreel.domain.source import Source
from matchreel.files import written_whole
from matchreel.rendering.canvas import Canvas, canvas_for
from matchreel.rendering.captions import Caption, Cell, shirt_rgb
from matchreel.rendering.encoders import X264
from matchreel.rendering.lettering import Layout
from matchreel.signals.camera import Grid, Motion
from matchreel.video.frames import fit_size, read_frames

NO_TEAM_RGB = (255, 230, 0)
ARROW_SECONDS = 0.5
"""An arrow reaches to where its player will be after this long."""


def render_annotated(match: Match, target: Path, progress: Progress) -> None:
    """At the rate at which motion was measured, so that every frame shows a measurement."""
    parts = match.footage.parts
    whole = [Clip(part, 0, part.seconds, 0, match.plays[0], "") for part in parts]
    canvas = Canvas(canvas_for(whole, Request()).size_wh, STEPS_A_SECOND)
    counts = [int(part.seconds * STEPS_A_SECOND) for part in parts]

    def frames() -> Generator[Pixels]:
        for part, start, count in zip(parts, match.footage.starts, counts, strict=True):
            for index, frame in enumerate(_frames(match, part, start, count, canvas)):
                progress("Drawing the boxes", (start + index / canvas.fps) / match.footage.seconds)
                yield frame

    with written_whole(target) as unfinished:
        X264.write(frames(), sum(counts), canvas.size_wh, canvas.fps, unfinished)


def _frames(
    match: Match, part: Source, start: int, count: int, canvas: Canvas
) -> Generator[Pixels]:
    size_wh = fit_size(part.size_wh, canvas.size_wh)
    width, height = np.subtract(canvas.size_wh, size_wh)
    grid, camera = Grid(size_wh[::-1]), match.footage.signals.camera
    rows = rows_by_second(match.players.second, match.footage.seconds)
    colours = [*(shirt_rgb(team.shirt) for team in match.teams), NO_TEAM_RGB]
    decoded = read_frames(part, 0, count, fps=STEPS_A_SECOND, size_wh=size_wh, rgb=True)
    blank = np.zeros((*size_wh[::-1], 3), np.uint8)
    with closing(decoded):
        for index in range(count):
            second, step = divmod(start * STEPS_A_SECOND + index, STEPS_A_SECOND)
            players = match.players[rows[second]]
            if step == 0:
                corners = players.xyxy.reshape(-1, 2, 2)
            velocity = np.nan_to_num(players.path[:, step]) * players.height[:, None]
            frame = next(decoded, blank).copy()
            followed = np.isfinite(players.path[:, step - 1, 0]) | (step == 0)
            for row in np.flatnonzero(followed):
                colour = colours[match.player_team[rows[second]][row]]
                _draw_player(frame, grid.pixels(corners[row]), velocity[row] * grid.unit, colour)
            filled = np.pad(frame, ((height // 2,) * 2, (width // 2,) * 2, (0, 0)))
            yield _with_play(filled, match, second + step / STEPS_A_SECOND)

            at = second * STEPS_A_SECOND + step
            motion = Motion(camera.pan[at], camera.tilt[at], camera.zoom[at], bend=camera.bend[at])
            corners = motion.moved(corners.reshape(-1, 2)).reshape(-1, 2, 2)
            corners += velocity[:, None] / STEPS_A_SECOND


def _draw_player(frame: Pixels, corners: Floats, velocity: Floats, colour: object) -> None:
    cv2.rectangle(frame, *corners.round().astype(int).tolist(), colour, 1 + len(frame) // 600)
    centre = corners.mean(axis=0)
    arrow = np.array([centre, centre + ARROW_SECONDS * velocity]).round().astype(int).tolist()
    cv2.arrowedLine(frame, *arrow, (255, 255, 255), 1, cv2.LINE_AA, tipLength=0.3)


def _with_play(frame: Pixels, match: Match, time: float) -> Pixels:
    play = next((play for play in match.plays if play.holds(time)), None)
    text = f"{play.minute} {play.description} ({_direction(play)})" if play else "Not in play"
    Caption((Cell(text),)).plate(Layout((frame.shape[1], frame.shape[0]))).draw_on(frame)
    return frame


def _direction(play: Play) -> str:
    return "still" if play.direction == STILL else f"{play.direction} degrees"
