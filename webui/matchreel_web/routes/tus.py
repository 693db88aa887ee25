"""The tus 1.0 protocol for resumable uploads, with its creation and termination extensions.

The servers that exist as libraries keep a ledger of their own. Here an upload is a job,
with an owner, limits and progress, which leaves only the headers to speak.
"""

import time
from base64 import b64decode
from collections.abc import Awaitable, Callable
from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from matchreel.club.uploads import Upload, Uploads
from matchreel.domain import limits
from matchreel.domain.errors import LimitError, MatchreelError, SetupError

VERSION = "1.0.0"
Endpoint = Callable[[Request], Awaitable[Response]]


async def describe(_request: Request) -> Response:
    offered = {"Tus-Extension": "creation,termination", "Tus-Max-Size": str(limits.MATCH_BYTES)}
    return Response(None, 204, offered)


async def create(request: Request) -> Response:
    """The metadata may give `filename`, the `match` to add it to, a `key` and a `sample` to know
    it by, and `resume` to refuse a file that is not known."""
    size, about = _number(request.headers.get("upload-length", "")), _metadata(request)
    key, sample = ("".join(filter(str.isalnum, about.get(k, "")))[:64] for k in ("key", "sample"))
    match = _number(about["match"], digits=9) if about.get("match") else None
    file = about.get("filename", "video.mp4"), size, match, key, sample, bool(about.get("resume"))
    upload, known = await run_in_threadpool(_uploads(request).begin, request.state.member, *file)
    headers = {"Location": f"/uploads/{upload.id}", "Matchreel-Match": str(upload.match_id)}
    if known:
        headers["Matchreel-Known"] = "part" if upload.arriving else "whole"
    return Response(None, 201, headers)


async def locate(request: Request) -> Response:
    upload = await _upload(request)
    if upload.arriving and upload.offset == upload.size:  # the computer stopped at the last byte
        await run_in_threadpool(_uploads(request).commit, upload)
    lengths = {"Upload-Offset": str(upload.offset), "Upload-Length": str(upload.size)}
    return Response(None, 200, lengths | {"Cache-Control": "no-store"})


async def append(request: Request) -> Response:
    upload, uploads, began = await _upload(request), _uploads(request), time.monotonic()
    if request.headers.get("content-type") != "application/offset+octet-stream":
        raise HTTPException(415)
    start = offset = _number(request.headers.get("upload-offset", ""))
    if start != upload.offset:
        raise HTTPException(409)
    if upload.arriving:
        with suppress(ClientDisconnect):
            async for chunk in request.stream():
                if offset + len(chunk) > upload.size:
                    raise HTTPException(413, "That is more than the length that was given.")
                await run_in_threadpool(uploads.write, upload, offset, chunk)
                offset += len(chunk)
        pace = (offset - start) / (time.monotonic() - began)
        await run_in_threadpool(uploads.commit, upload, pace)
    headers = {"Upload-Offset": str(offset)}
    if offset < upload.size and (at := await run_in_threadpool(uploads.wanted_tail, upload)):
        headers["Matchreel-Tail"] = str(at)
    return Response(None, 204, headers)


async def take_tail(request: Request) -> Response:
    """The file from the byte that `Matchreel-Tail` named. It is sent again in its turn."""
    upload, uploads, tail = await _upload(request), _uploads(request), bytearray()
    if at := await run_in_threadpool(uploads.wanted_tail, upload):
        with suppress(ClientDisconnect):
            async for chunk in request.stream():
                tail += chunk
                if at + len(tail) > upload.size:
                    raise HTTPException(413, "That is more than the end of the file.")
            await run_in_threadpool(uploads.take_tail, upload, bytes(tail))
    return Response(None, 204)


async def terminate(request: Request) -> Response:
    upload = await _upload(request)
    await run_in_threadpool(_uploads(request).cancel, upload)
    return Response(None, 204)


def _uploads(request: Request) -> Uploads:
    uploads: Uploads = request.state.club.uploads
    return uploads


async def _upload(request: Request) -> Upload:
    job_id = request.path_params["job"]
    if upload := await run_in_threadpool(_uploads(request).find, request.state.member, job_id):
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
            status = {LimitError: 413, SetupError: 507}.get(type(refusal), 400)
            response = PlainTextResponse(str(refusal), status)
        except (OSError, *request.state.club.passing_errors):
            response = PlainTextResponse("The club's computer could not store the video.", 507)
        response.headers.update({"Tus-Resumable": VERSION, "Tus-Version": VERSION})
        return response

    return speaking


ROUTES = [
    Route("/uploads", _in_tus(describe), methods=["OPTIONS"]),
    Route("/uploads", _in_tus(create), methods=["POST"]),
    Route("/uploads/{job}", _in_tus(locate), methods=["HEAD"]),
    Route("/uploads/{job}", _in_tus(append), methods=["PATCH"]),
    Route("/uploads/{job}/tail", _in_tus(take_tail), methods=["PUT"]),
    Route("/uploads/{job}", _in_tus(terminate), methods=["DELETE"]),
]
