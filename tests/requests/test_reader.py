from contextlib import suppress

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from benchmarks.messages import FOLDER, MISREAD, RIGHT, judged
from matchreel.domain.errors import AmbiguousError, RequestError
from matchreel.domain.request import Request
from matchreel.requests.echo import echo
from matchreel.requests.language import languages, lexicon
from matchreel.requests.reader import parse_request
from matchreel.sports.soccer import SPORT


def read(text):
    return parse_request(text, SPORT)


def understood(text):
    message = read(text)
    return echo(message.following(Request()), message.corrections, SPORT)


LENGTHS = {
    60: ["", "summarize", "60s", "60", "one minute", "a minute", "1m", "1:00", "sixty seconds",
        "60 SECS!"],
    90: ["1:30", "90 sec", "1.5 min", "1,5 min", "1m30", "1m30s", "1 min 30",
        "a minute and a half", "one and a half minutes", "1 minute and 30 seconds",
        "ninety seconds", '90"', "1 1/2 min", "90-second reel"],
    120: ["2 min", "2min", "two minutes", "2 mins pls", "2 minuets", "2 mintues", "2'",
        "a 2-minute clip", "\uff12\u00a0min", "a couple of minutes", "1-2 min",
        "no more than 2 minutes", "2:00 min"],
    30: ["half a minute", "0:30", ".5 min", "thirty secnods"],
    45: ["forty-five seconds", "forty five secs", "45 s"],
    1200: ["20 min", "20:00"],
}  # fmt: skip


@pytest.mark.parametrize(
    ("text", "seconds"), [(t, s) for s, texts in LENGTHS.items() for t in texts]
)
def test_lengths(text, seconds):
    assert read(text).stated == Request(seconds=seconds)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("summarize 60s, attacks first", "60 s, attacks first"),
        (
            "Hi! Could you PLEASE summarise 2 min; atacks frist. Thanks \U0001f64f",
            "2 min, attacks first",
        ),
        ("\ufeff/summarize 60s,attacks first\r\n", "60 s, attacks first"),
        ("90s of attacks", "90 s, attacks first"),
        ("goals, then corners", "60 s, goals first, then corners"),
        ("goals > chances > corners", "60 s, goals first, then chances, then corners"),
        ("first goals then corners", "60 s, goals first, then corners"),
        ("corners, but goals first", "60 s, goals first, then corners"),
        ("corners after goals", "60 s, goals first, then corners"),
        ("goals and shots first, 3 min", "3 min, goals first, then chances"),
        ("attacks first 2 min", "2 min, attacks first"),
        ("can we have the goals first", "60 s, goals first"),
        ("only goals", "60 s, only goals"),
        ("goals only", "60 s, only goals"),
        ("just 30s, goals first", "30 s, goals first"),
        ("goal kicks first", "60 s, goal kicks first"),
        ("counter-attacks first", "60 s, counter-attacks first"),
        ("no stoppages", "60 s, no stoppages"),
        ("no stoppages, goals first", "60 s, goals first, no stoppages"),
        ("no stoppages and goals first", "60 s, goals first, no stoppages"),
        ("without corners, throw-ins or kick offs", "60 s, no corners, no throw-ins, no kick-offs"),
        ("don\u2019t include corners", "60 s, no corners"),
        ("no sound", "60 s, no sound"),
        ("sound off", "60 s, no sound"),
        ("muted, no captions", "60 s, no sound, no captions"),
        ("no corners or sound", "60 s, no corners, no sound"),
        ("with sound", "60 s"),
        ("left to right first", "60 s, plays left to right first"),
        ("attacks right-to-left first", "60 s, attacks right to left first"),
        (
            "10s [45, 0, 135]",
            "10 s, plays at 45 degrees first, then plays at 0 degrees, then plays at 135 degrees",
        ),
        ("90\u00b0 first, 45s", "45 s, plays at 90 degrees first"),
        ("our attacks, we're in red", "60 s, our attacks first, you are in red"),
        (
            "our goals and corners, navy shirts",
            "60 s, our goals first, then our corners, you are in blue",
        ),
        ("blue's goals", "60 s, blue's goals first"),
        ("goals by light blue", "60 s, light blue's goals first"),
        ("our defending, they are white", "60 s, our defending first, they are in white"),
        ("my daughter plays in yellow, saves first", "60 s, saves first, you are in yellow"),
        ("we won 3-1", "60 s, you won 3-1"),
        ("We lost 3\u20131, we were in red", "60 s, you are in red, you lost 1-3"),
        ("red won 2:0, 90s", "90 s, red won 2-0"),
        ("we won two nil", "60 s, you won 2-0"),
        ("it was 2 - 2", "60 s, the score was 2-2"),
        ("second half, 30 seconds", "30 s, second half"),
        ("second-half corners", "60 s, corners first, second half"),
        ("30s vertical", "30 s, vertical"),
        ("make it square", "60 s, square"),
        ("drop 3", "60 s, drop 3"),
        ("remove #2, 4 and 5, keep 1", "60 s, keep 1, drop 2, drop 4, drop 5"),
        ("drop 2-4", "60 s, drop 2, drop 3, drop 4"),
        ("drop 3, 90s", "90 s, drop 3"),
        ("drop 3 and 4 is a goal", "60 s, drop 3, 4 is a goal"),
        ("clip 4 was a penalty", "60 s, 4 is a penalty"),
        ("2 isn't a goal", "60 s, 2 is not a goal"),
        ("add 23:10", "60 s, add 23:10"),
        ("add the goal at 1:03:10, 2 min", "2 min, add a goal at 1:03:10"),
        ("add 3:10 and 5:00", "60 s, add 3:10, add 5:00"),
        ("they beat us 3-1", "60 s, they won 3-1"),
        ("we beat blue 3-1", "60 s, they are in blue, you won 3-1"),
        ("red beat blue 3-1", "60 s, red won 3-1"),
        ("we were beat 3-1", "60 s, you lost 1-3"),
        ("we lost 2-1 to blue", "60 s, they are in blue, you lost 1-2"),
        ("we played blue and won 3-1", "60 s, they are in blue, you won 3-1"),
        ("we played in blue", "60 s, you are in blue"),
        ("3-1 to us", "60 s, you won 3-1"),
        ("a 2-1 loss", "60 s, you lost 1-2"),
        ("we won 3-1 we're in red", "60 s, you are in red, you won 3-1"),
        ("red vs blue, U12", "60 s"),
        ("we are in red with white shorts", "60 s, you are in red"),
        ("cut the boring bits", "60 s, no stoppages"),
        ("cut me a 30s reel", "30 s"),
        ("everything but corners", "60 s, no corners"),
        ("no corners and more goals", "60 s, goals first, no corners"),
        ("do not cut the goals", "60 s, goals first"),
        ("no goals against us", "60 s, no goals by them"),
        ("chances instead of corners", "60 s, chances first, no corners"),
        ("turn off the sound", "60 s, no sound"),
        ("only the goals we scored", "60 s, only our goals"),
        ("goals of the blue team", "60 s, blue's goals first"),
        (
            "goals and chances for us, we're red",
            "60 s, our goals first, then our chances, you are in red",
        ),
        ("our attacks and all the goals", "60 s, our attacks first, then goals"),
        ("my daughter plays in goal", "60 s, our saves first"),
        ("please save a 60s reel for us", "60 s"),
        ("just the highlights, goals first", "60 s, goals first"),
        ("all our goals this season", "all our goals, the whole season"),
        ("2 to 3 minutes, 9:16", "3 min, vertical"),
        ("you missed the goal at 12:30", "60 s, add a goal at 12:30"),
        ("there was a goal at 9:16 in video 2", "60 s, add a goal at 9:16 in video 2"),
        ("add 0:30, 0:37, 0:44", "60 s, add 0:30, add 0:37, add 0:44"),
        ("add a minute", "2 min"),
        ("30 more seconds", "90 s"),
        ("cut 10 seconds off", "50 s"),
        ("drop 2 to 4", "60 s, drop 2, drop 3, drop 4"),
        ("drop 1, 3-4", "60 s, drop 1, drop 3, drop 4"),
        ("remove the last clip", "60 s, drop the last"),
        ("only keep 1 and 2", "60 s, only keep 1 and 2"),
        ("clip 12 not a goal", "60 s, 12 is not a goal"),
        ("4 is a corner not a goal", "60 s, 4 is not a goal, 4 is a corner"),
        ("4 isn't a goal it's a corner", "60 s, 4 is not a goal, 4 is a corner"),
        ("4 is a goal for blue", "60 s, 4 is a goal for blue"),
        ("1 is a save", "60 s, 1 is a save"),
        ("drop the 2nd clip", "60 s, drop 2"),
        ("my son is the keeper", "60 s, our saves first"),
        ("no sound and goals", "60 s, goals first, no sound"),
        ("at least 1.30 min", "90 s"),
        ("longer", "90 s"),
        ("a bit shorter please", "40 s"),
        ("20s longer", "80 s"),
        ("90 seconds for grandma", "90 s"),
        ("Number 6 is her favourite, don't cut that one", "60 s, keep 6"),
        ("make one without the other team's goals", "60 s, no goals by them"),
        ("2 says corner but it's a throw in", "60 s, 2 is not a corner, 2 is a throw-in"),
        ("our plays", "60 s, only our plays"),
        ("last 10 minutes", "60 s, from the last 10 min"),
        ("goals in the first 10 minutes", "60 s, goals first, from the first 10 min"),
        ("from 20:00 to 25:00", "every play, without the waiting, from 20:00 to 25:00"),
        ("after half-time", "60 s, second half"),
        ("what happened at 12:30", "the play, at 12:30"),
        ("the goal at around 23 minutes", "the goal, around minute 23"),
        ("top 5", "the best 5 plays"),
        ("45s, best 3-4 chances", "45 s, the best 4 chances"),
        ("just the first goal", "the first goal"),
        ("our winning goal", "our winning goal"),
        ("the whole game without the boring bits", "every play, without the waiting"),
        ("for my story", "30 s, vertical"),
        ("youtube, 5 mins", "5 min, wide"),
        ("U10 Tigers v Rovers 2-1, 90 secs", "90 s, U10 Tigers 2\u20131 Rovers"),
        ("45s, we were 2-0 down", "45 s"),
        ("that wasn't a goal", "60 s, that is not a goal"),
        (
            "get rid of the last clip and start the first earlier",
            "60 s, drop the last, start 1 earlier by 4 s",
        ),
        ("end 2 ten seconds later", "60 s, end 2 later by 10 s"),
        ("You missed Leo's goal at the end", "60 s, look for a goal"),
    ],
)
def test_what_is_understood(text, expected):
    assert understood(text) == expected


@pytest.mark.parametrize(
    ("text", "ranking"),
    [
        ("only attacks", ["attack"]),
        ("goals, then corners, no stoppages", ["goal", "corner"]),
        ("our goals then their goals", ["goal"]),
        ("left to right first", []),
        ("4 is a goal", []),
        ("penalties first", ["penalty"]),
    ],
)
def test_the_ranking_has_the_wanted_kinds_and_nothing_else(text, ranking):
    assert read(text).stated.ranking == ranking


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("90s of Fred", 'who "Fred" is'),
        ("Leo's goals", 'who "Leo" is'),
        ("\u0433\u043e\u043b\u044b", "only read English"),
        ("2 minutos, goles", "only read English"),
        ("blur the faces", "cannot blur"),
        ("with music", "Send me a music file"),
        ("2", "What does 2 stand for"),
        ("60s 2 min", "two lengths"),
        ("21 min", "20 minutes at most"),
        ("1 hour", "20 minutes at most"),
        ("9" * 400, "20 minutes at most"),
        ("0s", "too short"),
        ("vertical square", "two shapes"),
        ("goals first, no goals", "both for and against"),
        ("keep 2, drop 2", "both keeps and drops"),
        ("corners last", "only put"),
        ("from 25:00 to 20:00", "ends before it starts"),
        ("no corners, throw-ins, goal kicks", "all unwanted"),
        ("cut 10 seconds", "new length"),
        ("drop", '"drop 3"'),
        ("60s no", 'what "no" goes with'),
        ("goals " * 500, "too long"),
    ],
)
def test_what_cannot_be_placed_gets_a_question(text, reply):
    with pytest.raises(RequestError, match=reply):
        read(text)


@pytest.mark.parametrize("text", ["my son is number 30", "my son wears 30"])
def test_a_shirt_number_is_not_a_length(text):
    assert read(text) == read("our number 30")


def test_a_follow_up_changes_only_what_it_says():
    earlier = read("2 min, goals first, no sound").stated
    follow_up = read("same but vertical and longer")
    assert follow_up.follows
    assert echo(follow_up.following(earlier), read("").corrections, SPORT) == (
        "3 min, goals first, vertical, no sound"
    )
    assert not read("vertical").follows
    both = read("no stoppages").following(read("no corners, goals first").stated)
    assert [wish.kind for wish in both.without] == ["corner", "stoppage"]
    assert read("corners first").following(both).without == both.without[1:]


@given(
    st.integers(1, 1200), st.sampled_from(["{total}s", "{m}:{s:02}", "{m} min {s} sec", "{m}m{s}s"])
)
@example(1080, "{total}s")
def test_any_length_in_any_form(total, form):
    text = form.format(total=total, m=total // 60, s=total % 60)
    assume(text != "9:16")  # a shape
    request = read(f"please, {text}, corners first").stated
    assert (request.seconds, request.ranking) == (total, ["corner"])


WORDS = (
    sorted(" ".join(phrase) for phrase in lexicon(languages()[0], SPORT))
    + ["3", "45", "3-1", "1:30", ","] * 40
)


@pytest.mark.slow
@settings(max_examples=600)
@given(st.text(max_size=40) | st.lists(st.sampled_from(WORDS), max_size=7).map(" ".join))
def test_any_text_gets_an_echo_or_a_question(text):
    with suppress(RequestError):
        assert 1 <= read(text).following(Request()).seconds <= 1200
        assert understood(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("plain", "plain"),
        ("plain, no captions", "no captions, plain"),
        ("no zoom or replays", "no zoom, no slow motion"),
        ("turn off the zoom", "no zoom"),
        ("zoom out please", "no zoom"),
        ("don't stabilise it", "no steadying"),
        ("no title, no score", "no title cards, no scoreboard"),
        ("original sound", "no levelling"),
        ("with slow motion", "with slow motion"),
        ("1080p", "full quality"),
        ("in full quality, and a bit quieter", "full quality, quieter"),
        ("replay 2", "replay 2"),
        ("show 2 and 4 in slow motion", "replay 2, replay 4"),
        ("slow motion of the last clip", "replay the last"),
        ("no cards", "no cards"),
    ],
)
def test_the_finish(text, expected):
    assert understood(text) == f"60 s, {expected}"


def test_quieter_and_louder_add_up():
    request = Request()
    for text, volume in (("quieter", -6), ("too loud", -12), ("louder", -6), ("vertical", -6)):
        assert (request := read(text).following(request)).volume == volume


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("help", "help"),
        ("when is it ready?", "status"),
        ("who scored?", "scorers"),
        ("what was the score?", "score"),
        ("Great goal!", "thanks"),
        ("Best goal of the season", "thanks"),
        ("we are parked by the tennis courts", "unclear"),
        ("U10 Tigers v Rovers 2-1", "details"),
    ],
)
def test_what_is_no_request(text, topic):
    assert read(text).topic == topic


@pytest.mark.parametrize("skipped", ["of bananas", "no grumbling", "with pyrotechnics"])
def test_a_wish_that_is_skipped_is_mentioned(skipped):
    message = read(f"45s {skipped}, corners first")
    assert (message.stated.seconds, message.stated.ranking) == (45, ["corner"])
    assert skipped.split()[1] in message.remarks[0]


@pytest.mark.parametrize("text", ["2", "cut 10 seconds", "no corners, throw-ins, goal kicks"])
def test_each_answer_to_a_question_is_a_request_of_its_own(text):
    with pytest.raises(AmbiguousError) as question:
        read(text)
    assert len({understood(answer) for answer in question.value.answers}) > 1


ROWS = [line.split("\t") for line in (FOLDER / "first.tsv").read_text("utf-8").splitlines()]


@settings(max_examples=200)
@given(
    st.sampled_from([text for text, meant in ROWS if "seconds=" in meant or "drop=" in meant]),
    st.data(),
)
def test_polite_filler_anywhere_changes_nothing(text, data):
    words = text.split()
    for _ in range(3):
        filler = data.draw(
            st.sampled_from(["please", "pls", "um", "maybe", "kindly", "\U0001f64f"])
        )
        words.insert(data.draw(st.integers(1, len(words))), filler)
    opening = data.draw(st.sampled_from(["", "Hi! ", "Good morning. "]))
    ending = data.draw(st.sampled_from(["", ", thanks", ". Thank you so much xx"]))
    assert understood(opening + " ".join(words) + ending) == understood(text)


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.tsv")), ids=lambda path: path.stem)
def test_parents_messages(path):
    outcomes = [outcome for _, _, outcome, _ in judged(path)]
    assert outcomes.count(RIGHT) >= 0.9 * len(outcomes)
    assert outcomes.count(MISREAD) <= 0.06 * len(outcomes)
