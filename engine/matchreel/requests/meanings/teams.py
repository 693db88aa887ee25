"""The score, the teams' names, and who plays in which colour."""

from matchreel.domain import limits
from matchreel.domain.errors import RequestError
from matchreel.domain.heading import typed_heading
from matchreel.domain.request import THEM, US, PlayFilter, Score
from matchreel.requests.phrases import Phrase, numbers_in, typed, value_of
from matchreel.requests.reading import Reading

HIGHEST_SCORE = 30
FIELDS = {US: "our_colour", THEM: "their_colour"}
OTHER = {US: THEM, THEM: US}


def score(reading: Reading, phrase: Phrase) -> None:
    if not reading.sport.scoring_kind:  # "we won 6-3, 6-4" says nothing about the plays
        return
    counts = [int(number) for number in numbers_in(phrase["score"])]
    if max(counts) > HIGHEST_SCORE:
        question = f'Is "{phrase.typed[:40]}" a score, or a length and in what?'
        reading.doubts.append(RequestError(question))
        return
    result = "".join(token.name for token in phrase["verb"] or phrase["noun"])
    team, rival = (
        value_of("team", phrase["team"]),
        value_of("team", phrase["rival"] or phrase["after"]),
    )
    if not phrase["verb"] and not team and rival:  # 3-1 to us
        team, rival, result = rival, None, result or "won"
    if result in ("won", "lost"):
        team, counts = team or US, sorted(counts, reverse=result == "won")
    if rival and team in OTHER and rival not in OTHER:
        _wears(reading, OTHER[team], rival)
    reading.state("score", Score(team, *counts), "scores")


def details(reading: Reading, phrase: Phrase) -> None:
    counts = [int(n) for n in numbers_in(phrase["score"] + phrase["ours"] + phrase["theirs"])]
    names = [typed(phrase[side])[: limits.NAME_CHARACTERS] for side in ("home", "away")]
    home, away = (name.title() if name.islower() else name for name in names)
    fair = bool(counts) and max(counts) <= HIGHEST_SCORE
    reading.stated["heading"] = typed_heading(home, away, "{}-{}".format(*counts) if fair else "")
    if fair and reading.sport.scoring_kind:
        reading.defaults["score"] = Score(None, *counts)


def colour(reading: Reading, phrase: Phrase) -> None:
    who = value_of("team", phrase["who"]) or THEM
    _wears(reading, who, value_of("team", phrase["colour"] or phrase["rival"]))


def colour_and_wish(reading: Reading, phrase: Phrase) -> None:
    colour(reading, phrase)
    wish = PlayFilter(value_of("kind", phrase["what"]), value_of("team", phrase["who"]))
    reading.others.append(wish)
    reading.team = wish.team


def _wears(reading: Reading, who: str, worn: str | None) -> None:
    reading.state(FIELDS[who], worn, "colours for one team")


MEANINGS = (score, details, colour, colour_and_wish)
