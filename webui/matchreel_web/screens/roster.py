"""The panel with a team's children: which is the member's own, and who is not to be shown."""

from functools import partial

import streamlit as st

from matchreel_web.feedback import confirm, toast
from matchreel_web.visit import Visit
from matchreel_web.widgets import Row, as_label, rows, say

HIDE, SHOW, REMOVE = "Do not show", "Allow", "Remove"


def show(visit: Visit) -> None:
    teams, member = visit.club.teams, visit.member
    team, own = teams.get(), teams.child_of(member)
    say("Roster", "section")
    if names := {child.id: as_label(child.name) for child in team.roster}:
        mine = own.id if own else None
        chosen = st.pills(
            "Which child is yours?",
            list(names),
            default=mine,
            format_func=names.__getitem__,
            key=f"own-{team.id}-{mine}",
        )
        if chosen != mine:
            teams.claim(member, chosen)
            toast('Saved. Ask for "my child\'s goals" any time.' if chosen else "Saved")
            st.rerun()
    if member.leads(team.id):
        _edit(visit)
    elif not names:
        say("Once a coach has added the children, you can say which is yours.", "faint")


def _edit(visit: Visit) -> None:
    teams, member = visit.club.teams, visit.member
    listed = [
        Row(
            c.id,
            c.label,
            "Not to be shown" * c.hidden,
            opens=False,
            actions=(SHOW if c.hidden else HIDE, REMOVE),
        )
        for c in teams.get().roster
    ]
    if (tap := rows("roster", listed, at_once=20)) and tap.action == REMOVE:
        remove = partial(teams.remove_child, member, tap.id)
        confirm(teams.removal_warning(member, tap.id), "Remove", remove, "Removed")
    elif tap:
        teams.hide(member, tap.id, hidden=tap.action == HIDE)
        toast(teams.hiding_words(teams.child(tap.id).name, hidden=tap.action == HIDE))
        st.rerun()
    with st.form("enrol", border=False):
        key = f"children-{[row.title for row in listed]}"  # refused words stay in it
        typed = st.text_area(
            "First names and shirt numbers", placeholder="7 Leo\n4 Mia", max_chars=5000, key=key
        )
        if st.form_submit_button("Add to the roster", width="stretch"):
            teams.enrol(member, typed)
            toast("Added to the roster")
            st.rerun()
