"""Says a request back in plain words."""

from engine.domain import clock
from engine.domain.match import Sport
from engine.domain.play import STILL
from engine.domain.request import THEM, US, Corrections, Request, Score, Wish

WAYS = {(315, 0, 45): "left to right", (135, 180, 225): "right to left", (STILL,): "standing still"}


def echo(request: Request, corrections: Corrections, sport: Sport) -> str:
    parts = [clock.length(request.seconds)]
    if wishes := [wish_words(wish, sport) for wish in request.wishes]:
        head = f"only {wishes[0]}" if request.only else f"{wishes[0]} first"
        parts.append(", then ".join([head, *wishes[1:]]))
    parts += [f"no {wish_words(wish, sport)}" for wish in request.without]
    optional = [
        request.half and ("first half", "second half")[request.half - 1],
        request.our_colour and f"you are in {request.our_colour}",
        request.their_colour and f"they are in {request.their_colour}",
        request.score and _score_words(request.score),
        request.shape,
        not request.sound and "no sound",
        not request.captions and "no captions",
    ]
    parts += [words for words in optional if words]
    parts += [f"keep {number}" for number in corrections.keep]
    parts += [f"drop {number}" for number in corrections.drop]
    parts += [f"{n} is {_a(sport.kind(kind).label)}" for n, kind in corrections.labels]
    parts += [f"{n} is not {_a(sport.kind(kind).label)}" for n, kind in corrections.denials]
    parts += [f"add {clock.position(added.second)}" for added in corrections.additions]
    return ", ".join(parts)


def wish_words(wish: Wish, sport: Sport) -> str:
    owner = wish.team and {US: "our", THEM: "their"}.get(wish.team, f"{wish.team}'s")
    plays = sport.kind(wish.kind).plural if wish.kind else "plays"
    way = wish.directions and WAYS.get(wish.directions, f"at {wish.directions[0]} degrees")
    return " ".join(words for words in (owner, plays, way) if words)


def _score_words(score: Score) -> str:
    goals = f"{score.scored}-{score.conceded}"
    if score.team is None or score.scored == score.conceded:
        return f"the score was {goals}"
    who = {US: "you", THEM: "they"}.get(score.team, score.team)
    return f"{who} {'won' if score.scored > score.conceded else 'lost'} {goals}"


def _a(label: str) -> str:
    return f"{'an' if label[0] in 'aeiou' else 'a'} {label}"
