"""Says a request back in plain words."""

from dataclasses import replace

from matchreel.domain import timecode
from matchreel.domain.match import Sport
from matchreel.domain.play import STILL
from matchreel.domain.request import (
    LAST,
    LAST_CLIP,
    THAT_CLIP,
    THEM,
    US,
    WINNING,
    Corrections,
    PlayFilter,
    Request,
    Score,
    Stretch,
)
from matchreel.requests.meanings.plays import CLOCK_REACH, MINUTE_REACH, OPEN_END

FINISH_WORDS = {
    "zoom": "zoom",
    "steady": "steadying",
    "slow_motion": "slow motion",
    "cards": "title cards",
    "scoreboard": "scoreboard",
    "levelling": "levelling",
}
WAYS = {(315, 0, 45): "left to right", (135, 180, 225): "right to left", (STILL,): "standing still"}


def echo(request: Request, corrections: Corrections, sport: Sport, *, fixed: bool = False) -> str:
    """A `fixed` reel's length follows its clips, so it is not said."""
    parts = [] if request.whole or fixed else [timecode.length(request.seconds)]
    exact = bool(request.count or request.places)
    if (
        wishes := []
        if exact and len(request.wishes) == 1
        else [filter_words(wish, sport) for wish in request.wishes]
    ):
        head = f"only {wishes[0]}" if request.only else f"{wishes[0]} first"
        ranked = ", then ".join([head, *wishes[1:]])
        parts.append(f"all {' and '.join(wishes)}" if request.whole else ranked)
    elif request.whole:
        parts += ["every play, without the waiting"] * (not exact)
    for wish in request.without:
        if wish.person and not wish.kind:
            parts.append(f"without {wish.person}")
            continue
        owner = f" by {wish.team}" if wish.team else ""
        parts.append(f"no {filter_words(replace(wish, team=None), sport)}{owner}")
    optional = [
        exact and _exact_words(request, sport),
        request.stretch and stretch_words(request.stretch, one=request.count == 1),
        request.heading and request.heading.text,
        request.half and ("first half", "second half")[request.half - 1],
        request.season and "the whole season",
        request.our_colour and f"you are in {request.our_colour}",
        request.their_colour and f"they are in {request.their_colour}",
        request.score
        and not (request.heading and request.heading.score)
        and _score_words(request.score),
        request.shape,
        not request.sound and "no sound",
        not request.captions and "no captions",
        request.names and "with names",
        *_finish_words(request),
        *(f"{name} is in {colour}" for name, colour in request.wearing),
    ]
    parts += [words for words in optional if words]
    kept = list(map(_clip, corrections.keep))
    parts += (
        [f"only keep {' and '.join(kept)}"] if corrections.alone else [f"keep {n}" for n in kept]
    )
    parts += [f"forget {_clip(number)}" for number in corrections.forget]
    parts += [f"drop {_clip(number)}" for number in corrections.drop]
    for nudge in corrections.nudges:
        parts += [
            f"{edge} {_clip(nudge.clip)} {'later' if by > 0 else 'earlier'} by {abs(by):g} s"
            for edge, by in (("start", nudge.start), ("end", nudge.end))
            if by
        ]
    parts += ["undo"] * corrections.undo
    parts += (
        [f"look for {_a(sport.kind(corrections.missed.kind).label)}"] if corrections.missed else []
    )
    parts += [f"replay {_clip(number)}" for number in corrections.slow]
    parts += [
        f"trim {_clip(number)} to {timecode.position(start)}-{timecode.position(end)}"
        for number, start, end in corrections.trims
    ]
    for label in corrections.labels:
        what = f"{'not ' if label.denied else ''}{_a(sport.kind(label.kind).label)}"
        parts.append(f"{_clip(label.clip)} is {what}{f' for {label.team}' if label.team else ''}")
    parts += [f"{_clip(t.clip)} is {'not ' * t.denied}{t.name}" for t in corrections.tags]
    for added in corrections.additions:
        what = f"{_a(sport.kind(added.kind).label)} at " if added.kind else ""
        video = f" in video {added.video}" if added.video else ""
        parts.append(f"add {what}{timecode.position(added.second)}{video}")
    return ", ".join(parts) or "the same clips"


def _finish_words(request: Request) -> list[str]:
    off = [f"no {words}" for name, words in FINISH_WORDS.items() if getattr(request, name) is False]
    on = {
        "with replays": request.replays,
        "with slow motion": request.slow_motion and not request.replays,
        "full quality": request.full_quality,
        "quieter": request.volume < 0,
        "with your music": request.music,
    }
    return [*(["plain"] if request.plain else off), *(words for words in on if on[words])]


def _clip(number: int) -> str:
    return {LAST_CLIP: "the last", THAT_CLIP: "that"}.get(number, str(number))


def _exact_words(request: Request, sport: Sport) -> str:
    wish = request.wishes[0] if request.wishes else PlayFilter()
    several = filter_words(replace(wish, team=None), sport)
    single = sport.kind(wish.kind).label if wish.kind else "play"
    whose = {US: "our", THEM: "their", None: "the"}.get(wish.team, f"{wish.team}'s")
    if request.places:
        named = {LAST: "last", WINNING: "winning", 1: "first", 2: "second", 3: "third"}
        if len(request.places) > 1 and request.places[0] < 0:
            return f"{whose} last {len(request.places)} {several}"
        return f"{whose} {' and '.join(named.get(n, f'{n}th') for n in request.places)} {single}"
    if request.count == 1:
        return f"{whose} {'best ' * (not request.stretch)}{single}"
    return f"{whose} best {request.count} {several}"


def stretch_words(stretch: Stretch, *, one: bool = False) -> str:
    start, end = stretch.start, stretch.end
    if stretch.clock == "end":
        return f"from the last {timecode.length(-start)}"
    if stretch.clock == "match" and one:
        return f"around minute {round((end - MINUTE_REACH) / 60 + 0.5)}"
    if one:
        return f"at {timecode.position(end - CLOCK_REACH)}"
    said = timecode.position if stretch.clock == "video" else timecode.length
    if end >= OPEN_END:
        return f"from {said(start)} on"
    return (
        f"from {said(start)} to {said(end)}" if start else f"from the first {timecode.length(end)}"
    )


def filter_words(wish: PlayFilter, sport: Sport) -> str:
    owner = wish.team and {US: "our", THEM: "their"}.get(wish.team, f"{wish.team}'s")
    if wish.number is not None:
        side = {US: "our", THEM: "their"}.get(wish.team or US, wish.team)
        owner = f"{side} number {wish.number}'s"
    owner = f"{wish.person}'s" if wish.person else owner
    plays = "longest " * wish.longest + (sport.kind(wish.kind).plural if wish.kind else "plays")
    way = wish.directions and WAYS.get(wish.directions, f"at {wish.directions[0]} degrees")
    return " ".join(words for words in (owner, plays, way) if words)


def _score_words(score: Score) -> str:
    numbers = f"{score.scored}-{score.conceded}"
    if score.team is None or score.scored == score.conceded:
        return f"the score was {numbers}"
    who = {US: "you", THEM: "they"}.get(score.team, score.team)
    return f"{who} {'won' if score.scored > score.conceded else 'lost'} {numbers}"


def _a(label: str) -> str:
    return f"{'an' if label[0] in 'aeiou' else 'a'} {label}"
