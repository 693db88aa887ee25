"""The small caption with a clip's minute and kind."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from engine.domain.arrays import Pixels
from engine.domain.play import Play

TEXT_SHARE = 0.032
"""The text's height, as a share of the side of a square with the picture's area."""
SMALLEST_TEXT_PIXELS = 11
PLATE_RGBA = (10, 14, 12, 170)


def caption_text(play: Play) -> str:
    words = f"{play.label.capitalize()}, {play.team}" if play.team else play.label.capitalize()
    return f"{play.minute}  {words}".strip()


class Caption:
    """White on a dark plate in the lower left corner, where a sideline view has only grass."""

    def __init__(self, text: str, size_wh: tuple[int, int]) -> None:
        pixels = max(SMALLEST_TEXT_PIXELS, round(TEXT_SHARE * (size_wh[0] * size_wh[1]) ** 0.5))
        font = ImageFont.load_default(pixels)
        width, height = round(font.getlength(text) + 1.2 * pixels), round(1.7 * pixels)
        plate = Image.new("RGBA", (width, height))
        pen = ImageDraw.Draw(plate)
        pen.rounded_rectangle((0, 0, width - 1, height - 1), pixels // 3, PLATE_RGBA)
        pen.text((width / 2, height / 2), text, "white", font, anchor="mm")

        left, top = min(pixels, size_wh[0]), max(0, size_wh[1] - pixels - height)
        rgba = np.asarray(plate, np.float32)[: size_wh[1], : size_wh[0] - left]
        self._place = np.s_[top : top + rgba.shape[0], left : left + rgba.shape[1]]
        self._through = 1 - rgba[..., 3:] / 255
        self._ink = rgba[..., :3] * (1 - self._through)

    def draw_on(self, frame: Pixels) -> None:
        frame[self._place] = frame[self._place] * self._through + self._ink
