"""Changes to the reel before: "drop 3", "that wasn't a goal", "start 2 earlier", "longer"."""

from dataclasses import replace

from matchreel.domain import limits
from matchreel.domain.errors import AmbiguousError, RequestError
from matchreel.domain.request import (
    LAST_CLIP,
    THAT_CLIP,
    Addition,
    Label,
    Missed,
    Nudge,
    Stretch,
    Tag,
)
from matchreel.requests.meanings.plays import around
from matchreel.requests.phrases import Phrase, Tokens, numbers_in, seconds_in, typed, value_of
from matchreel.requests.reading import Reading

STRETCH = 1.5
"""What "longer" multiplies the length by, and "shorter" divides it by."""
SIGNS = {"longer": 1, "more": 1, "add": 1, "shorter": -1, "less": -1, "off": -1}
NUDGE_SECONDS = 4.0
ENDS = {"start": Stretch(0, 900, "match"), "end": Stretch(-900, 0, "end")}


def clips_in(tokens: Tokens) -> tuple[int, ...]:
    """A reel has fewer clips than seconds, which bounds a range."""
    clips: list[int] = []
    for before, token in zip((None, *tokens), tokens, strict=False):
        pronoun = token.name == "one" and before and before.category == "nth"  # the fourth one
        numbers = [] if pronoun else [int(number) for number in numbers_in((token,))]
        clips += range(min(numbers), max(numbers) + 1)[: limits.REEL_SECONDS] if numbers else []
        clips += [LAST_CLIP] * (token.name in ("last", "final"))
    return tuple(clips)


def undo(reading: Reading, _: Phrase) -> None:
    reading.corrections = replace(reading.corrections, undo=True)


def keep(reading: Reading, phrase: Phrase) -> None:
    reading.correct(keep=clips_in(phrase["clips"]))


def keep_only(reading: Reading, phrase: Phrase) -> None:
    keep(reading, phrase)
    reading.corrections = replace(reading.corrections, alone=True)


def forget(reading: Reading, phrase: Phrase) -> None:
    reading.correct(forget=clips_in(phrase["clips"]))


def fit(reading: Reading, _: Phrase) -> None:
    reading.corrections = replace(reading.corrections, fit=True)


def drop(reading: Reading, phrase: Phrase) -> None:
    reading.correct(drop=clips_in(phrase["clips"]))


def drop_it(reading: Reading, _: Phrase) -> None:
    """As in "2 isn't a goal, take it out": the clip that was last spoken of."""
    if labels := reading.corrections.labels:
        reading.correct(drop=(labels[-1].clip,) * (labels[-1].clip != THAT_CLIP))
    elif not (reading.corrections or reading.stated):
        reading.doubts.append(RequestError('Which clip should go? Say it like "drop 3".'))


def replay(reading: Reading, phrase: Phrase) -> None:
    reading.correct(slow=clips_in(phrase["clips"]))


def trim(reading: Reading, phrase: Phrase) -> None:
    ends = seconds_in(phrase["from"]), seconds_in(phrase["to"])
    reading.correct(trims=((clips_in(phrase["clips"])[0], *ends),))


def nudge(reading: Reading, phrase: Phrase) -> None:
    rest = tuple(t for t in phrase.tokens if not any(t is c for c in phrase["clips"]))
    seconds, edge, moves = seconds_in(rest) or NUDGE_SECONDS, None, {}
    for name in (token.name for token in rest):
        edge = name if name in ("start", "end") else edge
        if name in ("earlier", "later"):
            later = name == "later"
            moves[edge or ("end" if later else "start")] = seconds if later else -seconds
    if not moves:  # more at one end, or at both
        edges = {token.name for token in rest} & {"start", "end"} or {"start", "end"}
        moves = {edge: seconds if edge == "end" else -seconds for edge in edges}
    ends = moves.get("start", 0), moves.get("end", 0)
    reading.correct(nudges=tuple(Nudge(clip, *ends) for clip in clips_in(phrase["clips"])))


def label(reading: Reading, phrase: Phrase) -> None:
    """A denial comes first, so that "4 is a corner, not a goal" ends up a corner."""
    labels = [
        Label(clip, kind, value_of("team", phrase[group]), denied=group == "denied")
        for clip in clips_in(phrase["clips"]) or (THAT_CLIP,)
        for group in ("denied", "said")
        if (kind := value_of("kind", phrase[group]))
    ]
    reading.correct(labels=tuple(labels))
    if phrase["clips"]:
        tag(reading, replace(phrase, groups={**phrase.groups, "denied": ()}))


def tag(reading: Reading, phrase: Phrase) -> None:
    who = phrase["who"] + phrase["scorer"]
    if name := value_of("person", who) or typed(who).removesuffix("'s").title():
        denied = bool(phrase["denied"])
        reading.correct(tags=tuple(Tag(clip, name, denied) for clip in clips_in(phrase["clips"])))


def add(reading: Reading, phrase: Phrase) -> None:
    video = int(numbers_in(phrase["video"])[0]) if phrase["video"] else None
    kind = value_of("kind", phrase["what"] + phrase["after"])
    times = (seconds_in((token,)) for token in phrase["times"] if token.category == "clock")
    reading.correct(additions=tuple(Addition(time, video, kind) for time in times))


def missed(reading: Reading, phrase: Phrase) -> None:
    where = ENDS[phrase["place"][0].name] if phrase["place"] else None
    where = around(phrase["time"]) if phrase["time"] else where
    lacking = Missed(value_of("kind", phrase["what"]) or "", where)
    reading.corrections = replace(reading.corrections, missed=lacking)


def lacking(reading: Reading, _: Phrase) -> None:
    reading.lacking = True


def change_length(reading: Reading, phrase: Phrase) -> None:
    sign, changes = SIGNS[phrase["way"][0].name] if phrase["way"] else 1, reading.corrections
    if phrase["length"]:
        extra = changes.extra_seconds + sign * seconds_in(phrase["length"])
        reading.corrections = replace(changes, extra_seconds=extra)
    else:  # "too long, make it shorter" says one thing twice
        reading.corrections = replace(changes, stretch=STRETCH**sign)


def cut_length(reading: Reading, phrase: Phrase) -> None:
    length = typed(phrase["length"])
    answers = length, f"{length} shorter"
    reading.doubts.append(AmbiguousError("Is that the new length, or what to take off?", answers))


def same(reading: Reading, _: Phrase) -> None:
    reading.follows = True


MEANINGS = (
    *(undo, keep, keep_only, drop, replay, trim, nudge, label, add, missed),
    *(tag, drop_it, lacking, forget, fit, change_length, cut_length, same),
)
