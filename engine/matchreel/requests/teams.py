"""The rules for the score, and for who plays in which colour."""

import re

from matchreel.domain.errors import RequestError
from matchreel.domain.match import Sport
from matchreel.domain.request import THEM, US, Score
from matchreel.requests.stream import COLOUR, KIND, TEAM, TokenStream, value_of

HIGHEST_SCORE = 30
FIELDS = {US: "our_colour", THEM: "their_colour"}
OTHER = {US: THEM, THEM: US}
RESULT = "(?:won|lost|drew) "


def read_teams(stream: TokenStream, sport: Sport) -> None:
    if not (stream.has("team: won lost drew") or re.search(r"\d[-:]\d", stream.rest)):
        return
    stream.take(rf"(?:on |and )?{COLOUR}shorts ", "")
    stream.take(rf"({KIND})against team:us ", r"\1by team:them ")
    stream.take(rf"{COLOUR}against {COLOUR}")
    for found in stream.take(rf"(?:team:us )?against ({COLOUR})"):
        _wears(stream, THEM, found[1])
    if not sport.scoring_kind:  # "we won 6-3, 6-4" says nothing about the plays
        stream.take(rf"(?:{TEAM})?{RESULT}(?:{TEAM})?(?:(?:, )?\d+-\d+ (?!sec|min))+")
    _read_score(stream)

    stream.take(rf"({COLOUR})(?:and )?{COLOUR}(?!kind)", r"\1")  # red and white
    stream.take(rf"({COLOUR})is (team:(?:us|them) )", r"\2\1")
    for who in FIELDS:
        # our red goals
        stream.take(rf"team:{who} ({COLOUR})(?=kind)", rf"team:{who} \1, team:{who} ")
        for found in stream.take(rf"(?<!by )team:{who} (?:is |on )?({COLOUR})"):
            _wears(stream, who, found[1])
    score = stream.stated.get("score")
    if FIELDS[US] not in stream.stated and (
        "team:us " in stream.rest or (score and score.team == US)
    ):
        for found in stream.take(rf"(?<!by )({COLOUR})(?!kind|way)"):  # our attacks, in red
            _wears(stream, US, found[1])


def _read_score(stream: TokenStream) -> None:
    stream.take(rf"({RESULT}(?:{TEAM})?)(\d+) (\d+) (?!sec|min)", r"\1\2-\3 ")  # won two nil
    numbers = r"(?P<one>\d\d?)(?:-|:(?=\d ))(?P<other>\d\d?) "
    for found in stream.take(
        rf"(?:(?P<team>{TEAM})?(?P<verb>{RESULT})(?P<rival>{TEAM})?(?:that |is |by )?"
        rf"|(?P<leader>{TEAM})?)"
        rf"{numbers}(?P<noun>{RESULT})?(?:(?:by |against )?(?P<after>{TEAM})(?!kind|team))?"
    ):
        counts = [int(found["one"]), int(found["other"])]
        if max(counts) > HIGHEST_SCORE:
            raise RequestError(f'Is "{counts[0]}-{counts[1]}" a score, or a length and in what?')
        result = (found["verb"] or found["noun"] or "").strip()
        team = value_of("team", found["team"] or found["leader"])
        rival = found["rival"] or found["after"]
        if not found["verb"] and not team and rival:  # 3-1 to us
            team, rival, result = value_of("team", rival), None, result or "won"
        if result in ("won", "lost"):
            team, counts = team or US, sorted(counts, reverse=result == "won")
        if rival and team in OTHER and value_of("team", rival) not in OTHER:
            _wears(stream, OTHER[team], rival)
        stream.state("score", Score(team, *counts), "scores")


def _wears(stream: TokenStream, who: str, colour: str) -> None:
    stream.state(FIELDS[who], value_of("team", colour), "colours for one team")
