"""What is said of a wish that cannot be met, and of a word that must not be passed over."""

from collections.abc import Sequence
from itertools import takewhile

from matchreel.domain.errors import RequestError
from matchreel.domain.match import Sport
from matchreel.requests.phrases import Phrase
from matchreel.requests.tokens import UNKNOWN, Token, plain
from matchreel.sports import all_sports

CANNOT = {
    "cannot:faces": 'I cannot blur faces, but "drop 3" drops a clip, and I can "take this down".',
    "cannot:speech": (
        'I cannot add or edit speech, but I can do "no sound", or play a music file that you send.'
    ),
    "cannot:figures": "I cannot measure players or rule on a game; I only pick its best bits.",
    "cannot:sending": "I can only send reels here, but you can forward or download any of them.",
    "cannot:picture": (
        "I cannot change what the camera saw, but I can zoom in, steady it and slow it down."
    ),
    "cannot:player": "I cannot follow a player by looks, only by tags and notes that name them.",
    "cannot:incident": 'I cannot tell when someone is hurt, but "drop 3" takes out a clip.',
}
"""By the cue that asks for it."""
HINTS = {
    "no": "",
    "drop": "drop 3",
    "cut": "drop 3",
    "trim": "trim 3 to 23:05-23:15",
    "isnt": "4 is not a {}",
    "earlier": "start 2 earlier",
}


def loose_word(phrases: Sequence[Phrase], sport: Sport) -> RequestError | None:
    """A question about a "no" or an order that belongs to nothing, since it may turn the rest."""
    for at, phrase in enumerate(phrases):
        token, clause = phrase.tokens[0], takewhile(lambda p: p.tokens[0].name != ",", phrases[at:])
        governs = any(later.meaning not in ("", "nothing", "skipped") for later in clause)
        brief = len(phrases) <= 2 or not any(other.meaning for other in phrases)
        if not phrase.meaning and token.name in HINTS and (governs or brief):
            example = (HINTS[token.name] or sport.example).format(sport.kinds[0].label)
            return RequestError(
                f'I could not tell what "{token.typed or token.name}" goes with; '
                f'could you say it like "{example}"?'
            )
    return None


def check_own_sport(tokens: Sequence[Token], sport: Sport) -> None:
    """Raises if a wish is for another sport's plays."""
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        word = plain(token.typed)
        wished = len(tokens) < 9 and (
            not following or following.name in (",", "first", "only", "then")
        )
        for other in all_sports() if token.name in UNKNOWN and wished else ():
            if any(word in (kind.plural, kind.label * (len(tokens) <= 2)) for kind in other.kinds):
                raise RequestError(
                    f'I know no "{word}", as I take this video for {sport.label}; could you add '
                    f'"{other.label}" if it is that, or say it like "{sport.example}"?'
                )
