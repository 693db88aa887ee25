"""Asks once more before what cannot be undone."""

from typing import Any

import streamlit as st

from matchreel_web.parts import Tap, say


def confirmed(label: str, question: str) -> bool:
    with st.expander(label):
        say(question)
        return st.button("Yes, " + label.casefold(), width="stretch")


def to_confirm(topic: str, tap: Tap | None) -> Any:
    """The row whose Remove was last tapped, until `sure` has its answer."""
    if tap:
        st.session_state[f"removing {topic}"] = tap.id
    return st.session_state.get(f"removing {topic}")


def sure(topic: str, question: str) -> bool:
    with st.container(border=True):
        say(question)
        yes = st.button("Yes, remove", type="primary", width="stretch")
        if st.button("Never mind", width="stretch"):
            del st.session_state[f"removing {topic}"]
            st.rerun()
    return yes
