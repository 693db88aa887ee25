"""The panel with which a coach looks after a team's members and invitations."""

from functools import partial

import streamlit as st

from matchreel.club.values import Member
from matchreel_web.feedback import acting, confirm, refusals, toast
from matchreel_web.routes.pages import day
from matchreel_web.screens.sharing import show_link, show_scannable
from matchreel_web.visit import Visit
from matchreel_web.widgets import Row, bar, rows, say


def show(visit: Visit) -> None:
    club, team_id = visit.club, visit.club.teams.get().id
    say("Members", "section")
    theirs = {member.id: member for member in club.members.removable(visit.member)}

    def row(member: Member) -> Row:
        role = "Owner. " if member.owner else "Coach. " * member.leads(team_id)
        ours = member.id in theirs
        return Row(
            member.id, member.name, role + member.presence, opens=ours, actions=("Remove",) * ours
        )

    tap = rows("members", list(map(row, club.members.all())), at_once=20)
    if tap and (member := theirs.get(tap.id)) and tap.action == "open":
        _member(visit, member, coaches=member.leads(team_id))
    elif tap and member:
        outcome = "Their matches stay. Their links and the team's open invitations end."
        remove = partial(club.members.remove, member.id, visit.member)
        confirm(f"Remove {member.name}? {outcome}", "Remove", remove, f"Removed {member.name}")
    if bar().button(
        "Invite parents", type="primary", icon=":material/person_add:", width="stretch"
    ):
        words = f"Anyone with this link can join, for {club.invitations.days} days."
        show_scannable(visit, words, club.address.invitation(club.invitations.make(visit.member)))
    _invitations(visit)


@st.dialog("A member")
def _member(visit: Visit, member: Member, *, coaches: bool) -> None:
    say(member.name, "section")
    say(member.presence, "faint")
    with acting():
        label = "No longer a coach" if coaches else "Make a coach"
        if visit.member.owner and st.button(label, width="stretch"):
            visit.club.members.appoint(visit.member, member.id, coach=not coaches)
            toast("Saved")
            st.rerun()
    with refusals():
        if st.button("Give a new sign-in", width="stretch"):
            link = visit.club.sign_in_link_for(visit.member, member.id)
            say("Pass this on to them alone, since it signs in as them.")
            show_link(visit, "sign-in", link)


def _invitations(visit: Visit) -> None:
    invitations = visit.club.invitations
    listed = [
        Row(
            found.code,
            "An invitation",
            f"until {day(found.expires_at)}",
            opens=False,
            actions=("Turn off",),
        )
        for found in invitations.listed(visit.member)
    ]
    if tap := rows("invitations", listed):
        invitations.revoke(visit.member, tap.id)
        toast("The invitation is off")
        st.rerun()
