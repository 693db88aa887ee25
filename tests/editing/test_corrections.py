from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import matchreel
from matchreel.domain.cut_list import Draft
from matchreel.domain.errors import RequestError
from matchreel.domain.footage import Footage, Spot
from matchreel.domain.match import Mark
from matchreel.domain.request import Addition, Corrections, Request
from matchreel.editing.corrections import corrected
from matchreel.editing.marks import apply_marks
from matchreel.sports.soccer import SPORT
from simulation.measured import source
from simulation.plays import match_of, play


@pytest.fixture
def ask(sample):
    return lambda text, person="one": matchreel.summarize([sample], text, person=person)


def moments(cut_list):
    return [clip.play.moment for clip in cut_list.clips]


@pytest.mark.slow
def test_a_dropped_clip_stays_out_of_that_persons_follow_ups_only(ask):
    first = ask("30s, no sound")
    dropped = ask("drop 1")
    assert moments(first)[0] not in moments(dropped)
    assert (dropped.request.seconds, dropped.request.sound) == (30, False)
    assert moments(dropped) == moments(first)[1:]
    assert ask("fit to 30s").seconds >= 27
    assert moments(first)[0] not in moments(ask("same but 2 min"))
    assert ask("30s, no sound", "another") == ask("30s, no sound") == first


@pytest.mark.slow
def test_a_kept_clip_outlasts_better_ones(ask):
    whole = ask("3 min")
    dullest = min(range(len(whole.clips)), key=lambda index: whole.clips[index].play.worth)
    short = ask(f"keep {dullest + 1}, 20s")
    assert moments(whole)[dullest] in moments(short)
    assert "you kept it" in [clip.reason for clip in short.clips]


@pytest.mark.slow
@pytest.mark.parametrize("typed", ["trim 1 to 1:02-1:27", "Trim #1 from 1:02 to 1:27,"])
def test_a_trimmed_clip_has_exactly_those_ends_and_nothing_is_shown_twice(ask, typed):
    ask("10s")
    ask(f"{typed} 2 min")
    clips = ask("same but 90s").clips
    assert (62, 87) in [(clip.start, clip.end) for clip in clips]
    assert all(before.end <= after.start + 0.001 for before, after in pairwise(clips))
    with pytest.raises(RequestError, match="end at least a second after"):
        ask("trim 1 to 0:20-0:10")


@pytest.mark.slow
def test_longer_builds_on_the_last_reel(ask):
    ask("40s, corners first")
    longer = ask("longer")
    assert (longer.request.seconds, longer.request.ranking) == (60, ["corner"])


@pytest.mark.slow
def test_a_label_holds_for_everyone(ask, sample):
    reel = ask("55s")
    labels = [clip.play.label for clip in reel.clips]
    goal, other = labels.index("likely goal"), labels.index("corner")
    ask(f"{other + 1} is a goal, {goal + 1} is not a goal")
    (clip,) = ask("only goals", "another").clips
    assert (clip.play.moment, clip.play.label, clip.play.confidence) == (
        moments(reel)[other],
        "goal",
        1,
    )
    plays = matchreel.find_plays([sample]).plays
    assert next(play for play in plays if play.holds(moments(reel)[goal])).kind.name == "chance"


@pytest.mark.slow
def test_an_added_moment_holds_for_everyone(ask):
    def shows(cut_list):
        return any(clip.start <= 105 - 3 and clip.end >= 105 + 1.5 for clip in cut_list.clips)

    assert not shows(ask("30s"))
    assert shows(ask("add 1:45"))
    assert shows(ask("30s", "another"))


@pytest.mark.slow
def test_a_correction_with_no_reel_before_it_numbers_the_reel_there_would_be(ask):
    assert moments(ask("30s", "another"))[1] not in moments(ask("30s, drop 2"))


@pytest.mark.slow
def test_our_colour_is_remembered(ask):
    with pytest.raises(RequestError, match="Which team is yours"):
        ask("our attacks")
    ask("we're in blue")
    assert {clip.play.team for clip in ask("only our attacks").clips} == {"blue"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "reply"), [("drop 9", "no clip 9"), ("add 23:10", "ends at 2:07")]
)
def test_a_correction_that_points_at_nothing_changes_nothing(text, reply, ask):
    before = ask("30s")
    with pytest.raises(RequestError, match=reply):
        ask(f"1 is a goal, {text}")
    assert ask("30s") == before


@pytest.mark.parametrize(
    ("addition", "spot"),
    [
        (Addition(70), Spot("part1", 70)),
        (Addition(130), Spot("part0", 30)),
        (Addition(70, video=1), Spot("part0", 70)),
    ],
)
def test_an_added_time_runs_through_the_parts_unless_one_is_named(addition, spot):
    footage = Footage((source(100, 1), source(100, 0)), None)
    match = replace(match_of([play("attack")]), footage=footage)
    _, (mark,) = corrected(Draft(Request()), Corrections(additions=(addition,)), match)
    assert mark.spot == spot


@given(
    st.lists(
        st.tuples(
            st.integers(0, 79),
            st.sampled_from([None, "goal", "corner"]),
            st.sampled_from(["add", "label"]),
        ),
        max_size=5,
    )
)
def test_marks_never_make_plays_overlap_or_lose_a_goal(marks):
    match = match_of([play("attack"), play("goal"), play("stoppage"), play("chance"), play("goal")])
    marks = [Mark(Spot("part0", second), kind, action) for second, kind, action in marks]
    plays = apply_marks(match, marks, SPORT).plays
    assert all(before.end <= after.start for before, after in pairwise(plays))
    assert all(
        p.start <= p.core[0] <= p.moment <= p.core[1] <= p.end and p.seconds >= 4 for p in plays
    )
    assert sum(p.kind.scores for p in plays) >= 2


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    ["1 is not a corner", "1 is a penalty", "add 1:14", "add goal at 1:31", "add 1:18 and 1:29"],
)
def test_a_correction_beside_a_goal_leaves_it_one_goal(text, ask):
    (goal,) = ask("only goals").clips
    ask(text)
    (still,) = ask("only goals", "another").clips
    assert still.start + 3 < goal.play.moment < still.end - 1.5


def test_an_added_moment_does_not_swallow_the_chance_before_it():
    match = match_of([play("chance"), play("stoppage")])
    chance, added, _ = apply_marks(match, [Mark(Spot("part0", 16), None, "add")], SPORT).plays
    assert chance.core == match.plays[0].core
    assert added.holds(16)


@pytest.mark.slow
def test_the_score_counts_the_goals_that_people_mark(ask):
    assert "I found 1 of the 2 goals" in ask("1-1").warnings[0]
    assert not ask("add goal at 0:17").warnings
    assert [clip.play.moment for clip in ask("only goals, 1-0").clips] == [17]


@pytest.mark.slow
def test_a_label_can_name_the_team_and_a_save_is_the_other_teams(ask):
    ask("only goals")
    assert ask("1 is a goal for blue").clips[0].play.team == "blue"
    save = ask("1 is a save, only our saves, we're in red").clips[-1]
    assert save.play.description == "Save for red, confirmed"


@pytest.mark.slow
def test_only_the_kept_clips(ask):
    first = ask("60s")
    assert moments(ask("only keep 1 and 2")) == moments(first)[:2]
