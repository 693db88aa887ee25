"""Links as people type them, each service's addresses, and the advice when one gives no video."""

import re
from urllib.parse import urlsplit

from matchreel.domain.errors import LinkError, UnreachableError

LINK = re.compile(
    r"""(?: \b[a-z][a-z0-9+.-]*://
          | \bwww\.
          | (?<![\w@.]) (?:[a-z0-9-]+\.)+[a-z]{2,}/    # youtu.be/...
        ) [^\s<>"\u201c\u201d]*""",
    re.IGNORECASE | re.VERBOSE,
)
CLOSED_STATUSES = (401, 403, 404, 410)
GOOGLE = re.compile(r"https?://(drive|docs|drive\.usercontent)\.google\.com/", re.IGNORECASE)
INSTEAD = (
    "upload it on the club's page, or put it on Google Drive with "
    '"Anyone with the link" and send me that link'
)

UNSUPPORTED = {
    ("icloud.com",): (
        f"I cannot open iCloud links, so in Photos tap Share, Save to Files, then {INSTEAD}."
    ),
    ("photos.app.goo.gl", "photos.google.com"): (
        f"I cannot open Google Photos links, so choose Download there, then {INSTEAD}."
    ),
    ("we.tl", "wetransfer.com"): (
        f"I cannot open WeTransfer links, so download the video before it expires, then {INSTEAD}."
    ),
    ("1drv.ms", "onedrive.live.com"): (
        f"I cannot open personal OneDrive links, so download the video, then {INSTEAD}."
    ),
    ("hudl.com",): f"I cannot open Hudl links, so download the video from Hudl, then {INSTEAD}.",
}

CLOSED = {
    ("youtube.com", "youtu.be"): (
        "YouTube would not give me that video: in YouTube Studio set its visibility to Unlisted, "
        f"and if it is already, {INSTEAD}."
    ),
    ("drive.google.com", "docs.google.com", "drive.usercontent.google.com"): (
        'Google Drive would not give me that video: tap Share, set General access to "Anyone with '
        'the link", and send the link again.'
    ),
    ("dropbox.com",): (
        'Dropbox would not give me that video: tap Share, choose "Anyone with the link" with no '
        "password and downloads allowed, and send the new link."
    ),
    ("veo.co",): (
        "Veo would not give me that match: set the recording to Public and send its "
        f"app.veo.co/matches link, or download it and {INSTEAD}."
    ),
    ("facebook.com", "fb.watch"): (
        "Facebook would not give me that video: set its audience to Public, or, if it is in a "
        f"private group, download it and {INSTEAD}."
    ),
    ("vimeo.com",): f"Vimeo would not give me that video, so download it and {INSTEAD}.",
}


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


def check_link(link: str) -> None:
    """Refuses what can be refused without connecting."""
    try:
        url = urlsplit(link)
    except ValueError:
        url = urlsplit("")
    if url.scheme not in ("http", "https") or not url.hostname:
        raise LinkError("I only open web links, which start with https://, so send one of those.")
    if advice := _advice(UNSUPPORTED, link):
        raise LinkError(advice)


def canonical_link(link: str) -> str:
    """A Drive link without the account or domain in it, which yt-dlp would not know."""
    if not (site := GOOGLE.match(link)):
        return link
    return site[0].lower() + re.sub(r"\b(u/\d+|a/[^/]+|mobile)/", "", link[site.end() :])


def link_error(link: str, status: int | None, *, reached: bool) -> LinkError:
    """The advice for a failure, given its HTTP status and whether the server answered at all."""
    if not reached or (status or 0) >= 500 or status == 429:
        return UnreachableError(
            "I could not get through to that link, so check it or try again in a while."
        )
    if advice := _advice(CLOSED, link):
        return LinkError(advice)
    if status in (404, 410):
        return LinkError("That link has expired or the video was removed, so ask for a new link.")
    return LinkError(
        f"That link asks for a sign-in or holds no video, so share it openly, or {INSTEAD}."
    )


def _advice(table: dict[tuple[str, ...], str], link: str) -> str | None:
    host = f".{urlsplit(link).hostname}".rstrip(".")
    for domains, advice in table.items():
        if host.endswith(tuple(f".{domain}" for domain in domains)):
            return advice
    return None
