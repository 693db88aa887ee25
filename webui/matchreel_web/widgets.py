"""The page's own widgets. Streamlit reads its labels as Markdown, so whatever a user has typed is
shown through these, as text."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache
from html import escape
from typing import Any, Literal

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

Style = Literal["title", "section", "text", "faint", "note", "problem"]
ROWS_AT_ONCE = 6


@dataclass(frozen=True)
class Row:
    id: str | float
    title: str
    detail: str = ""
    picture: str | None = None
    opens: bool = True
    action: str | None = None
    """The label of a button beside it."""


@dataclass(frozen=True)
class Tap:
    action: str
    """A row's action, or "open"."""
    id: Any


def say(text: str, style: Style = "text") -> None:
    opening = {
        "title": 'class="mr-title" role="heading" aria-level="1"',
        "section": 'class="mr-section" role="heading" aria-level="2"',
        "problem": 'class="mr-note mr-problem" role="alert"',
    }.get(style, f'class="mr-{style}"')
    st.html(f"<p {opening}>{escape(text)}</p>")


def picture(url: str, description: str) -> None:
    st.html(f'<img class="mr-picture" src="{escape(url)}" alt="{escape(description)}">')


def video(url: str, poster: str) -> None:
    sources = f'src="{escape(url)}" poster="{escape(poster)}"'
    st.html(f'<video class="mr-picture" {sources} controls playsinline preload="metadata"></video>')


def progress(doing: str, how_far: str, share: float) -> None:
    st.html(
        f'<div class="mr-part" role="status"><b>{escape(doing)}</b>'
        f'<div class="mr-bar"><div style="width: {share:.0%}"></div></div>'
        f'<span class="mr-faint">{escape(how_far)}</span></div>'
    )


def rows(key: str, listed: Sequence[Row], at_once: int = ROWS_AT_ONCE) -> Tap | None:
    tap = scripted("rows", key, "tap", rows=list(map(asdict, listed)), atOnce=at_once)
    return Tap(**tap) if tap else None


def handout(key: str, text: str, *, sendable: bool) -> None:
    scripted("handout", key, None, text=text, sendable=sendable)


def scripted(script: str, key: str, event: str | None, **data: object) -> Any:
    """Shows the part in `assets/SCRIPT.js`, and gives what it has just sent as `event`."""
    listening: dict[str, Any] = {f"on_{event}_change": lambda: None} if event else {}
    result = _component(script)(key=key, data=data, **listening)
    return result.get(event) if event else None


@cache
def _component(script: str) -> ComponentRenderer:
    module = f"import(location.origin + '/assets/{script}.js')"
    return st.components.v2.component(
        f"matchreel_{script}",
        js=f"const part = await {module};\nexport default part.default;\n",
        isolate_styles=False,
    )


def confirmed(label: str, question: str, key: str | None = None) -> bool:
    """Asks once more before what cannot be undone."""
    with st.expander(label):
        say(question)
        return st.button("Yes, " + label.casefold(), key=key, width="stretch")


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
