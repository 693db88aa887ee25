"""Reads a message: the grammar's rules in order, and those for the reel's length and form."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from matchreel.domain import limits, timecode
from matchreel.domain.errors import RequestError
from matchreel.domain.match import Sport
from matchreel.domain.request import Corrections, Request
from matchreel.requests.corrections import read_corrections
from matchreel.requests.lexicon import words_of
from matchreel.requests.people import take_wearers
from matchreel.requests.sides import read_sides
from matchreel.requests.tape import KIND, LENGTH, NUMBER, Tape, seconds_in
from matchreel.requests.tokens import tokens_of
from matchreel.requests.wishes import read_angles, read_everything, read_exclusions, read_wishes

BARE_SECONDS = range(15, 1000, 5)
"""A number with no unit is seconds if it is one of these. Any other could be minutes or a count."""
HARMLESS = {",", "and", "or", "then", "is", "on", "by", "all", "that", "against", "video", "shorts"}
HINTS = {
    "drop": '"drop 3"',
    "cut": '"drop 3" or "20s shorter"',
    "trim": '"trim 3 to 23:05-23:15"',
    "keep": '"keep 2"',
    "add": '"add 23:10"',
    "at": '"add 23:10"',
    "won": '"we won 3-1"',
    "lost": '"we lost 1-3"',
}


@dataclass(frozen=True)
class ParsedRequest:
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
        without = dict.fromkeys((*earlier.without, *self.stated.without))
        request = replace(
            request,
            wishes=tuple(wish for wish in request.wishes if wish not in self.stated.without),
            without=tuple(wish for wish in without if wish not in self.stated.wishes),
        )
        seconds = request.seconds * self.corrections.stretch + self.corrections.extra_seconds
        if "seconds" in self.fields:
            return replace(request, whole=False)
        if seconds == request.seconds:
            return request
        bounded = min(max(seconds, limits.SHORTEST_SECONDS), limits.REEL_SECONDS)
        return replace(request, seconds=float(round(bounded)), whole=False)


def parse_request(text: str, sport: Sport, people: Collection[str] = ()) -> ParsedRequest:
    """`people` are those whom the match notes name."""
    example = f'"{sport.example}"'
    if len(text) > limits.REQUEST_CHARACTERS:
        raise RequestError(f"That request is too long for me; could you say it like {example}?")
    wearing, text = take_wearers(text, words_of(sport))
    tape = Tape(tokens_of(text, sport, people))
    if wearing:
        tape.stated["wearing"] = wearing
    tape.refuse("shortest ", "I can only put the longest first; could you ask without that?")
    waitless, whole = tape.take("everything "), read_everything(tape)
    _join_numbers(tape)
    corrections = read_corrections(tape, sport)
    read_sides(tape, sport)
    read_angles(tape)
    _read_length(tape, sport)
    read_exclusions(tape, sport)
    _read_form(tape)
    read_wishes(tape, whole=whole)
    if waitless and not tape.stated.keys() & {"seconds", "wishes"}:
        tape.stated |= {"wishes": (), "only": False, "whole": True}
    follows = bool(tape.take("(?:keep )?same ") or corrections)
    if left := [token for token in tape.rest.split() if token not in HARMLESS]:
        word = {"sec": "seconds", "min": "minutes", "lead": "first"}.get(left[0], left[0])
        hint = HINTS.get(word, example)
        raise RequestError(
            f'I could not tell what "{word}" goes with; could you say it like {hint}?'
        )
    return ParsedRequest(Request(**tape.stated), frozenset(tape.stated), corrections, follows)


def _join_numbers(tape: Tape) -> None:
    tape.take(r"([2-9])0 ([1-9]) (?=sec|min)", r"\1\2 ")  # forty five
    tape.take(r"(\d+) (?:(?:and )?half min |min and half )", r"\1.5 min ")
    tape.take(r"min and half ", "1.5 min ")
    tape.take(r"(\d+ min )(?:and )?([0-5]?\d )(?!sec|min|is|and \d)", r"\1\2sec ")
    tape.take(r"\d+-(\d+ (?:sec|min) )", r"\1")  # of a range, the reel may take the most


def _read_length(tape: Tape, sport: Sport) -> None:
    tape.refuse(
        rf"(?:last |(?:^|(?<=, )|only |by )first ){LENGTH}",
        'Of the match I can take the "first half" or the "second half"; which would you like?'
        if sport.half_minutes
        else f'I choose from the whole match; could you say it like "{sport.example}"?',
    )
    tape.refuse(rf"cut {LENGTH}", f"Is that the new length? If not, say it like {HINTS['cut']}.")
    tape.refuse(r"(?:at|add) (?:kind:\S+ )?\d", f"To add a moment, give its time: {HINTS['add']}.")
    for found in tape.take(rf"(?:only |keep )?({LENGTH}|{NUMBER})"):
        seconds = seconds_in(found[1])
        if seconds > limits.REEL_SECONDS:
            raise RequestError("A reel can be 20 minutes at most, so ask for less.")
        if re.fullmatch(NUMBER, found[1]) and seconds not in BARE_SECONDS:
            number = found[1].strip()
            raise RequestError(
                f'What does {number} stand for: a length such as "{number} min", or a clip, as in '
                f'"keep {number}"?'
            )
        if seconds < limits.SHORTEST_SECONDS:
            raise RequestError(
                f"A reel of {timecode.length(seconds)} is too short, so ask for more."
            )
        tape.state("seconds", seconds, "lengths")


def _read_form(tape: Tape) -> None:
    for found in tape.take("(?:keep |add )?(sound|captions|names|replays) "):
        tape.state(found[1], True, f"answers about {found[1]}")
    for found in tape.take(r"(?<!no )shape:(\w+) "):
        tape.state("shape", found[1], "shapes")
    tape.take(rf"only (half:\d )(?={KIND})", r"\1, only ")
    for found in tape.take(r"(?<!no )(?:only )?half:(\d) (?:only )?", ""):
        tape.state("half", int(found[1]), "halves")
    if tape.take("(?:by )?season "):
        tape.stated["season"] = True
