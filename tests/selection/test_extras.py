"""Cards, slow replays and the score: when a reel has them, and what they may cost."""

from dataclasses import replace
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matchreel.domain.cut_list import Draft
from matchreel.domain.footage import Footage
from matchreel.domain.heading import Heading
from matchreel.domain.request import Request
from matchreel.editing.corrections import edit
from matchreel.rendering.exports import cut_list_json
from matchreel.requests.reader import parse_request
from matchreel.sports.soccer import SPORT
from simulation.measured import source
from simulation.plays import match_of, play

NAMED = Heading("Tigers", "Rovers", "2\u20131")


def goal(team="red", confidence=0.95):
    return play("goal", team=team, confidence=confidence)


def reel(plays, ask, **details):
    message, match = parse_request(ask, SPORT), replace(match_of(plays), **details)
    return edit(match, [], Draft(message.following(Request())), message.corrections, SPORT).cut_list


@given(st.integers(0, 7), st.integers(0, 9), st.integers(4, 150))
def test_extras_count_towards_the_length_and_cost_no_goal(goals, chances, seconds):
    plays = [*[goal()] * goals, *[play("chance")] * chances, play("attack")]
    heading = Heading("Tigers", "Rovers", f"{goals}\u20130")
    full, plain = (reel(plays, f"{seconds}s {ask}", heading=heading) for ask in ("", "plain"))
    assert 0.9 * min(seconds, plain.seconds) <= full.seconds <= seconds
    assert sum(c.play.kind.scores for c in full.clips) == sum(
        c.play.kind.scores for c in plain.clips
    )
    assert (plain.replays, plain.opening, plain.closing) == ((), None, None)
    at = full.opening.seconds if full.opening else 0
    for clip in cut_list_json(full)["clips"]:
        assert clip["at"] == pytest.approx(at)
        at += (clip["end"] - clip["start"]) / clip["speed"]
    assert at + (full.closing.seconds if full.closing else 0) == pytest.approx(full.seconds)


def test_a_goal_is_followed_by_its_replay_but_not_in_a_short_reel():
    plays = [play("chance"), goal(), play("chance"), play("corner")]
    _, live, replay, *_ = reel(plays, "60s", heading=NAMED).shown
    assert (replay.speed, replay.play, replay.at) == (0.5, live.play, live.until)
    assert (replay.start, replay.end) == pytest.approx((live.moment - 2, live.moment + 2))
    short = reel(plays, "20s", heading=NAMED)
    assert (short.replays, short.opening, short.closing) == ((), None, None)
    assert not reel([replace(goal(), vague=4)], "60s").replays


@pytest.mark.parametrize(
    ("ask", "replayed"),
    [
        ("", ["goal"]),
        ("no replays", []),
        ("no slow motion", []),
        ("with slow motion", ["chance", "goal"]),
        ("replay 3", ["goal", "corner"]),
        ("replay 1 and 3", ["chance", "goal", "corner"]),
        ("plain, 3 in slow motion", ["corner"]),
    ],
)
def test_which_clips_are_replayed(ask, replayed):
    cut_list = reel([play("chance"), goal(), play("corner")], f"80s, {ask}")
    assert [clip.play.kind.name for clip in cut_list.replays] == replayed


def test_slow_motion_that_does_not_fit_is_mentioned():
    assert "no room for slow motion" in reel([goal()], "10s with slow motion").warnings[-1]


@pytest.mark.parametrize(
    ("teams", "ask", "heading", "result", "sides"),
    [
        ("red blue red", "", Heading(), None, None),
        ("red blue red", "", NAMED, (2, 1), [0, 1, 0]),
        ("red blue red", "we lost 1-2, we're in blue", Heading(), (1, 2), [1, 0, 1]),
        ("red blue red", "we won 2-1, we're in blue", Heading(), (2, 1), []),
        ("red red", "", NAMED, (2, 1), []),
        ("red blue red?", "", NAMED, (2, 1), []),
        ("red red red", "", NAMED, (2, 1), []),
        ("red blue red", "3-1", NAMED, None, None),
    ],
)
def test_a_score_is_shown_only_as_far_as_it_adds_up(teams, ask, heading, result, sides):
    plays = [goal(team.strip("?"), 0.6 if "?" in team else 0.95) for team in teams.split()]
    cut_list = reel(plays, f"90s, {ask}", heading=heading)
    line = cut_list.scoreline
    assert (line and line.result, line and [side for _, side in line.goals]) == (result, sides)
    assert bool(cut_list.closing) == bool(result)


@pytest.mark.parametrize(
    ("years", "said"),
    [([2026], "9 May 2026"), ([2026, None], ""), ([2026, 2025], ""), ([2000], "")],
)
def test_a_date_is_shown_only_if_every_file_has_it(years, said):
    days = [year and datetime(year, 5, 9, 12).astimezone() for year in years]
    parts = tuple(source(40, number, recorded_at=day) for number, day in enumerate(days))
    cut_list = reel([play("chance")], "30s", heading=NAMED, footage=Footage(parts, None))
    assert cut_list.opening.below == said
