"""Reads a typed answer to "same match or a new one?"."""

import re

NEW = r"not the same|new|different|separate|another (?:match|game|one)"
SAME = r"same(?! team)|(?:first|1st|second|2nd|other|another|next) (?:half|part)|part \d"
YES, NO = r"^\W*(?:yes|yeah|yep)\b", r"^\W*(?:nope|no(?=\W*$|\s*[,.!]|\s+it))"
AROUND = r"\b(?:it'?s|it is|this is|of|same team|match|game|one)\b"
ANY = re.compile(rf"{YES}|{NO}|\b(?:{NEW}|{SAME})\b|{AROUND}(?! min)", re.IGNORECASE)


def same_match(text: str) -> tuple[bool, str] | None:
    """Whether it is the same match, and the rest of the text; None if this is no answer."""
    text = text.replace("\u2019", "'")
    for pattern, same in (
        (rf"\b(?:{NEW})\b", False),
        (rf"\b(?:{SAME})\b", True),
        (YES, True),
        (NO, False),
    ):
        if re.search(pattern, text, re.IGNORECASE):
            return same, ANY.sub(" ", text)
    return None
