"""The rules for which plays are wanted, in which order, and which are not."""

import re
from dataclasses import replace

from matchreel.domain.errors import RequestError
from matchreel.domain.match import Sport
from matchreel.domain.request import FINISH, PlayFilter
from matchreel.requests.stream import FILTER, KIND, TEAM, WAY, WHO, TokenStream, value_of

ANGLE = r"(?:0|45|90|135|180|225|270|315|360) (?!sec|min)"
SWITCHES = ("sound", "captions", "names", "replays", "full_quality", "music", *FINISH)
UNWANTED = rf"(?:{FILTER}|(?:{'|'.join(SWITCHES)}) )"


def read_angles(stream: TokenStream) -> None:
    """Turns angles into directions. It comes before the length, as they look like bare seconds."""
    further = rf"(?:, |then |and |first )*{ANGLE}(?:degrees )?"
    ranking = rf"degrees {ANGLE}(?:{further})*|{ANGLE}degrees (?:{further})*|{ANGLE}(?:{further})+"
    stream.rest = re.sub(
        rf"(?<!\S)(?:{ranking})",
        lambda found: re.sub(r"(\d+) (?:degrees )?", r"way:\1 ", found[0].removeprefix("degrees ")),
        stream.rest,
    )


def read_exclusions(stream: TokenStream, sport: Sport) -> None:
    if kind := sport.scoring_kind:  # the goals that we scored
        stream.take(rf"kind:{kind.name} ({TEAM}kind:{kind.name} )", r"\1")
    stream.take(r"(?<!and )(?<!then )(?<!, )all ", "")
    if not stream.has("no drop cut off mute"):
        return
    stream.take(rf"no (?:drop|cut) (?={UNWANTED})", "")
    stream.take(rf"(no (?:{'|'.join(SWITCHES)}) )and (?={FILTER})", r"\1, lead ")
    unwanted = [found[1] for found in stream.take(rf"({UNWANTED})off ")]
    unwanted += ["sound " for _ in stream.take("mute (?:sound )?")]
    listed = rf"(?:(?:, {UNWANTED})*(?:, )?(?:or|and) {UNWANTED}(?!first|only))*"
    for found in stream.take(rf"(?:no|drop|cut) ({UNWANTED}{listed})(?!first)", "; "):
        unwanted += re.findall(UNWANTED, found[1])
    stream.refuse(
        rf"; , {KIND}(?:, (?:{KIND}|$)|$)",
        'Are those all unwanted? Put "or" before the last, or "first" after one that you want.',
    )
    stream.take("; ")
    for field in SWITCHES:
        if f"{field} " in unwanted:
            stream.stated[field] = None if field == "music" else False
    if "replays " in unwanted:
        stream.stated["slow_motion"] = False
    if without := [_filter(tokens) for tokens in unwanted if tokens[:-1] not in SWITCHES]:
        stream.stated["without"] = tuple(dict.fromkeys(without))


def read_everything(stream: TokenStream) -> bool:
    """Whether it opens with "all the points" and has no ranking. Later on, "all" is both teams."""
    stream.take(r"team:\w+ (?=person:)", "")  # my daughter Mia
    whole = re.match(
        rf"(?:(?!kind:)\S+ )*?(?<!no )every (?:half:\d )?(?:{WHO})?(?:{WAY})?{KIND}", stream.rest
    )
    stream.take("every ", "all ")
    return bool(whole) and not re.search(r"(?<!\S)(?:first|lead|then|after|more) ", stream.rest)


def read_filters(stream: TokenStream, *, whole: bool) -> None:
    stream.take(rf"({WHO})is ({KIND})", r"\1\2")  # my son is the keeper
    stream.take(rf"({KIND})and ({KIND})(by {WHO})", r"\1\3and \2\3")  # goals and chances for us
    stream.take(rf"(person:\S+ )({KIND})and (?={KIND})", r"\1\2and \1")  # Mia's goals and shots
    stream.take(r"(?:^|(?<=, ))by team:us ", "")  # make one for us
    if stream.has("after"):
        stream.take(rf"({FILTER})(?:, )?after ({FILTER})", r"\2then \1")
    # "first" belongs to the wish before it if there is one, and else to the one after.
    stream.take(rf"({FILTER})(?:is )?first ", r"lead \1")
    leading: list[PlayFilter] = []
    others: list[PlayFilter] = []
    team = None
    for found in stream.take(rf"(?:keep |add )?(all )?((?:lead|first) (?:on |is )?)?({FILTER})"):
        wish = _filter(found[3])
        team = wish.team or (None if found[1] else team)  # "our goals and corners" are both ours
        # "goals and chances first" puts both first, in the order given.
        if found[2] and found.string[: found.start()].endswith(" and "):
            leading, others = leading + others[-1:], others[:-1]
        (leading if found[2] else others).append(replace(wish, team=None if wish.person else team))
    wishes = tuple(dict.fromkeys(leading + others))
    if clash := set(wishes) & set(stream.stated.get("without", ())):
        kind = next(iter(clash)).kind or "those plays"
        raise RequestError(f"That asks both for and against {kind}; which do you want?")
    # Nobody who asks for 90 s of their child wants it filled out with other children.
    personal = not leading and all(wish.person for wish in wishes)
    whole = whole and "seconds" not in stream.stated
    only = stream.take("only ") or personal or whole
    if wishes:
        stream.stated |= {"wishes": wishes, "only": bool(only), "whole": whole}


def _filter(tokens: str) -> PlayFilter:
    ways = value_of("way", tokens)
    directions = tuple(map(int, ways.split("/"))) if ways else ()
    kind, team, person = (value_of(category, tokens) for category in ("kind", "team", "person"))
    return PlayFilter(kind, team, directions, person, "longest" in tokens.split())
