"""The score that a reel may show. A wrong one is worse than none, so it must all add up."""

from contextlib import suppress
from dataclasses import replace

from matchreel.domain.cut_list import Scoreline
from matchreel.domain.errors import WhichTeamError
from matchreel.domain.match import Match
from matchreel.domain.request import THEM, US, Request, team_meant

SURE = 0.9


def scoreline_of(match: Match, request: Request) -> Scoreline | None:
    """The result that someone gave, with its goals if each one's time and team is beyond doubt."""
    heading, said = match.heading, request.score
    if request.season or not (result := heading.result or (said and (said.scored, said.conceded))):
        return None
    if heading.result:
        if said and sorted(heading.result) != sorted((said.scored, said.conceded)):
            return None  # one of the two is mistaken
        line = Scoreline(result, (heading.home, heading.away))
    else:
        assert said
        won = said.team in (US, THEM) and (said.scored > said.conceded) == (said.team == US)
        line = Scoreline(result, verdict="We won" * (won and said.scored != said.conceded))

    goals = [play for play in match.plays if play.kind.scores]
    if not match.teams or any(play.confidence < SURE or not play.team for play in goals):
        return line
    sides = sorted(match.teams, key=lambda team: sum(play.team == team.name for play in goals))
    sides = sides[:: -1 if result[0] > result[1] else 1]
    if said and said.team and not heading.result:
        with suppress(WhichTeamError):
            first = team_meant(said.team, request, match.teams)
            sides.sort(key=lambda team: team != first)
    if tuple(sum(play.team == team.name for play in goals) for team in sides) != result:
        return line
    order = tuple((play.moment, int(play.team != sides[0].name)) for play in goals)
    # In a draw nothing says which name wears which shirt.
    shirts = tuple(team.shirt for team in sides)
    return replace(line, goals=order, shirts=shirts, named=result[0] != result[1])
