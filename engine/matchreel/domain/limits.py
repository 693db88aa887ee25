"""The stated limits. Input past one is refused before any work starts."""

import math

from matchreel.domain.errors import LimitError

MATCH_SECONDS = 4 * 3600
MATCH_BYTES = 30 * 10**9
PICTURE_WH = (8192, 4320)
"""8K, either way up."""
REEL_SECONDS = 20 * 60
SHORTEST_SECONDS = 1.0
"""Of a source and of a reel. Anything shorter is a photo."""
REQUEST_CHARACTERS = 1000
NOTES_BYTES = 10**7
"""Of a file of notes, which may be years of a team's chat."""
NOTES_A_MATCH = 1000
NAME_CHARACTERS = 40
"""Of a member and of a team."""
CREST_PIXELS = 30 * 10**6
MUSIC_BYTES = 10**8
JOBS_A_MEMBER = 5
"""Matches and reels that one member may have waiting."""
VIDEOS_A_MATCH = 100
SPARE_DISK_BYTES = 10**9
"""A download stops before it takes this from the disk, so that reels can still be made."""
DOWNLOAD_SECONDS = 6 * 3600


def size_words(size: float) -> str:
    """As 30 GB, 1.5 GB or 200 MB."""
    return f"{round(size / 1e9, 1):g} GB" if size >= 1e9 else f"{math.ceil(size / 1e6)} MB"


def check_match_size(*, seconds: float = 0, size: float = 0, what: str = "The video") -> None:
    """Refuses more video than one match may have. `size` is in bytes."""
    if size > MATCH_BYTES:
        limit = size_words(MATCH_BYTES)
        raise LimitError(f"{what} is over the limit of {limit} a match, so export it smaller.")
    if seconds > MATCH_SECONDS + SHORTEST_SECONDS:
        limit = f"{MATCH_SECONDS // 3600} hours"
        raise LimitError(f"{what} is over the limit of {limit} a match, so send a part of it.")
