"""What "my son" means, and which of a team's children a name stands for."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from matchreel.domain.errors import AmbiguousError
from matchreel.domain.note import is_called, name_words
from matchreel.domain.roster import Child, children_called
from matchreel.requests.intent import ParsedRequest
from matchreel.requests.language import languages

NAME = r"(?P<name>[^\W\d_][\w-]*?(?: [^\W\d_]+?)??)"


def claimed_child(text: str, known: Collection[str], people: Collection[str]) -> str | None:
    """The name in "my son is Leo", if that is all that the message says."""
    text = text.replace("\u2019", "'").strip(" .!\n")
    for table in (language.table for language in languages()):
        for claim in table["claims"]:
            pattern = claim.replace("CHILD", table["own_child"]).replace("NAME", NAME)
            if found := re.fullmatch(rf"(?:hi,? )?{pattern}", text, re.IGNORECASE):
                name, first = found["name"], name_words(found["name"])[0]
                if any(is_called(p, name) for p in people) or (
                    name.istitle() and first not in known
                ):
                    return name.title()
    return None


def naming_child(text: str, name: str) -> str:
    """The text with the child's name where it asks for that child's plays."""
    text = text.replace("\u2019", "'")
    for table in (language.table for language in languages()):
        for pattern, words in table["mentions"]:
            mention = re.compile(pattern.replace("CHILD", table["own_child"]), re.IGNORECASE)
            text = mention.sub(words.replace("NAME", name), text)
    return text


def with_roster(message: ParsedRequest, text: str, roster: Sequence[Child]) -> ParsedRequest:
    """Its tags get the roster's spelling. Raises if a name could be either of two children."""

    def meant(name: str) -> str:
        found = [child.name for child in children_called(name, roster)]
        if len(found) > 1:
            word = re.compile(rf"\b{re.escape(name)}\b", re.IGNORECASE)
            raise AmbiguousError(f"Which {name}?", [word.sub(other, text) for other in found])
        return found[0] if found else name

    for wish in (*message.stated.wishes, *message.stated.without):
        if wish.person and message.topic == "reel":
            meant(wish.person)
    tags = tuple(replace(tag, name=meant(tag.name)) for tag in message.corrections.tags)
    return replace(message, corrections=replace(message.corrections, tags=tags))
