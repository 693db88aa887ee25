"""Looking after the club: members, links, the crest and the disk."""

import segno
import streamlit as st

from matchreel.club.shares import Share
from matchreel.domain import limits
from matchreel.domain.limits import size_words
from matchreel_web.routes.pages import day
from matchreel_web.screens.sharing import show_link
from matchreel_web.visit import Visit, back, go, refusals
from matchreel_web.widgets import Row, confirmed, picture, progress, rows, say, sure, to_confirm


def show(visit: Visit) -> None:
    back("All matches")
    say("The club", "title")
    panels = (
        (_members, _links, _crest, _disk, _you) if visit.member.owner else (_links, _disk, _you)
    )
    for panel in panels:
        with st.container(), refusals():
            panel(visit)


def _members(visit: Visit) -> None:
    club = visit.club
    say("Members", "section")
    members = {member.id: member for member in club.members.all()}
    listed = [
        Row(m.id, m.name, "Owner" * m.owner, opens=False, action=None if m.owner else "Remove")
        for m in members.values()
    ]
    leaving = members.get(to_confirm("member", rows("members", listed, at_once=12)))
    outcome = "Their matches stay. Their links and all open invitations end."
    if leaving and sure("member", f"Remove {leaving.name}? {outcome}"):
        club.members.remove(leaving.id, visit.member)
        st.session_state.pop("invitation", None)
        st.rerun()
    if st.button("Invite parents", icon=":material/person_add:", width="stretch"):
        st.session_state["invitation"] = club.members.invite(visit.member)
    if code := st.session_state.get("invitation"):
        say(f"Anyone with this link can join, for {club.members.invitation_days} days.")
        _scannable(visit, "invitation-link", club.address.invitation(code))


def _links(visit: Visit) -> None:
    club = visit.club

    def row(share: Share) -> Row:
        reel = club.reels.find(share.reel_id)
        match = club.matches.find(reel.match_ids[0]) if reel and len(reel.match_ids) == 1 else None
        detail = f"by {share.member.name}, until {day(share.expires_at)}"
        name = match.title if match else "The season"
        return Row(share.token, name, detail, action="Turn off")

    say("Shared links", "section")
    shares = {share.token: share for share in club.shares.listed(visit.member)}
    if not shares:
        say("None is open.", "faint")
    elif (tap := rows("shares", list(map(row, shares.values())))) and tap.id in shares:
        if tap.action == "open":
            go(reel=shares[tap.id].reel_id)
        club.shares.revoke(visit.member, tap.id)
        st.rerun()


def _crest(visit: Visit) -> None:
    pictures = visit.club.pictures
    say("Crest", "section")
    say("It opens each reel of a match that has team names.", "faint")
    if crest := pictures.crest():
        st.html(f'<img src="/crest.png?{crest.stat().st_mtime_ns}" alt="The crest" height="80">')
        if st.button("Remove the crest", width="stretch"):
            pictures.set_crest(visit.member, None)
            st.rerun()
    elif picked := st.file_uploader("A PNG or JPEG", ["png", "jpg", "jpeg", "webp", "gif"]):
        pictures.set_crest(visit.member, picked)
        st.rerun()


def _disk(visit: Visit) -> None:
    use = visit.club.disk_use()
    say("Disk", "section")
    kinds = {"Videos": use.videos, "reels": use.reels, "the rest": use.rest}
    progress(
        f"{size_words(use.used)} used, {size_words(use.free)} free",
        ", ".join(f"{name} {size_words(size)}" for name, size in kinds.items())
        + ". To free some, open a match and delete it.",
        use.used / (use.used + use.free),
    )


def _you(visit: Visit) -> None:
    club, member = visit.club, visit.member
    say("You", "section")
    with st.form("name", border=False):
        name = st.text_input("Your name", member.name, limits.NAME_CHARACTERS)
        if st.form_submit_button("Save my name", width="stretch"):
            with refusals():
                club.members.rename(member, name)
                st.rerun()
    if st.button("Sign in on another device", width="stretch"):
        say(f"For {club.sign_ins.days['link']} days, whoever opens this is signed in as you.")
        _scannable(visit, "device-link", club.sign_in_link(member))
    if confirmed("Sign out everywhere", "You will need a new link to get in again."):
        club.sign_ins.withdraw_all(member)
        st.rerun()


def _scannable(visit: Visit, key: str, link: str) -> None:
    if visit.club.address.scope != "computer":
        picture(segno.make(link).png_data_uri(scale=6), "The link as a QR code")
    show_link(visit, key, link)
