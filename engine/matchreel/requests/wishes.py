"""The rules for which plays are wanted, in which order, and which are not."""

import re
from dataclasses import replace

from matchreel.domain.errors import RequestError
from matchreel.domain.match import Sport
from matchreel.domain.request import PlayFilter
from matchreel.requests.tape import KIND, TEAM, WAY, WHO, WISH, Tape, named

ANGLE = r"(?:0|45|90|135|180|225|270|315|360) (?!sec|min)"
SWITCHES = ("sound", "captions", "names", "replays")
UNWANTED = rf"(?:{WISH}|(?:{'|'.join(SWITCHES)}) )"


def read_angles(tape: Tape) -> None:
    """Before the length is read, since a list of angles looks like bare seconds."""
    further = rf"(?:, |then |and |first )*{ANGLE}(?:degrees )?"
    ranking = rf"degrees {ANGLE}(?:{further})*|{ANGLE}degrees (?:{further})*|{ANGLE}(?:{further})+"
    tape.rest = re.sub(
        rf"(?<!\S)(?:{ranking})",
        lambda found: re.sub(r"(\d+) (?:degrees )?", r"way:\1 ", found[0].removeprefix("degrees ")),
        tape.rest,
    )


def read_exclusions(tape: Tape, sport: Sport) -> None:
    if kind := sport.scoring_kind:  # the goals that we scored
        tape.take(rf"kind:{kind.name} ({TEAM}kind:{kind.name} )", r"\1")
    tape.take(r"(?<!and )(?<!then )(?<!, )all ", "")
    if not tape.has("no drop cut off mute"):
        return
    tape.take(rf"no (?:drop|cut) (?={UNWANTED})", "")
    tape.take(rf"(no (?:sound|captions|names|replays) )and (?={WISH})", r"\1, lead ")
    unwanted = [found[1] for found in tape.take(rf"({UNWANTED})off ")]
    unwanted += ["sound " for _ in tape.take("mute (?:sound )?")]
    listed = rf"(?:(?:, {UNWANTED})*(?:, )?(?:or|and) {UNWANTED}(?!first|only))*"
    for found in tape.take(rf"(?:no|drop|cut) ({UNWANTED}{listed})(?!first)", "; "):
        unwanted += re.findall(UNWANTED, found[1])
    tape.refuse(
        rf"; , {KIND}(?:, (?:{KIND}|$)|$)",
        'Are those all unwanted? Put "or" before the last, or "first" after one that you want.',
    )
    tape.take("; ")
    for field in SWITCHES:
        if f"{field} " in unwanted:
            tape.stated[field] = False
    if without := [_wish(tokens) for tokens in unwanted if tokens[:-1] not in SWITCHES]:
        tape.stated["without"] = tuple(dict.fromkeys(without))


def read_everything(tape: Tape) -> bool:
    """Whether it opens with "all the points" and has no ranking. Later on, "all" is both teams."""
    tape.take(r"team:\w+ (?=person:)", "")  # my daughter Mia
    whole = re.match(
        rf"(?:(?!kind:)\S+ )*?(?<!no )every (?:half:\d )?(?:{WHO})?(?:{WAY})?{KIND}", tape.rest
    )
    tape.take("every ", "all ")
    return bool(whole) and not re.search(r"(?<!\S)(?:first|lead|then|after|more) ", tape.rest)


def read_wishes(tape: Tape, *, whole: bool) -> None:
    tape.take(rf"({WHO})is ({KIND})", r"\1\2")  # my son is the keeper
    tape.take(rf"({KIND})and ({KIND})(by {WHO})", r"\1\3and \2\3")  # goals and chances for us
    tape.take(rf"(person:\S+ )({KIND})and (?={KIND})", r"\1\2and \1")  # Mia's goals and shots
    tape.take(r"(?:^|(?<=, ))by team:us ", "")  # make one for us
    if tape.has("after"):
        tape.take(rf"({WISH})(?:, )?after ({WISH})", r"\2then \1")
    # "first" belongs to the wish before it if there is one, and else to the one after.
    tape.take(rf"({WISH})(?:is )?first ", r"lead \1")
    leading: list[PlayFilter] = []
    others: list[PlayFilter] = []
    team = None
    for found in tape.take(rf"(?:keep |add )?(all )?((?:lead|first) (?:on |is )?)?({WISH})"):
        wish = _wish(found[3])
        team = wish.team or (None if found[1] else team)  # "our goals and corners" are both ours
        # "goals and chances first" puts both first, in the order given.
        if found[2] and found.string[: found.start()].endswith(" and "):
            leading, others = leading + others[-1:], others[:-1]
        (leading if found[2] else others).append(replace(wish, team=None if wish.person else team))
    wishes = tuple(dict.fromkeys(leading + others))
    if clash := set(wishes) & set(tape.stated.get("without", ())):
        kind = next(iter(clash)).kind or "those plays"
        raise RequestError(f"That asks both for and against {kind}; which do you want?")
    # Nobody who asks for 90 s of their child wants it filled out with other children.
    personal = not leading and all(wish.person for wish in wishes)
    whole = whole and "seconds" not in tape.stated
    only = tape.take("only ") or personal or whole
    if wishes:
        tape.stated |= {"wishes": wishes, "only": bool(only), "whole": whole}


def _wish(tokens: str) -> PlayFilter:
    ways = named("way", tokens)
    directions = tuple(map(int, ways.split("/"))) if ways else ()
    kind, team, person = (named(category, tokens) for category in ("kind", "team", "person"))
    return PlayFilter(kind, team, directions, person, "longest" in tokens.split())
