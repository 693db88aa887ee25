"""The plays that are worth a question: was this a goal?"""

from matchreel.domain.match import Match
from matchreel.domain.play import Play
from matchreel.domain.request import Score

SURE = 0.9
MOST_DOUBTS = 6
"""More questions than this are no longer cheap."""


def doubtful_plays(match: Match, score: Score | None) -> list[Play]:
    """The likeliest first. There are none once the sure ones add up to the score."""
    settled = [p for p in match.plays if p.kind.scores and not 0 < p.may_score < SURE]
    if score and len(settled) >= score.scored + score.conceded:
        return []
    doubtful = (play for play in match.plays if 0 < play.may_score < SURE)
    return sorted(doubtful, key=lambda play: -play.may_score)[:MOST_DOUBTS]
