"""The two ways in: a sign-in link, and an invitation."""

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
    if member := club.sign_ins.holder(request.path_params["secret"], "link"):
        return _signed_in(request, member, onward)
    if member_of(club, request.cookies):  # an old link still leads a member to the page
        return RedirectResponse(onward, 303)
    return notice("old-sign-in", 401)


def invitation(request: Request) -> Response:
    club: Club = request.state.club
    if member_of(club, request.cookies):
        return RedirectResponse("/", 303)
    if not club.members.invites_to_the_page(request.path_params["code"]):
        return notice("old-invitation", 404)
    return _form(club)


async def join(request: Request) -> Response:
    club: Club = request.state.club
    async with request.form(max_files=0, max_fields=1, max_part_size=FORM_BYTES) as form:
        name = str(form.get("name", ""))
    try:
        member = await run_in_threadpool(club.members.join, request.path_params["code"], name)
    except RequestError as refusal:
        return _form(club, str(refusal))
    if member is None:
        return notice("old-invitation", 404)
    return await run_in_threadpool(_signed_in, request, member, "/")


def _form(club: Club, problem: str = "") -> Response:
    values = {"longest": limits.NAME_CHARACTERS, "problem": problem, **identity(club)}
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
    Route("/in/{secret}", sign_in),
    Route("/join/{code}", invitation),
    Route("/join/{code}", join, methods=["POST"]),
]
