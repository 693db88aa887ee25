"""Cut lists and plays in the forms that other programs read."""

import csv
import io
from collections.abc import Sequence
from dataclasses import asdict, astuple, dataclass, fields
from typing import Any

from matchreel.domain import timecode
from matchreel.domain.cut_list import CutList
from matchreel.domain.heading import one_line
from matchreel.domain.match import Match
from matchreel.domain.play import Play

FORMULA_STARTS = ("=", "+", "-", "@")
CHAPTER_SECONDS, FEWEST_CHAPTERS = 10, 3
"""YouTube shows no chapters at all if one is shorter, or if there are fewer."""


@dataclass(frozen=True)
class CutRow:
    """A clip, as a line of a table."""

    at: float
    seconds: float
    video: str
    start: float
    end: float
    minute: str
    kind: str
    team: str
    description: str
    reason: str
    match: str = ""
    """In a season."""

    @property
    def is_replay(self) -> bool:
        return self.seconds > self.end - self.start + 0.1


def cut_rows(cut_list: CutList) -> tuple[CutRow, ...]:
    return tuple(
        CutRow(
            *(clip.at, round(clip.seconds, 3), one_line(clip.source.path.name), clip.start),
            *(clip.end, clip.play.minute, clip.play.label, clip.play.team or ""),
            *(clip.play.description, clip.reason, clip.play.fixture),
        )
        for clip in cut_list.shown
    )


def cut_list_csv(rows: Sequence[CutRow], match: str) -> bytes:
    """With the byte-order mark that tells Excel it is UTF-8."""
    text = io.StringIO()
    table = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    table.writerow(["match", *(field.name for field in fields(CutRow)[:-1])])
    table.writerows(map(_inert, (row.match or match, *astuple(row)[:-1])) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell


def youtube_chapters(rows: Sequence[CutRow]) -> list[str]:
    """A clip that is too short for a chapter shares one with its neighbour."""
    chapters: list[tuple[int, list[str]]] = []
    end = rows[-1].at + rows[-1].seconds
    for row in (row for row in rows if not row.is_replay):
        at = round(row.at) if chapters else 0  # the first has the opening card
        if not chapters or min(at - chapters[-1][0], end - at) >= CHAPTER_SECONDS:
            chapters.append((at, []))
        words = row.minute, row.kind.capitalize(), row.match and f"({row.match})"
        chapters[-1][1].append(" ".join(filter(None, words)))
    return [f"{timecode.position(at)} {', '.join(names)}" for at, names in chapters]


def cut_list_json(cut_list: CutList) -> dict[str, Any]:
    request = cut_list.request
    seconds = int(request.seconds) if request.seconds.is_integer() else request.seconds
    return {
        "request": asdict(request) | {"seconds": seconds, "ranking": request.ranking},
        "clips": [
            {"source": clip.source.number, "start": clip.start, "end": clip.end, "at": clip.at}
            | _about(clip.play)
            | {"reason": clip.reason, "speed": clip.speed}
            | (
                {"file": str(clip.source.path), "match": clip.play.fixture}
                if request.season
                else {}
            )
            for clip in cut_list.shown
        ],
        "notes": list(cut_list.warnings),
    }


def plays_json(match: Match) -> list[dict[str, Any]]:
    listed = []
    for play in match.plays:
        source, moment = match.footage.locate(play.moment)
        times = {"start": play.start, "end": play.end, "moment": play.moment}
        own = {name: round(time - play.moment + moment, 3) + 0.0 for name, time in times.items()}
        listed.append({"source": source.number} | own | _about(play))
    return listed


def _about(play: Play) -> dict[str, Any]:
    return {
        "kind": play.kind.name,
        "team": play.team,
        "description": play.description,
        "confidence": round(play.confidence, 2),
        "direction": play.direction,
        "origin": play.origin,
        "period": play.period,
        "minute": play.minute,
        "noted": play.noted,
        "people": list(play.people),
    }
