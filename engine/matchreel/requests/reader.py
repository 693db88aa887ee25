"""Reads a message. It takes what matters, passes over the rest, and asks only where it must."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby

from matchreel.domain import limits
from matchreel.domain.errors import RequestError
from matchreel.domain.match import Sport
from matchreel.domain.request import THEM, US, Corrections, Missed, PlayFilter, Request
from matchreel.requests.children import claimed_child, naming_child
from matchreel.requests.intent import ParsedRequest, Topic
from matchreel.requests.language import languages
from matchreel.requests.meanings import MEANINGS
from matchreel.requests.meanings.plays import CLOCK_REACH, MINUTE_REACH, OPEN_END
from matchreel.requests.people import take_wearers
from matchreel.requests.phrases import Phrase, phrases_of
from matchreel.requests.reading import Reading
from matchreel.requests.refusals import CANNOT, check_own_sport, loose_word
from matchreel.requests.tokens import UNKNOWN, Scan, known_words, scan

QUESTIONS: tuple[Topic, ...] = ("scorers", "score", "status", "help")
TALK = {"wishes", "switch", "score", "colour", "season", "half", "place", "nth", "moment", "same"}
TALK |= {
    "stranger",
    "skipped",
    "bare_number",
    "whole",
    "brief",
    "details",
    "nothing",
    "lacking",
    "shirt_number",
    "",
}
"""The meanings that also turn up in talk of the match, as in "what a goal!"."""
FACTS = {"heading", "score", "our_colour", "their_colour"}


def parse_request(
    text: str, sport: Sport, people: Collection[str] = (), child: str | None = None
) -> ParsedRequest:
    """Raises a question or a plain no, where no reel would be right. `people` are known by name,
    and `child` is the writer's own."""
    if len(text) > limits.REQUEST_CHARACTERS:
        raise RequestError(f'That request is too long for me, so say it like "{sport.example}".')
    if name := claimed_child(text, known_words(languages()[0], sport), people):
        claim = Request(wishes=(PlayFilter(person=name),))
        return ParsedRequest(claim, frozenset(), Corrections(), False, "child")
    text = naming_child(text, child) if child else text
    wearing, text = take_wearers(text, known_words(languages()[0], sport))
    scanned = scan(text, sport, people)
    phrases, reading = phrases_of(scanned.tokens, scanned.language.patterns), Reading(sport)
    phrases = _without_talk(phrases)
    for phrase in (phrase for phrase in phrases if phrase.meaning):
        MEANINGS[phrase.meaning](reading, phrase)
    _settle_lack(reading)
    if wearing:
        reading.stated["wearing"] = wearing

    if "takedown" in scanned.cues:
        where = Request(stretch=reading.stated.get("stretch"))
        return ParsedRequest(where, frozenset(), Corrections(), False, "takedown", firm=True)
    unknown = sum(token.name in UNKNOWN for token in scanned.tokens)
    firm = any(p.meaning not in TALK or p["only"] or p["lead"] or p["every"] for p in phrases)
    firm |= bool(reading.corrections)
    cannot = [sentence for cue, sentence in CANNOT.items() if cue in scanned.cues]
    if cannot and not (firm and not reading.doubts):
        raise RequestError(" ".join(cannot))
    if topic := _other_topic(scanned, phrases, reading, firm=firm, blank=not text.strip()):
        if topic == "unclear":
            check_own_sport(scanned.tokens, sport)
        return ParsedRequest(
            Request(), frozenset(), Corrections(), False, topic, (), False, unknown
        )

    check_own_sport(scanned.tokens, sport)
    _settle_wishes(reading, phrases)
    stated, corrections = reading.defaults | reading.stated, reading.corrections
    if both := set(corrections.keep) & set(corrections.drop):
        raise RequestError(f"That both keeps and drops {min(both)}; which do you want?")
    if doubt := next(iter(reading.doubts), None) or loose_word(phrases, sport):
        raise doubt
    remarks = tuple(dict.fromkeys(cannot or reading.remarks))
    wants_reel = any(token.name in ("reel", "bits", "video") for token in scanned.tokens)
    if remarks and not (stated or corrections or wants_reel):
        raise RequestError(" ".join(remarks))
    only_facts = "heading" in stated and stated.keys() <= FACTS and not (corrections or wants_reel)
    return ParsedRequest(
        Request(**stated),
        frozenset(stated),
        corrections,
        reading.follows or bool(corrections),
        "details" if only_facts else "reel",
        remarks,
        firm or ("ask" in scanned.cues and "praise" not in scanned.cues),
        unknown,
    )


def _without_talk(phrases: Sequence[Phrase]) -> list[Phrase]:
    """A bare play or colour among strange words is a story about the match, and no wish."""
    clauses = [list(c) for _, c in groupby(phrases, lambda phrase: phrase.tokens[0].name == ",")]
    kept = []
    for clause in clauses:
        strange = sum(t.name in UNKNOWN for phrase in clause for t in phrase.tokens)
        for phrase in clause:
            bare = len(phrase.tokens) == 1 and phrase.tokens[0].category in ("kind", "team")
            kept.append(replace(phrase, meaning="nothing") if bare and strange >= 2 else phrase)
    return kept


def _other_topic(
    scanned: Scan, phrases: Sequence[Phrase], reading: Reading, *, firm: bool, blank: bool
) -> Topic | None:
    """None for a request."""
    cues, names = scanned.cues, {token.name for token in scanned.tokens}
    asks, praises = "ask" in cues, "praise" in cues
    answered = {"score"} if reading.stated.keys() & {"score", "heading"} else set()
    question = next((topic for topic in QUESTIONS if topic in cues - answered), None)
    changes = replace(reading.corrections, stretch=1)  # "how much longer?" changes nothing
    if question and not (changes or (asks and reading.stated and question != "help")):
        return question
    if firm or blank or "heading" in reading.stated or "wearing" in reading.stated:
        return None
    meant = names & {"reel", "bits", "video"} or any(
        p.meaning not in ("", "nothing") for p in phrases
    )
    strange = sum(token.name in UNKNOWN for token in scanned.tokens)
    if meant and (asks or (not praises and strange <= max(1, len(scanned.tokens) // 3))):
        return None
    if not praises and not strange and names & {"drop", "cut", "trim"}:
        return None  # so that it is asked about
    return "thanks" if praises or not scanned.tokens else "unclear"


def _settle_lack(reading: Reading) -> None:
    """The play and the time beside "it's not there" say what was missed, wherever they stand."""
    missed, wishes = reading.corrections.missed, reading.leading + reading.others
    kind = missed.kind if missed else next((wish.kind for wish in wishes if wish.kind), None)
    if not (kind and (missed or (reading.lacking and not reading.corrections))):
        return
    if (where := reading.stated.pop("stretch", None)) and where.end >= OPEN_END:
        reach = CLOCK_REACH if where.clock == "video" else MINUTE_REACH
        where = replace(where, start=max(0, where.start - reach), end=where.start + reach)
    lacking = Missed(kind, (missed and missed.stretch) or where)
    reading.corrections = replace(reading.corrections, missed=lacking)
    reading.stated.pop("count", None)
    reading.leading, reading.others, reading.every = [], [], False


def _settle_wishes(reading: Reading, phrases: Sequence[Phrase]) -> None:
    about_clips = any(p["clips"] or p.meaning in ("label", "missed", "add") for p in phrases)
    if about_clips and not reading.only:  # "drop 3, it is only a corner" asks for no corners
        reading.others = [] if not reading.leading else reading.others
    stated, wishes = reading.stated, list(dict.fromkeys(reading.leading + reading.others))
    score = stated.get("score")
    ours = any(w.team == US for w in wishes) or (score and score.team == US)
    bare = [
        w for w in reading.others if w.team not in (None, US, THEM) and not (w.kind or w.number)
    ]
    if ours and bare and "our_colour" not in stated and not bare[0].directions:
        stated["our_colour"] = bare[0].team  # our attacks, in red
        wishes.remove(bare[0])
    # Beside other wishes, "our team" or a colour says whose match it is, not what to show.
    wishes = [w for w in wishes if replace(w, team=None) != PlayFilter()] or wishes
    if reading.only and wishes and all(wish.team == US for wish in wishes) and "without" in stated:
        stated["without"] = tuple(w for w in stated["without"] if w.team != THEM)  # said twice
    if clash := set(wishes) & set(stated.get("without", ())):
        kind = next(iter(clash)).kind or "those plays"
        raise RequestError(f"That asks both for and against {kind}; which do you want?")
    alone = reading.defaults.pop("whole", False) and not (stated or wishes or reading.defaults)
    alone = alone and not any(p.tokens[0].name in ("best", "bits", "reel") for p in phrases)
    ranked = bool(reading.leading) or any(p.tokens[0].name == "then" for p in phrases)
    whole = (reading.every or alone) and "seconds" not in stated
    whole = whole and (not ranked or "count" in stated or reading.only)
    if whole:
        reading.defaults.pop("seconds", None)
    # Nobody who asks for their child's or their team's plays wants them filled out with others.
    personal = not reading.leading and all(w.person or (w.team and not w.kind) for w in wishes)
    only = reading.only or any(not p.meaning and p.tokens[0].name == "only" for p in phrases)
    if wishes:
        only = only or personal or (whole and not reading.leading)
        stated |= {"wishes": tuple(wishes), "only": only, "whole": whole}
    elif whole:
        stated |= {"wishes": (), "only": False, "whole": True}
