"""The reel's length, shape and finish, and the words that ask for nothing that can be done."""

from matchreel.domain import limits, timecode
from matchreel.domain.errors import AmbiguousError, RequestError
from matchreel.domain.match import EXAMPLE_NAME
from matchreel.domain.request import FINISH
from matchreel.requests.meanings.plays import SWITCHES
from matchreel.requests.phrases import Phrase, seconds_in, typed, value_of
from matchreel.requests.reading import Reading

BARE_SECONDS = range(15, 1000, 5)
"""A number with no unit is seconds if it is one of these. Any other could be minutes or a count."""
BRIEF_SECONDS = 30.0
PLACES = {
    "instagram": ("vertical", 60.0),
    "story": ("vertical", 30.0),
    "tiktok": ("vertical", 30.0),
    "youtube": ("wide", 180.0),
}
NO_MUSIC = "I have no music of my own. Send me a music file, and I will put it under the reel."


def length(reading: Reading, phrase: Phrase) -> None:
    seconds = seconds_in(phrase["length"] or phrase.tokens)
    if seconds > limits.REEL_SECONDS:
        reading.doubts.append(RequestError("A reel can be 20 minutes at most, so ask for less."))
    elif seconds < limits.SHORTEST_SECONDS:
        short = f"A reel of {timecode.length(seconds)} is too short, so ask for more."
        reading.doubts.append(RequestError(short))
    else:
        reading.state("seconds", seconds, "lengths")


def bare_number(reading: Reading, phrase: Phrase) -> None:
    seconds, number = seconds_in(phrase.tokens), phrase.typed[:9]
    if seconds in BARE_SECONDS or seconds > limits.REEL_SECONDS:
        length(reading, phrase)
    else:
        answers = f"{number} min", f"top {number}", f"keep {number}"
        reading.doubts.append(AmbiguousError(f"What does {number} stand for?", answers))


def brief(reading: Reading, _: Phrase) -> None:
    reading.defaults["seconds"] = BRIEF_SECONDS


def place(reading: Reading, phrase: Phrase) -> None:
    shape, seconds = PLACES[phrase.tokens[0].value]
    reading.defaults |= {"shape": shape, "seconds": seconds}


def shape(reading: Reading, phrase: Phrase) -> None:
    reading.state("shape", phrase.tokens[0].value, "shapes")


def switch(reading: Reading, phrase: Phrase) -> None:
    for name in (token.name for token in phrase["switch"] if token.name in SWITCHES):
        if name == "music":
            reading.remarks.append(NO_MUSIC)
        else:
            reading.defaults[name] = True  # "the sound is awful, mute it"
        if name == "replays":
            reading.defaults["slow_motion"] = True


def plain(reading: Reading, _: Phrase) -> None:
    reading.defaults = dict.fromkeys(FINISH, False) | reading.defaults


def volume(reading: Reading, phrase: Phrase) -> None:
    reading.state("volume", int(value_of("volume", phrase.tokens) or 0), "volumes")


def skipped(reading: Reading, phrase: Phrase) -> None:
    reading.remarks.append(f'I skipped "{phrase.typed[:60]}", which I did not understand.')


def stranger(reading: Reading, phrase: Phrase) -> None:
    name = typed(phrase["name"])[:40].removesuffix("'s").title()
    example = reading.sport.note_example.replace(EXAMPLE_NAME, name)
    advice = (
        f'If that is a player, tag a clip ("tag {name} in 3") or send notes, such as "{example}".'
    )
    reading.doubts.append(RequestError(f'I do not know who "{name}" is. {advice}'))


def nothing(_reading: Reading, _phrase: Phrase) -> None:
    pass


MEANINGS = (
    *(length, bare_number, brief, place, shape, switch, plain, volume),
    *(skipped, stranger, nothing),
)
