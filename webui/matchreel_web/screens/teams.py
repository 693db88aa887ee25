"""The panels that choose, add and describe a team."""

from functools import partial

import streamlit as st

from matchreel.domain import limits
from matchreel.sports import all_sports
from matchreel_web.feedback import confirm, danger_button, toast
from matchreel_web.visit import Visit
from matchreel_web.widgets import as_label, say

UNNAMED = "First team"


def show_choice(visit: Visit) -> None:
    """A club with one team never sees it."""
    teams = visit.club.teams
    if len(names := {team.id: as_label(team.name or UNNAMED) for team in teams.all()}) > 1:
        now = teams.get().id
        chosen = st.pills(
            "Team",
            list(names),
            default=now,
            format_func=names.__getitem__,
            required=True,
            key=f"team-{now}",
            label_visibility="collapsed",
        )
        if chosen != now:
            teams.choose(visit.member, chosen)
            st.rerun()


def show_details(visit: Visit) -> None:
    teams, member = visit.club.teams, visit.member
    team, sports = teams.get(), {sport.name: sport.label for sport in all_sports()}
    with (
        st.expander("The team's name, kit and sport"),
        st.form(f"team-details-{team.id}", border=False),
    ):
        name = st.text_input("The team's name", team.name, limits.NAME_CHARACTERS)
        colours = list(dict.fromkeys([*teams.colours, *filter(None, [team.colour])]))
        colour = st.pills("Shirts", colours, default=team.colour, format_func=str.capitalize)
        sport = st.pills("Sport", list(sports), default=team.sport, format_func=sports.__getitem__)
        if st.form_submit_button("Save the team", width="stretch"):
            teams.describe(member, name, colour, sport)
            toast("Saved")
            st.rerun()
    if not member.owner:
        return
    with st.expander("Add a team"), st.form("new-team", border=False, clear_on_submit=True):
        say("Members see only their own teams' matches.", "faint")
        name = st.text_input("The new team's name", max_chars=limits.NAME_CHARACTERS)
        if st.form_submit_button("Add the team", width="stretch"):
            teams.choose(member, teams.add(member, name).id)
            toast("Added the team. Now invite its parents.")
            st.rerun()
    if team != teams.all()[0] and danger_button("Remove this team", "team"):
        confirm(f"Remove {team.name}?", "Remove", partial(teams.remove, member), "Removed the team")
