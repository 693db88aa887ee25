"""What a reel job is given, and what it leaves behind."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from engine.domain.cut_list import Draft
from engine.domain.request import Corrections

REEL_FILE, PICTURE_FILE = "reel.mp4", "picture.jpg"


@dataclass(frozen=True)
class Order:
    draft: Draft
    corrections: Corrections
    most_bytes: int | None = None


@dataclass(frozen=True)
class Outcome:
    """A finished reel with its thumbnail, or the question of whose team is whose with a picture."""

    draft: Draft
    teams: tuple[str, ...]
    lines: tuple[str, ...] = ()
    """One for each clip. There are none if the reel waits for the question to be answered."""
    notes: tuple[str, ...] = ()
    size_wh: tuple[int, int] = (0, 0)
    seconds: float = 0


@dataclass(frozen=True)
class StoredReel:
    id: str
    match_ids: tuple[int, ...]
    order: Order
    outcome: Outcome | None
    folder: Path


ORDER, OUTCOME = TypeAdapter(Order), TypeAdapter(Outcome)
