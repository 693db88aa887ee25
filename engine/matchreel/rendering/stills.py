"""Single pictures: a frame of a video, and the two teams side by side."""

from contextlib import closing
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from matchreel.domain.match import Match
from matchreel.domain.source import Source
from matchreel.files import written_whole
from matchreel.signals.camera import Grid
from matchreel.video.frames import fitted, read_frames

THUMBNAIL_WH = (320, 320)
PORTRAIT_WH = (180, 300)
PORTRAITS = 3
"""Of each team."""
LABEL_PIXELS = 64


def draw_still(video: Source, second: float, within_wh: tuple[int, int], target: Path) -> None:
    _save(_frame(video, min(second, video.seconds - 0.2), fitted(video.size_wh, within_wh)), target)


def draw_teams(match: Match, target: Path) -> None:
    """A row of players for each team, under the name of its colour."""
    width, height = PORTRAIT_WH
    sheet = Image.new("RGB", (PORTRAITS * width, 2 * (height + LABEL_PIXELS)), (20, 24, 22))
    for side, team in enumerate(match.teams):
        top, font = side * (height + LABEL_PIXELS), ImageFont.load_default(LABEL_PIXELS // 2)
        place = sheet.width / 2, top + LABEL_PIXELS / 2
        ImageDraw.Draw(sheet).text(place, team.name.capitalize(), "white", font, anchor="mm")
        for column, row in enumerate(_clearest(match, side)):
            sheet.paste(_portrait(match, row), (column * width, top + LABEL_PIXELS))
    _save(sheet, target)


def _clearest(match: Match, side: int) -> list[int]:
    """A large sighting in a typical shirt, from each stretch of the match."""
    rows = np.flatnonzero(match.player_team == side)
    team = match.players[rows]
    unlike = np.linalg.norm(team.shirt - np.median(team.shirt, axis=0), axis=1)
    # The very largest are often half out of view.
    size = team.height * (team.height <= np.quantile(team.height, 0.85))
    clarity = size * team.score * (0.1 + team.whole) / (5 + unlike)
    stretches = np.array_split(np.arange(len(rows)), PORTRAITS)
    return [int(rows[some[clarity[some].argmax()]]) for some in stretches if len(some)]


def _portrait(match: Match, row: int) -> Image.Image:
    part, second = match.footage.locate(int(match.players.second[row]))
    picture = _frame(part, second, fitted(part.size_wh, (1920, 1920)))
    corners = Grid(picture.size[::-1]).pixels(match.players.xyxy[row].reshape(2, 2))
    half = 0.65 * np.ptp(corners[:, 1]) * np.array(PORTRAIT_WH) / PORTRAIT_WH[1]
    (left, top), (right, bottom) = corners.mean(axis=0) + np.array([-half, half])
    return picture.crop((left, top, right, bottom)).resize(PORTRAIT_WH, Image.Resampling.BICUBIC)


def _frame(video: Source, second: float, size_wh: tuple[int, int]) -> Image.Image:
    with closing(read_frames(video, second, 1, fps=video.fps, size_wh=size_wh, rgb=True)) as frames:
        return Image.fromarray(next(frames, np.zeros((*size_wh[::-1], 3), np.uint8)))


def _save(picture: Image.Image, target: Path) -> None:
    with written_whole(target) as unfinished:
        picture.save(unfinished, "JPEG", quality=85)
