"""The panel that asks for a reel: with taps, with the sentence that the bot takes, or both."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from matchreel.domain import limits, timecode
from matchreel.domain.match import Sport
from matchreel.domain.request import DEFAULT_SECONDS, US, PlayFilter, Request, Shape
from matchreel.sports import sport_in
from matchreel_web.feedback import acting
from matchreel_web.visit import Visit
from matchreel_web.widgets import as_label, bar, picture, say

LENGTHS = (30.0, DEFAULT_SECONDS, 120.0, 180.0)
SHAPES: dict[str, Shape | None] = {"As filmed": None, "Vertical": "vertical", "Square": "square"}
MOST_PEOPLE = 40
BOTH, OURS = "Both teams", "Our team"
WAITING_WORDS = "waiting words"


def show(visit: Visit, match_ids: Sequence[int], sport: Sport, *, season: bool = False) -> None:
    """Sensible choices are made already, so one tap will do."""
    seconds = st.segmented_control(
        "How long?",
        LENGTHS,
        default=DEFAULT_SECONDS,
        format_func=timecode.length,
        required=True,
        width="stretch",
    )
    if words := st.session_state.pop(WAITING_WORDS, None):
        st.session_state["sentence"] = words[: limits.REQUEST_CHARACTERS]
    with st.form("ask", border=False):
        sentence = st.text_input(
            "Anything special?",
            placeholder=sport.example,
            key="sentence",
            max_chars=limits.REQUEST_CHARACTERS,
        )
        with bar():
            asked = st.form_submit_button(
                "Make my reel", type="primary", width="stretch", disabled=not match_ids
            )
    if not match_ids:
        return
    with st.expander("More choices"):
        tapped = _choices(visit, match_ids, sport, Request(seconds, season=season))
    if asked:
        with acting():
            order(visit, match_ids, sport, sentence, None if tapped == Request() else tapped)


def sport_for(sentence: str, usual: Sport) -> Sport:
    return sport_in(sentence) or usual


def order(
    visit: Visit,
    match_ids: Sequence[int],
    sport: Sport,
    sentence: str,
    tapped: Request | None = None,
) -> None:
    club, season = visit.club, match_ids if tapped and tapped.season else ()
    if (named := sport_for(sentence, sport)) != sport and not season:
        sport, tapped = named, replace(tapped or Request(), wishes=(), only=False)
        club.reels.parse(sentence, sport)  # a refused sentence changes nothing
        club.matches.choose_sport(visit.member, sport, match_ids[0])
    match = club.matches.get(match_ids[0])
    visit.order(club.reels.plan(visit.member, sentence, sport, match, tapped=tapped, season=season))


def _choices(visit: Visit, match_ids: Sequence[int], sport: Sport, request: Request) -> Request:
    people = visit.club.notes.people(sport, match_ids)
    ranking = _ranking(sport, noted=bool(people))
    person = (
        st.pills("One player only?", people[:MOST_PEOPLE], format_func=as_label) if people else None
    )
    side = st.segmented_control(
        "Whose plays?", (BOTH, OURS), default=BOTH, required=True, width="stretch"
    )
    colour = _our_colour(visit, match_ids[-1]) if side == OURS else None
    shape = st.segmented_control(
        "Shape", list(SHAPES), default="As filmed", required=True, width="stretch"
    )
    ours = side == OURS and not person
    whose = PlayFilter(team=US if ours else None, person=person)
    wishes = [replace(whose, kind=kind) for kind in ranking]
    return replace(
        request,
        wishes=(*wishes, *([whose] if ours or person else [])),
        only=bool(person or ours),
        shape=SHAPES[shape],
        our_colour=colour,
    )


def _ranking(sport: Sport, *, noted: bool) -> list[str]:
    """The order of the taps is the ranking, which needs no dragging."""
    offered = {
        kind.name: kind
        for kind in sport.kinds
        if kind.worth > 1 and (noted or not (kind.stand_in or kind.told))
    }
    ranking = st.pills(
        "What first? Tap in order.",
        list(offered),
        selection_mode="multi",
        format_func=lambda name: offered[name].plural.capitalize(),
    )
    order = [f"{n}. {offered[name].plural.capitalize()}" for n, name in enumerate(ranking, 1)]
    say("  \u2192  ".join(order) or "Tap none, and I pick the best bits.", "faint")
    return ranking


def _our_colour(visit: Visit, match_id: int) -> str | None:
    match = visit.club.matches.get(match_id)
    if match.coming or not match.has_video:
        say("I will ask which team is yours once I have watched the match.", "faint")
        return None
    teams, ours = visit.club.pictures.teams(visit.member, match)
    if not teams:
        say("I could not tell the two teams apart, so the reel will have plays of both.", "faint")
        return None
    picture(f"/matches/{match_id}/teams.jpg", "Players of each team")
    return st.segmented_control(
        "Which team is yours?",
        teams,
        default=ours,
        format_func=lambda name: f"We're in {name}",
        width="stretch",
    )
