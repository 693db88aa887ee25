"""Previews of a video: short stretches that any phone plays, stills, and the two teams."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from matchreel.domain.errors import VideoError
from matchreel.domain.match import Match
from matchreel.domain.source import Source
from matchreel.files import written_whole
from matchreel.rendering.canvas import frame_rate
from matchreel.signals.camera import Grid
from matchreel.signals.series import flags_for
from matchreel.video import ffmpeg
from matchreel.video.frames import fit_size, picture_filters, read_frames
from matchreel.video.samples import WARM_UP_SECONDS, sound_filters

LONG_SIDE = 854
ENCODING = [
    *("-c:v", "libx264", "-preset", "superfast", "-crf", "26", "-g", "30"),
    *("-maxrate", "1500k", "-bufsize", "3000k", "-c:a", "aac", "-b:a", "64k", "-ac", "1"),
    *("-map_metadata", "-1", "-map_chapters", "-1", "-movflags", "+faststart", "-f", "mp4"),
]
THUMBNAIL_WH = (320, 320)
PORTRAIT_WH = (180, 300)
PORTRAITS = 3
"""Of each team."""
LABEL_PIXELS = 64


def render_excerpt(source: Source, start: int, end: int, target: Path) -> None:
    side = min(LONG_SIDE, max(source.size_wh))
    size_wh = fit_size(source.size_wh, (side, side))
    command = ffmpeg.input_from(source, start, WARM_UP_SECONDS)
    command += ["-map", f"0:{source.video_track}"]
    command += ["-vf", picture_filters(source, [start], frame_rate(source), size_wh, rgb=False)]
    if source.sound_track is not None:
        zero = source.first_timestamp + start
        placing = f"asetpts=PTS-({zero:.6f})/TB,atrim=start=0,aresample=async=1:first_pts=0"
        command += ["-map", f"0:{source.sound_track}", "-af", f"{sound_filters(source)},{placing}"]
    command += ["-t", f"{min(end, source.seconds) - start:.3f}", *ENCODING]
    with written_whole(target) as unfinished:
        if not ffmpeg.run([*command, f"file:{unfinished.absolute()}"], source):
            raise VideoError("That part of the video cannot be read.")


def draw_still(video: Source, second: float, within_wh: tuple[int, int], target: Path) -> None:
    _save(
        _frame(video, min(second, video.seconds - 0.2), fit_size(video.size_wh, within_wh)), target
    )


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
    spans = [
        (at, at + s.end - s.start)
        for s in match.withdrawn
        if (at := match.footage.time_of(s.first)) is not None
    ]
    withdrawn = flags_for(spans, match.footage.seconds)[match.players.second]
    if not len(rows := np.flatnonzero((match.player_team == side) & ~withdrawn)):
        return []
    team = match.players[rows]
    unlike = np.linalg.norm(team.shirt - np.median(team.shirt, axis=0), axis=1)
    # The very largest are often half out of view.
    size = team.height * (team.height <= np.quantile(team.height, 0.85))
    clarity = size * team.score * (0.1 + team.whole) / (5 + unlike)
    stretches = np.array_split(np.arange(len(rows)), PORTRAITS)
    return [int(rows[some[clarity[some].argmax()]]) for some in stretches if len(some)]


def _portrait(match: Match, row: int) -> Image.Image:
    part, second = match.footage.locate(int(match.players.second[row]))
    picture = _frame(part, second, fit_size(part.size_wh, (1920, 1920)))
    corners = Grid(picture.size[::-1]).pixels(match.players.xyxy[row].reshape(2, 2))
    half = 0.65 * np.ptp(corners[:, 1]) * np.array(PORTRAIT_WH) / PORTRAIT_WH[1]
    (left, top), (right, bottom) = corners.mean(axis=0) + np.array([-half, half])
    return picture.crop((left, top, right, bottom)).resize(PORTRAIT_WH, Image.Resampling.BICUBIC)


def _frame(video: Source, second: float, size_wh: tuple[int, int]) -> Image.Image:
    frames = list(read_frames(video, second, 1, fps=video.fps, size_wh=size_wh, rgb=True))
    return Image.fromarray(frames[0]) if frames else Image.new("RGB", size_wh)


def _save(picture: Image.Image, target: Path) -> None:
    with written_whole(target) as unfinished:
        picture.save(unfinished, "JPEG", quality=85)
