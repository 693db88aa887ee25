"""What a message is meant to do: ask afresh, change the last reel, answer a question, or nothing.

Every interface decides this here, so the same words mean the same in each.
"""

import re
from dataclasses import replace

from matchreel.domain.cut_list import Draft
from matchreel.domain.request import FINISH, THEM, US, Request
from matchreel.requests.reader import ParsedRequest

FRESH_FIELDS = {"seconds", "wishes", "season"}
"""A message that gives none of these, such as "vertical", only changes the reel before."""
REEL_FIELDS = {"seconds", "shape", "sound", "captions", "without", "volume", "music", *FINISH}
"""These are about a reel, whereas a kind of play or a score may be only talk of the match."""
REEL_WORDS = r"summ?ar|highlight|reel|recap|best"
ORDER_WORDS = (
    r"\b(?:longer|shorter|vertical|(?:drop|remove|keep|add|trim) \d|only \w+s\b"
    r"|\w+s (?:first|only))"
)
CHATTER_WORDS = 8
"""A message that cannot be read and is longer than this was not meant as a request."""

NEW_MATCH = r"\b(?:not the same|new|different|separate|another (?:match|game|one))\b"
SAME_MATCH = (
    r"\b(?:same(?! team)|(?:first|1st|second|2nd|other|another|next) (?:half|part)|part \d)\b"
)
YES, NO = r"^\W*(?:yes|yeah|yep)\b", r"^\W*(?:nope|no(?=\W*$|\s*[,.!]|\s+it))"
AROUND_ANSWER = r"\b(?:it'?s|it is|this is|of|same team|match|game|one)\b(?! min)"


def asks_for_reel(message: ParsedRequest, text: str) -> bool:
    """False for words that ask for nothing, such as "thanks"."""
    return bool(message.fields or message.follows or re.search(REEL_WORDS, text, re.IGNORECASE))


def changes_last_reel(message: ParsedRequest) -> bool:
    return message.follows or bool(message.fields and not message.fields & FRESH_FIELDS)


def draft_for(message: ParsedRequest, last: Draft | None, *, reply: bool = False) -> Draft:
    """The draft that a message asks for. A `reply` to the last reel always changes that one."""
    draft = last if last and (reply or changes_last_reel(message)) else Draft(Request())
    slowed = () if message.stated.slow_motion is False else draft.slowed
    return replace(draft, request=message.following(draft.request), slowed=slowed)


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
    return replace(request, wishes=(*typed, *rest), only=request.only or bool(whose.person))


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


def is_chatter(message: ParsedRequest | None, text: str, *, under_reel: bool) -> bool:
    """Among other parents, "Great goal!" and "We won 3-1!" under a reel are for them.

    `message` is None if the text cannot be read.
    """
    if re.search(ORDER_WORDS, text, re.IGNORECASE):
        return False
    if message is None:
        return under_reel or len(text.split()) > CHATTER_WORDS
    about_reel = message.corrections or message.fields & REEL_FIELDS
    return not asks_for_reel(message, text) or (under_reel and not about_reel)
