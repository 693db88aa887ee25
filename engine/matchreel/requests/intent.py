"""What a message is meant to do: ask afresh, change the last reel, answer a question, or nothing.

Every interface decides this here, so the same words mean the same in each.
"""

import re
from dataclasses import dataclass, replace
from typing import Literal

from matchreel.domain import limits
from matchreel.domain.cut_list import Draft
from matchreel.domain.errors import RequestError
from matchreel.domain.match import Sport
from matchreel.domain.request import THEM, US, Corrections, Request

Topic = Literal[
    "reel",
    "details",
    "help",
    "status",
    "scorers",
    "score",
    "thanks",
    "unclear",
    "child",
    "takedown",
]
VOLUMES = (-24, 0)
"""Decibels. A reel is already as loud as phones play well."""
NOTHING_TO_UNDO = "There is nothing to undo."
FRESH_FIELDS = {"seconds", "wishes", "season", "stretch", "count"}
"""A message that gives none of these, such as "vertical", only changes the reel before."""
CHOOSING_FIELDS = {*FRESH_FIELDS, "without", "half", "places", "replays"}
"""A message that gives one of these has the clips chosen again."""

NEW_MATCH = r"\b(?:not the same|new|different|separate|another (?:match|game|one))\b"
SAME_MATCH = (
    r"\b(?:same(?! team)|(?:first|1st|second|2nd|other|another|next) (?:half|part)|part \d)\b"
)
YES, NO = r"^\W*(?:yes|yeah|yep)\b", r"^\W*(?:nope|no(?=\W*$|\s*[,.!]|\s+it))"
AROUND_ANSWER = r"\b(?:it'?s|it is|this is|of|same team|match|game|one)\b(?! min)"


@dataclass(frozen=True)
class ParsedRequest:
    """What one message says, which may be only part of a request."""

    stated: Request
    fields: frozenset[str]
    """The fields of `stated` that the message gave."""
    corrections: Corrections
    follows: bool
    """Whether it only makes sense as a change to the reel before."""
    topic: Topic = "reel"
    """With "child" it states a wish for that person, and with "takedown" perhaps a stretch. With
    any other than these, "reel" and "details", it states nothing."""
    remarks: tuple[str, ...] = ()
    """Sentences about what will not be done."""
    firm: bool = False
    """Whether it is an order even among other parents, where "we won 3-1" is not."""
    unknown_words: int = 0

    @property
    def chooses_again(self) -> bool:
        return bool(self.fields & CHOOSING_FIELDS) or self.corrections.resizes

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
        if "wishes" in self.fields:  # "the first goal" says nothing of the corners asked for next
            request = replace(request, count=self.stated.count, places=self.stated.places)
        seconds = request.seconds * self.corrections.stretch + self.corrections.extra_seconds
        if "seconds" in self.fields:
            return replace(request, whole=False)
        if seconds == request.seconds:
            return request
        bounded = min(max(seconds, limits.SHORTEST_SECONDS), limits.REEL_SECONDS)
        return replace(request, seconds=float(round(bounded)), whole=False)


def check_asks_for_reel(message: ParsedRequest, sport: Sport) -> None:
    """For where nothing but a reel can be asked for."""
    if message.topic not in ("reel", "details", "thanks"):
        raise RequestError(f'I did not find a request in that. Say it like "{sport.example}".')


def changes_last_reel(message: ParsedRequest) -> bool:
    return message.follows or bool(message.fields and not message.fields & FRESH_FIELDS)


def draft_for(message: ParsedRequest, last: Draft | None, *, reply: bool = False) -> Draft:
    """The draft that a message asks for. A `reply` to the last reel always changes that one."""
    draft = last if last and (reply or changes_last_reel(message)) else Draft(Request())
    if message.corrections.undo:
        if not draft.before:
            raise RequestError(NOTHING_TO_UNDO)
        return replace(draft.before, retracted=draft.marks)
    request, changes = draft.request, message.corrections
    if draft.fixed and draft.seconds and (changes.stretch != 1 or changes.extra_seconds):
        request = replace(request, seconds=draft.seconds)
    fixed = (draft.fixed or changes.by_hand) and not message.chooses_again
    changed = replace(draft.asking(message.following(request)), marks=(), fixed=fixed)
    return changed.after(last) if last else changed


def over_taps(message: ParsedRequest, tapped: Request) -> Request:
    """Typed words overrule the taps, but "corners first" is still about the team or the player
    that was tapped, which is the last of the tapped wishes."""
    request, whose = message.following(tapped), tapped.wishes[-1] if tapped.wishes else None
    if not whose or whose.kind or request.wishes == tapped.wishes:
        return request
    typed = [
        replace(w, team=w.team or whose.team, person=w.person or whose.person)
        for w in request.wishes
    ]
    rest = [] if whose.person and request.only else [whose]
    return replace(request, wishes=(*typed, *rest), only=request.only or tapped.only)


def team_answer(message: ParsedRequest) -> str | None:
    """The answer to "which team is yours?", typed as "red" or as "we're in red"."""
    wishes = message.stated.wishes
    if message.fields == {"our_colour"}:
        return message.stated.our_colour
    bare = len(wishes) == 1 and not wishes[0].kind and wishes[0].team not in (US, THEM)
    return wishes[0].team if bare and "seconds" not in message.fields else None


def same_match_answer(text: str) -> tuple[bool, str] | None:
    """The answer to "same match or a new one?", and the rest of the text; None if there is none."""
    text, answers = (
        text.replace("\u2019", "'"),
        {NEW_MATCH: False, SAME_MATCH: True, YES: True, NO: False},
    )
    for pattern, same in answers.items():
        if re.search(pattern, text, re.IGNORECASE):
            words = "|".join([YES, NO, NEW_MATCH, SAME_MATCH, AROUND_ANSWER])
            return same, re.sub(words, " ", text, flags=re.IGNORECASE)
    return None
