"""The panels that hand a reel on: as a link, as a table and as YouTube chapters."""

import segno
import streamlit as st

from matchreel.club.values import Reel
from matchreel_web.feedback import toast
from matchreel_web.routes.pages import day
from matchreel_web.visit import Visit
from matchreel_web.widgets import handout, picture, say

FEWEST_CHAPTERS = 3
"""YouTube shows none if there are fewer."""


def show_share(visit: Visit, reel: Reel) -> None:
    """With this member's link, which is made if they have none."""
    shares, member = visit.club.shares, visit.member
    share = shares.link_to(member, reel.id)

    @st.dialog("Share with a link")
    def dialog() -> None:
        say(
            f"Anyone with this link can watch the version of {reel.version}, and nothing else, "
            f"until {day(share.expires_at)}."
        )
        show_link(visit, "share", visit.club.address.share(share.token))
        if st.button("Turn the link off", key="danger-link", width="stretch"):
            shares.revoke(member, share.token)
            toast("The link is off")
            st.rerun()

    dialog()


def show_link(visit: Visit, key: str, link: str) -> None:
    address = visit.club.address
    if address.caveat:
        say(address.owners_caveat if visit.member.owner else address.caveat, "note")
    handout(key, link, sendable=address.scope != "computer")


def show_exports(reel: Reel) -> None:
    with st.expander("Download, cut list and YouTube chapters"):
        saved = f'href="/reels/{reel.id}/reel.mp4?download" download'
        if reel.may_pass_on:
            st.html(f'<a class="mr-button" {saved}>Download the video</a>')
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


@st.dialog("Pass on this link")
def show_scannable(visit: Visit, words: str, link: str) -> None:
    say(words)
    if visit.club.address.scope != "computer":
        picture(segno.make(link).png_data_uri(scale=6), "The link as a QR code")
    show_link(visit, "link", link)
