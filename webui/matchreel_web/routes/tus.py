"""The tus 1.0 protocol for resumable uploads, with its creation and termination extensions.

The servers that exist as libraries keep a ledger of their own. Here an upload is a job on the
board, with an owner, limits and progress, which leaves only the headers to speak.
"""

import os
import time
from base64 import b64decode
from collections.abc import Awaitable, Callable
from contextlib import suppress

import anyio
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from matchreel.domain import limits
from matchreel.domain.errors import LimitError, MatchreelError
from matchreel.jobs.uploads import Upload
from matchreel.library.states import State
from matchreel_web.site import Site

VERSION = "1.0.0"
Endpoint = Callable[[Request], Awaitable[Response]]


async def describe(_request: Request) -> Response:
    offered = {"Tus-Extension": "creation,termination", "Tus-Max-Size": str(limits.MATCH_BYTES)}
    return Response(None, 204, offered)


async def create(request: Request) -> Response:
    """The metadata may give `filename`, the `match` to add it to, a `key` to know it by, and
    `resume` to refuse a file that is not known."""
    site: Site = request.state.site
    size, about = _number(request.headers.get("upload-length", "")), _metadata(request)
    member, name = request.state.member, about.get("filename", "video.mp4")
    key = "".join(filter(str.isalnum, about.get("key", "")))[:64]
    match = _number(about["match"], digits=9) if about.get("match") else None
    known = await run_in_threadpool(site.uploads.known, member, size, key, match)
    if about.get("resume") and not known:
        raise HTTPException(400, f"{name} is not the video that was being uploaded.")
    upload = known or await run_in_threadpool(site.uploads.begin, member, name, size, key, match)
    headers = {"Location": f"/uploads/{upload.id}", "Matchreel-Match": str(upload.match_id)}
    if known:
        headers["Matchreel-Known"] = "part" if known.arriving else "whole"
    return Response(None, 201, headers)


async def locate(request: Request) -> Response:
    upload = await _upload(request)
    if upload.arriving and upload.offset == upload.size:  # the computer stopped at the last byte
        await run_in_threadpool(request.state.site.uploads.took, upload)
    lengths = {"Upload-Offset": str(upload.offset), "Upload-Length": str(upload.size)}
    return Response(None, 200, lengths)


async def append(request: Request) -> Response:
    """A request that lost its connection may still be open when the phone sends the chunk again.
    Both write the same bytes to the same places, so they need no lock."""
    upload, began = await _upload(request), time.monotonic()
    if request.headers.get("content-type") != "application/offset+octet-stream":
        raise HTTPException(415)
    start = offset = _number(request.headers.get("upload-offset", ""))
    if start != upload.offset:
        raise HTTPException(409)
    if upload.arriving:
        async with await anyio.open_file(upload.path, "r+b") as file:
            await file.seek(start)
            with suppress(ClientDisconnect):
                async for chunk in request.stream():
                    if offset + len(chunk) > upload.size:
                        raise HTTPException(413, "That is more than the length that was given.")
                    offset += await file.write(chunk)
            await file.flush()
            await run_in_threadpool(os.fsync, file.wrapped.fileno())
        pace = (offset - start) / (time.monotonic() - began)
        await run_in_threadpool(request.state.site.uploads.took, upload, pace)
    return Response(None, 204, {"Upload-Offset": str(offset)})


async def terminate(request: Request) -> Response:
    upload = await _upload(request)
    await run_in_threadpool(request.state.site.board.stop, upload.id, State.CANCELLED)
    return Response(None, 204)


async def _upload(request: Request) -> Upload:
    site: Site = request.state.site
    job_id = request.path_params["job"]
    if upload := await run_in_threadpool(site.uploads.find, request.state.member, job_id):
        return upload
    raise HTTPException(404, "That upload was cancelled, so pick the video again.")


def _number(text: str, digits: int = 18) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= digits):
        raise HTTPException(400)
    return int(text)


def _metadata(request: Request) -> dict[str, str]:
    listed = request.headers.get("upload-metadata", "").split(",")
    pairs = (pair.strip().partition(" ") for pair in listed)
    try:
        return {name: b64decode(value).decode(errors="replace") for name, _, value in pairs}
    except ValueError as error:
        raise HTTPException(400) from error


def _in_tus(endpoint: Endpoint) -> Endpoint:
    async def speaking(request: Request) -> Response:
        try:
            if request.method != "OPTIONS" and request.headers.get("tus-resumable") != VERSION:
                raise HTTPException(412)
            response = await endpoint(request)
        except HTTPException as refusal:
            response = PlainTextResponse(refusal.detail, refusal.status_code)
        except MatchreelError as refusal:
            response = PlainTextResponse(
                str(refusal), 413 if isinstance(refusal, LimitError) else 400
            )
        except OSError:
            response = PlainTextResponse("The club's computer could not store the video.", 507)
        response.headers.update({"Tus-Resumable": VERSION, "Tus-Version": VERSION})
        return response

    return speaking


ROUTES = [
    Route("/uploads", _in_tus(describe), methods=["OPTIONS"]),
    Route("/uploads", _in_tus(create), methods=["POST"]),
    Route("/uploads/{job}", _in_tus(locate), methods=["HEAD"]),
    Route("/uploads/{job}", _in_tus(append), methods=["PATCH"]),
    Route("/uploads/{job}", _in_tus(terminate), methods=["DELETE"]),
]
