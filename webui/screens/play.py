"""One play: watch it, keep or drop it, move its ends, or say what it really is."""

import streamlit as st

from engine.domain.play import Play
from engine.rendering.previews import STRETCH_SECONDS
from webui.parts import say, scripted
from webui.revision import Revision
from webui.screens.review import why_not
from webui.visit import back, go, refusals


def show(revision: Revision, moment: str) -> None:
    reel = revision.reel.id
    play = next((p for p in revision.made.match.plays if p.moment == _number(moment)), None)
    if play is None:
        go(reel=reel)
    clip, footage = revision.clips.get(play.moment), revision.made.match.footage
    back("The reel", reel=reel)
    say(f"{play.minute} {play.description}", "title")
    say(
        f"In the reel: {clip.reason}." if clip else f"Left out: {why_not(revision, play)}.", "faint"
    )

    part, second = footage.locate(play.moment)
    offset = play.moment - second
    start, end = (clip.start, clip.end) if clip else (play.start - offset, play.end - offset)
    ends = scripted(
        "preview",
        "preview",
        "trim",
        parts=[{"video": part.fingerprint, "start": 0, "seconds": part.seconds}],
        stretchSeconds=STRETCH_SECONDS,
        start=start,
        end=end,
    )
    with st.container(horizontal=True):
        keep = st.button("Keep it", icon=":material/check:", width="stretch")
        drop = st.button("Drop it", icon=":material/close:", width="stretch")
    with refusals():
        if ends:
            revision.trim(play, float(ends["start"]), float(ends["end"]))
        elif keep or drop:
            revision.pick(play, keep=keep)
        if ends or keep or drop or _relabelled(revision, play):
            go(reel=reel)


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


def _number(text: str) -> float | None:
    try:
        return float(text)
    except ValueError:
        return None
