"""The plain pages that people see without being signed in."""

import base64
import time
from typing import Any

from jinja2 import Environment, PackageLoader
from starlette.responses import HTMLResponse

from matchreel.club.service import Club

TEMPLATES = Environment(loader=PackageLoader("matchreel_web"), autoescape=True)
NOTICES = {
    "signed-out": (
        "This page is for the club",
        "To get in, send /page to the club's Telegram bot, or ask a coach for a sign-in. "
        "If you run matchreel, open the link that it printed.",
    ),
    "old-sign-in": (
        "This link no longer works",
        "Send /page to the club's Telegram bot for a new one, or ask a coach for one. "
        "If you run matchreel, the command “matchreel link” prints a new one.",
    ),
    "old-invitation": ("This invitation no longer works", "Ask the club for a new one."),
    "no-reel": (
        "This reel is not shared",
        "Its link has expired or was turned off. Ask whoever sent it for a new one.",
    ),
}


def page(template: str, status: int = 200, **values: object) -> HTMLResponse:
    return HTMLResponse(TEMPLATES.get_template(template).render(values), status)


def identity(club: Club, team_id: int) -> dict[str, Any]:
    """For a page that an invitation or a share link opens. The crest has no open address."""
    crest = club.pictures.crest(team_id)
    inline = crest and f"data:image/png;base64,{base64.b64encode(crest.read_bytes()).decode()}"
    return {
        "club": " ".join(filter(None, (club.name, club.teams.get(team_id).name))),
        "crest": inline,
    }


def notice(name: str, status: int) -> HTMLResponse:
    title, advice = NOTICES[name]
    return page("notice.html", status, title=title, advice=advice)


def day(moment: float) -> str:
    local = time.localtime(moment)
    return f"{local.tm_mday} {time.strftime('%B %Y', local)}"
