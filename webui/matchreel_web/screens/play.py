"""The screens that play the match itself: one play to trim or relabel, or a moment to add."""

import streamlit as st

from matchreel.club.revision import Revision
from matchreel.domain.play import Play
from matchreel_web.visit import Visit, back, go, refusals
from matchreel_web.widgets import say, scripted


def show(visit: Visit, revision: Revision, play: Play) -> None:
    reel = revision.reel.id
    clip, footage = revision.clips.get(play.moment), revision.made.match.footage
    back("The reel", reel=reel)
    say(f"{play.minute} {play.description}", "title")
    say(
        f"In the reel: {clip.reason}." if clip else f"Left out: {revision.why_left_out(play)}.",
        "faint",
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
        stretchSeconds=visit.club.pictures.stretch_seconds,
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
    labels = {kind.name: kind.label.capitalize() for kind in revision.reel.sport.kinds}
    teams = [] if revision.editor.is_season else [team.name for team in revision.made.match.teams]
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


def show_whole_match(visit: Visit, revision: Revision) -> None:
    footage = revision.made.match.footage
    back("The reel", reel=revision.reel.id)
    say("Add a moment", "title")
    say("Slide to it and tap the green button as it happens. I add the build-up.", "faint")
    parts = [
        {"video": part.fingerprint, "start": start, "seconds": part.seconds}
        for part, start in zip(footage.parts, footage.starts, strict=True)
    ]
    labels = {k.name: k.label.capitalize() for k in revision.reel.sport.kinds if k.worth > 1}
    kind = st.pills("What is it? You can leave this.", list(labels), format_func=labels.__getitem__)
    added = scripted(
        "watch", "watch", "add", parts=parts, stretchSeconds=visit.club.pictures.stretch_seconds
    )
    if added:
        with refusals():
            time = max(0.0, float(added["time"]))
            revision.add(min(time, footage.span_at(time)[1] - 0.1), kind)
            go(reel=revision.reel.id)
