"""Cut lists and plays as the JSON that other programs read."""

from dataclasses import asdict
from typing import Any

from engine.domain.cut_list import CutList
from engine.domain.match import Match
from engine.domain.play import Play


def cut_list_json(cut_list: CutList) -> dict[str, Any]:
    request = cut_list.request
    seconds = int(request.seconds) if request.seconds.is_integer() else request.seconds
    return {
        "request": asdict(request) | {"seconds": seconds, "ranking": request.ranking},
        "clips": [
            {"source": clip.source.number, "start": clip.start, "end": clip.end, "at": clip.at}
            | _about(clip.play)
            | {"reason": clip.reason}
            for clip in cut_list.clips
        ],
        "notes": list(cut_list.notes),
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
    }
