"""How parents' messages are read: rightly, with a question or a fair "no", or wrongly.

python -m benchmarks.messages [--list] [FILE...]

A file has a message and its meaning on each line, with a tab between. The meanings are facts with
semicolons between, such as `seconds=90; first=us:goal`. The files here are model-written.
"""

import sys
from collections import Counter
from pathlib import Path

from matchreel.domain.errors import RequestError
from matchreel.domain.request import LAST, LAST_CLIP, THAT_CLIP, WINNING
from matchreel.requests.meanings.form import NO_MUSIC, PLACES
from matchreel.requests.meanings.plays import OPEN_END
from matchreel.requests.reader import parse_request
from matchreel.requests.refusals import CANNOT
from matchreel.sports.soccer import SPORT
from simulation.shared import print_table

FOLDER = Path(__file__).with_name("parents_messages")
SWITCHES = ("sound", "captions", "zoom", "steady", "slow_motion", "cards", "music", "full_quality")
RIGHT, ASKED, MISREAD = "right", "asked or not understood", "misread"


def facts_in(text):
    """As a meaning's, of what is read."""
    try:
        message = parse_request(text, SPORT)
    except RequestError as refusal:
        said = str(refusal)
        honest = {
            "cannot": CANNOT.values(),
            "foreign": ["only read English"],
            "on=music": [NO_MUSIC],
        }
        return {fact for fact, texts in honest.items() if any(t in said for t in texts)} or {"?"}
    if message.topic not in ("reel", "details"):
        return {{"thanks": "chatter", "unclear": "?"}.get(message.topic, f"ask={message.topic}")}
    facts = {*_request_facts(message), *_correction_facts(message.corrections)}
    return facts | ({"on=music"} if NO_MUSIC in message.remarks else set()) or {"reel"}


def _request_facts(message):
    def listed(wishes):
        return ",".join(f"{w.team + ':' if w.team else ''}{w.kind or 'any'}" for w in wishes)

    asked, given, stretch = message.stated, message.fields, message.stated.stretch
    at_moment = stretch and asked.count == 1
    values = {
        "seconds": "seconds" in given and f"{asked.seconds:g}",
        "only" if asked.only or at_moment else "first": listed(asked.wishes),
        "without": listed(asked.without),
        "colour": asked.our_colour,
        "score": asked.score
        and "-".join(map(str, sorted((asked.score.scored, asked.score.conceded)))),
        "half": asked.half,
        "top": not at_moment and asked.count,
        "nth": ",".join({LAST: "last", WINNING: "winning"}.get(n, str(n)) for n in asked.places),
        "shape": asked.shape,
    }
    if at_moment:
        values["moment"] = _near(stretch)
    elif stretch and stretch.clock == "end":
        values["last"] = f"{-stretch.start:g}"
    elif stretch:
        values |= {
            "from": stretch.start and f"{stretch.start:g}",
            "to": stretch.end < OPEN_END and f"{stretch.end:g}",
        }
    yield from (f"{name}={value}" for name, value in values.items() if value)
    for name in given & set(SWITCHES):
        yield f"{'on' if getattr(asked, name) else 'off'}={name.replace('cards', 'title')}"
    flags = {
        "season": asked.season,
        "details": asked.heading,
        "nowaiting": asked.whole and not (asked.wishes or asked.count or stretch),
        "quieter": asked.volume < 0,
        "louder": asked.volume > 0,
    }
    yield from (name for name, flag in flags.items() if flag)


def _correction_facts(changes):
    def clip(number):
        return {LAST_CLIP: "last", THAT_CLIP: "?"}.get(number, number)

    for name, clips in (("drop", changes.drop), ("keep", changes.keep), ("replay", changes.slow)):
        yield from (f"{name}={clip(number)}" for number in clips)
    yield from (f"is{'nt' * x.denied}={clip(x.clip)}:{x.kind}" for x in changes.labels)
    yield from (f"earlier={clip(nudge.clip)}" for nudge in changes.nudges if nudge.start < 0)
    yield from (f"later={clip(nudge.clip)}" for nudge in changes.nudges if nudge.end > 0)
    for added in changes.additions:
        yield from (f"missed={added.kind}", f"moment={added.second:g}")
    if changes.missed:
        yield f"missed={changes.missed.kind}"
        if (
            changes.missed.stretch
            and changes.missed.stretch.end - changes.missed.stretch.start < 200
        ):
            yield f"moment={_near(changes.missed.stretch)}"
    growth = changes.stretch - 1 + changes.extra_seconds
    yield from ["longer" if growth > 0 else "shorter"] * bool(growth) + ["undo"] * changes.undo


def _near(stretch):
    return f"{(stretch.start + stretch.end) / 2 + 30 * (stretch.clock == 'match'):g}"


def facts_meant(meaning):
    facts = set()
    for name, _, value in (fact.strip().partition("=") for fact in meaning.split(";")):
        if name in ("drop", "keep", "replay", "on", "off"):
            facts |= {f"{name}={one}" for one in value.split(",")}
        elif name == "score":
            facts.add("score=" + "-".join(sorted(value.split("-"), key=int)))
        elif name == "dest":
            facts |= {f"shape={PLACES[value][0]}"} if "shape=" not in meaning else set()
        elif (name, value) != ("from", "0"):
            facts.add(f"{name}={value}".rstrip("="))
    return facts


def verdict(text, meaning):
    read, meant = facts_in(text), facts_meant(meaning)
    if "dest=" in meaning and "seconds=" not in meaning:  # a destination sets the length
        read = {fact for fact in read if not fact.startswith("seconds=")}
    if not any(word in text.casefold() for word in ("only", "just", "nothing")):
        # Without such a word, "the goals" puts them first, as the manual says.
        read, meant = ({fact.replace("only=", "first=") for fact in f} for f in (read, meant))
    if read == meant or (meant == {"chatter"} and read == {"?"}):
        return RIGHT, read
    starts_nothing = all(f in ("?", "cannot", "foreign", "chatter") or "ask=" in f for f in read)
    return ASKED if starts_nothing else MISREAD, read


def judged(path):
    rows = (line.split("\t") for line in path.read_text("utf-8").splitlines())
    return [(text, meaning, *verdict(text, meaning)) for text, meaning in rows]


def main(arguments):
    paths = [Path(a) for a in arguments if a != "--list"] or sorted(FOLDER.glob("*.tsv"))
    rows = []
    for path in paths:
        counts = Counter(outcome for _, _, outcome, _ in judged(path))
        rows.append((path.stem, counts.total(), *(counts[o] for o in (RIGHT, ASKED, MISREAD))))
        for text, meaning, outcome, read in judged(path) if "--list" in arguments else ():
            if outcome != RIGHT:
                print(outcome[:7], text, meaning, "; ".join(sorted(read)), sep=" | ")
    print_table(("Messages", "Count", RIGHT.title(), ASKED.capitalize(), MISREAD.title()), rows)


if __name__ == "__main__":
    main(sys.argv[1:])
