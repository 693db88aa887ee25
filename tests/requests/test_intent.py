import pytest

from matchreel.domain.request import Request
from matchreel.requests.intent import same_match_answer
from matchreel.requests.reader import parse_request
from matchreel.sports.soccer import SPORT

SAME = ["same", "Yes!", "it is the same match", "first half", "part 2", "another half"]
NEW = ["no", "yes, a new one", "same team, new match", "not the same", "it\u2019s another game"]


@pytest.mark.parametrize("text", SAME + NEW)
def test_typed_answers_to_same_or_new(text):
    answer, rest = same_match_answer(f"{text}, one minute please")
    assert answer is (text in SAME)
    assert parse_request(rest, SPORT).stated == Request(60)


def test_a_request_that_begins_with_no_is_no_answer():
    assert same_match_answer("no corners") is None
