"""Picks the links out of what someone typed."""

import re

LINK = re.compile(
    r"""(?: \b[a-z][a-z0-9+.-]*://
          | \bwww\.
          | (?<![\w@.]) (?:[a-z0-9-]+\.)+[a-z]{2,}/    # youtu.be/...
        ) [^\s<>"\u201c\u201d]*""",
    re.IGNORECASE | re.VERBOSE,
)


def is_link(source: object) -> bool:
    return isinstance(source, str) and bool(
        re.match(r"[a-z][a-z0-9+.-]+://", source, re.IGNORECASE)
    )


def links_in(text: str) -> tuple[list[str], str]:
    """The links, and the text without them."""
    links = []
    for typed in LINK.findall(text):
        link = typed.rstrip(".,;:!?'")
        while link.endswith(")") and link.count(")") > link.count("("):
            link = link[:-1]
        links.append(link if is_link(link) else f"https://{link}")
    return list(dict.fromkeys(links)), LINK.sub(" , ", text)
