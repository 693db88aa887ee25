"""What a share link opens: one reel, and the card that chat apps show for it."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from matchreel.domain import timecode
from matchreel.jobs.orders import POSTER_FILE, REEL_FILE
from matchreel_web.routes.media import reel_file
from matchreel_web.routes.pages import day, notice, page
from matchreel_web.site import Site


def shared(request: Request) -> Response:
    site: Site = request.state.site
    share = site.shares.find(request.path_params["token"])
    reel = site.board.reel(share.reel_id) if share else None
    name = request.path_params.get("name")
    if not (share and reel and reel.outcome) or name not in (None, REEL_FILE, POSTER_FILE):
        return notice("no-reel", 404)
    if name:
        return reel_file(reel, name, download="download" in request.query_params)
    return page(
        "shared.html",
        title=reel.outcome.heading or "Match highlights",
        length=timecode.length(round(reel.outcome.seconds)),
        size_wh=reel.outcome.size_wh,
        link=site.reach.share(share.token),
        path=f"/r/{share.token}",
        expiry=day(share.expires_at),
    )


ROUTES = [Route("/r/{token}", shared), Route("/r/{token}/{name}", shared)]
