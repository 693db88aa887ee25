"""The rules for the score, and for who plays in which colour."""

import re

from matchreel.domain.errors import RequestError
from matchreel.domain.match import Sport
from matchreel.domain.request import THEM, US, Score
from matchreel.requests.tape import COLOUR, KIND, TEAM, Tape, named

HIGHEST_SCORE = 30
FIELDS = {US: "our_colour", THEM: "their_colour"}
OTHER = {US: THEM, THEM: US}
RESULT = "(?:won|lost|drew) "


def read_sides(tape: Tape, sport: Sport) -> None:
    if not (tape.has("team: won lost drew") or re.search(r"\d[-:]\d", tape.rest)):
        return
    tape.take(rf"(?:on |and )?{COLOUR}shorts ", "")
    tape.take(rf"({KIND})against team:us ", r"\1by team:them ")
    tape.take(rf"{COLOUR}against {COLOUR}")
    for found in tape.take(rf"(?:team:us )?against ({COLOUR})"):
        _wears(tape, THEM, found[1])
    if not sport.scoring_kind:  # "we won 6-3, 6-4" says nothing about the plays
        tape.take(rf"(?:{TEAM})?{RESULT}(?:{TEAM})?(?:(?:, )?\d+-\d+ (?!sec|min))+")
    _read_score(tape)

    tape.take(rf"({COLOUR})(?:and )?{COLOUR}(?!kind)", r"\1")  # red and white
    tape.take(rf"({COLOUR})is (team:(?:us|them) )", r"\2\1")
    for who in FIELDS:
        tape.take(
            rf"team:{who} ({COLOUR})(?=kind)", rf"team:{who} \1, team:{who} "
        )  # our red goals
        for found in tape.take(rf"(?<!by )team:{who} (?:is |on )?({COLOUR})"):
            _wears(tape, who, found[1])
    score = tape.stated.get("score")
    if FIELDS[US] not in tape.stated and ("team:us " in tape.rest or (score and score.team == US)):
        for found in tape.take(rf"(?<!by )({COLOUR})(?!kind|way)"):  # our attacks, in red
            _wears(tape, US, found[1])


def _read_score(tape: Tape) -> None:
    tape.take(rf"({RESULT}(?:{TEAM})?)(\d+) (\d+) (?!sec|min)", r"\1\2-\3 ")  # won two nil
    numbers = r"(?P<one>\d\d?)(?:-|:(?=\d ))(?P<other>\d\d?) "
    for found in tape.take(
        rf"(?:(?P<team>{TEAM})?(?P<verb>{RESULT})(?P<rival>{TEAM})?(?:that |is |by )?"
        rf"|(?P<leader>{TEAM})?)"
        rf"{numbers}(?P<noun>{RESULT})?(?:(?:by |against )?(?P<after>{TEAM})(?!kind|team))?"
    ):
        counts = [int(found["one"]), int(found["other"])]
        if max(counts) > HIGHEST_SCORE:
            raise RequestError(f'Is "{counts[0]}-{counts[1]}" a score, or a length and in what?')
        result = (found["verb"] or found["noun"] or "").strip()
        team, rival = (
            named("team", found["team"] or found["leader"]),
            found["rival"] or found["after"],
        )
        if not found["verb"] and not team and rival:  # 3-1 to us
            team, rival, result = named("team", rival), None, result or "won"
        if result in ("won", "lost"):
            team, counts = team or US, sorted(counts, reverse=result == "won")
        if rival and team in OTHER and named("team", rival) not in OTHER:
            _wears(tape, OTHER[team], rival)
        tape.state("score", Score(team, *counts), "scores")


def _wears(tape: Tape, who: str, colour: str) -> None:
    tape.state(FIELDS[who], named("team", colour), "colours for one team")
