"""The whole match, to watch and add a moment that the reel missed."""

import streamlit as st

from matchreel.rendering.previews import STRETCH_SECONDS
from matchreel_web.parts import say, scripted
from matchreel_web.revision import Revision
from matchreel_web.visit import back, go, refusals


def show(revision: Revision) -> None:
    footage = revision.made.match.footage
    back("The reel", reel=revision.reel.id)
    say("Add a moment", "title")
    say("Slide to it and tap the green button as it happens. I add the build-up.", "faint")
    parts = [
        {"video": part.fingerprint, "start": start, "seconds": part.seconds}
        for part, start in zip(footage.parts, footage.starts, strict=True)
    ]
    labels = {k.name: k.label.capitalize() for k in revision.desk.sport.kinds if k.worth > 1}
    kind = st.pills("What is it? You can leave this.", list(labels), format_func=labels.__getitem__)
    added = scripted("watch", "watch", "add", parts=parts, stretchSeconds=STRETCH_SECONDS)
    if added:
        with refusals():
            time = max(0.0, float(added["time"]))
            revision.add(min(time, footage.span_at(time)[1] - 0.1), kind)
            go(reel=revision.reel.id)
