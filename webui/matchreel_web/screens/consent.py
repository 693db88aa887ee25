"""The panels that take video down, and that put it to a coach."""

from functools import partial

import streamlit as st

from matchreel.club.values import ClubMatch, Reel
from matchreel.domain.errors import RequestError
from matchreel_web.feedback import acting, confirm, toast
from matchreel_web.visit import Visit, go
from matchreel_web.widgets import say

TOLD = "Taken down. The coach decides what happens next."


def show_decisions(visit: Visit) -> None:
    """Those that wait for this member, as a coach."""
    consent, member = visit.club.consent, visit.member
    for takedown in consent.undecided(member):
        with st.container(border=True, key=f"takedown-{takedown.id}"), acting():
            say(takedown.words, "problem")
            if takedown.reel_ids and st.button(
                "Watch it", key=f"watch-{takedown.id}", width="stretch"
            ):
                go(reel=takedown.reel_ids[0])
            for decision, label in consent.decisions.items():
                key = f"{'danger' * (decision != 'restore')}-{decision}-{takedown.id}"
                if st.button(label, key=key, width="stretch"):
                    toast(consent.decide(member, takedown.id, decision))
                    st.rerun()
    for reel in consent.unapproved(member):
        label = f"The reel of {reel.version} waits for your approval"
        if st.button(label, key=f"approval-{reel.id}", icon=":material/verified:", width="stretch"):
            go(reel=reel.id)


def show_standing(visit: Visit, reel: Reel) -> None:
    """Whether a reel may be passed on, and for a coach who has done so."""
    club, member = visit.club, visit.member
    if reel.withheld:
        say("This reel has been taken down. Only coaches can watch it.", "problem")
    elif reel.needs_approval and member.leads(reel.team_id):
        say("Check that everyone in this reel may be shown, before it is passed on.", "note")
        with st.container(horizontal=True, wrap=False), acting():
            for label, given in (("Approve", True), ("Do not approve", False)):
                if st.button(label, width="stretch"):
                    club.consent.approve(member, reel, given=given)
                    toast("Approved" if given else "It will not be passed on")
                    st.rerun()
    elif reel.needs_approval:
        say("This team's reels need a coach's approval before they are passed on.", "note")
    if member.leads(reel.team_id) and (shares := club.shares.listed(member, reel.id)):
        say(f"Shared by {', '.join(share.member.name for share in shares)}", "faint")


def offer_for_reel(visit: Visit, reel: Reel, title: str) -> None:
    consent = visit.club.consent
    if not reel.withheld and st.button("Take this down", key="danger-down", width="stretch"):
        take_down = partial(consent.take_down_reel, visit.member, reel, title)
        confirm(consent.warning, "Take it down", take_down, TOLD)


def offer_for_stretch(visit: Visit, match: ClubMatch) -> None:
    with st.expander("Take down a stretch of this match"), st.form("stretch", border=False):
        say("It is kept out of every reel, and the coach is told. Give the video's times.", "faint")
        with st.container(horizontal=True, wrap=False):
            start = st.text_input("From", placeholder="12:00", max_chars=8)
            end = st.text_input("To", placeholder="13:30", max_chars=8)
        with acting():
            if st.form_submit_button("Take it down", key="danger-stretch", width="stretch"):
                stretch = visit.club.reels.parse(
                    f"from {start} to {end}", match.sport
                ).stated.stretch
                if not stretch or stretch.clock != "video":
                    raise RequestError('Write both times like "12:00".')
                visit.club.consent.take_down_stretch(
                    visit.member, match, stretch.start, stretch.end
                )
                toast(TOLD)
