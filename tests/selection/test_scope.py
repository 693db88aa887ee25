"""Stretches, moments, counts and places, and corrections that name no time."""

from dataclasses import replace

import pytest

from matchreel.domain.cut_list import Draft
from matchreel.domain.errors import AmbiguousError, RequestError
from matchreel.domain.request import Request
from matchreel.editing.corrections import edit
from matchreel.requests.intent import draft_for
from matchreel.requests.reader import parse_request
from matchreel.sports.soccer import SPORT
from simulation.plays import match_of, play

KINDS = "corner goal:red chance goal:blue stoppage goal:red chance goal:red attack build_up"
MATCH = match_of(
    [
        play(kind, 60, team=team or None, interest=0.5 + n / 50, description=str(n))
        for n, (kind, _, team) in enumerate(word.partition(":") for word in KINDS.split())
    ]
)
"""A play in each minute. A play's description is its number."""


def conversation(*texts):
    draft, marks = Draft(Request()), []
    for text in texts:
        message = parse_request(text, SPORT)
        made = edit(MATCH, marks, draft_for(message, draft), message.corrections, SPORT)
        draft, marks = made.draft, [m for m in marks if m not in made.retracted] + made.marks
    return made.cut_list


def minutes(cut_list):
    return [int(clip.moment // 60) for clip in cut_list.clips]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("first goal only", [1]),
        ("the last goal", [7]),
        ("blue's first goal", [3]),
        ("the winning goal", [5]),
        ("top 5", [1, 3, 5, 6, 7]),
        ("the best two chances", [5, 7]),
        ("what happened at 2:30", [2]),
        ("the goal at around 5 minutes", [5]),
        ("from 3:00 to 6:00", [3, 5]),
        ("30s of the last 2 minutes", [8, 9]),
        ("first 3 minutes, 170s", [0, 1, 2]),
        ("2 min, our plays, we're in blue", [3]),
    ],
)
def test_what_is_shown(text, shown):
    assert minutes(conversation(text)) == shown


@pytest.mark.parametrize(
    ("text", "why"), [("the fifth goal", "only 4"), ("from 50:00 to 55:00", "check the time")]
)
def test_what_is_not_there_is_said(text, why):
    with pytest.raises(RequestError, match=why):
        conversation(text)


def test_a_clip_starts_earlier_and_keeps_its_end():
    (before,), (after,) = (
        conversation("10s, the first goal", *more).clips for more in ([], ["start 1 earlier, 20s"])
    )
    assert (after.start, after.end) == pytest.approx((before.start - 4, before.end))


def test_that_was_no_goal_needs_a_number_only_if_there_are_several():
    assert not conversation("30s, first 3 minutes", "that wasn't a goal").clips[0].play.kind.scores
    with pytest.raises(AmbiguousError) as question:
        conversation("only goals", "that wasn't a goal")
    assert question.value.answers[1] == "2 is not a goal"


def test_a_missed_goal_is_looked_for_where_it_was_said_to_be():
    with pytest.raises(AmbiguousError) as question:
        conversation("only goals", "you missed a goal around 7 minutes")
    assert minutes(conversation("only goals", question.value.answers[0])) == [1, 3, 5, 6, 7]


def test_undo_takes_back_a_change_and_its_labels_one_at_a_time():
    steps = ["only goals", "drop 1", "1 is not a goal"]
    for undone in (1, 2):
        again = conversation(*steps, *["undo"] * undone)
        assert again == replace(conversation(*steps[:-undone]), warnings=again.warnings)
