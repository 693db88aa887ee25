"""The grammar of a request. Each rule takes its tokens out of the text, until none are left."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from engine.asking.tokens import EXAMPLE, tokens_of
from engine.domain import clock, limits
from engine.domain.errors import RequestError
from engine.domain.match import Sport
from engine.domain.request import THEM, US, Addition, Corrections, Request, Score, Wish

STRETCH = 1.5
"""What "longer" multiplies the length by, and "shorter" divides it by."""
BARE_SECONDS = 10
"""A number with no unit is seconds from here up. Below, it could be minutes or a count."""
MOST_GOALS = 30
UNIT_SECONDS = {"hour": 3600, "min": 60, "sec": 1}

NUMBER = r"\d+(?:\.\d+)? "
CLOCK = r"\d+(?::[0-5]\d){1,2} "
MINUTES = rf"{NUMBER}min (?:(?:and )?{NUMBER}sec )?"
LENGTH = rf"(?:{CLOCK}(?:min |sec )?|{NUMBER}hour (?:{MINUTES})?|{MINUTES}|{NUMBER}sec )"
CLIPS = r"\d+(?:-\d+)? (?:(?:, )?(?:and )?\d+(?:-\d+)? (?!sec|min|is))*"
COLOUR = r"team:(?!us |them )\w+ "
ANGLE = r"(?:0|45|90|135|180|225|270|315|360) (?!sec|min)"
WISH = (
    r"(?:(?:team:\w+ )?(?:way:\S+ )?kind:\S+ (?:by team:\w+ )?(?:(?:by )?way:\S+ (?!kind))?"
    r"|(?:team:\w+ )?way:\S+ |team:\w+ )"
)
UNWANTED = rf"(?:{WISH}|sound |captions )"


@dataclass(frozen=True)
class Message:
    """What one message says, which may be only part of a request."""

    stated: Request
    fields: frozenset[str]
    """The fields of `stated` that the message gave."""
    corrections: Corrections
    follows: bool
    """Whether it only makes sense as a change to the reel before."""

    def following(self, earlier: Request) -> Request:
        """The earlier request with this message's changes."""
        request = replace(earlier, **{name: getattr(self.stated, name) for name in self.fields})
        if "seconds" in self.fields:
            return request
        seconds = request.seconds * self.corrections.stretch + self.corrections.extra_seconds
        if seconds == request.seconds:
            return request
        bounded = min(max(round(seconds), limits.SHORTEST_SECONDS), limits.REEL_SECONDS)
        return replace(request, seconds=float(bounded))


def read_message(text: str, sport: Sport) -> Message:
    if len(text) > limits.REQUEST_CHARACTERS:
        raise RequestError(f"That request is too long for me; could you say it like {EXAMPLE}?")
    reader = _Reader(tokens_of(text, sport))
    reader.read_numbers()
    reader.read_score()
    corrections = reader.read_corrections()
    reader.read_angles()
    reader.read_length()
    reader.read_colours()
    reader.read_exclusions()
    reader.read_form()
    reader.read_wishes()
    follows = reader.read_same() or bool(corrections)
    reader.check_nothing_is_left()
    return Message(Request(**reader.stated), frozenset(reader.stated), corrections, follows)


class _Reader:
    def __init__(self, tokens: str) -> None:
        self._rest = tokens
        self.stated: dict[str, Any] = {}

    def _take(self, pattern: str, leaving: str = ", ") -> Iterator[re.Match[str]]:
        """The matches that start on a token, each replaced by `leaving`."""
        rule = re.compile(rf"(?<!\S)(?:{pattern})")
        found = list(rule.finditer(self._rest))
        self._rest = rule.sub(leaving, self._rest)
        return iter(found)

    def _state(self, field: str, value: object, about: str) -> None:
        if self.stated.setdefault(field, value) != value:
            raise RequestError(f"That gives two {about}; which one do you want?")

    def read_numbers(self) -> None:
        self._take(r"([2-9])0 ([1-9]) (?=sec|min)", r"\1\2 ")  # forty five
        self._take(r"(\d+) (?:and )?half min ", r"\1.5 min ")
        self._take(r"(\d+) min and half ", r"\1.5 min ")
        self._take(r"min and half ", "1.5 min ")
        self._take(r"(\d+ min )(?:and )?([0-5]?\d )(?!sec|min|is|and \d)", r"\1\2sec ")
        self._take(r"\d+-(\d+ (?:sec|min) )", r"\1")  # a range: the reel may take the most
        self._take(r"(\d+) (?=half:)", r"\1 , ")

    def read_score(self) -> None:
        self._take(r"(?:(?<=won )|(?<=lost )|(?<=drew ))(\d+) (\d+) (?!sec|min)", r"\1-\2 ")
        for found in self._take(
            r"(?:team:(\w+) )?(?:(won|lost|drew) (?:is |by )?(?=\d)|(?:is )?)"
            r"(?<!drop )(?<!keep )(\d\d?)(?:-(\d\d?)|:(\d)) "
            r"(?:(won|lost|drew) )?(?:by team:(\w+) )?"
        ):
            team = _team(found[1] or found[7])
            verb = found[2] or found[6] or ("won" if found[7] else None)
            goals = [int(found[3]), int(found[4] or found[5])]
            if max(goals) > MOST_GOALS:
                raise RequestError(f'Is "{found[3]}-{goals[1]}" a score or a length, and in what?')
            if verb in ("won", "lost"):
                team, goals = team or US, sorted(goals, reverse=verb == "won")
            self._state("score", Score(team, *goals), "scores")

    def read_corrections(self) -> Corrections:
        additions = [
            Addition(_seconds(time), _whole(found[4]), _kind(found[1] or found[3] or found[5]))
            for found in self._take(
                rf"(?:add (kind:\S+ )?)((?:{CLOCK}(?:(?:, )?and (?={CLOCK}))?)+|{LENGTH}(?<!sec ))"
                rf"(?:is )?(kind:\S+ (?!first))?(?:video (\d+) )?(?:is (kind:\S+ ))?"
            )
            for time in re.findall(LENGTH, found[2])
        ]
        additions += [
            Addition(_seconds(found[1]), _whole(found[2]), _kind(found[3]))
            for found in self._take(rf"({CLOCK})(?:video (\d+) )?is (kind:\S+ )")
        ]
        keep = [
            n for m in self._take(rf"(?:keep|no drop) ({CLIPS})(?!sec|min)") for n in _clips(m[1])
        ]
        drop = [n for m in self._take(rf"(?:drop|no) ({CLIPS})(?!sec|min)") for n in _clips(m[1])]
        if both := set(keep) & set(drop):
            raise RequestError(f"That both keeps and drops {min(both)}; which do you want?")
        labels, denials = (
            [(n, m[2]) for m in self._take(rf"({CLIPS}){verb} kind:(\S+) ") for n in _clips(m[1])]
            for verb in ("is", "(?:isnt|is no)")
        )
        signs = {"longer": 1, "shorter": -1}
        extra = sum(
            signs[m[2]] * _seconds(m[1]) for m in self._take(rf"({LENGTH})(longer|shorter) ")
        )
        extra += sum(
            signs[m[1]] * _seconds(m[2]) for m in self._take(rf"(longer|shorter) by ({LENGTH})")
        )
        extra += sum(_seconds(found[1]) for found in self._take(rf"add ({LENGTH})"))
        self._take(rf"longer (?={WISH})", "")  # "more goals" is a wish
        steps = sum(signs[found[1]] for found in self._take("(longer|shorter) "))
        return Corrections(
            tuple(keep),
            tuple(drop),
            tuple(labels),
            tuple(denials),
            tuple(additions),
            STRETCH**steps,
            extra,
        )

    def read_angles(self) -> None:
        def as_ways(found: re.Match[str]) -> str:
            return re.sub(r"(\d+) (?:degrees )?", r"way:\1 ", found[0].removeprefix("degrees "))

        further = rf"(?:, |then |and |first )*{ANGLE}(?:degrees )?"
        ranking = (
            rf"degrees {ANGLE}(?:{further})*|{ANGLE}degrees (?:{further})*|{ANGLE}(?:{further})+"
        )
        self._rest = re.sub(rf"(?<!\S)(?:{ranking})", as_ways, self._rest)

    def read_length(self) -> None:
        if re.search(rf"(?:^|(?:,|only|on|by) )first {LENGTH}", self._rest):
            raise RequestError(
                'I can take the "first half" or the "second half", but no other part; did you mean '
                "the length of the reel?"
            )
        for found in self._take(rf"(?:only |keep )?({LENGTH}|{NUMBER})"):
            if re.fullmatch(NUMBER, found[1]) and float(found[1]) < BARE_SECONDS:
                raise RequestError(
                    f'What does {found[1].strip()} stand for: a length such as "{found[1]}min", or '
                    f'a clip, as in "keep {found[1].strip()}"?'
                )
            seconds = _seconds(found[1])
            if seconds > limits.REEL_SECONDS:
                raise RequestError("A reel can be 20 minutes at most, so ask for less.")
            if seconds < limits.SHORTEST_SECONDS:
                raise RequestError(
                    f"A reel of {clock.length(seconds)} is too short; try {EXAMPLE}."
                )
            self._state("seconds", seconds, "lengths")

    def read_colours(self) -> None:
        self._take(rf"({COLOUR})(?:and )?{COLOUR}(?!kind)", r"\1")  # red and white stripes
        self._take(rf"({COLOUR})is (team:(?:us|them) )", r"\2\1")
        for who, field in ((US, "our_colour"), (THEM, "their_colour")):
            # "our red goals" keeps its owner.
            self._take(rf"team:{who} ({COLOUR})(?=kind)", rf"team:{who} \1, team:{who} ")
            for found in self._take(rf"team:{who} (?:is |on )?({COLOUR})"):
                self._state(field, _team(found[1]), "colours for one team")
        score = self.stated.get("score")
        if "our_colour" not in self.stated and (
            "team:us " in self._rest or (score and score.team == US)
        ):
            for found in self._take(rf"(?<!by )({COLOUR})(?!kind|way)"):  # "our attacks, in red"
                self._state("our_colour", _team(found[1]), "colours for one team")

    def read_exclusions(self) -> None:
        unwanted = [found[1] for found in self._take(rf"({UNWANTED})off ")]
        unwanted += ["sound " for _ in self._take("mute (?:sound )?")]
        listed = rf"(?:(?:, {UNWANTED})*(?:, )?(?:or|and) {UNWANTED}(?!first|only))*"
        for found in self._take(rf"(?:no|drop) ({UNWANTED}{listed})"):
            unwanted += re.findall(UNWANTED, found[1])
        for field in ("sound", "captions"):
            if f"{field} " in unwanted:
                self.stated[field] = False
        if without := [_wish(tokens) for tokens in unwanted if ":" in tokens]:
            self.stated["without"] = tuple(dict.fromkeys(without))

    def read_form(self) -> None:
        for found in self._take("(?:keep )?(sound|captions) "):
            self._state(found[1], True, f"answers about {found[1]}")
        for found in self._take(r"(?<!no )shape:(\w+) "):
            self._state("shape", found[1], "shapes")
        for found in self._take(r"(?<!no )(?:only )?half:(\d) (?:only )?", ""):
            self._state("half", int(found[1]), "halves")

    def read_wishes(self) -> None:
        self._take(rf"({WISH})(?:, )?after ({WISH})", r"\2then \1")
        # "first" belongs to the wish before it if there is one, and else to the one after.
        self._take(rf"({WISH})(?:is )?first ", r"lead \1")
        leading: list[Wish] = []
        others: list[Wish] = []
        team = None
        for found in self._take(rf"(?:keep |add )?((?:lead|first) (?:on |is )?)?({WISH})"):
            wish = _wish(found[2])
            team = wish.team or team  # "our goals and corners" are both ours
            # "goals and chances first" puts both first, in the order given.
            if found[1] and found.string[: found.start()].endswith(" and "):
                leading, others = leading + others[-1:], others[:-1]
            (leading if found[1] else others).append(replace(wish, team=team))
        wishes = tuple(dict.fromkeys(leading + others))
        if clash := set(wishes) & set(self.stated.get("without", ())):
            kind = next(iter(clash)).kind or "those plays"
            raise RequestError(f"That asks both for and against {kind}; which do you want?")
        only = list(self._take("only "))
        if wishes:
            self.stated |= {"wishes": wishes, "only": bool(only)}

    def read_same(self) -> bool:
        return any(self._take("(?:keep )?same "))

    def check_nothing_is_left(self) -> None:
        harmless = {",", "and", "or", "then", "is", "on", "by", "video", "won", "lost", "drew"}
        if left := [token for token in self._rest.split() if token not in harmless]:
            word = {"sec": "seconds", "min": "minutes", "lead": "first"}.get(left[0], left[0])
            hint = {"drop": '"drop 3"', "keep": '"keep 2"', "add": '"add 23:10"'}.get(word, EXAMPLE)
            raise RequestError(
                f'I could not tell what "{word}" goes with; could you say it like {hint}?'
            )


def _seconds(tokens: str) -> float:
    if ":" in tokens:
        fields = reversed(tokens.split()[0].split(":"))
        return float(sum(int(field) * 60**place for place, field in enumerate(fields)))
    amounts = re.findall(r"([\d.]+) (hour|min|sec)?", tokens)
    return round(sum(float(amount) * UNIT_SECONDS[unit or "sec"] for amount, unit in amounts), 1)


def _clips(tokens: str) -> Iterator[int]:
    for first, last in re.findall(r"(\d+)(?:-(\d+))?", tokens):
        yield from range(int(first), min(int(last or first), int(first) + limits.REEL_SECONDS) + 1)


def _wish(tokens: str) -> Wish:
    parts = dict(token.split(":") for token in tokens.split() if ":" in token)
    ways = tuple(int(angle) for angle in parts["way"].split("/")) if "way" in parts else ()
    return Wish(parts.get("kind"), _team(parts.get("team")), ways)


def _team(token: str | None) -> str | None:
    return token and token.strip().removeprefix("team:").replace("_", " ")


def _kind(token: str | None) -> str | None:
    return token and token.strip().removeprefix("kind:")


def _whole(digits: str | None) -> int | None:
    return int(digits) if digits else None
