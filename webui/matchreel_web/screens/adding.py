"""The panel that takes a match's videos: from the phone, or from links."""

import streamlit as st

from matchreel.domain import limits
from matchreel.domain.errors import LinkError
from matchreel.downloads.links import check_link, links_in
from matchreel.jobs.board import Arrival, new_job_id
from matchreel.library.states import Stage
from matchreel_web.parts import scripted
from matchreel_web.visit import Visit, go, refusals

LINK_CHARACTERS = 4 * limits.REQUEST_CHARACTERS


def show(visit: Visit, match_id: int | None) -> None:
    label = "Pick videos from this phone"
    begun = scripted(
        "picker",
        "picker",
        "begun",
        match=match_id,
        label=label,
        primary=not match_id,
        resuming=False,
    )
    if begun:
        go(match=begun)
    with st.form("link", border=False):
        typed = st.text_input(
            "Or paste a link",
            placeholder="YouTube, Google Drive, Dropbox, Veo\u2026",
            max_chars=LINK_CHARACTERS,
        )
        if st.form_submit_button("Add the link", width="stretch"):
            with refusals():
                go(match=_taken(visit, typed, match_id))


def _taken(visit: Visit, typed: str, match_id: int | None) -> int:
    links, _ = links_in(typed)
    if not links:
        raise LinkError("That is not a link. Copy the video's link, which starts with https://.")
    for link in links:
        check_link(link)
    known = visit.site.matches.holding(links)
    if known and match_id in (None, known.id):
        return known.id
    arrivals = [Arrival(new_job_id(), link, "", Stage.FETCH) for link in links]
    return visit.site.board.take_in(visit.member, arrivals, match_id)
