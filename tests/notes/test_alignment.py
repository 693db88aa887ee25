"""Notes meet the video: whichever clock they are on, each gets a clip of its moment."""

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import matchreel
from matchreel.domain import timecode
from matchreel.domain.cut_list import Draft
from matchreel.domain.errors import RequestError
from matchreel.domain.footage import Footage
from matchreel.domain.match import ClockRun
from matchreel.domain.note import Note, When
from matchreel.domain.request import Corrections, Request
from matchreel.editing.corrections import edit
from matchreel.editing.notes import apply_notes
from matchreel.notes.reader import read_notes
from matchreel.rendering.captions import captions_of
from matchreel.requests.echo import echo
from matchreel.requests.reader import parse_request
from matchreel.sports.soccer import SPORT
from simulation.film import sample_game
from simulation.game import Game
from simulation.measured import footage
from simulation.view import View
from tests.command import run_matchreel

HALF_MINUTES, TICK = 10, "'"
NAMES = ("Ana", "Bea", "Cleo", "Dana", "Eve", "Fay")


def half(game, first):
    game.kick_off(first, 12).midfield(130).miss(0).midfield(90).goal(first).midfield(75)
    return game.corner(1).midfield(150)


@cache
def game():
    return half(half(Game(2).warm_up(150), 0).interval(240), 1)


@cache
def events():
    """Each with its half, its second in the video and its seconds since that half began."""
    starts = game().times("kickoff")[::2]
    return [
        (kind, number, second, second - starts[number - 1])
        for second, kind, _ in game().events
        if kind in ("shot", "goal", "corner")
        for number in [1 + (second > starts[1])]
    ]


@cache
def match(spans=None):
    return SPORT.read_match(footage(View(game()), spans), Request())


def cut(notes, ask="2 min", found=None):
    written = read_notes(notes, SPORT).notes
    message = parse_request(ask, SPORT, [name for note in written for name in note.people])
    draft = Draft(message.following(Request()), notes=written)
    return edit(found or match(), [], draft, Corrections(), SPORT).cut_list


def notes_timed(written):
    lines = zip(events(), NAMES, strict=True)
    return "\n".join(f"{written(*event[1:])} {event[0]} {name}" for event, name in lines)


def shown_by_name(cut_list, offset=0):
    return [
        name
        for (_, _, second, _), name in zip(events(), NAMES, strict=True)
        for clip in cut_list.clips
        if name in clip.play.people and clip.start + 2 <= second - offset <= clip.end - 1
    ]


def minute(number, _second, since, late=0):
    return f"{HALF_MINUTES * (number - 1) + int(since + late) // 60 + 1}'"


def stamp(second):
    """The video starts at 10:27:30."""
    time = datetime(2026, 9, 12, 10, 27, 30) + timedelta(seconds=second)
    return f"{time:%d/%m/%Y, %H:%M} - Sam:"


def filmed_at(time):
    found = match()
    part = replace(found.footage.parts[0], recorded_at=time)
    return replace(found, footage=Footage((part,), None))


FORMS = {
    "minutes": minute,
    "minutes off a watch": lambda *event: minute(*event, late=-60),
    "late minutes": lambda *event: minute(*event, late=35),
    "minutes of each half": lambda n, _, since: (
        f"{('1st', '2nd')[n - 1]} half {since // 60 + 1:.0f} min"
    ),
    "a stopwatch": lambda n, _, since: timecode.position(60 * HALF_MINUTES * (n - 1) + since + 3),
    "places in the video": lambda _n, second, _: timecode.position(second),
}


@pytest.mark.parametrize("written", FORMS.values(), ids=FORMS)
def test_each_note_gets_its_own_moment(written):
    assert shown_by_name(cut(notes_timed(written))) == list(NAMES)


def test_a_chat_is_timed_by_its_kick_off_message_or_by_the_camera():
    chat = notes_timed(lambda _n, second, _: stamp(second + 20))
    kickoff = f"{stamp(0)} kick off soon\n{stamp(game().times('kickoff')[0] + 5)} KO!\n"
    assert shown_by_name(cut(kickoff + chat)) == list(NAMES)

    began = datetime(2026, 9, 12, 10, 27, 30).astimezone(UTC)
    ended = began + timedelta(seconds=game().seconds)
    for time in (began, began - timedelta(hours=2), ended):
        assert shown_by_name(cut(chat, found=filmed_at(time))) == list(NAMES)
    assert 'add a note such as "kick-off 2:30 pm"' in cut(chat).warnings[0]


def test_a_kick_off_that_the_user_gives_overrules_the_detected_one():
    found = match()
    early = replace(found, periods=(replace(found.periods[0], start=0), found.periods[1]))
    notes, kickoff = notes_timed(minute), timecode.position(game().times("kickoff")[0])
    assert "Ana" not in shown_by_name(cut(notes, found=early))
    assert shown_by_name(cut(f"kick-off at {kickoff}\n{notes}", found=early)) == list(NAMES)


def test_a_clock_on_screen_needs_no_kick_off():
    first, second = game().times("kickoff")[::2]
    runs = ClockRun(0, second, -first, 1), ClockRun(second, game().seconds, 600 - second, 2)
    found = replace(match(), clock=runs, periods=(replace(match().periods[0], start=0),))
    assert shown_by_name(cut(notes_timed(minute), found=found)) == list(NAMES)


@pytest.mark.parametrize(("number", "filmed"), [(1, NAMES[:3]), (2, NAMES[3:])])
def test_a_whole_matchs_notes_with_a_video_of_one_half(number, filmed):
    start = int(game().times("kickoff")[2 * number - 2]) - 10
    found = match(((start, min(start + 600, game().seconds)),))
    names = {event[0]: name for event, name in zip(events(), NAMES, strict=True) if name in filmed}
    notes = notes_timed(minute).split("\n")
    # The halves are scripted alike, so the other's notes are moved off their events.
    notes = [
        n if n.split()[-1] in filmed else f"{int(n.partition(TICK)[0]) - 1}' card" for n in notes
    ]
    cut_list = cut("\n".join(notes), found=found)
    assert shown_by_name(cut_list, start) == list(names.values())
    assert any(note.startswith("Noted, but not in this video") for note in cut_list.warnings)


def test_a_noted_goal_is_confirmed_and_a_note_with_no_play_gets_a_clip():
    _, *goal = events()[1]
    clips = cut(f"{minute(*goal)} goal Mia\n2' yellow card Zoe", "40s").clips
    card, *_, confirmed, other = (c.play for c in clips if c.play.noted or c.play.kind.scores)
    assert (confirmed.label, confirmed.team, other.label) == ("goal", "red", "likely goal")
    assert (card.kind.name, card.minute) == ("card", "2'")
    assert 15 <= card.moment - game().times("kickoff")[0] <= 125


def test_asking_by_person_and_by_event():
    notes = notes_timed(minute).replace("Ana", "Mia Novak").replace("Eve", "Mia, assist Bea")
    notes += "\n16' great save Will"

    def people(ask):
        return [clip.play.people[:1] for clip in cut(notes, ask).clips]

    assert people("90s of Mia") == [("Mia Novak",), ("Mia",)]
    assert people("novak's shots only") == [("Mia Novak",)]
    assert people("only Bea's goals") == [("Bea",)]
    assert people("30s of bea") == [("Bea",), ("Mia",)]
    assert people("10s, Cleo first") == [("Cleo",)]
    assert len(people("60s, Cleo first")) > 3
    assert people("only second-half corners") == [("Fay",)]
    assert people("all saves") == people("I will have 20s of Will") == [("Will",)]
    assert ("Bea",) not in people("60s, no Bea")


def test_two_scorers_in_one_minute_each_have_a_goal():
    for name in ("Mia", "Zoe"):
        (clip,) = cut("5' goal Mia\n5' goal Zoe", f"only {name}'s goals").clips
        assert clip.play.people == (name,)


def test_names_are_shown_only_on_request():
    notes = notes_timed(minute)
    for ask, named in (("20s of Bea", False), ("20s of Bea, with names", True)):
        cut_list = cut(notes, ask)
        (clip,) = cut_list.clips
        words = str(captions_of(clip, cut_list)), clip.play.description
        assert ["Bea" in text for text in words] == [named, named]


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("90s of Mia", "90 s, only Mia's plays"),
        ("Mia first", "60 s, Mia's plays first"),
        ("2 min of my daughter mia", "2 min, only Mia's plays"),
        ("mias goals and shots", "60 s, only Mia's goals, then Mia's chances"),
        ("goals by Zoe, then corners", "60 s, Zoë's goals first, then corners"),
        ("Mia and Zoë, max 30s", "30 s, only Mia's plays, then Zoë's plays"),
        ("30s of Mia and Max", "30 s, only Mia's plays, then Max's plays"),
        ("30s of Max", "30 s, only Max's plays"),
        ("all saves this season", "all saves, the whole season"),
        ("all Mia's goals this season", "all Mia's goals, the whole season"),
        ("every corner, 2 min", "2 min, corners first"),
        ("second-half corners", "60 s, corners first, second half"),
        ("goals with replays, no names", "60 s, goals first, with replays"),
    ],
)
def test_requests_that_name_people(typed, understood):
    message = parse_request(typed, SPORT, ["Mia Novak", "Zoë", "Max"])
    assert echo(message.stated, message.corrections, SPORT) == understood


def test_an_unknown_name_asks_for_notes():
    with pytest.raises(RequestError, match="23' goal Priya"):
        parse_request("90s of Priya", SPORT)


@settings(max_examples=15)
@given(
    st.lists(
        st.tuples(st.integers(1, 22), st.sampled_from(["goal", "shot", "corner", "card", "pen"])),
        max_size=25,
    )
)
def test_plays_never_overlap_and_no_one_who_was_filmed_is_lost(written):
    notes = [f"{at}' {kind} {chr(65 + n)}ora" for n, (at, kind) in enumerate(written)]
    draft = Draft(Request(), notes=read_notes("\n".join(notes), SPORT).notes)
    plays = edit(match(), [], draft, Corrections(), SPORT).match.plays
    assert all(a.end <= b.start + 1e-6 for a, b in pairwise(plays))
    assert all(p.start <= p.core[0] <= p.moment <= p.core[1] <= p.end for p in plays if p.noted)
    filmed = {note.people[0] for note in draft.notes if note.when.seconds < 18 * 60}
    assert filmed <= {name for play in plays for name in play.people}


@pytest.mark.slow
def test_on_the_command_line(sample, tmp_path):
    notes, cuts = tmp_path / "notes.txt", tmp_path / "cuts.json"
    notes.write_text("Rovers v Town\r\n1' shot Zoë\r\n2' goal Mia\r\n", "utf-16")
    result = run_matchreel("summarize", sample, "--notes", notes, "--ask", "of Mia", "--cuts", cuts)
    assert '"Rovers v Town": no event' in result.stdout
    (clip,) = json.loads(cuts.read_text())["clips"]
    assert (clip["kind"], clip["confidence"], clip["people"]) == ("goal", 1, ["Mia"])

    run_matchreel("summarize", sample, "--ask", "shorter", "--cuts", cuts)  # the notes still hold
    assert [clip["people"] for clip in json.loads(cuts.read_text())["clips"]] == [["Mia"]]
    listed = json.loads(run_matchreel("notes", notes, "--json").stdout)
    assert [line["kind"] for line in listed] == [None, "chance", "goal"]
    refusal = run_matchreel("summarize", sample, "--notes", tmp_path / "lost.txt", "--cuts", cuts)
    assert (refusal.returncode, refusal.stderr.count("\n")) == (1, 1)


@pytest.mark.slow
@pytest.mark.parametrize(("late", "clock_error"), [(0, -60), (40, 60), (20, 0)])
def test_a_live_tap_finds_its_goal(sample, late, clock_error):
    match, noon = matchreel.find_plays([sample]), datetime(2025, 5, 3, 12).astimezone()
    parts = (replace(match.footage.parts[0], recorded_at=noon),)
    match = replace(match, footage=replace(match.footage, parts=parts))
    (scored,) = sample_game().times("goal")
    tap = Note(When("tap", round(12 * 3600 + scored + late + clock_error)), "goal", people=("Leo",))
    plays = apply_notes(match, [tap], Request(), SPORT).plays
    assert [(p.people, p.holds(scored)) for p in plays if p.kind.scores] == [(("Leo",), True)]
