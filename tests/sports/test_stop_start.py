"""Asking and correcting in the sports whose plays have waiting between them."""

from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matchreel.domain.cut_list import Draft
from matchreel.domain.errors import RequestError
from matchreel.domain.match import Mark
from matchreel.domain.request import Request
from matchreel.editing.corrections import edit
from matchreel.editing.marks import apply_marks
from matchreel.editing.notes import apply_notes
from matchreel.notes.reader import read_notes
from matchreel.requests.echo import echo
from matchreel.requests.reader import parse_request
from matchreel.sports import sport_named
from simulation.plays import match_of, play

SOCCER, TENNIS, GRIDIRON = map(sport_named, ("soccer", "tennis", "gridiron"))


def game(sport, *plays):
    """Each play is a kind, its seconds and the wait after it."""
    stretches = [
        stretch
        for kind, seconds, wait in plays
        for stretch in (
            replace(play("goal", seconds, seconds - 1), kind=sport.kind(kind), description=kind),
            play("stoppage", wait),
        )
    ]
    match = match_of(stretches)
    return replace(match, plays=match.plays[::2], teams=())


def reel(match, sport, *messages):
    draft, marks = Draft(Request()), []
    for text in messages:
        message = parse_request(text, sport)
        draft = draft if message.follows else Draft(Request())
        draft = replace(draft, request=message.following(draft.request))
        made = edit(match, marks, draft, message.corrections, sport)
        draft, marks = made.draft, marks + made.marks
    return made.cut_list


SET = game(TENNIS, ("rally", 4, 7), ("missed_serve", 3, 1), ("rally", 13, 20), ("rally", 6, 9))
DRIVE = game(GRIDIRON, ("long_run", 13, 9), ("long_pass", 12, 9), ("punt", 50, 9), ("sack", 9, 2))


@given(st.lists(st.floats(0, 62.9), max_size=5))
def test_an_added_moment_is_shown_and_takes_nothing_from_any_point(times):
    marks = [Mark(SET.footage.spot(time), None, "add") for time in times]
    plays = apply_marks(SET, marks, TENNIS).plays
    for point in SET.plays:
        (same,) = (p for p in plays if p.start <= point.start and point.end <= p.end)
        assert (same.kind, same.description) == (point.kind, point.description)
    assert all(any(p.holds(time) for p in plays) for time in times)
    assert all(one.end <= other.start for one, other in pairwise(plays))


def test_a_note_names_a_whole_point():
    notes = read_notes("0:20 in the video rally Mia", TENNIS).notes
    plays = apply_notes(SET, notes, Request(), TENNIS).plays
    assert [(p.start, p.end) for p in plays] == [(p.start, p.end) for p in SET.plays]
    assert [p.people for p in plays] == [(), (), ("Mia",), ()]


def test_the_play_that_was_asked_for_is_not_halved_to_fill_the_reel():
    run, filler = reel(DRIVE, GRIDIRON, "20s, long runs first").clips
    assert (run.play.kind.name, run.seconds + filler.seconds) == ("long_run", pytest.approx(20))
    assert run.seconds >= 12
    assert [clip.seconds for clip in reel(DRIVE, GRIDIRON, "15s, long runs").clips] == [11, 4]


@pytest.mark.parametrize(
    ("match", "sport", "text", "seconds"),
    [
        (SET, TENNIS, "the match without the waiting", [4, 13, 6]),
        (DRIVE, GRIDIRON, "All the plays please", [13, 12, 50, 9]),
        (DRIVE, GRIDIRON, "every play, we won 42-14", [13, 12, 50, 9]),
        (SET, TENNIS, "13s, only long rallies, we won 6-3, 7-5", [13]),
    ],
)
def test_requests_as_people_type_them(match, sport, text, seconds):
    cut_list = reel(match, sport, text)
    assert [clip.seconds for clip in cut_list.clips] == pytest.approx(seconds)
    assert cut_list.warnings == ()


@pytest.mark.parametrize(
    ("correction", "ask", "kinds"),
    [
        ("1 is not a run", "3 min", ["other", "long_pass", "punt", "sack"]),
        ("2 is a touchdown", "all the passes", ["touchdown"]),
        ("2 is a touchdown", "2 is not a touchdown", ["long_run", "long_pass", "punt", "sack"]),
    ],
)
def test_a_coachs_corrections(correction, ask, kinds):
    clips = reel(DRIVE, GRIDIRON, "3 min", correction, ask).clips
    assert [clip.play.kind.name for clip in clips] == kinds


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Max is in black, Will in white", "60 s, Max is in black, Will is in white"),
        ("amber wears red", "60 s, Amber is in red"),
        ("2 min max in white", "2 min, only white's plays"),
        ("90s without the waiting", "90 s"),
    ],
)
def test_what_is_understood(text, said):
    message = parse_request(text, TENNIS)
    assert echo(message.stated, message.corrections, TENNIS) == said


@pytest.mark.parametrize(
    ("sport", "text", "reply"),
    [
        (SOCCER, "long passes first, then sacks", 'for Soccer; could you add "American football"'),
        (SOCCER, "longest rally", 'add "Tennis"'),
        (TENNIS, "60s, goals first", 'for Tennis; could you add "Soccer"'),
        (TENNIS, "20s shortest rallies first", "only put the longest first"),
        (TENNIS, "short rallies", "only put the longest first"),
    ],
)
def test_a_request_that_does_not_suit_the_sport_is_answered_in_its_terms(sport, text, reply):
    with pytest.raises(RequestError, match=reply):
        parse_request(text, sport)
