"""The panels that say what went wrong, perhaps while the page was closed."""

import streamlit as st

from matchreel_web.parts import say
from matchreel_web.visit import Visit, go


def show_failures(visit: Visit, **place: object) -> bool:
    """Whether there were any. Once they are read, the page goes on to `place`."""
    failures = visit.site.gallery.failures(visit.member)
    for message in dict.fromkeys(job.message for job in failures):
        say(message, "problem")
    if failures and st.button("Got it", width="stretch"):
        for job in failures:
            visit.site.gallery.dismiss(job)
        go(**place)
    return bool(failures)


def show_gone(visit: Visit) -> None:
    say("This is no longer here", "title")
    if not show_failures(visit):
        say("It has been cancelled or deleted.")
        if st.button("All matches", type="primary", width="stretch"):
            go()
