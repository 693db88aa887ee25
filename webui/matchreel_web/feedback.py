"""Tells a member how an action went, and asks before one that cannot be undone."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from matchreel.club.revision import Revision
from matchreel.domain.errors import MatchreelError
from matchreel_web.widgets import say


def toast(text: str, *, problem: bool = False) -> None:
    """Shows a line near the thumb for a few seconds, on whichever screen comes next."""
    st.session_state["toast"] = {"id": secrets.token_hex(4), "text": text, "problem": problem}


def latest_toast() -> object:
    return st.session_state.get("toast")


@contextmanager
def acting() -> Iterator[None]:
    """Around what a tap does. A refusal comes as a toast."""
    try:
        yield
    except MatchreelError as refusal:
        toast(str(refusal), problem=True)


@contextmanager
def changing(revision: Revision) -> Iterator[None]:
    """Around an edit, which is then said back, also if the screen is drawn afresh."""
    with acting():
        try:
            yield
        finally:
            if revision.remarks:
                toast(". ".join(revision.remarks))


@contextmanager
def refusals() -> Iterator[None]:
    """Shows a refusal in place, and lets the rest of the screen be drawn."""
    try:
        yield
    except MatchreelError as refusal:
        say(str(refusal), "problem")


def danger_button(label: str, key: str) -> bool:
    return st.button(label, key=f"danger-{key}", icon=":material/delete:", width="stretch")


@st.dialog("Are you sure?")
def confirm(question: str, label: str, act: Callable[[], object], done: str) -> None:
    say(question)
    if st.button(label, key="danger-sure", type="primary", width="stretch"):
        with acting():
            toast(done)  # first, since acting may lead to another screen
            act()
        st.rerun()
    if st.button("Never mind", width="stretch"):
        st.rerun()
