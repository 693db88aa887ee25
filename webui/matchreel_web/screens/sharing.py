"""The panels that hand a reel on: as a link, as a table and as YouTube chapters."""

import streamlit as st

from matchreel.club.values import Reel
from matchreel_web.routes.pages import day
from matchreel_web.visit import Visit
from matchreel_web.widgets import handout, say

FEWEST_CHAPTERS = 3
"""YouTube shows none if there are fewer."""


def show(visit: Visit, reel: Reel) -> None:
    shares, member = visit.club.shares, visit.member
    mine = [s for s in shares.listed(member) if (s.reel_id, s.member.id) == (reel.id, member.id)]
    if not mine:
        if st.button("Share with a link", icon=":material/link:", width="stretch"):
            shares.make(member, reel.id)
            st.rerun()
        return
    with st.container(border=True):
        until = day(mine[0].expires_at)
        say(f"Anyone with this link can watch this reel, and nothing else, until {until}.")
        show_link(visit, "share", visit.club.address.share(mine[0].token))
        if st.button("Turn the link off", width="stretch"):
            for share in mine:
                shares.revoke(member, share.token)
            st.rerun()


def show_link(visit: Visit, key: str, link: str) -> None:
    address = visit.club.address
    if address.caveat:
        say(address.owners_caveat if visit.member.owner else address.caveat, "note")
    handout(key, link, sendable=address.scope != "computer")


def show_exports(reel: Reel) -> None:
    with st.expander("Cut list and YouTube chapters"):
        if not (chapters := reel.chapters):
            say("Make this reel again, and its cut list will be here.")
            return
        st.html(
            f'<a class="mr-button" href="/reels/{reel.id}/cuts.csv" download>Download as CSV</a>'
        )
        say("Paste these into the video's description on YouTube.", "faint")
        handout("chapters", "\n".join(chapters), sendable=False)
        if len(chapters) < FEWEST_CHAPTERS:
            say("YouTube shows chapters only when there are three, so try a longer reel.", "faint")
