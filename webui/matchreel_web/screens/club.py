"""Looking after the club: members, links, the crest and the disk."""

import segno
import streamlit as st

from matchreel.domain import limits
from matchreel.library.crest import crest_of, set_crest
from matchreel.library.disk import disk_use, size_words
from matchreel.library.matches import title
from matchreel.library.members import INVITATION_DAYS
from matchreel.library.passes import DAYS
from matchreel.library.tables import Share
from matchreel_web.confirming import confirmed, sure, to_confirm
from matchreel_web.parts import Row, picture, progress, rows, say
from matchreel_web.routes.pages import day
from matchreel_web.screens.sharing import show_link
from matchreel_web.visit import Visit, back, go, refusals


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
    site = visit.site
    say("Members", "section")
    members = {member.id: member for member in site.members.all()}
    listed = [
        Row(
            m.id,
            m.name,
            "Owner" if m.owner else "",
            opens=False,
            action=None if m.owner else "Remove",
        )
        for m in members.values()
    ]
    leaving = members.get(to_confirm("member", rows("members", listed, at_once=12)))
    outcome = "Their matches stay. Their links and all open invitations end."
    if leaving and sure("member", f"Remove {leaving.name}? {outcome}"):
        site.board.cancel_for(site.members.remove(leaving.id, visit.member))
        st.session_state.pop("invitation", None)
        st.rerun()
    if st.button("Invite parents", icon=":material/person_add:", width="stretch"):
        st.session_state["invitation"] = site.members.invite(visit.member)
    if code := st.session_state.get("invitation"):
        say(f"Anyone with this link can join, for {INVITATION_DAYS} days.")
        _scannable(visit, "invitation-link", site.reach.invitation(code))


def _links(visit: Visit) -> None:
    site = visit.site

    def row(share: Share) -> Row:
        reel = site.board.reel(share.reel_id)
        match = site.matches.find(reel.match_ids[0]) if reel and len(reel.match_ids) == 1 else None
        detail = f"by {share.member.name}, until {day(share.expires_at)}"
        name = title(match) if match else "The season"
        return Row(share.token, name, detail, action="Turn off")

    say("Shared links", "section")
    shares = {share.token: share for share in site.shares.answerable(visit.member)}
    if not shares:
        say("None is open.", "faint")
    elif (tap := rows("shares", list(map(row, shares.values())))) and tap.id in shares:
        if tap.action == "open":
            go(reel=shares[tap.id].reel_id)
        site.shares.revoke(tap.id, visit.member)
        st.rerun()


def _crest(visit: Visit) -> None:
    library = visit.site.library
    say("Crest", "section")
    say("It opens each reel of a match that has team names.", "faint")
    if crest := crest_of(library):
        st.html(f'<img src="/crest.png?{crest.stat().st_mtime_ns}" alt="The crest" height="80">')
        if st.button("Remove the crest", width="stretch"):
            set_crest(library, None, visit.member)
            st.rerun()
    elif picked := st.file_uploader("A PNG or JPEG", ["png", "jpg", "jpeg", "webp", "gif"]):
        set_crest(library, picked, visit.member)
        st.rerun()


def _disk(visit: Visit) -> None:
    use = disk_use(visit.site.library)
    say("Disk", "section")
    kinds = {"Videos": use.videos, "reels": use.reels, "the rest": use.rest}
    progress(
        f"{size_words(use.used)} used, {size_words(use.free)} free",
        ", ".join(f"{name} {size_words(size)}" for name, size in kinds.items())
        + ". To free some, open a match and delete it.",
        use.used / (use.used + use.free),
    )


def _you(visit: Visit) -> None:
    site, member = visit.site, visit.member
    say("You", "section")
    with st.form("name", border=False):
        name = st.text_input("Your name", member.name, limits.NAME_CHARACTERS)
        if st.form_submit_button("Save my name", width="stretch"):
            with refusals():
                site.members.rename(member, name)
                st.rerun()
    if st.button("Sign in on another device", width="stretch"):
        say(f"For {DAYS['link']} days, whoever opens this is signed in as you.")
        _scannable(visit, "device-link", site.reach.sign_in(site.passes.issue(member, "link")))
    if confirmed("Sign out everywhere", "You will need a new link to get in again."):
        site.passes.withdraw_all(member)
        st.rerun()


def _scannable(visit: Visit, key: str, link: str) -> None:
    if visit.site.reach.scope != "computer":
        picture(segno.make(link).png_data_uri(scale=6), "The link as a QR code")
    show_link(visit, key, link)
