from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matchreel.domain.cut_list import Draft
from matchreel.domain.errors import RequestError
from matchreel.requests.reader import parse_request
from matchreel.selection.cut_list import cut
from matchreel.sports.soccer import SPORT
from simulation.plays import match_of, play


def reel(plays, ask):
    return cut(match_of(plays), Draft(parse_request(f"plain, {ask}", SPORT).stated), SPORT)


def kinds(cut_list):
    return [clip.play.kind.name for clip in cut_list.clips]


any_play = st.builds(
    play,
    st.sampled_from(["goal", "chance", "corner", "attack", "build_up", "stoppage"]),
    st.floats(8, 25),
    st.floats(5, 14),
    interest=st.floats(0, 1),
)


@given(
    st.lists(any_play, min_size=1, max_size=25),
    st.integers(1, 200),
    st.sampled_from(["", "attacks first", "corners, then goals", "stoppages first"]),
)
def test_every_reel_keeps_its_promises(plays, seconds, ranking):
    result = reel(plays, f"{seconds}s {ranking}")
    material = sum(play.seconds for play in plays)
    assert result == reel(plays, f"{seconds}s {ranking}")
    assert min(0.9 * seconds, material - 0.1 * len(plays)) - 1e-6 <= result.seconds <= seconds
    assert (result.seconds < 0.9 * seconds) == any(
        "shorter than" in note for note in result.warnings
    )
    for clip in result.clips:
        assert clip.seconds >= min(4, seconds) - 1e-6
        assert (
            clip.play.start - 1e-3
            <= clip.start
            <= clip.play.moment
            <= clip.end
            <= clip.play.end + 1e-3
        )
    for before, after in pairwise(result.clips):
        assert before.end <= after.start + 1e-3
        assert after.at == pytest.approx(before.at + before.seconds)


def test_six_goals_fit_in_a_minute():
    result = reel(
        [play("goal", 20, 9 + n, interest=0.45 + n / 10) for n in range(6)] + [play("chance")] * 9,
        "60s",
    )
    assert kinds(result) == ["goal"] * 6
    assert all(clip.start + 5 <= clip.play.moment <= clip.end - 3 for clip in result.clips)
    assert not result.warnings


def test_twelve_goals_do_not_and_the_note_says_what_would():
    plays = [play("goal", 20)] * 12
    assert reel(plays, "60s").warnings == (
        "Only 6 of the 12 goals fit; 110 s would hold them all.",
    )
    assert len(reel(plays, "110s").clips) == 12


def test_attacks_first_never_pushes_a_goal_out():
    plays = [play("chance", 5, interest=1)] * 30 + [play("goal", 20, interest=0.1)]
    assert "goal" in kinds(reel(plays, "20s, attacks first"))


def test_a_ranking_sets_priority_and_the_reel_stays_in_match_order():
    plays = [play("corner"), play("chance", interest=1), play("goal"), play("corner"), play("goal")]
    assert kinds(reel(plays, "36s")).count("chance") == 1
    assert kinds(reel(plays, "36s, goals then corners")) == ["corner", "goal", "corner", "goal"]
    corners = reel(plays, "20s, corners first")
    assert kinds(corners) == ["corner", "corner"]
    assert "no room for every goal" in corners.warnings[0]


@pytest.mark.parametrize(
    ("ask", "expected"),
    [
        ("only goals", ["red goal", "blue goal"]),
        ("only corners", ["red goal", "blue corner"]),
        ("only blue's goals", ["blue goal"]),
        ("only our chances, we're in maroon", ["red goal", "red chance"]),
        ("only their goals, we're in red", ["blue goal"]),
        ("only our defending, we're in red", ["blue corner", "blue chance"]),
        ("only right to left", ["blue chance"]),
        ("only attacks, no chances", ["red goal", "blue goal"]),
        ("only goals, second half", ["blue goal"]),
    ],
)
def test_wishes(ask, expected):
    plays = [
        play("goal", team="red", origin="corner"),
        play("corner", team="blue"),
        play("chance", team="red"),
        play("stoppage", period=2),
        play("chance", team="blue", direction=180, period=2),
        play("goal", team="blue", period=2),
    ]
    clips = reel(plays, f"5 min, {ask}").clips
    assert [f"{clip.play.team} {clip.play.kind.name}" for clip in clips] == expected


def test_a_keepers_parent_is_spared_the_goals_conceded():
    plays = [play("goal", team="blue"), play("chance", team="blue"), play("build_up")]
    assert kinds(reel(plays, "our defending, we're in red")) == ["chance", "build_up"]


def test_a_kind_that_the_match_lacks_is_mentioned():
    result = reel([play("attack")], "15s, corners first")
    assert (kinds(result), result.warnings) == (["attack"], ("I found no corners.",))


def test_a_kind_that_cannot_be_seen_is_answered_honestly():
    result = reel([play("chance"), play("restart")], "10s, penalties first")
    assert kinds(result) == ["restart"]
    assert "cannot tell penalties from other restarts" in result.warnings[0]


@pytest.mark.parametrize(
    ("ask", "reply"),
    [
        ("our goals", "Which team is yours.*red.*blue"),
        ("yellow's goals", "teams in red and blue"),
        ("second half", "half-time"),
        ("no attacks", "leaves nothing"),
    ],
)
def test_what_cannot_be_met_gets_a_sentence(ask, reply):
    with pytest.raises(RequestError, match=reply):
        reel([play("attack", team="red")], ask)
