"""One play: watch it, keep or drop it, move its ends, or say what it really is."""

import streamlit as st

from matchreel.domain.play import Play
from matchreel.rendering.previews import STRETCH_SECONDS
from matchreel_web.parts import say, scripted
from matchreel_web.revision import Revision
from matchreel_web.screens.review import why_not
from matchreel_web.visit import back, go, refusals


def show(revision: Revision, play: Play) -> None:
    reel = revision.reel.id
    clip, footage = revision.clips.get(play.moment), revision.made.match.footage
    back("The reel", reel=reel)
    say(f"{play.minute} {play.description}", "title")
    say(
        f"In the reel: {clip.reason}." if clip else f"Left out: {why_not(revision, play)}.", "faint"
    )

    part, second = footage.locate(play.moment)
    offset = play.moment - second
    start, end = (clip.start, clip.end) if clip else (play.start - offset, play.end - offset)
    choice = scripted(
        "preview",
        "preview",
        "choose",
        id=play.moment,
        parts=[{"video": part.fingerprint, "start": 0, "seconds": part.seconds}],
        stretchSeconds=STRETCH_SECONDS,
        start=start,
        end=end,
    )
    with refusals():
        if choice and choice["ends"]:
            revision.trim(play, float(choice["ends"]["start"]), float(choice["ends"]["end"]))
        elif choice:
            revision.pick(play, keep=bool(choice["keep"]))
        if choice:
            go(reel=reel)
        if _relabelled(revision, play):
            st.rerun()


def _relabelled(revision: Revision, play: Play) -> bool:
    labels = {kind.name: kind.label.capitalize() for kind in revision.desk.sport.kinds}
    teams = [] if revision.desk.several else [team.name for team in revision.made.match.teams]
    with st.expander("Say what it really is"), st.form("label", border=False):
        now = play.kind.name if play.kind.name in labels else None
        kind = st.pills("What is it?", list(labels), default=now, format_func=labels.__getitem__)
        team = None
        if teams:
            team = st.pills("For whom?", teams, default=play.team, format_func=str.capitalize)
        if st.form_submit_button("Save the label", type="primary", width="stretch") and kind:
            revision.relabel(play, kind, team)
            return True
    return False
