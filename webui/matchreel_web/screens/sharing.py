"""The panels that hand a reel on: as a link, as a table and as YouTube chapters."""

import streamlit as st

from matchreel.jobs.orders import StoredReel
from matchreel.rendering.exports import FEWEST_CHAPTERS, youtube_chapters
from matchreel_web.parts import handout, say
from matchreel_web.routes.pages import day
from matchreel_web.visit import Visit


def show(visit: Visit, reel: StoredReel) -> None:
    shares, member = visit.site.shares, visit.member
    mine = [
        s for s in shares.answerable(member) if (s.reel_id, s.member_id) == (reel.id, member.id)
    ]
    if not mine:
        if st.button("Share with a link", icon=":material/link:", width="stretch"):
            shares.make(reel.id, member)
            st.rerun()
        return
    with st.container(border=True):
        until = day(mine[0].expires_at)
        say(f"Anyone with this link can watch this reel, and nothing else, until {until}.")
        show_link(visit, "share", visit.site.reach.share(mine[0].token))
        if st.button("Turn the link off", width="stretch"):
            for share in mine:
                shares.revoke(share.token, member)
            st.rerun()


def show_link(visit: Visit, key: str, link: str) -> None:
    reach = visit.site.reach
    if reach.caveat:
        say(reach.caveat, "note")
    handout(key, link, sendable=reach.scope != "computer")


def show_exports(reel: StoredReel) -> None:
    assert reel.outcome
    with st.expander("Cut list and YouTube chapters"):
        if not reel.outcome.rows:
            say("Make this reel again, and its cut list will be here.")
            return
        st.html(
            f'<a class="mr-button" href="/reels/{reel.id}/cuts.csv" download>Download as CSV</a>'
        )
        chapters = youtube_chapters(reel.outcome.rows)
        say("Paste these into the video's description on YouTube.", "faint")
        handout("chapters", "\n".join(chapters), sendable=False)
        if len(chapters) < FEWEST_CHAPTERS:
            say("YouTube shows chapters only when there are three, so try a longer reel.", "faint")
