"""The rules of the game, on whole scripted matches."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from matchreel.domain.kit import named_teams, team_in
from matchreel.domain.match import Period
from matchreel.requests.reader import parse_request
from matchreel.sports.soccer import SPORT
from simulation.game import SIDE, Game
from simulation.measured import footage, lab
from simulation.view import View

KITS = ("red", "blue")


def half(game, first):
    game.kick_off(first, 12).midfield(40).miss(0).midfield(30).goal(first).midfield(40).corner(1)
    return (
        game.midfield(30)
        .miss(1)
        .midfield(30)
        .corner(0)
        .midfield(40)
        .injury(200)
        .goal(1 - first)
        .midfield(60)
    )


@cache
def full_match():
    return half(half(Game(1).warm_up(200), 0).interval(240), 1).interval(150)


def read(filmed, ask=""):
    return SPORT.read_match(filmed, parse_request(ask, SPORT).stated)


def of_kind(match, kind):
    return [play for play in match.plays if play.kind.name == kind]


def shown(plays, game, kind, kits=KITS):
    """For each scripted event, whether a play of the right team has it, with lead and tail."""
    return [
        any(
            p.core[0] <= second - 3 and second + 1.5 <= p.core[1] and p.team == kits[team]
            for p in plays
        )
        for second, happened, team in game.events
        if happened == kind
    ]


CAMERAS = {
    "raised": {},
    "head height": {"height": 1.7, "back": 4, "kits": ("white", "black")},
    "off the halfway line": {"along": 14, "kits": ("yellow", "green")},
    "zooming": {"zooms": True, "kits": ("orange", "white")},
    "fixed": {"follows": False, "focal": 0.42, "back": 14, "height": 9},
}


@pytest.mark.slow
@pytest.mark.parametrize("camera", CAMERAS)
def test_a_whole_silent_match(camera):
    game, view = full_match(), View(full_match(), **CAMERAS[camera])
    match = read(footage(view))
    assert {team.name for team in match.teams} == set(view.kits)

    goals = of_kind(match, "goal")
    assert shown(goals, game, "goal", view.kits) == [True] * 4
    assert [goal.label for goal in goals] == ["likely goal"] * 4
    assert sum(shown(of_kind(match, "corner"), game, "corner", view.kits)) >= 3
    assert (
        shown([p for p in match.plays if p.counts_as("attack")], game, "shot", view.kits)
        == [True] * 4
    )

    openings = game.times("kickoff")[::3]
    assert [period.start for period in match.periods] == pytest.approx(openings, abs=3)
    assert [goal.minute for goal in goals] == ["2'", "11'", "14'", "23'"]
    warm_up, half_time, afterwards = 100, openings[1] - 120, game.seconds - 60
    assert not any(
        play.holds(time) for play in match.plays for time in (warm_up, half_time, afterwards)
    )
    assert all(before.end <= after.start for before, after in pairwise(match.plays))
    assert min(play.seconds for play in match.plays) >= 4


@pytest.mark.slow
def test_referees_keepers_and_spectators_are_in_no_team():
    match = read(footage(View(full_match(), **CAMERAS["fixed"])))
    in_teams = np.bincount(match.players.second[match.player_team >= 0])
    assert np.median(in_teams) >= 11
    assert in_teams.max() <= len(SIDE)


@pytest.mark.slow
def test_halves_in_two_files_with_a_shot_on_the_whistle():
    game = Game(2).kick_off(0).midfield(200).miss(1).midfield(60).miss(0)
    first_ends = game.seconds - 12
    game.interval(200).kick_off(1, 10).midfield(120).goal(0).midfield(120)
    match = read(
        footage(View(game), [(20, first_ends), (game.times("kickoff")[1] - 8, game.seconds)])
    )
    assert [(goal.team, goal.period) for goal in of_kind(match, "goal")] == [("red", 2)]


@pytest.mark.parametrize("before", [125, 50], ids=["long", "short"])
@pytest.mark.parametrize("after", [1, 6, 15])
def test_a_goal_in_one_chapter_with_its_kickoff_in_the_next(before, after):
    game = Game(3).midfield(120).goal(1).midfield(180)
    (scored,) = game.times("goal")
    spans = [(int(scored) - before, scored + after), (scored + after, game.seconds)]
    match = read(footage(View(game), spans))
    (goal,) = of_kind(match, "goal")
    assert goal.start + 3 < scored - spans[0][0] < goal.end
    assert (goal.team, len(match.periods)) == ("blue", 1)


def test_a_kickoff_after_a_long_pause_in_the_recording_explains_nothing_before_it():
    game = Game(3).midfield(120).miss(1).midfield(200).goal(1).midfield(120)
    spans = [(0, game.times("shot")[0] + 10), (game.times("kickoff")[0] - 12, game.seconds)]
    filmed, noon = footage(View(game), spans), datetime(2025, 5, 3, 12, tzinfo=UTC)
    clocks = [noon + timedelta(seconds=start) for start, _ in spans]
    parts = [replace(part, recorded_at=at) for part, at in zip(filmed.parts, clocks, strict=True)]
    assert not of_kind(read(replace(filmed, parts=tuple(parts))), "goal")


@pytest.mark.slow
def test_quarters_without_a_change_of_ends():
    game = Game(4)
    for quarter in range(4):
        game.kick_off(quarter % 2, 10).midfield(150).miss(quarter % 2).interval(
            150, change_ends=quarter == 1
        )
    match = read(footage(View(game)))
    assert [period.start for period in match.periods] == pytest.approx(game.times("kickoff"), abs=3)
    assert not of_kind(match, "goal")


def test_a_phone_pointing_at_the_ground_is_left_out():
    match = read(footage(View(Game(5).midfield(90).miss(0).midfield(60)), blind=[(40, 70)]))
    assert not any(play.start < 70 and play.end > 40 for play in match.plays)
    assert sum(play.seconds for play in match.plays) > 130


@pytest.mark.slow
def test_a_goal_on_the_final_whistle_needs_its_cheer():
    game = Game(6).midfield(100).miss(1).midfield(60).goal(0, restart=False)
    assert shown(of_kind(read(footage(View(game), sound=True)), "goal"), game, "goal") == [True]
    assert not of_kind(read(footage(View(game))), "goal")


@pytest.mark.slow
def test_the_score_guides_the_search():
    filmed = footage(View(full_match()))

    def scorers(ask):
        return sorted(goal.team for goal in of_kind(read(filmed, ask), "goal"))

    assert scorers("0-0") == []
    assert scorers("we won 2-1, we're in blue") == ["blue", "blue", "red"]
    assert len(scorers("red won 3-2")) == 4


def test_the_score_finds_a_silent_goal_with_no_kickoff():
    game = Game(6).midfield(100).miss(1).midfield(60).goal(0, restart=False)
    assert shown(of_kind(read(footage(View(game)), "1-0"), "goal"), game, "goal") == [True]


@pytest.mark.parametrize("sound", [True, False], ids=["cheers", "celebrations"])
def test_short_clips_with_no_kickoff(sound):
    game = Game(7).midfield(30).miss(1).midfield(30).goal(0).midfield(30)
    (shot,), (scored,) = game.times("shot"), game.times("goal")
    spans = [(5, 20), (shot - 10, shot + 8), (scored - 10, scored + (4 if sound else 9))]
    match = read(footage(View(game), spans, sound=sound))
    (goal,) = of_kind(match, "goal")
    part, second = match.footage.locate(goal.moment)
    assert (part.number, goal.team) == (2, "red")
    assert second == pytest.approx(10, abs=2.5)


def test_teams_in_the_same_kit_still_get_their_chances():
    game = Game(8).midfield(100).miss(1).midfield(60)
    match = read(footage(View(game, kits=("red", "red"))))
    assert match.teams == ()
    assert any(
        play.counts_as("attack") and play.holds(game.times("shot")[0]) for play in match.plays
    )


@pytest.mark.parametrize(
    ("first", "second", "names"),
    [
        ((20, 30, 80), (225, 230, 240), ["blue", "white"]),
        ((110, 20, 35), (130, 190, 235), ["red", "blue"]),
        ((130, 190, 235), (20, 30, 80), ["light blue", "dark blue"]),
        ((135, 140, 145), (30, 35, 30), ["white", "black"]),
        ((110, 40, 140), (215, 235, 50), ["purple", "yellow"]),
        ((245, 120, 20), (20, 130, 70), ["orange", "green"]),
    ],
)
def test_kits_have_the_names_that_parents_use(first, second, names):
    teams = named_teams(*lab([first, second]).tolist())
    assert [team.name for team in teams] == names
    assert [team_in(name, teams) for name in names] == list(teams)


@pytest.mark.parametrize(
    ("second", "minute"), [(0, "46'"), (59.9, "46'"), (1320, "68'"), (2760, "90+2'")]
)
def test_minutes_are_footballs(second, minute):
    assert SPORT.minute(Period(3500, 6400, 2, first_minute=45, minutes=45), 3500 + second) == minute


def test_a_match_is_kept_when_one_kit_is_mistaken_for_two_that_stand_apart():
    filmed = footage(View(Game(9).midfield(200), kits=("red", "red")))
    people = filmed.signals.people
    glare = np.where(people.x[:, None] > 0, (90, 0, 0), people.shirt)
    match = read(
        replace(
            filmed,
            fetch_signals=lambda: replace(filmed.signals, people=replace(people, shirt=glare)),
        )
    )
    assert sum(play.seconds for play in match.plays) > 190


def test_a_cheer_is_no_goal_if_play_goes_on_without_a_kickoff():
    game = Game(6).midfield(100).goal(0, restart=False).midfield(30).corner(1)
    assert not of_kind(read(footage(View(game), sound=True)), "goal")
