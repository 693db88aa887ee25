"""Reads a message: the grammar's rules in order, and those for the reel's length and form."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from matchreel.domain import limits, timecode
from matchreel.domain.errors import RequestError
from matchreel.domain.match import Sport
from matchreel.domain.request import FINISH, Corrections, Request
from matchreel.requests.corrections import read_corrections
from matchreel.requests.filters import (
    SWITCHES,
    read_angles,
    read_everything,
    read_exclusions,
    read_filters,
)
from matchreel.requests.lexicon import words_of
from matchreel.requests.people import take_wearers
from matchreel.requests.stream import KIND, LENGTH, NUMBER, TokenStream, seconds_in
from matchreel.requests.teams import read_teams
from matchreel.requests.tokens import tokens_of

BARE_SECONDS = range(15, 1000, 5)
"""A number with no unit is seconds if it is one of these. Any other could be minutes or a count."""
HARMLESS = {",", "and", "or", "then", "is", "on", "by", "all", "that", "against", "video", "shorts"}
VOLUMES = (-24, 0)
"""Decibels. A reel is already as loud as phones play well."""
NO_MUSIC = "I have no music of my own, so send me a music file for the reel."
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
        if "volume" in self.fields:
            volume = min(max(earlier.volume + self.stated.volume, VOLUMES[0]), VOLUMES[1])
            request = replace(request, volume=volume)
        seconds = request.seconds * self.corrections.stretch + self.corrections.extra_seconds
        if "seconds" in self.fields:
            return replace(request, whole=False)
        if seconds == request.seconds:
            return request
        bounded = min(max(seconds, limits.SHORTEST_SECONDS), limits.REEL_SECONDS)
        return replace(request, seconds=float(round(bounded)), whole=False)


def parse_request(text: str, sport: Sport, people: Collection[str] = ()) -> ParsedRequest:
    """Raises a question unless every word is understood. `people` are those in the notes."""
    example = f'"{sport.example}"'
    if len(text) > limits.REQUEST_CHARACTERS:
        raise RequestError(f"That request is too long for me; could you say it like {example}?")
    wearing, text = take_wearers(text, words_of(sport))
    stream = TokenStream(tokens_of(text, sport, people))
    if wearing:
        stream.stated["wearing"] = wearing
    stream.refuse("shortest ", "I can only put the longest first; could you ask without that?")
    waitless, whole = stream.take("everything "), read_everything(stream)
    _join_numbers(stream)
    corrections = read_corrections(stream, sport)
    read_teams(stream, sport)
    read_angles(stream)
    _read_length(stream, sport)
    read_exclusions(stream, sport)
    _read_form(stream)
    read_filters(stream, whole=whole)
    if waitless and not stream.stated.keys() & {"seconds", "wishes"}:
        stream.stated |= {"wishes": (), "only": False, "whole": True}
    follows = bool(stream.take("(?:keep )?same ") or corrections)
    if left := [token for token in stream.rest.split() if token not in HARMLESS]:
        word = {"sec": "seconds", "min": "minutes", "lead": "first"}.get(left[0], left[0])
        hint = HINTS.get(word, example)
        raise RequestError(
            f'I could not tell what "{word}" goes with; could you say it like {hint}?'
        )
    return ParsedRequest(Request(**stream.stated), frozenset(stream.stated), corrections, follows)


def _join_numbers(stream: TokenStream) -> None:
    stream.take(r"([2-9])0 ([1-9]) (?=sec|min)", r"\1\2 ")  # forty five
    stream.take(r"(\d+) (?:(?:and )?half min |min and half )", r"\1.5 min ")
    stream.take(r"min and half ", "1.5 min ")
    stream.take(r"(\d+ min )(?:and )?([0-5]?\d )(?!sec|min|is|and \d)", r"\1\2sec ")
    stream.take(r"\d+-(\d+ (?:sec|min) )", r"\1")  # of a range, the reel may take the most


def _read_length(stream: TokenStream, sport: Sport) -> None:
    stream.refuse(
        rf"(?:last |(?:^|(?<=, )|only |by )first ){LENGTH}",
        'Of the match I can take the "first half" or the "second half"; which would you like?'
        if sport.half_minutes
        else f'I choose from the whole match; could you say it like "{sport.example}"?',
    )
    stream.refuse(rf"cut {LENGTH}", f"Is that the new length? If not, say it like {HINTS['cut']}.")
    stream.refuse(
        r"(?:at|add) (?:kind:\S+ )?\d", f"To add a moment, give its time: {HINTS['add']}."
    )
    for found in stream.take(rf"(?:only |keep )?({LENGTH}|{NUMBER})"):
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
        stream.state("seconds", seconds, "lengths")


def _read_form(stream: TokenStream) -> None:
    stream.refuse("(?:add )?music ", NO_MUSIC)
    for found in stream.take(f"(?:keep |add )?({'|'.join(SWITCHES)}) "):
        stream.state(found[1], True, f"answers about {found[1].replace('_', ' ')}")
    if stream.stated.get("replays"):
        stream.stated.setdefault("slow_motion", True)
    if stream.take("plain "):
        stream.stated = dict.fromkeys(FINISH, False) | stream.stated
    for found in stream.take(r"volume:(\S+) "):
        stream.state("volume", int(found[1]), "volumes")
    for found in stream.take(r"(?<!no )shape:(\w+) "):
        stream.state("shape", found[1], "shapes")
    stream.take(rf"only (half:\d )(?={KIND})", r"\1, only ")
    for found in stream.take(r"(?<!no )(?:only )?half:(\d) (?:only )?", ""):
        stream.state("half", int(found[1]), "halves")
    if stream.take("(?:by )?season "):
        stream.stated["season"] = True
