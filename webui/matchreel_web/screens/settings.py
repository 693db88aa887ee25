"""Looking after a team and the club: its people, links, crest and disk."""

from functools import partial

import streamlit as st

from matchreel.club.shares import Share
from matchreel.domain import limits
from matchreel.domain.limits import size_words
from matchreel_web.feedback import acting, confirm, danger_button, toast
from matchreel_web.routes.pages import day
from matchreel_web.screens import members, roster, teams
from matchreel_web.screens.sharing import show_scannable
from matchreel_web.visit import Visit, go, top
from matchreel_web.widgets import Row, progress, rows, say


def show(visit: Visit) -> None:
    top(visit.club.name or "The club", f"You are {visit.member.name}", {})
    teams.show_choice(visit)
    panels = [roster.show, _links, _you]
    if visit.member.leads(visit.club.teams.get().id):
        panels = [members.show, roster.show, teams.show_details, _crest, _links, _you]
    if visit.member.owner:
        panels[-1:-1] = _name, _disk
    for panel in panels:
        with st.container(), acting():
            panel(visit)


def _name(visit: Visit) -> None:
    with st.form("club", border=False):
        name = st.text_input("The club's name", visit.club.name, limits.NAME_CHARACTERS)
        if st.form_submit_button("Save the club's name", width="stretch"):
            visit.club.rename(visit.member, name)
            toast("Saved")
            st.rerun()


def _links(visit: Visit) -> None:
    club = visit.club

    def row(share: Share) -> Row:
        reel = share.reel
        match = club.matches.find(reel.match_ids[0]) if len(reel.match_ids) == 1 else None
        detail = f"Version of {reel.version}, by {share.member.name}, until {day(share.expires_at)}"
        name = match.title if match else "The season"
        return Row(share.token, name, detail, actions=("Turn off",))

    say("Shared links", "section")
    shares = {share.token: share for share in club.shares.listed(visit.member)}
    if not shares:
        say("None is open.", "faint")
    elif (tap := rows("shares", list(map(row, shares.values())))) and tap.id in shares:
        if tap.action == "open":
            go(reel=shares[tap.id].reel.id)
        club.shares.revoke(visit.member, tap.id)
        toast("The link is off")
        st.rerun()


def _crest(visit: Visit) -> None:
    """The first team's is the club's, which other teams have until they get their own."""
    pictures, team = visit.club.pictures, visit.club.teams.get()
    whose = None if visit.member.owner and team == visit.club.teams.all()[0] else team.id
    say("Crest", "section")
    say("It is on reels, invitations and shared links.", "faint")
    if (crest := pictures.crest(whose)) and (not whose or crest != pictures.crest()):
        st.html(f'<img src="/crest.png?{crest.stat().st_mtime_ns}" alt="The crest" height="80">')
        if danger_button("Remove the crest", "crest"):
            pictures.set_crest(visit.member, None, whose)
            toast("Removed the crest")
            st.rerun()
    elif picked := st.file_uploader(
        "A PNG or JPEG", ["png", "jpg", "jpeg", "webp", "gif"], key=f"crest-{team.id}"
    ):
        pictures.set_crest(visit.member, picked, whose)
        toast("Saved the crest")
        st.rerun()


def _disk(visit: Visit) -> None:
    use = visit.club.disk_use(visit.member)
    say("Disk", "section")
    kinds = {"Videos": use.videos, "reels": use.reels, "the rest": use.rest}
    progress(
        "disk",
        f"{size_words(use.used)} used, {size_words(use.free)} free",
        ", ".join(f"{name} {size_words(size)}" for name, size in kinds.items())
        + ". To free some, open a match and delete it.",
        use.used / (use.used + use.free),
        None,
    )


def _you(visit: Visit) -> None:
    club, member = visit.club, visit.member
    say("You", "section")
    with st.form("name", border=False):
        name = st.text_input("Your name", member.name, limits.NAME_CHARACTERS)
        if st.form_submit_button("Save my name", width="stretch"):
            club.members.rename(member, name)
            toast("Saved")
            st.rerun()
    if st.button("Sign in on another device", width="stretch"):
        words = f"For {club.sign_ins.days['link']} days, whoever opens this is signed in as you."
        show_scannable(visit, words, club.sign_in_link(member))
    if club.bot_name and not member.telegram_id and st.button("Link my Telegram", width="stretch"):
        link = f"https://t.me/{club.bot_name}?start={club.invitations.linking_code(member)}"
        show_scannable(visit, "Open this in Telegram within an hour. Do not pass it on.", link)
    if st.button("Sign out everywhere", key="danger-out", width="stretch"):
        question = "Sign out everywhere? To get in again, ask a coach or the bot for a link."
        confirm(question, "Sign out", partial(club.sign_ins.withdraw_all, member), "Signed out")
