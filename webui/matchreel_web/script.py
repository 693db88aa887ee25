"""What Streamlit runs at every tap: picks the screen from the page's address."""

import logging
from pathlib import Path

import streamlit as st

from matchreel.club.service import Club
from matchreel_web.access import member_of
from matchreel_web.feedback import latest_toast, refusals
from matchreel_web.screens import details, home, live, match, reel, season, settings
from matchreel_web.visit import Visit
from matchreel_web.widgets import say, scripted

ASSETS = Path(__file__).with_name("assets")
STYLES = "".join((ASSETS / f"{name}.css").read_text() for name in ("parts", "editor", "streamlit"))
FOOTER = (
    '<p class="mr-footer">matchreel is free software. <a href="/source.zip">Source code</a></p>'
)

log = logging.getLogger(__name__)


def show_page(club: Club) -> None:
    st.set_page_config("matchreel", "/assets/icon.svg")
    st.html(f"<style>{STYLES}</style>")
    member, place = member_of(club, st.context.cookies), st.query_params.to_dict()
    if member is None:
        say("You are signed out.", "title")
        return
    club.members.note_presence(member)
    # A container for each screen, so that nothing of one is left standing in the next.
    with st.container(key=f"screen-{'-'.join(sorted(place))}"), refusals():
        try:
            _show(Visit(club.seen_by(member), member), place)
        except (OSError, LookupError, ValueError):
            log.exception("A screen could not be drawn.")
            say("Sorry, something went wrong on my side. Please reload the page.", "problem")
    st.html(FOOTER)
    scripted("shell", "shell", None, place=place, toast=latest_toast())


def _show(visit: Visit, place: dict[str, str]) -> None:
    if "reel" in place:
        reel.show(visit, place)
    elif "match" in place:
        (details if "details" in place else match).show(visit, place["match"])
    elif "live" in place:
        live.show(visit)
    elif "club" in place:
        settings.show(visit)
    elif "season" in place:
        season.show(visit, place["season"])
    else:
        home.show(visit)
