"""What is known of the score and the scorers, in a sentence or a few lines."""

from collections import Counter

from matchreel.domain.cut_list import CutList
from matchreel.domain.match import Match, Sport


def score_words(match: Match, cut_list: CutList, sport: Sport) -> str:
    if line := cut_list.scoreline:
        score = "{}\u2013{}".format(*line.result)
        return f"I was told {' '.join(filter(None, (line.names[0], score, line.names[1])))}."
    if not (kind := sport.scoring_kind):
        return f"I do not keep the score in {sport.label}."
    counts = Counter(play.team for play in match.plays if play.kind.scores)
    seen = " and ".join(f"{n} for {team or 'a team I cannot tell'}" for team, n in counts.items())
    found = f"Of {kind.plural} I saw {seen}, but may be wrong" if seen else f"I saw no {kind.label}"
    return f'Nobody has told me the score. {found}. If you know it, say "we won 3-1".'


def scorer_words(match: Match, sport: Sport) -> str:
    goals = [play for play in match.plays if play.kind.scores]
    lines = [
        f"{play.minute} {play.people[0] if play.people else play.description}" for play in goals
    ]
    if not all(play.people for play in goals) or not goals:
        lines.append(f'I know names only from notes, such as "{sport.note_example}".')
    return "\n".join(lines)
