"""How soccer counts its minutes, and how parents and commentators say what happened.

Most uses of "goal" and "corner" are places.
"""

import re

from matchreel.domain.match import Jargon, NotedEvent, Period
from matchreel.sports.soccer import kinds

HALF_MINUTES = (10, 12, 15, 20, 25, 30, 35, 40, 45)
BRIEF_WORDS = 12
"""A note up to this long is about one thing. A longer one is prose, and mentions many."""

CALLED_OFF = (
    r"disallow|ruled out|chalked off|overturn|(?:no|not a|wasnt a|isnt a) goal\b|\bnot given"
    r"|(?:goal|scor\w+|net)\b[^.]{0,80}\b(?:but|however)\b.{0,80}\b(?:offside|flag|foul|handball)"
    r"|offside goal|(?:goal|scor\w+)\W+(?:\w+\W+){0,2}offside"
    r"|(?:doesnt|didnt|wont|not) (?:count|stand)"
)
EARLIER = (
    r"\b(?:after having|had (?:one|a goal)|who (?:has )?(?:already )?scored"
    r"|ha(?:s|d|ve) (?:already )?scored (?:\w+ )?(?:times|goals|twice|in every|this season))[^,.]*"
)
"""What a commentator recalls."""
UNREAL = (
    r"\b(?:nearly|almost|close to|so close|should\w*|could\w*|would\w*|might|must|needs?|want"
    r"|deserves?|hoping|hope (?:for|to|we|they|s?he)|lets|unable|fail\w*|tr(?:y|ies|ied)|come on"
    r"|attempts? to|chance to|if|until|get (?:a|another|us)|(?:look|push|press|search|hunt)\w* for"
    r"|didnt|doesnt|dont|cant|cannot|not|no|never|without|prevent\w*|den(?:y|ies|ied)"
    r"|avoid\w*|escap\w+|lucky to|saves? a|saved a|stops? a|stopped a|appeals?|shouts?)\b"
    r"[^.,;!]{0,40}?\b(?:goals?|scor(?:e|es|ed|ing)|net|equali[sz]\w+|cards?|book\w*|yellow"
    r"|pen|penalty)\b(?: card)?"
)
"""Wishes, near things and denials, up to the event that did not happen."""
PLACES = (
    r"\bgoal[ -]?(?:line|mouth|post|keep\w+|side|area|bound|s\w+ing|threat|difference)s?\b"
    r"|\b(?:in|into|on|at|towards?|from|of|for|across|near|open|empty|over|past|behind|a?round)"
    r"(?: the| their| his| her| our)? goal\b"
    r"|\b(?:top|bottom|far|near|upper|lower|left|right|low|opposite)(?:[ -]hand)? corner\b(?! kick)"
    r"|\bcorner (?:of|flag)\b|\bpenalty (?:area|box|spot)\b|\bcards? in (?:his|her|the) pocket"
    r"|\b(?:last|next) (?:week|game|match|season|year|time)s? goals?\b"
)
SCORE = r"(?<![\d:.-])(?!0 ?[-:] ?0)\d ?[-:] ?\d(?![\d:-])|\b(?:one|two|three|four) (?:nil|all)\b"
BRIEF_SCORE = rf"\W*(?:its |now )?(?:{SCORE})\W*(?:to )?(?:\w+\W*){{0,2}}|\W*\w+\W+(?:{SCORE})\W*"
PROSE_SCORE = rf"(?:[.!]|make[s ]+it|the score is(?: now)?|its now) (?:{SCORE})\W*(?:$|[.!])"
"""A score tells of a goal when it stands nearly alone, or ends a commentator's sentence."""
STANDING = (
    r"\b(?:still|remains?|stays?|ht|ft|half[ -]?time|full[ -]?time|final|won|win|lost|loss|ends?"
    r"|down|behind|ahead|lead\w*|winning|losing|nice|lovely|great|good|training|\w+day)\b"
)

GOAL = (
    r"(?:^|[.!] )\W*goal\b(?! ?kick)|\bown goal|\bog\b|(?<!the )\bscores\b|\bscored\b|\bequali[sz]"
    r"|\b(?:a|great|brilliant|fantastic|superb|opening|winning|first|second|third) goal\b(?! ?kick)"
    r"|\b(?:into|in|finds|hits|found) the (?:back|roof) of the net|\binto the (?:empty |open )?net"
    r"|\bconvert(?:s|ed) the|\b(?:opens the scoring|doubles the lead|hat[ -]?trick)"
)
BRIEF_GOAL = (
    r"\bgoals?\b(?! ?kick)|\b(?:we|they) score\b|\bconceded\b(?! (?:by|a [cfp]))|\bscorers?\b"
    r"|\b(?:converted|(?<!the )nets|(?:slots|taps|fires|heads|puts) (?:it )?(?:in|home))\b"
    r"|\btap[ -]in\b"
)
CARD = (
    r"\b(?:yellow|red) card|\bcard(?:ed)?\b|\bbook(?:ed|ing)\b|\b(?:the|his|referees) (?:note)?book"
    r"|\bcaution|\bsent off|\bsending[ -]off|marching orders|\b(?:second|a|straight) (?:yellow|red)"
    r"\b(?! (?:shirt|player|team|corner|goal|shot|attack))|\bsin[ -]?bin"
)
SUBSTITUTION = (
    r"\bsubstitut(?:ion|ed)|\b(?:to|as a) substitute\b|\bsub(?:s|bed)?\b(?! \w+ (?:sh|sc))"
    r"|\breplac(?:e|es|ed|ing|ement)\b|\b(?:comes|coming|came|brought|brings|sends) on\b(?!to| to)"
    r"|\b(?:a|the|double|tactical) change\b(?! of)|\b(?:on|off) for\b(?! (?:a|the|offside))"
    r"|\boff,? \w+ on$|\bon,? \w+ off$"
)
SAVE = (
    r"\bsav(?:e|es|ed)\b(?! (?:me|us|you|the date))|\bparr(?:y|ies|ied)\b|\btip(?:s|ped) (?:it )?"
    r"(?:over|round|around|wide)|\b(?:great|good|brilliant|fine|what a) stop\b"
)
SHOT = (
    r"\bsh(?:ot|ots|oots|ooting)\b|\bchances?\b(?! (?:of|is gone|that|you|we|someone))|\battempt\b"
    r"|\beffort\b|\bstrikes?\b|\bheader\b|\bvolley|\bnear miss|\b(?:nearly|almost)\b|\bso close"
    r"|\b(?:the|hits?) (?:post|bar|crossbar|woodwork)|\b(?:just|inches|goes|went|fires) wide"
    r"|\bone on one|\b1 ?v ?1\b|\b(?:should|could)(?: have|ve| of) (?:scored|been a goal)"
)
MISSED = r"\bmiss(?:es|ed)?\b|\bwide\b|\bover\b|\bpost\b|\bcrossbar\b|\bunlucky\b"
SET_PIECES = {
    kinds.PENALTY: r"\bpen\b|\bpenalt(?:y|ies)\b|\bspot[ -]kick|\bpk\b",
    kinds.CORNER: r"\bcorners?\b|\bck\b",
    kinds.FREE_KICK: r"\bfree[ -]?kick|\bfk\b",
}
LESSER = {
    kinds.GOAL_KICK: r"\bgoal[ -]?kick",
    kinds.THROW_IN: r"\bthrow",
    kinds.FREE_KICK: r"\bfoul",
    kinds.COUNTER_ATTACK: r"\bcounter|\bbreak[ -]?away|\bon the break",
    kinds.DEFENDING: r"\btackl|\bblock|\bclear(?:s|ed|ance)|\bintercept|\bdefen[dcs]",
    kinds.ATTACK: r"\battack|\bdribbl|\bnutmeg|\bskill|\bcross\b|\bthrough ball|\bassist"
    r"|\b(?:great|good|lovely|brilliant|mazy|solo|what a) (?:run|pass|move)\b",
}
EMOJI = {
    "\u26bd": "goal",
    "\U0001f7e8": "card",
    "\U0001f7e5": "card",
    "\U0001f504": "sub",
    "\U0001f501": "sub",
    "\U0001f9e4": "save",
    "\U0001f6a9": "corner",
}


def minute_of(period: Period, time: float) -> str:
    """As `Period.minute`, but 45+2' once the period's regular time is up."""
    played = int(max(0.0, time - period.start) // 60) + 1
    if period.minutes is not None and played > period.minutes:
        return f"{period.first_minute + period.minutes}+{played - period.minutes}'"
    return period.minute(time)


def read_event(text: str) -> NotedEvent | None:
    """As `Jargon.read_event`. An emoji counts only where the words say nothing."""
    pictured = next((word for sign, word in EMOJI.items() if sign in text), None)
    if pictured and len(text.split()) <= 4:
        return _in_words(text) or _in_words(f"{pictured} {text}")
    return _in_words(text)


def _in_words(text: str) -> NotedEvent | None:
    brief = len(text.split()) <= BRIEF_WORDS
    text = re.sub(r"\bgol\b", "goal", text)
    text = re.sub(r"[ -](?:kick|kik|kic|kck|kcik|kikc)\b", " kick", text)
    text = re.sub(PLACES, "there", re.sub(EARLIER, "", text))
    real = re.sub(r"\bgoal (?=sav(?:ed|es?)\b|miss|chance|attempt|opportun)", "", text)
    real = re.sub(UNREAL, "", real)
    source = next((kind.name for kind, said in SET_PIECES.items() if re.search(said, real)), None)
    if re.search(CALLED_OFF, text):
        return kinds.CHANCE.name, None
    if re.search(GOAL, real) or (brief and re.search(BRIEF_GOAL, real)):
        return kinds.GOAL.name, source
    if re.search(CARD, real) or re.fullmatch(r"\W*(?:yellow|red)(?: for)? \w+\W*", real):
        return kinds.CARD.name, None
    if re.search(SUBSTITUTION, real):
        return kinds.SUBSTITUTION.name, None

    alone = re.fullmatch(BRIEF_SCORE, real) and not re.search(f"{STANDING}|{SAVE}|{MISSED}", real)
    if (alone and not (source or re.search(SHOT, real))) or re.search(PROSE_SCORE, real):
        return kinds.GOAL.name, source
    return _at_goal(text, real, source, brief) or (_lesser(real) if brief else None)


def _at_goal(text: str, real: str, source: str | None, brief: bool) -> NotedEvent | None:
    """Shots, saves and set pieces. Prose ends with what comes next, which has its own line."""
    shot, save = re.search(SHOT, text), re.search(SAVE, text)
    if not brief:
        opening = re.sub(r"resulting \w+", "", re.split(r"(?<=\w{3})[.!] (?=.{12})", real)[0])
        source = next((k.name for k, said in SET_PIECES.items() if re.search(said, opening)), None)
        if source == kinds.CORNER.name:
            return source, None
    if save and (brief or not shot) and (not shot or save.start() < shot.start()):
        return kinds.SAVE.name, source
    if source == kinds.PENALTY.name:
        return source, None
    if shot or (brief and re.search(r"\bmiss(?:es|ed)?\b(?! (?:the|it|you|that))", text)):
        return kinds.CHANCE.name, kinds.SAVE.name if save else source
    if source is None and re.search(r"\bcorner\b.*\btak|\btak\w+ the corner", real):
        return kinds.CORNER.name, None
    return (source, None) if source else None


def _lesser(text: str) -> tuple[str, None] | None:
    return next(((kind.name, None) for kind, said in LESSER.items() if re.search(said, text)), None)


JARGON = Jargon(
    counted="goals|shots|saves|corners|chances|cards",
    uncredited=r"\bown goal|\bo\.?g\b",
    colour_terms=r"(?:yellow|red) card|^\W*(?:yellow|red) (?!goal|corner|shot)",
    read_event=read_event,
)
