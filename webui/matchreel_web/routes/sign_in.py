"""The two ways in: a sign-in link, and an invitation."""

import secrets
from urllib.parse import urlencode, urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from matchreel.club.service import Club
from matchreel.club.values import Member
from matchreel.domain import limits
from matchreel.domain.errors import RequestError
from matchreel_web.access import COOKIE, member_of
from matchreel_web.routes.pages import identity, notice, page

FORM_BYTES = 4096


def sign_in(request: Request) -> Response:
    club: Club = request.state.club
    reel = request.query_params.get("reel")
    onward = "/?" + urlencode({"reel": reel}) if reel else "/"
    present = member_of(club, request.cookies)
    if member := club.sign_ins.holder(request.path_params["secret"], "link"):
        if present and present.id != member.id and request.method != "POST":
            return page("switch.html", name=present.name, other=member.name)
        return _signed_in(request, member, onward)
    if present:  # an old link still leads a member to the page
        return RedirectResponse(onward, 303)
    return notice("old-sign-in", 401)


def invitation(request: Request) -> Response:
    club: Club = request.state.club
    if member := member_of(club, request.cookies):
        club.members.join_too(request.path_params["code"], member)
        return RedirectResponse("/", 303)
    return _form(club, request.path_params["code"])


async def join(request: Request) -> Response:
    club: Club = request.state.club
    async with request.form(max_files=0, max_fields=2, max_part_size=FORM_BYTES) as form:
        name, sent = str(form.get("name", "")), str(form.get("form", ""))
    code = request.path_params["code"]
    try:
        member = await run_in_threadpool(club.members.join, code, name, sent)
    except RequestError as refusal:
        return await run_in_threadpool(_form, club, code, str(refusal))
    if member is None:
        return notice("old-invitation", 404)
    return await run_in_threadpool(_signed_in, request, member, "/")


def _form(club: Club, code: str, problem: str = "") -> Response:
    if not (team_id := club.members.invited_team(code)):
        return notice("old-invitation", 404)
    values = {"longest": limits.NAME_CHARACTERS, "problem": problem, **identity(club, team_id)}
    values["form"] = secrets.token_urlsafe(18)
    return page("join.html", 400 if problem else 200, **values)


def _signed_in(request: Request, member: Member, onward: str) -> Response:
    club: Club = request.state.club
    public = urlsplit(club.address.root)
    through_tls = public.scheme == "https" and request.headers.get("host") == public.netloc
    response = RedirectResponse(onward, 303)
    response.set_cookie(
        COOKIE,
        club.sign_ins.issue(member, "browser"),
        max_age=club.sign_ins.days["browser"] * 86400,
        secure=through_tls or request.url.scheme == "https",
        httponly=True,
        samesite="lax",
    )
    return response


ROUTES = [
    Route("/in/{secret}", sign_in, methods=["GET", "POST"]),
    Route("/join/{code}", invitation),
    Route("/join/{code}", join, methods=["POST"]),
]
