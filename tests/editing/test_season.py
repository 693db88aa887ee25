from dataclasses import replace

import pytest

from matchreel.domain.cut_list import Draft
from matchreel.domain.errors import WhichTeamError
from matchreel.domain.request import Request
from matchreel.editing.season import Fixture, joined
from matchreel.requests.reader import parse_request
from matchreel.selection.cut_list import cut
from matchreel.sports.soccer import SPORT
from simulation.game import Game
from simulation.measured import footage
from simulation.view import View

GAME = Game(3).midfield(60).goal(0).midfield(60).goal(1).midfield(30)


def fixture(title, kits, spans=None, our_colour=None):
    filmed = footage(View(GAME, kits=kits), spans)
    parts = tuple(replace(part, fingerprint=f"{kits}{part.number}") for part in filmed.parts)
    match = SPORT.read_match(replace(filmed, parts=parts), Request())
    return Fixture(title, match, Request(our_colour=our_colour))


def reel(fixtures, ask):
    request = parse_request(ask, SPORT).stated
    return cut(joined(fixtures, request), Draft(request), SPORT)


def test_all_our_goals_this_season():
    fixtures = [
        fixture("home", ("red", "blue")),
        fixture("away", ("white", "red")),
        fixture("in the change kit", ("yellow", "black"), our_colour="yellow"),
        fixture("the other age group", ("green", "white")),
    ]
    result = reel(fixtures, "5 min, only our goals this season, we're in red")
    first, second = GAME.times("goal")
    assert [clip.play.description.partition(", ")[2] for clip in result.clips] == [
        f.title for f in fixtures[:3]
    ]
    for clip, scored in zip(result.clips, (first, second, first), strict=True):
        assert clip.start + 3 < scored < clip.end
    assert "I left out the other age group" in result.warnings[0]
    with pytest.raises(WhichTeamError):
        reel(fixtures, "our goals this season")


def test_a_match_that_was_sent_twice_counts_once_and_whole():
    halves = [(0, 130), (130, GAME.seconds)]
    fixtures = [
        fixture("half", ("red", "blue"), halves[:1]),
        fixture("whole", ("red", "blue"), halves),
    ]
    assert [clip.play.team for clip in reel(fixtures, "only goals").clips] == ["red", "blue"]
