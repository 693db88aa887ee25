"""One reel: on its way, waiting for an answer, or ready to watch, share and change."""

import streamlit as st

from matchreel.domain.request import Corrections
from matchreel.jobs.orders import PICTURE_FILE, POSTER_FILE, REEL_FILE, Order, StoredReel
from matchreel.library.disk import bytes_in
from matchreel.library.matches import title
from matchreel.library.states import UNFINISHED, State
from matchreel.requests.echo import echo
from matchreel.sports import sport_named
from matchreel_web.confirming import confirmed
from matchreel_web.parts import picture, say, scripted
from matchreel_web.revision import Revision
from matchreel_web.routes.media import file_name
from matchreel_web.screens import moment, play, review, sharing, waiting
from matchreel_web.screens.failures import show_gone
from matchreel_web.visit import Visit, back, go, refusals


def show(visit: Visit, place: dict[str, str]) -> None:
    site = visit.site
    reel = site.board.reel(place["reel"]) if place["reel"].isprintable() else None
    match = site.matches.find(reel.match_ids[-1]) if reel else None
    if reel is None or match is None:
        show_gone(visit)
        return
    if reel.playable and "play" in place:
        revision = Revision(visit, reel)
        if chosen := next(
            (p for p in revision.made.match.plays if str(float(p.moment)) == place["play"]), None
        ):
            play.show(revision, chosen)
            return
    if reel.playable and "watch" in place:
        moment.show(Revision(visit, reel))
        return

    several, job = len(reel.match_ids) > 1, site.board.job(reel.id)
    parent = {"season": reel.order.sport} if several else {"match": match.id}
    back("The season" if several else "This match", **parent)
    say("The season" if several else title(match), "title")
    asked = echo(reel.order.draft.request, Corrections(), sport_named(reel.order.sport))
    say(f"Asked for: {asked}", "faint")
    mine = visit.member.owner or job.member_id == visit.member.id
    if job.state in UNFINISHED:
        waiting.show(visit, reel.match_ids, reel.id)
        if mine and st.button("Cancel this reel", width="stretch"):
            site.board.stop(reel.id, State.CANCELLED)
            go(**({"reel": reel.order.revises} if reel.order.revises else parent))
    elif reel.outcome is None:
        say(job.message or "This reel was not made.", "problem")
        if st.button("Ask for another", type="primary", width="stretch"):
            site.gallery.dismiss(job)
            go(**parent)
    elif not reel.playable:
        _question(visit, reel)
    else:
        _ready(visit, reel)
        if mine and confirmed("Delete this reel", "Its links stop working. The match stays."):
            site.gallery.delete(reel.id, visit.member)
            go(**parent)


def _question(visit: Visit, reel: StoredReel) -> None:
    assert reel.outcome
    say("Which team is yours?", "section")
    picture(f"/reels/{reel.id}/{PICTURE_FILE}", "Players of each team")
    for colour in reel.outcome.teams:
        if st.button(f"We're in {colour}", type="primary", width="stretch"):
            go(reel=visit.order(reel.match_ids, reel.order.for_team_in(colour)))


def _ready(visit: Visit, reel: StoredReel) -> None:
    assert reel.outcome
    scripted(
        "reel",
        "player",
        None,
        url=f"/reels/{reel.id}/{REEL_FILE}",
        poster=f"/reels/{reel.id}/{POSTER_FILE}",
        name=file_name(reel),
        bytes=bytes_in(reel.folder / REEL_FILE),
        width=reel.outcome.size_wh[0],
        height=reel.outcome.size_wh[1],
    )
    if reel.outcome.squeezed:
        say("This copy was made smaller to fit in Telegram.", "faint")
        if st.button("Make it in full quality", type="primary", width="stretch"):
            order = Order(reel.outcome.draft, Corrections(), sport=reel.order.sport)
            go(reel=visit.order(reel.match_ids, order))
    with st.container():
        sharing.show(visit, reel)
    say("Change it", "section")
    with st.container(), refusals():
        review.show(Revision(visit, reel))
    sharing.show_exports(reel)
