"""The plays that are worth a question: was this a goal?"""

from matchreel.domain.match import Match
from matchreel.domain.play import Play
from matchreel.domain.request import Request

SURE = 0.9
MOST_DOUBTS = 6
"""More questions than this are no longer cheap."""


def doubtful_plays(match: Match, request: Request) -> list[Play]:
    """The likeliest first. There are none in a season, or once the sure ones make the score."""
    score = request.score
    settled = [p for p in match.plays if p.kind.scores and not 0 < p.may_score < SURE]
    if request.season or (score and len(settled) >= score.scored + score.conceded):
        return []
    doubtful = (play for play in match.plays if 0 < play.may_score < SURE)
    return sorted(doubtful, key=lambda play: -play.may_score)[:MOST_DOUBTS]
