"""The rules for changes to the reel before: "drop 3", "4 is a goal", "add 23:10", "longer"."""

import re

from matchreel.domain import limits
from matchreel.domain.errors import RequestError
from matchreel.domain.match import Sport
from matchreel.domain.request import Addition, Corrections, Label
from matchreel.requests.stream import (
    CLOCK,
    DURATION,
    FILTER,
    KIND,
    LENGTH,
    TEAM,
    TokenStream,
    seconds_in,
    value_of,
)

STRETCH = 1.5
"""What "longer" multiplies the length by, and "shorter" divides it by."""
SIGNS = {"longer": 1, "more": 1, "add": 1, "shorter": -1, "less": -1, "off": -1}

CLIP = r"(?:number )?\d+(?:-\d+)? (?!sec|min|hour)"
FURTHER_CLIP = rf"(?:, )?(?:and )?{CLIP}"
CLIPS = rf"{CLIP}(?:{FURTHER_CLIP}(?!is|no kind))*"
WHAT = rf"(?:{TEAM})?{KIND}(?:by {TEAM})?"


def read_corrections(stream: TokenStream, sport: Sport) -> Corrections:
    trims = tuple(
        (int(found[1]), seconds_in(found[2]), seconds_in(found[3]))
        for found in stream.take(rf"trim (?:number )?(\d+) (?:by )?({CLOCK})({CLOCK})")
    )
    stream.take(rf"trim (?={LENGTH}(?:off|$))", "cut ")
    additions, slow = _additions(stream), _slowed(stream)
    if any(
        found[1] or found[2] for found in re.finditer(rf"(only )?keep (only )?{CLIP}", stream.rest)
    ):
        stream.take("only ", "")
        stream.stated |= {"wishes": (), "only": True}
    keep = _clips(" ".join(m[1] for m in stream.take(rf"(?:keep|no drop|no cut) ({CLIPS})")))
    drop = _clips(" ".join(m[1] for m in stream.take(rf"(?:drop|cut|no) ({CLIPS})")))
    if both := set(keep) & set(drop):
        raise RequestError(f"That both keeps and drops {min(both)}; which do you want?")
    labels = _labels(stream)
    example = f'"4 is not a {sport.kinds[0].label}"'
    stream.refuse(
        rf"that (?:isnt|no) {KIND}|isnt ", f"Which clip do you mean? Say it like {example}."
    )
    stream.refuse(
        r"number \d",
        'I cannot read shirt numbers, and for a clip I need to know what to do, as in "drop 3".',
    )
    return Corrections(keep, drop, labels, additions, *_stretch(stream), trims, slow)


def _slowed(stream: TokenStream) -> tuple[int, ...]:
    if not stream.has("slow_motion replays"):
        return ()
    slow = "(?:replays |slow_motion )+"
    found = stream.take(rf"(?<!no )(?:add )?{slow}(?:by |on )?({CLIPS})(?:(?:on )?{slow})?")
    found += stream.take(rf"(?:^|(?<=, )|(?<=and ))({CLIPS})(?:same )?(?:on |is )?{slow}")
    return _clips(" ".join(match[1] for match in found))


def _additions(stream: TokenStream) -> tuple[Addition, ...]:
    if not re.search(CLOCK, stream.rest):
        return ()
    times = rf"(?P<times>{CLOCK}(?:(?:, )?(?:and )?{CLOCK})*)"
    video = r"(?:video (?P<video>\d+) )?"
    return tuple(
        Addition(
            seconds_in(time),
            int(found["video"]) if found["video"] else None,
            value_of("kind", found[0]),
        )
        for pattern in (
            rf"(?:add (?:{WHAT})?(?:at )?|{WHAT}at ){times}"
            rf"(?:{KIND}(?!first))?{video}(?:is {KIND})?",
            rf"(?:at )?{times}{video}(?:that )?is {KIND}",
        )
        for found in stream.take(pattern)
        for time in re.findall(CLOCK, found["times"])
    )


def _labels(stream: TokenStream) -> tuple[Label, ...]:
    """A denial comes first, so that "4 is a corner, not a goal" ends up a corner."""
    if not stream.has("is no"):
        return ()
    said, denied = rf"(?P<said>{WHAT})", rf"(?P<denied>{WHAT})"
    clips, labels = rf"(?P<clips>{CLIP}(?:{FURTHER_CLIP})*)", []
    for pattern in (
        rf"{clips}(?:isnt|is no|no) {denied}(?:(?:, )?(?:that|is) (?:is )?{said})?",
        rf"{clips}is {said}(?:(?:, )?(?:and )?no {denied})?",
    ):
        for found in stream.take(pattern):
            labels += [
                Label(clip, kind, value_of("team", found[group]), denied=group == "denied")
                for clip in _clips(found["clips"])
                for group in ("denied", "said")
                if (kind := value_of("kind", found[group]))
            ]
    return tuple(labels)


def _stretch(stream: TokenStream) -> tuple[float, float]:
    """A factor, and seconds to add."""
    if not stream.has(" ".join(SIGNS)):
        return 1, 0
    stream.take(r"(\d+ )more (min |sec )", r"\1\2more ")
    stream.take(rf"more (?={FILTER})", "lead ")
    stream.take(rf"less (?={FILTER})", "no ")
    extra = sum(
        SIGNS[found["way"]] * seconds_in(found["length"])
        for pattern in (
            rf"(?:add |cut )?(?P<length>{LENGTH})"
            r"(?P<way>longer|more|shorter|less|off) (?!sound|captions)",
            rf"(?P<way>longer|shorter) by (?P<length>{LENGTH})",
            rf"(?P<way>add) (?P<length>{DURATION})",
        )
        for found in stream.take(pattern)
    )
    steps = sum(SIGNS[found[1]] for found in stream.take("(longer|more|shorter|less) "))
    return STRETCH**steps, extra


def _clips(tokens: str) -> tuple[int, ...]:
    """A reel has fewer clips than seconds, which bounds a range."""
    ranges = [(int(a), int(b or a)) for a, b in re.findall(r"(\d+)(?:-(\d+))?", tokens)]
    return tuple(
        n for a, b in ranges for n in range(min(a, b), max(a, b) + 1)[: limits.REEL_SECONDS]
    )
