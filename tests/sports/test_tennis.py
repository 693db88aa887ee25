"""Tennis, from the court's lines to the reel."""

import re
from dataclasses import replace
from itertools import pairwise, product

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import matchreel
from benchmarks.tennis import HITS, tally
from benchmarks.tennis_assembly import TENNIS
from matchreel.domain.errors import VideoError
from matchreel.domain.footage import Footage
from matchreel.domain.request import Request
from matchreel.domain.signals import Signals
from matchreel.settings import Settings
from matchreel.signals.sound import sound_of
from matchreel.signals.viterbi import best_segments
from matchreel.sports.tennis import views
from matchreel.sports.tennis.court import MARKINGS, find_court
from matchreel.sports.tennis.evidence import Evidence
from matchreel.sports.tennis.phases import find_phases
from matchreel.sports.tennis.phrases import (
    BACK,
    FORWARD,
    NET,
    Phrase,
    observed_phrases,
    smoothed_zones,
)
from matchreel.sports.tennis.pipeline import read_match
from matchreel.sports.tennis.players import FAR, PlayerTracks
from matchreel.sports.tennis.sound import find_hits_and_applause
from simulation import sounds
from simulation.measured import source
from simulation.shared import settings_for
from simulation.tennis import (
    Tennis,
    clapping,
    empty_court,
    measured,
    muted,
    phone_view,
    pop,
    random_match,
    tennis_film,
)
from tests.conftest import needs_shared
from tests.playback import watch

COURT = phone_view(height=5)
MIA_AND_ZOE = Request(wearing=(("Mia", "white"), ("Zoe", "red")))


@pytest.fixture
def _court(monkeypatch):
    """Worked-out signals have no video to find the lines in."""
    monkeypatch.setattr(views, "court_at", lambda *_: COURT)


def spans(match, kind="rally"):
    return [(play.start, play.end) for play in match.plays if play.kind.name == kind]


@pytest.mark.parametrize(
    ("court", "size_wh"),
    [
        (phone_view(), (960, 540)),
        (phone_view(height=2.2, behind=6, aside=1), (960, 540)),
        (phone_view(height=11, behind=20, focal=1.4), (960, 540)),
        (phone_view(height=4, behind=8, focal=0.5), (540, 960)),
    ],
    ids=["fence", "tripod", "stand", "upright"],
)
def test_the_court_is_found_to_half_a_metre(court, size_wh):
    found = find_court(cv2.cvtColor(empty_court(court, size_wh), cv2.COLOR_RGB2GRAY))
    near_half = MARKINGS[[1, 3]]
    assert np.abs(found.places(court.shown(near_half)) - near_half).max() < 0.5


def test_other_lines_are_no_court():
    blank = np.full((540, 960), 90, np.uint8)
    box = cv2.rectangle(blank.copy(), (200, 150), (800, 450), 255, 3)
    stripe = cv2.line(box.copy(), (0, 540), (300, 330), 255, 11)
    noise = np.random.default_rng(0).integers(0, 256, blank.shape, np.uint8)
    assert [find_court(picture) for picture in (blank, box, stripe, noise)] == [None] * 4


@pytest.mark.parametrize("beat", [1.1, 1.5, 2.2])
def test_hits_are_counted_without_bounces_squeaks_or_wind(beat):
    hits = 3 + beat * np.arange(6)
    placed = [(time, pop(index % 2)) for index, time in enumerate(hits)]
    placed += [(time - 0.4 * beat, 0.2 * pop(index % 2)) for index, time in enumerate(hits[1:], 1)]
    placed += [(0.3 + 0.55 * n, 0.4 * pop(0)) for n in range(4)]
    placed += [(time + 0.8, sounds.whistle(seconds=0.05)) for time in hits]
    heard = find_hits_and_applause(
        sound_of(sounds.mixed(16, [*placed, (2, 0.06 * sounds.gust(9))]))
    )
    assert heard.hits(0, 16) == pytest.approx(hits, abs=0.11)


@pytest.mark.parametrize(
    ("sound", "applause"),
    [(clapping(3), True), (clapping(0.8), False), (sounds.gust(3), False), (pop(0), False)],
    ids=["applause", "grunt", "wind", "hit"],
)
def test_applause_is_told_from_other_sounds(sound, applause):
    assert (
        find_hits_and_applause(sound_of(sounds.mixed(8, [(2, sound)]))).applauded(0, 8) == applause
    )


@given(st.integers(0, 10**6), st.integers(1, 6))
def test_the_search_finds_the_best_of_all_parses(seed, units):
    rng = np.random.default_rng(seed)
    scores = [rng.normal(size=(units, longest)) for longest in (1, 3)]
    transitions, (opening, closing) = rng.normal(size=(2, 2, 2))

    def total(segments):
        states = [state for state, *_ in segments]
        emitted = sum(scores[state][last - 1, last - first - 1] for state, first, last in segments)
        moves = sum(transitions[pair] for pair in pairwise(states))
        return opening[states[0]] + emitted + moves + closing[states[-1]]

    def parses(first):
        if first == units:
            yield []
        for state, length in product((0, 1), range(1, units - first + 1)):
            if length <= scores[state].shape[1]:
                yield from ([(state, first, first + length), *r] for r in parses(first + length))

    found = best_segments(scores, transitions, opening, closing)
    best = max(map(total, parses(0)))
    assert total([(one.state, one.first, one.last) for one in found]) == pytest.approx(best)


def evidence_of(*stretches):
    """Each is its seconds, a step's evidence of a rally and of a replay, and if a cut opens it."""
    steps = [5 * seconds for seconds, *_ in stretches]
    rally, replay = (np.repeat([one[index] for one in stretches], steps) for index in (1, 2))
    cut, ticks = np.zeros(len(rally)), np.zeros(2 * len(rally))
    cut[np.cumsum([0, *steps[:-1]])] = [one[3] for one in stretches]
    return Evidence(rally, replay, cut, np.zeros(len(rally), int), ticks, ticks > 0)


STILL, PLAYING, SLOWED = (-0.6, -0.2), (0.5, -0.2), (0.03, 0.2)


@pytest.mark.parametrize(
    ("stretches", "expected"),
    [
        ([(4, *PLAYING, 0), (1, *STILL, 0), (5, *PLAYING, 0)], "rally"),
        ([(6, *STILL, 0), (1, *PLAYING, 0), (7, *STILL, 0)], "break"),
        ([(6, *PLAYING, 0), (6, *PLAYING, 1)], "rally rally"),
        ([(6, *PLAYING, 0), (10, *SLOWED, 1), (8, *STILL, 1)], "rally replay break"),
    ],
    ids=["a lull", "a twitch", "an edit", "a replay"],
)
def test_scenes_go_by_their_lengths_and_cuts(stretches, expected):
    assert [scene.kind.name for scene in find_phases(evidence_of(*stretches))] == expected.split()


@given(
    st.lists(
        st.tuples(st.integers(1, 9), *[st.floats(-1, 1)] * 2, st.booleans()), min_size=1, max_size=6
    )
)
def test_scenes_cover_any_file_without_overlap(stretches):
    scenes = find_phases(evidence_of(*stretches))
    assert [scene.start for scene in scenes] == [0, *(scene.end for scene in scenes[:-1])]
    assert scenes[-1].end == pytest.approx(sum(seconds for seconds, *_ in stretches), abs=0.21)


def test_one_stray_box_is_no_approach_to_the_net():
    depth = np.array([13, 13, 2, 13, 12, 10, 7, 4.0])
    assert smoothed_zones(0 * depth, depth).tolist() == [BACK] * 6 + [FORWARD] * 2


@pytest.mark.parametrize(
    ("depths", "comes_in"), [([12, 12, 8, 13, 13], False), ([12, 12, 12, 11, 7], True)]
)
def test_whoever_comes_to_the_net_stays_there(depths, comes_in):
    far = np.column_stack([[4, 4.5, 4.5, 0, 0], np.negative(depths)])
    place = np.array([[(0, 13)] * 5, far])
    players = PlayerTracks(np.zeros((2, 5), int), place, np.ones((2, 5)), np.zeros((2, 5, 5, 2)))
    assert (Phrase(NET, FAR) in observed_phrases(players, np.zeros(0), 5, (None, None))) == comes_in


@pytest.mark.usefixtures("_court")
def test_points_and_missed_serves_are_found_and_most_points_without_sound():
    game = random_match(21, 8)
    footage, truth = measured(game, COURT), [(rally.start, rally.end) for rally in game.rallies]
    match = read_match(footage, Request())
    assert tally(spans(match), truth)["found"] == len(spans(match)) == 8
    faults = spans(match, "missed_serve")
    assert tally(faults, game.faults)["found"] == len(faults) == len(game.faults) > 0
    assert all(one.end <= other.start for one, other in pairwise(match.plays))
    assert tally(spans(read_match(muted(footage), Request())), truth)["found"] >= 6


@pytest.mark.usefixtures("_court")
def test_a_short_point_is_no_fault_because_the_serve_changes_sides():
    game = Tennis().point(2).wait(3).fault().point(2).wait(3)
    match = read_match(measured(game, COURT), Request())
    assert [(play.kind.name, play.minute) for play in match.plays] == [
        ("rally", "Point 1"),
        ("missed_serve", "Point 2"),
        ("rally", "Point 2"),
    ]


@pytest.mark.usefixtures("_court")
def test_names_follow_the_clothes_through_a_change_of_ends():
    game = Tennis().point(6, at_the_net=0).change_ends().point(6, at_the_net=0).wait(2)
    footage = measured(game, COURT)
    match = read_match(footage, MIA_AND_ZOE)
    assert {team.name for team in match.teams} == {"white", "red"}
    assert [play.description.split()[0] for play in match.plays] == ["Mia", "Zoe"]
    assert all("to the net" in play.description for play in match.plays)
    assert [play.origin for play in match.plays] == ["net_play"] * 2

    strangers = read_match(footage, Request(wearing=(("Ana", "green"),)))
    assert all(play.description.startswith("The near player") for play in strangers.plays)
    assert "Ana" in strangers.warnings[0]


@pytest.mark.usefixtures("_court")
def test_a_stroke_is_named_only_for_a_player_whose_hand_is_known(tmp_path):
    game = Tennis(seed=11, reach=4.5).point(4).wait(2)
    assert game.places(game.rallies[0].hits[2])[0, 0] > 3.5, "Mia runs to her right"
    footage, strokes = measured(game, COURT), []
    for line in ("A point.", "Mia is right-handed", "mia plays left handed."):
        (tmp_path / "club.txt").write_text(line)
        (play,) = read_match(footage, MIA_AND_ZOE, tmp_path / "club.txt").plays
        strokes.append([word for word in ("forehand", "backhand") if word in play.description])
    assert strokes == [[], ["forehand"], ["backhand"]]


def test_without_lines_rallies_are_found_and_no_place_is_claimed(monkeypatch):
    monkeypatch.setattr(views, "court_at", lambda *_: None)
    match = read_match(measured(Tennis().point(6, at_the_net=0).wait(3), COURT), Request())
    (play,) = match.plays
    assert play.origin is None
    assert "player" not in play.description
    assert "lines" in match.warnings[0]


@pytest.mark.usefixtures("_court")
def test_each_file_is_read_apart_and_one_without_tennis_is_named():
    rally, idle = (measured(game, COURT) for game in (Tennis().point(6), Tennis().wait(9)))
    parts = source(idle.seconds), source(rally.seconds - 0.5, 1)
    match = read_match(
        Footage(parts, lambda: Signals.joined([idle.signals, rally.signals])), Request()
    )
    (play,) = match.plays
    assert idle.seconds < play.start < play.end <= idle.seconds + parts[1].seconds
    assert match.warnings == ("I found no rally in part0.mp4, so I left it out.",)
    nobody = replace(idle.signals, people=idle.signals.people[:0])
    for footage in (idle, Footage(idle.parts, lambda: nobody)):
        with pytest.raises(VideoError, match="no rally"):
            read_match(footage, Request())


@pytest.mark.slow
def test_a_film_gives_the_reels_that_are_asked_for(tmp_path, monkeypatch):
    short, long, at_the_net = rallies = tennis_film(video := tmp_path / "match.mp4")

    def shown(ask, reel=None):
        clips = matchreel.summarize([video], ask, reel, sport="tennis").clips
        middles = [(clip.start + clip.end) / 2 for clip in clips]
        return [next(r for r in rallies if r.start < middle < r.end) for middle in middles]

    plays = matchreel.find_plays([video], sport="tennis").plays
    assert (
        np.abs(
            [(p.start - r.start, p.end - r.end) for p, r in zip(plays, rallies, strict=True)]
        ).max()
        < 2
    )
    assert all(f"{len(r.hits)} shots" in p.description for p, r in zip(plays, rallies, strict=True))
    assert shown("all the points") == shown("2 min") == [short, long, at_the_net]
    assert shown("15s, longest rallies first") == [long]
    assert shown("8s, net play", tmp_path / "reel.mp4") == [at_the_net]
    assert watch(tmp_path / "reel.mp4").sound.any()

    monkeypatch.setenv("MATCHREEL_COMMENTARY", str(tmp_path / "overruled.txt"))
    settings = Settings(commentary=tmp_path / "club.txt")
    for sentence in ("What a rally!", "Oh, what a point!"):
        (tmp_path / "club.txt").write_text(sentence)
        match = matchreel.find_plays([video], sport="tennis", settings=settings)
        assert match.plays[0].description == sentence


SEEN = {
    "amateur_wall_practice": ("long", "serve|net|far player"),
    "atp_london_rally": ("rally", "serve|net|long"),
    "atp_miami_rally": ("short", "serve|long"),
    "atp_paris_long_rally": ("near player.* the net", "short|baseline|far player serves"),
    "atp_paris_rally_mute_b": ("near player serves.* long", "net|shots|applause"),
    "atp_shanghai_serve": ("near player serves", "net|long"),
}
"""What each clip's sentence must and must not say, model-labelled from the frames."""


@pytest.mark.slow
@needs_shared
@pytest.mark.parametrize("name", SEEN)
def test_a_real_rally_is_found_counted_and_described(name, exported):
    path, settings = TENNIS / f"{name}.mp4", settings_for("yolo", exported)
    match = matchreel.find_plays([path], sport="tennis", settings=settings)
    (play,), seconds = match.plays, match.footage.parts[0].seconds
    assert max(play.start, seconds - play.end) < 2
    assert (
        abs(
            len(find_hits_and_applause(match.footage.signals.sound).hits(0, seconds))
            - HITS.get(name, 0)
        )
        <= 1
    )
    said, unsaid = (re.search(pattern, play.description) for pattern in SEEN[name])
    assert said
    assert not unsaid
