"""Which plays are wanted, in which order and from which part of the match, and which are not."""

from collections.abc import Iterator
from dataclasses import replace

from matchreel.domain import limits
from matchreel.domain.errors import AmbiguousError, RequestError
from matchreel.domain.request import FINISH, LAST, THEM, US, WINNING, PlayFilter, Stretch
from matchreel.requests.phrases import Phrase, Tokens, numbers_in, seconds_in, typed, value_of
from matchreel.requests.reading import Reading

SWITCHES = ("sound", "captions", "names", "replays", "full_quality", "music", *FINISH)
JOINS = ("and", "or", ",")
CLOCK_REACH, MINUTE_REACH = 8, 90
"""Seconds: how far from the time that someone names their moment may be."""
OPEN_END = 1e6
HIGHEST_SHIRT = 99


def filters_in(tokens: Tokens) -> Iterator[PlayFilter]:
    cuts = [at for at, token in enumerate(tokens) if token.name in JOINS]
    for start, end in zip([-1, *cuts], [*cuts, len(tokens)], strict=True):
        part = tokens[start + 1 : end]
        names = [token.name for token in part]
        if not part or names[0] in SWITCHES:
            continue
        kind, team, person = (value_of(category, part) for category in ("kind", "team", "person"))
        team = {US: THEM, THEM: US}.get(team or "", team) if "against" in names else team
        ways = tuple(map(int, (value_of("way", part) or "").replace("/", " ").split()))
        yield PlayFilter(kind, None if person else team, ways, person, "longest" in names)


def wishes(reading: Reading, phrase: Phrase) -> None:
    tokens = phrase["who"] + phrase["what"]
    listed, names = list(filters_in(tokens)), [token.name for token in tokens]
    # In "goals and chances for us" the owner comes last, and in "our goals and corners" first.
    owner = listed[-1] if {"by", "for"} & set(names[-3:]) else PlayFilter(team=reading.team)
    owner = PlayFilter() if phrase["both"] else owner
    parts = "".join("|" if name in JOINS else f"{name} " for name in names).split("|")
    for wish, part in zip(listed, filter(None, parts), strict=True):
        if (
            wish.team
            or wish.person
            or (part.startswith("every") and (reading.others or wish != listed[0]))
        ):
            owner = wish
        whose = replace(wish, team=owner.team, person=owner.person)
        (reading.leading if phrase["lead"] else reading.others).append(whose)
    reading.others += filters_in(phrase["later"])
    reading.team, reading.only = owner.team, reading.only or bool(phrase["only"])
    reading.every |= bool(phrase["every"]) or (
        names[0] == "every" and len(reading.others) == len(listed)
    )
    if phrase["half"]:
        half(reading, phrase)


def shirt_number(reading: Reading, phrase: Phrase) -> None:
    number, team = (
        int(numbers_in(phrase["shirt"])[0]),
        value_of("team", phrase["team"] + phrase["colour"]),
    )
    if number > HIGHEST_SHIRT:
        reading.doubts.append(RequestError("I can read shirt numbers of one or two digits only."))
    reading.others.append(PlayFilter(value_of("kind", phrase["what"]), team or US, number=number))
    reading.only = True
    if phrase["length"]:
        reading.state("seconds", seconds_in(phrase["length"]), "lengths")


def unwanted(reading: Reading, phrase: Phrase) -> None:
    tokens = phrase["things"] + phrase["switches"]
    for name in ("sound" if token.name == "mute" else token.name for token in tokens):
        if name in SWITCHES:
            reading.stated[name] = None if name == "music" else False
        if name == "replays":
            reading.stated["slow_motion"] = False
    if not any(token.name == "mute" for token in tokens) and (more := list(filters_in(tokens))):
        reading.stated["without"] = tuple(
            dict.fromkeys([*reading.stated.get("without", ()), *more])
        )
    reading.leading += filters_in(phrase["wanted"])


def leave_out(reading: Reading, phrase: Phrase) -> None:
    """Someone whom no note or roster names."""
    unwanted = PlayFilter(person=typed(phrase["name"])[: limits.NAME_CHARACTERS])
    reading.stated["without"] = (*reading.stated.get("without", ()), unwanted)


def unsure_list(reading: Reading, phrase: Phrase) -> None:
    first, *rest = (token.typed for token in phrase.tokens if token.category.startswith("kind"))
    answers = f"no {' or '.join([first, *rest])}", f"{' then '.join(rest)} first, no {first}"
    reading.doubts.append(AmbiguousError("Are those all unwanted?", answers))


def angles(reading: Reading, phrase: Phrase) -> None:
    numbers = tuple(token for token in phrase.tokens if token.category == "n")
    reading.others += [PlayFilter(directions=(int(n),)) for n in numbers_in(numbers)]


def shortest(reading: Reading, _: Phrase) -> None:
    reading.doubts.append(
        RequestError("I can only put the longest first, or a kind, so ask for that.")
    )


def count(reading: Reading, phrase: Phrase) -> None:
    reading.state("count", max(1, int(numbers_in(phrase["count"])[-1])), "counts")
    _exactly(reading, phrase["who"] + phrase["what"])


def nth(reading: Reading, phrase: Phrase) -> None:
    word = phrase["nth"][0].name
    place = {"last": LAST, "final": LAST, "winning": WINNING}.get(word) or int(
        numbers_in(phrase["nth"])[0]
    )
    many = int(numbers_in(phrase["count"])[0]) if phrase["count"] else 1
    places = range(-many, 0) if place == LAST else range(place, place + min(many, 99))
    reading.stated["places"] = tuple(dict.fromkeys([*reading.stated.get("places", ()), *places]))
    _exactly(reading, phrase["who"] + phrase["kind"])


def moment(reading: Reading, phrase: Phrase) -> None:
    reading.state("stretch", around(phrase["time"]), "times")
    reading.stated["count"], reading.every = 1, True
    reading.leading += filters_in(phrase["what"])


def around(time: Tokens) -> Stretch:
    if value_of("clock", time):
        return Stretch(max(0, seconds_in(time) - CLOCK_REACH), seconds_in(time) + CLOCK_REACH)
    minutes, *seconds = numbers_in(time)
    middle = 60 * minutes + (seconds[0] if seconds else -30)
    return Stretch(max(0, middle - MINUTE_REACH), middle + MINUTE_REACH, "match")


def stretch(reading: Reading, phrase: Phrase) -> None:
    def seconds(tokens: Tokens) -> float:
        timed = any(t.category in ("clock", "sec", "second", "hour", "half") for t in tokens)
        return seconds_in(tokens) if timed else 60 * numbers_in(tokens)[0]

    start, end = phrase["start"], phrase["end"]
    if phrase["last"]:
        found = Stretch(-seconds_in(phrase["last"]), 0, "end")
    elif phrase["minutes"]:
        first, last = numbers_in(phrase["minutes"])
        found = Stretch(60 * first, 60 * last, "match")
    else:
        ends = seconds(start) if start else 0, seconds(end) if end else OPEN_END
        found = Stretch(*ends, "video" if value_of("clock", start + end) else "match")
        reading.every |= bool(start and end)
    if found.start >= found.end:
        reading.doubts.append(RequestError(f'"{typed(phrase.tokens)}" ends before it starts.'))
    reading.state("stretch", found, "stretches")


def condensed(reading: Reading, _: Phrase) -> None:
    reading.every = True


def whole(reading: Reading, _: Phrase) -> None:
    """In "the best of the whole match" it says nothing, so it counts only alone."""
    reading.defaults["whole"] = True


def half(reading: Reading, phrase: Phrase) -> None:
    reading.state("half", int(value_of("half", phrase.tokens) or 0), "halves")
    reading.only |= (
        phrase.meaning == "half" and phrase.tokens[-1].name == "only" and bool(reading.others)
    )


def season(reading: Reading, _: Phrase) -> None:
    reading.stated["season"] = True


def _exactly(reading: Reading, what: Tokens) -> None:
    reading.others += filters_in(what)
    reading.only = reading.every = True


MEANINGS = (
    *(
        wishes,
        shirt_number,
        leave_out,
        unwanted,
        unsure_list,
        angles,
        shortest,
        count,
        nth,
        moment,
        stretch,
    ),
    *(condensed, whole, half, season),
)
