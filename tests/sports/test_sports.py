"""What holds for every sport: its examples are understood, and it is answered in its own terms."""

import re
import shutil

import pytest

from matchreel.domain.errors import MatchreelError
from matchreel.domain.match import EXAMPLE_NAME, HIGHLIGHT
from matchreel.domain.note import KICKOFF
from matchreel.domain.request import Request
from matchreel.editing.notes import apply_notes
from matchreel.notes.reader import read_notes
from matchreel.requests.reader import parse_request
from matchreel.sports import all_sports, play_cache, sport_named
from simulation.plays import match_of, play

TENNIS = sport_named("tennis")
every_sport = pytest.mark.parametrize("sport", all_sports(), ids=lambda sport: sport.name)


@every_sport
def test_its_examples_are_understood(sport):
    (note,) = read_notes(sport.note_example, sport).notes
    assert note.kind != HIGHLIGHT.name
    assert note.people == (EXAMPLE_NAME,)
    for request in (sport.example, *(text for _, text in sport.shortcuts)):
        assert parse_request(request, sport).stated.wishes


@every_sport
@pytest.mark.parametrize("time", ["5'", "2:35 pm"])
def test_the_note_that_a_warning_suggests_is_understood(sport, time):
    notes = read_notes(f"{time} {sport.kinds[0].label}", sport).notes
    (warning,) = apply_notes(match_of([play("build_up", 600)]), notes, Request(), sport).warnings
    suggested = re.search(r'such as "(.+)"', warning)[1]
    assert suggested.startswith(sport.start_name)
    assert [note.kind for note in read_notes(suggested, sport).notes] == [KICKOFF]


@every_sport
def test_a_refusal_shows_the_sports_own_note(sport):
    with pytest.raises(MatchreelError, match=sport.note_example):
        read_notes("hello", sport).usable()
    with pytest.raises(MatchreelError, match=sport.note_example.replace(EXAMPLE_NAME, "Zelda")):
        parse_request("90s of Zelda", sport)


@pytest.mark.parametrize("text", ["cut 20s", "cut", "drop"])
def test_a_tennis_question_has_no_word_of_soccers(text):
    with pytest.raises(MatchreelError) as question:
        parse_request(text, TENNIS)
    assert not re.search("goal|corner|half|kick", str(question.value))


def test_tennis_notes_have_no_halves_and_a_count_is_no_minute():
    notes = read_notes("5' rally\nHT\n3' rally\n12 rallies for Mia", TENNIS).notes
    assert [note.when.half for note in notes] == [None, None]


@pytest.mark.parametrize(
    ("edited", "stale"),
    [
        ("sports/tennis/commentary.txt", ["tennis"]),
        ("sports/broadcast/replays.py", ["soccer"]),
        ("signals/series.py", ["soccer", "american-football", "tennis"]),
    ],
)
def test_cached_plays_go_stale_only_with_code_that_the_sport_uses(tmp_path, edited, stale):
    for folder in ("sports", "domain", "signals"):
        shutil.copytree(play_cache.ENGINE / folder, tmp_path / folder)
    with (tmp_path / edited).open("a") as file:
        file.write("# a comment\n")
    names = [sport.name for sport in all_sports()]
    changed = [n for n in names if play_cache.rules_hash(n, tmp_path) != play_cache.rules_hash(n)]
    assert changed == stale
