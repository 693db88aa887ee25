"""Every phrase that a request may hold, with the token that the grammar knows it by."""

from functools import cache

from matchreel.domain.kit import COLOURS, OTHER_NAMES
from matchreel.domain.match import Sport

FILLER = ""

PHRASES = {
    "sec": "s, sec, secs, second, seconds",
    "min": "m, mn, min, mins, minute, minutes",
    "hour": "h, hr, hrs, hour, hours",
    "half": "half",
    "degrees": "deg, degree, degrees, angle, angles",
    "longer": "longer, make it longer, too short, extend",
    "shorter": "shorter, make it shorter, too long, shorten",
    "first": "first, firstly, 1st, mostly, mainly, especially, most of all, above all",
    "lead": (
        "start with, starting with, begin with, focus on, focusing on, prioritise, prioritize, "
        "prefer, priority, dont miss, do not miss"
    ),
    "then": "then, and then, next, followed by, before, after that, afterwards, over",
    "after": "after",
    "only": "only, just, nothing but, nothing else, exclusively, solely",
    "no": (
        "no, not, non, without, except, exclude, excluding, avoid, dont, do not, never, none of, "
        "minus, nor, no more, everything but, all but, anything but, instead of, rather than, "
        "turn off, switch off"
    ),
    "off": "off",
    "on": "with, on",
    "and": "and, plus, also",
    ",": "but, though, however",
    "or": "or",
    "is": "is, was, as, are, were, should be",
    "isnt": "isnt, wasnt, is not, was not, is no, was no",
    "by": "by, for, from, scored by",
    "drop": "drop, remove, delete, skip, lose, cut out, leave out, take out, get rid of",
    "same": "same, again, redo",
    "keep": "keep",
    "add": "add, missed, missing, forgot",
    "video": "video, part, file",
    "sound": "sound, audio, noise, volume, commentary",
    "mute": "mute, muted, silent, silence",
    "captions": "caption, captions, subtitles, text, labels",
    "shape:vertical": (
        "vertical, vertically, portrait, upright, tiktok, stories, instagram story, insta story"
    ),
    "shape:square": "square",
    "shape:wide": "wide, widescreen, landscape, horizontal",
    "season": "season, all matches, all games, every match, every game, all our matches, this year",
    "half:1": "first half, 1st half",
    "half:2": "second half, 2nd half",
    "way:315/0/45": "left to right, to the right, rightwards, rightward, going right",
    "way:135/180/225": "right to left, to the left, leftwards, leftward, going left",
    "team:us": (
        "our, ours, us, we, we are, we were, im, i am, our team, our side, my team, my, my son, "
        "my sons, my daughter, my daughters, my kid, my child"
    ),
    "team:them": (
        "their, theirs, them, they, theyre, they are, they were, opponent, opponents, "
        "opposition, other team, other teams"
    ),
    "won": "won, win, beat, victory",
    "lost": "lost, loss, defeat, beaten, were beat, got beat",
    "drew": "drew, draw, tied, tie, score, ended, finished, result",
    "more": "more, extra, lots of, plenty of, a lot of",
    "less": "less, fewer",
    "cut": "cut",
    "trim": "trim",
    "all": "both teams, everyones",
    "every": "all, every, each",
    "longest": "longest",
    "shortest": "shortest",
    "names": "names, name, named, their names, players names",
    "replays": "replays, replay",
    "slow_motion": (
        "slow motion, slo mo, slow mo, slomo, slowmo, slow, slow down, slow motion replay, "
        "slow motion replays, slow replay, slow replays"
    ),
    "zoom": "zoom, zooming, zoom in, zoomed in, closer, cropping, close up, close ups",
    "no zoom": "zoom out, zoomed out, wider, whole picture, uncropped",
    "steady": (
        "steady, steadier, steadying, steadied, stabilise, stabilize, stabilised, stabilized, "
        "stabilisation, stabilization, less shaky, too shaky"
    ),
    "cards": (
        "title, titles, title card, title cards, intro, outro, opening card, closing card, "
        "end card, title screen"
    ),
    "scoreboard": "scoreboard, score board, running score, score bug, scoreline",
    "no scoreboard": "no score, without score, without the score, hide the score",
    "levelling": "levelling, leveling, even sound",
    "no levelling": "original sound, raw sound",
    "music": "music, song, soundtrack",
    "plain": "plain, raw, unedited, no effects, without effects",
    "full_quality": "1080p, 1080 p, 1080, full quality, full hd, high quality, best quality, hd",
    "no full_quality": "720p, 720 p",
    "volume:-6": "quieter, softer, too loud, less loud, turn it down, volume down, lower volume",
    "volume:6": "louder, too quiet, turn it up, volume up",
    "number": "number, numbers",
    "by team:us": "for us",
    "last": "last",
    "number 1": "first one, first clip",
    "number 2": "second one, second clip",
    "number 3": "third one, third clip",
    "number 0": "last one, last clip",
    "at": "timestamp",
    "against": "against, v, vs, versus, played, playing",
    "team:us lost": "we were beat",
    "shorts": "shorts, socks, stripes",
    "that": "thats, it is, that is, that was, it was, its",
    FILLER: (
        "at least, not longer than, not so long, boys, girls, kids, skip half time, "
        "a, an, the, of, in, at, to, it, i, me, you, u, id, ill, please, pls, plz, thanks, "
        "thank, thx, ty, cheers, hi, hey, hello, ok, okay, yes, kindly, can, could, would, will, "
        "like, love, want, wanna, need, give, gimme, get, make, create, show, send, do, have, "
        "see, let, lets, put, be, include, including, summarize, summarise, summary, sum up, "
        "recap, highlight, highlights, reel, clip, clips, movie, edit, version, match, game, "
        "play, plays, moment, moments, bits, parts, action, best, top, good, great, nice, quick, "
        "long, length, total, about, around, roughly, approx, approximately, max, maximum, "
        "at most, up to, under, less than, no more than, no longer than, within, some, any, "
        "everything, else, rest, the rest, this, that, these, those, there, here, so, "
        "very, much, really, actually, bit, little, maybe, possible, if, now, today, todays, "
        "too, as well, into, down, mark, label, rank, ranking, order, team, teams, side, shirt, "
        "shirts, kit, jersey, jerseys, wear, wears, wearing, wore, ones, format, final, "
        "football, bot, matchreel, lot, lots, can we, could we, we want, we need, we would, wed, "
        "give us, show us, send us, make us, get us, for me, my video, our match, our game, "
        "my match, my game, good morning, good evening, many thanks, when, where, short, "
        "instead, cut it to, cut to, cut down to, cut it down to, cut a, cut me, played in, "
        "playing in, save a, save it, save this, save me, just the highlights, "
        "only the highlights, just the best, only the best, keep it, not too long, "
        "not more than, whatsapp, instagram, facebook, youtube, grandparents, both halves, "
        "whole, full, entire, skip the warm up, no warm up, tell, story, something, anything, "
        "there was, there is, turn"
    ),
}

SCORING = {
    "team:us": "we scored",
    "team:them": "they scored, we conceded, conceded, we let in",
}
"""Each stands for a team and the sport's scoring kind."""

EVERYTHING = (
    "all the plays, all plays, every play, without the waiting, without waiting, no waiting, "
    "no dead time, without the dead time, cut out the waiting, cut the waiting, skip the waiting"
)
"""In a stop-start sport, the match less its waits."""

UNITS = "zero one two three four five six seven eight nine"
TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {
    **{word: value for value, word in enumerate(f"{UNITS} {TEENS}".split())},
    **{word: 10 * tens for tens, word in enumerate(TENS.split(), 2)},
    "nil": 0,
    "fourty": 40,
}

# Before the fillers go, "a minute" has to become a number.
COUNTED = {
    "a minute": "1 min",
    "a min": "1 min",
    "an hour": "1 hour",
    "half a minute": "30 sec",
    "half minute": "30 sec",
    "half an hour": "30 min",
    "couple of minutes": "2 min",
    "couple minutes": "2 min",
    "another minute": "1 min more",
    "a hundred": "100",
    "one hundred": "100",
}


@cache
def lexicon(sport: Sport) -> dict[tuple[str, ...], str]:
    """From the words of a phrase to its tokens. The sport's own words win over common ones."""
    entries = {phrase: token for token, text in PHRASES.items() for phrase in text.split(", ")}
    entries |= {word: str(value) for word, value in NUMBERS.items()} | COUNTED
    for colour in COLOURS:
        for name in (colour, *OTHER_NAMES.get(colour, ())):
            entries |= dict.fromkeys((name, f"{name}s"), f"team:{colour}")
        entries |= {f"{shade} {colour}": f"team:{shade}_{colour}" for shade in ("light", "dark")}
    entries |= dict.fromkeys((sport.name, *sport.words), FILLER)
    if sport.stop_start:
        entries |= dict.fromkeys(EVERYTHING.split(", "), "everything")
        entries |= {
            f"{size} {word}": f"{size}est kind:{kind.name}"
            for kind in sport.kinds
            for word in kind.phrases[1:]
            for size in ("long", "short")
        }
    for kind in sport.kinds:
        for team, text in SCORING.items() if kind.scores else ():
            entries |= dict.fromkeys(text.split(", "), f"{team} kind:{kind.name}")
        entries |= dict.fromkeys(kind.phrases, f"kind:{kind.name}")
    return {tuple(phrase.replace("-", " ").split()): token for phrase, token in entries.items()}


@cache
def kind_words_of(sport: Sport) -> frozenset[str]:
    """The single words that stand for a kind of play."""
    phrases = (phrase for kind in sport.kinds for phrase in kind.phrases)
    return frozenset(phrase for phrase in phrases if phrase.isalpha())


@cache
def words_of(sport: Sport) -> frozenset[str]:
    return frozenset(word for phrase in lexicon(sport) for word in phrase)
