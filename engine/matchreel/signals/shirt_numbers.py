"""Reads the number on a player's back, with the text recogniser that comes in RapidOCR."""

from collections.abc import Sequence
from functools import cache
from importlib.metadata import files
from itertools import groupby
from typing import Any

import cv2
import numpy as np

from matchreel.domain.arrays import Floats, Pixels

LEGIBLE_PIXELS = 60
"""A shorter player's digits are under ten pixels tall."""
BACK_MIDDLE, BACK_WH = 0.31, (0.255, 0.235)
"""In body heights, from the top of the head."""
CROP_WH = (64, 48)
FEATHER_PIXELS = 7
NONE = -1


def back_of(frame: Pixels, box: Floats) -> Pixels:
    left, top, right, bottom = box.tolist()
    scale = BACK_WH[1] * (bottom - top) / CROP_WH[1]
    middle = np.array([(left + right) / 2, top + BACK_MIDDLE * (bottom - top)])
    x, y = middle - scale * np.array(CROP_WH) / 2
    placing, flags = (
        np.array([[scale, 0, x], [0, scale, y]]),
        cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP,
    )
    back = cv2.warpAffine(frame, placing, CROP_WH, None, flags, cv2.BORDER_REPLICATE)
    # The shirt's own edge would be read as a 1, so its colour is carried on to the sides.
    across = np.abs(np.arange(CROP_WH[0]) - (CROP_WH[0] - 1) / 2)
    inside = CROP_WH[1] * BACK_WH[0] / BACK_WH[1] / 2 - across
    shirt = np.median(back[:, inside > 0].reshape(-1, 3), axis=0)
    kept = (inside / FEATHER_PIXELS + 0.5).clip(0, 1)[:, None]
    return np.asarray(back * kept + shirt * (1 - kept), np.uint8)


def read_numbers(backs: Sequence[Pixels]) -> list[tuple[int, float]]:
    """For each, its number or `NONE`, and how sure its least sure digit is."""
    if not backs:
        return []
    network, signs = _recogniser()
    batch = np.array(backs)[..., ::-1].transpose(0, 3, 1, 2) / np.float32(127.5) - 1
    found = []
    for columns in network.run(None, {network.get_inputs()[0].name: batch})[0]:
        spans = groupby(columns, np.argmax)
        read = [(signs[sign], max(map(np.max, span))) for sign, span in spans if sign]
        text = "".join(sign for sign, _ in read).strip()
        number = text.isascii() and text.isdigit() and len(text) <= 2 and text[0] != "0"
        found.append((int(text), float(min(p for _, p in read))) if number else (NONE, 0.0))
    return found


@cache
def _recogniser() -> tuple[Any, list[str]]:
    from matchreel.onnx_runtime import session

    model = next(file for file in files("rapidocr") or () if file.match("models/*_rec_*.onnx"))
    network = session(model.locate())  # type: ignore[arg-type]
    return network, [
        "",
        *network.get_modelmeta().custom_metadata_map["character"].splitlines(),
        " ",
    ]
