"""Reels, stills and previews for members, and the one reel that a share link opens.

Files are streamed, never held in memory.
"""

from collections.abc import Callable
from pathlib import Path

import anyio
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from matchreel.club.service import Club
from matchreel.club.values import Reel
from matchreel.domain import timecode
from matchreel.domain.errors import MatchreelError
from matchreel_web.routes.pages import day, identity, notice, page

STILLS_AT_ONCE, STRETCHES_AT_ONCE = anyio.CapacityLimiter(2), anyio.CapacityLimiter(2)
"""Apart, so that a preview never waits behind a list of thumbnails."""
SHARED_FILES = ("reel.mp4", "poster.jpg")


def reel(request: Request) -> Response:
    club: Club = request.state.club
    found = club.reels.find(request.path_params["reel"])
    if not (found and club.reels.may_watch(found)):
        raise HTTPException(404)
    if request.path_params["name"] == "cuts.csv" and found.table:
        return Response(found.table, 200, {"Content-Disposition": "attachment"}, "text/csv")
    return _reel_file(request, found)


def shared(request: Request) -> Response:
    """The page has the tags from which chat apps make their card."""
    club: Club = request.state.club
    share, name = club.shares.find(request.path_params["token"]), request.path_params.get("name")
    found = share.reel if share else None
    if not (share and found and found.outcome) or name not in (None, *SHARED_FILES):
        return notice("no-reel", 404)
    if name:
        return _reel_file(request, found)
    return page(
        "shared.html",
        title=found.outcome.heading or "Match highlights",
        length=timecode.length(round(found.outcome.seconds)),
        size_wh=found.outcome.size_wh,
        link=club.address.share(share.token),
        path=f"/r/{share.token}",
        expiry=day(share.expires_at),
        version=found.version,
        **identity(club, found.team_id),
    )


async def still(request: Request) -> Response:
    return await _made(request, STILLS_AT_ONCE, request.state.club.pictures.still)


async def frame(request: Request) -> Response:
    return await _made(request, STILLS_AT_ONCE, request.state.club.pictures.frame)


async def stretch(request: Request) -> Response:
    return await _made(request, STRETCHES_AT_ONCE, request.state.club.pictures.stretch)


async def excerpt(request: Request) -> Response:
    return await _made(request, STRETCHES_AT_ONCE, request.state.club.pictures.excerpt)


async def teams(request: Request) -> Response:
    club: Club = request.state.club

    def draw(match_id: int) -> Path:
        return club.pictures.teams_picture(request.state.member, club.matches.get(match_id))

    return await _made(request, STILLS_AT_ONCE, draw)


def crest(request: Request) -> Response:
    if path := request.state.club.pictures.crest(request.state.club.teams.get().id):
        return FileResponse(path)
    raise HTTPException(404)


def _reel_file(request: Request, reel: Reel) -> Response:
    files = {"reel.mp4": reel.video, "poster.jpg": reel.poster, "picture.jpg": reel.picture}
    if not ((path := files.get(request.path_params["name"])) and path.is_file()):
        raise HTTPException(404)
    saved = "download" in request.query_params
    if saved and not reel.may_pass_on:
        raise HTTPException(403)
    return FileResponse(path, filename=reel.file_name if saved else None)


async def _made(
    request: Request, turns: anyio.CapacityLimiter, make: Callable[..., Path]
) -> Response:
    """The file that `make` gives for the path's parameters."""
    async with turns:
        if await request.is_disconnected():  # they have scrolled or skipped on
            raise HTTPException(404)
        try:
            return FileResponse(await run_in_threadpool(make, *request.path_params.values()))
        except MatchreelError as error:
            raise HTTPException(404) from error


ROUTES = [
    Route("/reels/{reel}/{name}", reel),
    Route("/r/{token}", shared),
    Route("/r/{token}/{name}", shared),
    Route("/videos/{video}/{second:int}.jpg", still),
    Route("/videos/{video}/{second:int}-large.jpg", frame),
    Route("/videos/{video}/{number:int}.mp4", stretch),
    Route("/videos/{video}/{start:int}-{end:int}.mp4", excerpt),
    Route("/matches/{match:int}/teams.jpg", teams),
    Route("/crest.png", crest),
]
