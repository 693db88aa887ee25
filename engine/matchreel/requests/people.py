"""The phrases and rules for people: those whom the notes name, and "Mia is in white"."""

import re
from collections.abc import Collection, Iterable

from matchreel.domain.kit import COLOURS, OTHER_NAMES
from matchreel.domain.note import name_words

WEARS = re.compile(
    r"\b(?P<name>[^\W\d_]+(?:[-'][^\W\d_]{2,})?(?: (?-i:[A-Z])[^\W\d_]+)?)"
    r"(?:'s| is| was| plays)?(?: in| wears| wore| wearing| is wearing)"
    r" (?P<colour>(?:light |dark )?[a-z]+)\b",
    re.IGNORECASE,
)
NAMES_TOO = frozenset({"amber", "drew", "gray", "mark", "max", "scarlet", "ty", "violet", "will"})
"""Words of a request that are a name when they have a capital, or come before "is in"."""


def phrases_for(people: Iterable[str], known: Collection[str]) -> dict[tuple[str, ...], str]:
    """The lexicon's entries for these people.

    A name that is also a word, such as Max or Will, counts only where a person would stand.
    """
    phrases = {}
    for person in people:
        shown = re.findall(r"[^\W\d_]+(?:'[^\W\d_]+)?", person)
        for name in (" ".join(shown), *shown[:1], *shown[-1:]):
            words, token = tuple(name_words(name)), f"person:{name.replace(' ', '_')}"
            if len("".join(words)) < 2:  # an initial
                continue
            owning = (*words[:-1], f"{words[-1]}s")
            if len(words) > 1 or words[0] not in known:
                phrases[words] = token
            else:
                phrases |= {(before, *words): token for before in ("of", "by", "with", "from")}
                phrases |= {(*words, after): f"{token} {after}" for after in ("first", "only")}
                phrases |= {
                    (before, *words): f"{before} {token}" for before in ("only", "and", "or")
                }
                phrases[(*words, "and")] = f"{token} and"
            if owning[0] not in known or len(owning) > 1:
                phrases[owning] = token
    return phrases


def take_wearers(text: str, known: Collection[str]) -> tuple[tuple[tuple[str, str], ...], str]:
    """Who plays in which colour, and the text without that."""
    colours = {name: c for c in COLOURS for name in (c, *OTHER_NAMES.get(c, ()))}
    wearers = []

    def take(found: re.Match[str]) -> str:
        *shade, hue = found["colour"].casefold().split()
        subject = not found[0].removeprefix(found["name"]).casefold().startswith(" in")
        words = [
            word
            for word in found["name"].split()
            if name_words(word)[0] not in known
            or (word.casefold() in NAMES_TOO and (subject or word.istitle()))
        ]
        if hue not in colours or not words or re.search(r"'(?:re|m)$", words[-1]):
            return found[0]
        name = " ".join(words)
        wearers.append((name.title() if name.islower() else name, " ".join([*shade, colours[hue]])))
        return f"{found['name'].removesuffix(name)}, "

    rest = WEARS.sub(take, text.replace("\u2019", "'"))
    return tuple(wearers), rest
