"""Reels, stills and previews, for members. Files are streamed, never held in memory."""

from collections.abc import Callable
from pathlib import Path

import anyio
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from matchreel.domain.errors import MatchreelError
from matchreel.domain.source import Source
from matchreel.files import safe_name
from matchreel.jobs.desk import Desk, shelved_parts
from matchreel.jobs.orders import PICTURE_FILE, POSTER_FILE, REEL_FILE, StoredReel
from matchreel.library.crest import crest_of
from matchreel.rendering.exports import cut_list_csv
from matchreel.rendering.previews import (
    STRETCH_SECONDS,
    THUMBNAIL_WH,
    draw_still,
    draw_teams,
    render_stretch,
)
from matchreel_web.site import Site

STILLS_AT_ONCE, STRETCHES_AT_ONCE = anyio.CapacityLimiter(2), anyio.CapacityLimiter(2)
"""Apart, so that a preview never waits behind a list of thumbnails."""


def reel_file(reel: StoredReel, name: str, *, download: bool = False) -> Response:
    path = reel.poster if name == POSTER_FILE else reel.folder / name
    if not path.is_file():
        raise HTTPException(404)
    return FileResponse(path, filename=file_name(reel) if download else None)


def file_name(reel: StoredReel) -> str:
    heading = reel.outcome.heading.replace("\u2013", "-") if reel.outcome else ""
    return safe_name(f"{heading or 'reel'}.mp4")


def reel(request: Request) -> Response:
    site: Site = request.state.site
    stored, name = site.board.reel(request.path_params["reel"]), request.path_params["name"]
    if stored and name in (REEL_FILE, PICTURE_FILE, POSTER_FILE):
        return reel_file(stored, name, download="download" in request.query_params)
    if stored and stored.outcome and name == "cuts.csv":
        table = cut_list_csv(stored.outcome.rows, stored.outcome.heading)
        return Response(table, 200, {"Content-Disposition": "attachment"}, "text/csv")
    raise HTTPException(404)


async def still(request: Request) -> Response:
    second = request.path_params["second"]

    def draw(source: Source, target: Path) -> None:
        draw_still(source, second, THUMBNAIL_WH, target)

    return await _preview(request, second, f"{second}.jpg", draw, STILLS_AT_ONCE)


async def stretch(request: Request) -> Response:
    number = request.path_params["number"]

    def render(source: Source, target: Path) -> None:
        render_stretch(source, number, target)

    start = number * STRETCH_SECONDS
    return await _preview(request, start, f"{number}.mp4", render, STRETCHES_AT_ONCE)


def teams(request: Request) -> Response:
    site: Site = request.state.site
    match_ids = [request.path_params["match"]]
    if site.board.intake(match_ids) or not site.matches.find(match_ids[0]):
        raise HTTPException(404)
    match = Desk(site.library, request.state.member.id, match_ids).latest().match
    parts = match.footage.parts
    path = site.library.previews_folder(parts[0].fingerprint) / f"teams-{len(parts)}.jpg"
    if not path.exists():
        draw_teams(match, path)
    return FileResponse(path)


def crest(request: Request) -> Response:
    if path := crest_of(request.state.site.library):
        return FileResponse(path)
    raise HTTPException(404)


async def _preview(
    request: Request,
    second: float,
    name: str,
    make: Callable[[Source, Path], None],
    turns: anyio.CapacityLimiter,
) -> Response:
    """Made on first use, and kept until the match is deleted."""
    site: Site = request.state.site
    fingerprint = request.path_params["video"]
    video = site.matches.path(fingerprint) if fingerprint.isalnum() else None
    if video is None:
        raise HTTPException(404)
    path = site.library.previews_folder(fingerprint) / name
    if not path.exists():
        async with turns:
            if await request.is_disconnected():  # they have scrolled or skipped on
                raise HTTPException(404)
            try:
                (source,) = await run_in_threadpool(shelved_parts, video)
                if second >= source.seconds:
                    raise HTTPException(404)
                await run_in_threadpool(make, source, path)
            except MatchreelError as error:
                raise HTTPException(404) from error
            finally:  # the match may have been deleted meanwhile
                await run_in_threadpool(site.matches.remove_if_unused, fingerprint)
    return FileResponse(path)


ROUTES = [
    Route("/reels/{reel}/{name}", reel),
    Route("/videos/{video}/{second:int}.jpg", still),
    Route("/videos/{video}/{number:int}.mp4", stretch),
    Route("/matches/{match:int}/teams.jpg", teams),
    Route("/crest.png", crest),
]
