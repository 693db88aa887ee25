"""What a phone needs to put the page on its home screen."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from matchreel.club.service import Club


def manifest(request: Request) -> Response:
    club: Club = request.state.club
    icons = [{"src": "/assets/icon.png", "sizes": "512x512", "type": "image/png"}]
    # With "standalone", an iPhone would open it with no address bar to paste a sign-in link into.
    looks = {"display": "minimal-ui", "theme_color": "#15803d", "background_color": "#ffffff"}
    content = {"name": club.name or "matchreel", "start_url": "/", "icons": icons, **looks}
    return JSONResponse(content, media_type="application/app.webmanifest")


ROUTES = [Route("/app.webmanifest", manifest)]
