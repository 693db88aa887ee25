"""Looking after the club: members, links, the crest and the disk."""

from functools import partial

import segno
import streamlit as st

from matchreel.club.shares import Share
from matchreel.domain import limits
from matchreel.domain.limits import size_words
from matchreel_web.feedback import acting, confirm, danger_button, toast
from matchreel_web.routes.pages import day
from matchreel_web.screens.sharing import show_link
from matchreel_web.visit import Visit, go, top
from matchreel_web.widgets import Row, bar, picture, progress, rows, say


def show(visit: Visit) -> None:
    top(visit.club.name or "The club", f"You are {visit.member.name}", {})
    panels = (
        (_name, _crest, _members, _links, _disk, _you)
        if visit.member.owner
        else (_links, _disk, _you)
    )
    for panel in panels:
        with st.container(), acting():
            panel(visit)


def _members(visit: Visit) -> None:
    club = visit.club
    say("Members", "section")
    members = {member.id: member for member in club.members.all()}
    listed = [
        Row(m.id, m.name, "Owner" * m.owner, opens=False, actions=("Remove",) * (not m.owner))
        for m in members.values()
    ]
    if (tap := rows("members", listed, at_once=20)) and (leaving := members.get(tap.id)):
        outcome = "Their matches stay. Their links and all open invitations end."
        remove = partial(club.members.remove, leaving.id, visit.member)
        confirm(f"Remove {leaving.name}? {outcome}", "Remove", remove, f"Removed {leaving.name}")
    if bar().button(
        "Invite parents", type="primary", icon=":material/person_add:", width="stretch"
    ):
        words = f"Anyone with this link can join, for {club.members.invitation_days} days."
        _scannable(visit, words, club.address.invitation(club.members.invite(visit.member)))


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
        reel = club.reels.find(share.reel_id)
        match = club.matches.find(reel.match_ids[0]) if reel and len(reel.match_ids) == 1 else None
        version = f"Version of {reel.version}, " if reel else ""
        detail = f"{version}by {share.member.name}, until {day(share.expires_at)}"
        name = match.title if match else "The season"
        return Row(share.token, name, detail, actions=("Turn off",))

    say("Shared links", "section")
    shares = {share.token: share for share in club.shares.listed(visit.member)}
    if not shares:
        say("None is open.", "faint")
    elif (tap := rows("shares", list(map(row, shares.values())))) and tap.id in shares:
        if tap.action == "open":
            go(reel=shares[tap.id].reel_id)
        club.shares.revoke(visit.member, tap.id)
        toast("The link is off")
        st.rerun()


def _crest(visit: Visit) -> None:
    pictures = visit.club.pictures
    say("Crest", "section")
    say("It is on reels, invitations and shared links.", "faint")
    if crest := pictures.crest():
        st.html(f'<img src="/crest.png?{crest.stat().st_mtime_ns}" alt="The crest" height="80">')
        if danger_button("Remove the crest", "crest"):
            pictures.set_crest(visit.member, None)
            toast("Removed the crest")
            st.rerun()
    elif picked := st.file_uploader("A PNG or JPEG", ["png", "jpg", "jpeg", "webp", "gif"]):
        pictures.set_crest(visit.member, picked)
        toast("Saved the crest")
        st.rerun()


def _disk(visit: Visit) -> None:
    use = visit.club.disk_use()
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
        _scannable(visit, words, club.sign_in_link(member))
    if st.button("Sign out everywhere", key="danger-out", width="stretch"):
        question = "Sign out everywhere? You will need a new link to get in again."
        confirm(question, "Sign out", partial(club.sign_ins.withdraw_all, member), "Signed out")


@st.dialog("Pass on this link")
def _scannable(visit: Visit, words: str, link: str) -> None:
    say(words)
    if visit.club.address.scope != "computer":
        picture(segno.make(link).png_data_uri(scale=6), "The link as a QR code")
    show_link(visit, "link", link)
