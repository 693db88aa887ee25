"""The two ways in: a sign-in link, and an invitation."""

from urllib.parse import urlencode, urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from matchreel.domain import limits
from matchreel.domain.errors import RequestError
from matchreel.library.passes import DAYS
from matchreel.library.tables import Member
from matchreel_web.routes.pages import notice, page
from matchreel_web.site import COOKIE, Site

FORM_BYTES = 4096


def sign_in(request: Request) -> Response:
    site: Site = request.state.site
    reel = request.query_params.get("reel")
    onward = "/?" + urlencode({"reel": reel}) if reel else "/"
    if member := site.passes.holder(request.path_params["secret"], "link"):
        return _signed_in(request, member, onward)
    if site.member(request.cookies.get(COOKIE)):  # an old link still leads a member to the page
        return RedirectResponse(onward, 303)
    return notice("old-sign-in", 401)


def invitation(request: Request) -> Response:
    site: Site = request.state.site
    if site.member(request.cookies.get(COOKIE)):
        return RedirectResponse("/", 303)
    if not site.members.invites_to_the_page(request.path_params["code"]):
        return notice("old-invitation", 404)
    return page("join.html", longest=limits.NAME_CHARACTERS)


async def join(request: Request) -> Response:
    site: Site = request.state.site
    async with request.form(max_files=0, max_fields=1, max_part_size=FORM_BYTES) as form:
        name = str(form.get("name", ""))
    try:
        member = await run_in_threadpool(site.members.join, request.path_params["code"], name)
    except RequestError as refusal:
        return page("join.html", 400, longest=limits.NAME_CHARACTERS, problem=refusal)
    if member is None:
        return notice("old-invitation", 404)
    return await run_in_threadpool(_signed_in, request, member, "/")


def _signed_in(request: Request, member: Member, onward: str) -> Response:
    site: Site = request.state.site
    public = urlsplit(site.reach.root)
    through_tls = public.scheme == "https" and request.headers.get("host") == public.netloc
    response = RedirectResponse(onward, 303)
    response.set_cookie(
        COOKIE,
        site.passes.issue(member, "browser"),
        max_age=DAYS["browser"] * 86400,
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
