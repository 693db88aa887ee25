"""The page's own widgets. Streamlit reads its labels as Markdown, so whatever a user has typed is
shown through these, as text."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache
from html import escape
from typing import Any, Literal

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer
from streamlit.delta_generator import DeltaGenerator

Style = Literal["title", "section", "text", "faint", "note", "problem", "score"]
ROWS_AT_ONCE = 6


@dataclass(frozen=True)
class Row:
    id: str | float
    title: str
    detail: str = ""
    picture: str | None = None
    opens: bool = True
    actions: tuple[str, ...] = ()
    """The labels of buttons beside it."""
    badge: str = ""
    """On its picture."""
    seek: float | None = None
    """Where a tap takes the screen's video, in place of opening anything."""


@dataclass(frozen=True)
class Tile:
    id: str | int
    title: str
    detail: str
    picture: str | None
    badge: str = ""
    problem: str = ""
    chosen: bool | None = None
    """None where there is nothing to choose."""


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
    if text:
        st.html(f"<p {opening}>{escape(text)}</p>")


def as_label(text: str) -> str:
    """For Streamlit's own buttons, with nothing in it that Markdown would act on."""
    return re.sub(r"([!-/:-@\[-`{-~])", "\\\\\\1\u2060", text)


def picture(url: str, description: str) -> None:
    st.html(f'<img class="mr-picture" src="{escape(url)}" alt="{escape(description)}">')


def video(url: str, poster: str) -> None:
    sources = f'src="{escape(url)}" poster="{escape(poster)}"'
    st.html(f'<video class="mr-picture" {sources} controls playsinline preload="metadata"></video>')


def progress(key: str, doing: str, detail: str, share: float, seconds: float | None) -> None:
    """Given the `seconds` that are left, the bar moves on between one report and the next."""
    scripted("progress", key, None, doing=doing, detail=detail, share=share, seconds=seconds)


def still_url(fingerprint: str, second: float) -> str:
    return f"/videos/{fingerprint}/{int(second)}.jpg"


def bar() -> DeltaGenerator:
    """For a screen's main action, which stays under the thumb."""
    return st.container(key="bar", horizontal=True, vertical_alignment="bottom", wrap=False)


def tiles(key: str, listed: Sequence[Tile], layout: Literal["grid", "strip"]) -> Any:
    """Gives the id of one that has just been tapped."""
    return scripted("tiles", key, "tap", tiles=list(map(asdict, listed)), layout=layout)


def rows(key: str, listed: Sequence[Row], at_once: int = ROWS_AT_ONCE) -> Tap | None:
    tap = scripted("rows", key, "tap", rows=list(map(asdict, listed)), atOnce=at_once)
    return Tap(**tap) if tap else None


def tap_on(key: str) -> Tap | None:
    """On a list that is still to be drawn, so that one pass draws what the tap makes of it."""
    tap = st.session_state.get(key, {}).get("tap")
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
