"""A point's sentence says only what was observed, whoever wrote it."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matchreel.domain.errors import SetupError
from matchreel.sports.tennis import phrases
from matchreel.sports.tennis.commentary import DEFAULT, Commentary, claims_of, read_commentary
from matchreel.sports.tennis.commentator import Commentator, SearchIndex
from matchreel.sports.tennis.phrases import Phrase

NAMES = ("Mia", "Zoe")
WORDS = {
    phrases.SERVE: "serve",
    phrases.NET: "net",
    phrases.WIDE: "wide",
    phrases.FOREHAND: "forehand",
    phrases.BACKHAND: "backhand",
    phrases.SHORT: "short|brief",
    phrases.LONG: "long|lengthy",
    phrases.BASELINES: "baseline|back of",
    phrases.COUNTED: "shots",
    phrases.APPLAUSE: "applause",
}
OWN = "Olé, {player} storms to the net — what a rally!\nZoë is left-handed\n"


@pytest.fixture(scope="module")
def commentator():
    return Commentator(Commentary())


def collection_of(tmp_path, text, encoding="utf-8"):
    (tmp_path / "club.txt").write_bytes(text.encode(encoding))
    return read_commentary(tmp_path / "club.txt")


@pytest.mark.parametrize(
    ("sentence", "claims"),
    [
        ("{player} serves and comes to the net.", "net{player} serve{player}"),
        ("{player} serves, and {opponent} moves in.", "net{opponent} serve{player}"),
        ("A backhand from {opponent}!", "backhand{opponent}"),
        ("{player} pulls {opponent} wide.", "wide{opponent}"),
        ("{opponent} returns.", "serve{player}"),
        ("Both players are at the net.", "net{opponent} net{player}"),
        ("A long rally of {shots} shots.", "counted long rally"),
        ("{player} serves to {opponent} and comes to the net.", ""),
        ("{player} wins a long rally.", ""),
        ("A long rally goes to {player}.", ""),
        ("{player} serves an ace.", ""),
        ("{player} serves wide.", ""),
        ("{player} hits a forehand into the net.", ""),
        ("{player} hits the backhand long.", ""),
        ("{player} doesn\u2019t come to the net.", ""),
        ("A rally of 12 shots.", ""),
        ("A long rally for Williams.", ""),
        ("Williams serves.", ""),
        ("Williams enjoys this long rally.", ""),
        ("{player} dominates this long rally.", ""),
        ("A long rally, and the point is {player}'s.", ""),
        ("A rally for {winner}.", ""),
        ("Lovely weather.", ""),
    ],
)
def test_what_a_sentence_claims(sentence, claims):
    assert (
        sorted(claim.phrase + (claim.who or "") for claim in claims_of(sentence)) == claims.split()
    )


def test_every_default_sentence_can_be_used(caplog):
    assert len(read_commentary(DEFAULT).sentences) > 200
    assert not caplog.records


@given(
    st.sets(st.tuples(st.sampled_from(list(WORDS)[1:5]), st.sampled_from([0, 1]))),
    st.sampled_from([None, 0, 1]),
    st.sets(st.sampled_from(list(WORDS)[5:])),
)
def test_nothing_is_said_that_was_not_seen(commentator, moves, server, of_the_rally):
    seen = {Phrase(*move) for move in moves} | set(map(Phrase, {*of_the_rally, phrases.RALLY}))
    seen |= set() if server is None else {Phrase(phrases.SERVE, server)}
    sentence = commentator.describe(seen, NAMES, 7, 9.0)
    said = {name for name, word in WORDS.items() if re.search(word, sentence)}
    assert said <= {phrase.name for phrase in seen}
    assert "{" not in sentence
    for end, name in enumerate(NAMES):
        assert f"{name} serves" not in sentence or server == end
        assert f"{name} comes to" not in sentence or (phrases.NET, end) in moves


def test_the_sentence_tells_what_matters_and_is_not_always_the_same():
    seen = {Phrase(phrases.SERVE, 1), Phrase(phrases.NET, 1)}
    seen |= set(map(Phrase, (phrases.RALLY, phrases.LONG, phrases.COUNTED)))
    commentator = Commentator(Commentary())
    sentences = {commentator.describe(seen, (None, None), 11, 15) for _ in range(3)}
    assert len(sentences) > 1
    for words in ("The far player serves", "11 shots", "the net"):
        assert all(words in sentence for sentence in sentences)


def test_concepts_find_a_document_that_shares_no_term_with_the_query():
    topics = [[f"{topic}{word}" for word in "abc"] for topic in range(16)]
    documents = [words[:2] for words in topics] + [words[1:] for words in topics] + topics
    similarities = SearchIndex(documents).similarities(["3a"])
    assert set(similarities.argsort()[-3:]) == {3, 19, 35}
    assert similarities[3] > similarities[19] > 0.3


def test_the_clubs_sentence_comes_first_where_it_is_true(tmp_path, caplog):
    commentator = Commentator(collection_of(tmp_path, OWN + "{player} wins the point!"))
    rally = Phrase(phrases.RALLY)
    assert commentator.describe({rally, Phrase(phrases.NET, 1)}, NAMES, 0, 9).startswith("Olé, Zoe")
    assert "9 seconds" in commentator.describe({rally}, NAMES, 0, 9)
    assert "line 3" in caplog.text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_collection_is_read_as_people_save_it(tmp_path, encoding):
    typed = "# Ours\r\n\r\n- " + OWN.replace("\n", " \r\n").replace("{player}", "{Player}")
    collection = collection_of(tmp_path, typed, encoding)
    assert [sentence.text for sentence in collection.sentences] == OWN.splitlines()[:1]
    assert collection.hand_of("ZOË") == "left"


@pytest.mark.parametrize("content", [None, b"", b"IN, Winner: Halep!!!", bytes(range(256)) * 9])
def test_an_unusable_collection_is_refused_by_its_setting(tmp_path, content):
    if content is not None:
        (tmp_path / "club.txt").write_bytes(content)
    with pytest.raises(SetupError, match="MATCHREEL_COMMENTARY"):
        read_commentary(tmp_path / "club.txt")
