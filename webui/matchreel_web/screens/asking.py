"""The panel that asks for a reel: with taps, with the sentence that the bot takes, or both."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from matchreel.domain import limits, timecode
from matchreel.domain.cut_list import Draft
from matchreel.domain.errors import RequestError
from matchreel.domain.kit import team_in
from matchreel.domain.match import Sport
from matchreel.domain.request import DEFAULT_SECONDS, US, PlayFilter, Request, Shape
from matchreel.editing.season import Fixture
from matchreel.jobs.orders import Order
from matchreel.library.match_notes import MatchNotes
from matchreel.requests.reader import parse_request
from matchreel.sports import sport_in
from matchreel_web.parts import picture, say
from matchreel_web.visit import Visit, go, refusals

LENGTHS = (30.0, DEFAULT_SECONDS, 120.0, 180.0)
SHAPES: dict[str, Shape | None] = {"As filmed": None, "Vertical": "vertical", "Square": "square"}
MOST_PEOPLE = 24
BOTH, OURS = "Both teams", "Our team"


def show(visit: Visit, match_ids: Sequence[int], sport: Sport, *, season: bool = False) -> None:
    seconds = st.segmented_control(
        "How long?",
        LENGTHS,
        default=DEFAULT_SECONDS,
        format_func=timecode.length,
        required=True,
        width="stretch",
    )
    notes = MatchNotes(visit.site.library, sport.name)
    people = notes.people(match_ids)
    ranking = _ranking(sport, noted=bool(people))
    person = st.pills("One player only?", people[:MOST_PEOPLE]) if people else None
    ours = (
        st.segmented_control(
            "Whose plays?", (BOTH, OURS), default=BOTH, required=True, width="stretch"
        )
        == OURS
    )
    colour = _our_colour(visit, match_ids[-1]) if ours else None
    shape = st.segmented_control(
        "Shape", list(SHAPES), default="As filmed", required=True, width="stretch"
    )
    with st.form("ask", border=False):
        sentence = st.text_input(
            "Or say it in your own words",
            placeholder=sport.example,
            max_chars=limits.REQUEST_CHARACTERS,
        )
        asked = st.form_submit_button("Make my reel", type="primary", width="stretch")
    if not asked:
        return

    ours = ours and not person
    whose = PlayFilter(team=US if ours else None, person=person)
    wishes = [replace(whose, kind=kind) for kind in ranking]
    tapped = Request(
        seconds=seconds,
        wishes=(*wishes, *([whose] if ours or person else [])),
        only=bool(person),
        season=season,
        shape=SHAPES[shape],
        our_colour=colour,
    )
    with refusals():
        if (named := sport_in(sentence)) and named != sport and not season:
            sport, tapped = named, replace(tapped, wishes=(), only=False)
            visit.site.matches.set_sport(match_ids[0], sport.name)
            visit.site.sports.choose(visit.member.id, sport)
        message = parse_request(sentence, sport, notes.people())
        request = message.following(tapped)
        if ours and request.wishes != tapped.wishes:  # "corners first" is still about our team
            typed = (replace(wish, team=wish.team or US) for wish in request.wishes)
            request = replace(request, wishes=(*typed, PlayFilter(team=US)))
        if person and request.wishes != tapped.wishes:
            typed = (replace(wish, person=wish.person or person) for wish in request.wishes)
            request = replace(
                request, wishes=(*typed, *([] if request.only else [whose])), only=True
            )
        if request.season:
            match_ids = [match.id for match in visit.site.matches.season(sport.name)]
        if not match_ids:
            raise RequestError("The club has no matches from this season yet.")
        go(
            reel=visit.order(
                match_ids, Order(Draft(request), message.corrections, sport=sport.name)
            )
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
    if visit.site.board.intake([match_id]):
        say("I will ask which team is yours once I have watched the match.", "faint")
        return None
    fixture: Fixture = visit.desk([match_id]).latest()
    teams, known = fixture.match.teams, fixture.known.our_colour
    if not teams:
        say("I could not tell the two teams apart, so the reel will have plays of both.", "faint")
        return None
    picture(f"/matches/{match_id}/teams.jpg", "Players of each team")
    before = team_in(known, teams) if known else None
    return st.segmented_control(
        "Which team is yours?",
        [team.name for team in teams],
        default=before.name if before else None,
        format_func=lambda name: f"We're in {name}",
        width="stretch",
    )
