"""The small caption with a clip's minute and kind."""

from PIL import ImageDraw

from matchreel.domain.play import Play
from matchreel.rendering.plates import Plate, blank_plate, lettering

TEXT_SHARE = 0.03
"""The text's height, as a share of the side of a square with the picture's area."""
SMALLEST_TEXT_PIXELS = 11


def caption_text(play: Play, *, names: bool = False) -> str:
    whose = ", ".join(play.people[:2]) if names and play.people else play.team
    words = f"{play.label.capitalize()}, {whose}" if whose else play.label.capitalize()
    return f"{play.minute}  {words}".strip()


def caption(text: str, size_wh: tuple[int, int]) -> Plate:
    """White on a dark plate in the lower left corner, where a sideline view has only grass."""
    pixels = max(SMALLEST_TEXT_PIXELS, round(TEXT_SHARE * (size_wh[0] * size_wh[1]) ** 0.5))
    font = lettering(pixels)
    plate = blank_plate(round(font.getlength(text) + 1.2 * pixels), round(1.7 * pixels), pixels)
    ImageDraw.Draw(plate).text((plate.width / 2, plate.height / 2), text, "white", font, "mm")
    return Plate(plate, (pixels, size_wh[1] - pixels - plate.height), size_wh)
