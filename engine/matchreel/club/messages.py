"""Tells match notes from a request, where one chat takes both."""

import re

from matchreel.domain import limits
from matchreel.domain.errors import RequestError
from matchreel.domain.match import HIGHLIGHT, Sport
from matchreel.domain.note import ANCHORS
from matchreel.notes.reader import read_notes
from matchreel.requests.reader import QUESTIONS, parse_request

ASKING = re.compile(
    r"\b(?:(?:first|1st)(?![ -]?(?:half|goal))|only|then|reel|summar\w+|highlights|add|drop|keep"
    r"|won|lost|drew|trim|remove|delete|every|\d+ ?(?:s|secs?|seconds)|min\w* (?:of|with))\b"
    r"|\?\W*$|^\W*(?:clip )?\d+ (?:is|was|isn|wasn)",
    re.IGNORECASE,
)
MINUTE_MARK = re.compile(r"(?<!\d)(\d{1,3})(?:['\u2019]|\+\d)")
LONGEST_USUAL_MINUTES = 5
"""Up to this, "3 min goal" may be a reel's length. From then on it is a minute of the match."""


def are_notes(text: str, sport: Sport) -> bool:
    """Tells "10 min corner" from "10 min corners", and "23' goal" from "2' goals first"."""
    notes = [note for note in read_notes(text, sport).notes if note.kind != HIGHLIGHT.name]
    if not notes or text.rstrip().endswith("?"):
        return False
    marked = MINUTE_MARK.match(text)
    no_length = marked and 60 * int(marked[1]) > limits.REEL_SECONDS
    named = notes[0].people and marked and not re.search(r"\b(?:of|only)\b|\w's", text)
    if no_length or named or (len(notes) > 1 and any(note.people for note in notes)):
        return True
    plurals = "|".join(kind.plural for kind in sport.kinds)
    if ASKING.search(text) or re.search(rf"\b(?:{plurals})\b(?!:)", text, re.IGNORECASE):
        return False
    try:
        message = parse_request(text, sport)
    except RequestError:
        return True
    if notes[0].kind in ANCHORS:
        return True
    about_a_reel = message.stated.stretch or message.corrections  # "the goal at around 23 minutes"
    if message.topic in (*QUESTIONS, "takedown") or (about_a_reel and not marked):
        return False
    if message.topic != "reel" or message.unknown_words:
        return True
    late = marked or notes[0].when.seconds >= 60 * LONGEST_USUAL_MINUTES
    bare = re.match(r"\d*[05] (?!min)", text)  # "90 goal" may mean seconds
    return bool(late and not message.corrections and not bare)
