"""What a reel has beside its clips: cards and slow replays. They give way to the clips."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from matchreel.domain.cut_list import Card, Clip, Scoreline
from matchreel.domain.match import Match
from matchreel.domain.play import SHORTEST_CLIP_SECONDS, Play
from matchreel.domain.request import Request
from matchreel.selection.lengths import core_tenths, tenths

Lengths = dict[Play, int]
"""In tenths of a second."""
CARDS_FROM_SECONDS, CARDS_FROM_PLAYED = 25, 12
"""The length that was asked for, and the seconds of play that there are to fill it."""
OPENING_SECONDS, CLOSING_SECONDS = 2.0, 2.5
SPEED, REPLAYED = 0.5, (-2.0, 2.0)
"""A replay shows these seconds around the key moment."""
REPLAY_SECONDS = (REPLAYED[1] - REPLAYED[0]) / SPEED
REPLAYS_SHARE = 0.27
"""Of the reel, the most that replays take unless they are asked for one by one."""
SURE_ENOUGH = 0.55


@dataclass(frozen=True)
class Extras:
    opening: Card | None = None
    closing: Card | None = None
    replayed: tuple[Play, ...] = ()

    @property
    def seconds(self) -> float:
        cards = sum(card.seconds for card in (self.opening, self.closing) if card)
        return cards + REPLAY_SECONDS * len(self.replayed)


def choices(
    match: Match,
    request: Request,
    seconds: float,
    chosen: Lengths,
    slowed: Sequence[Play],
    scoreline: Scoreline | None,
) -> Iterator[Extras]:
    """From the most to the least, for a reel of the `chosen` plays. `slowed` are asked for."""
    worthy = [
        play for play in chosen if play not in slowed and deserves_replay(play, match, request)
    ]
    worthy.sort(key=lambda play: (-play.worth, -play.moment))
    played = sum(chosen.values()) / 10
    room = int(REPLAYS_SHARE * min(seconds, played / (1 - REPLAYS_SHARE)) / REPLAY_SECONDS)
    room = max(room, bool(request.slow_motion) or REPLAYS_SHARE * seconds >= REPLAY_SECONDS)
    replayed = (*(play for play in slowed if play in chosen), *worthy[:room])
    extras = Extras(replayed=replayed)
    if request.cards and seconds >= CARDS_FROM_SECONDS and played >= CARDS_FROM_PLAYED:
        extras = Extras(_opening(match, request), _closing(scoreline, request), replayed)
    for count in range(len(replayed), len(slowed) - 1, -1):
        yield replace(extras, replayed=replayed[:count])
    for count in range(len(slowed), 0, -1):
        yield Extras(replayed=replayed[:count])


def making_room(
    wanted: Iterable[Extras],
    lengths: Lengths,
    kept: Collection[Play],
    seconds: float,
    choose: Callable[[float], Lengths],
) -> tuple[Lengths, Extras]:
    """The first extras that cost no goal, noted play or kept clip its place, and the clips that
    fit beside them. `choose` fills so many seconds."""
    for extras in wanted:
        if (room := seconds - extras.seconds) < SHORTEST_CLIP_SECONDS:
            continue
        fewer = lengths if sum(lengths.values()) <= tenths(room) else choose(room)
        due = (p for p in lengths if p.kind.scores or p.noted or p in (*kept, *extras.replayed))
        if all(fewer.get(play, 0) >= core_tenths(play, lengths[play]) for play in due):
            return fewer, extras
    return lengths, Extras()


def replay_of(clip: Clip) -> Clip:
    """It shows nothing that the clip does not, unless the clip is too short."""
    length = REPLAYED[1] - REPLAYED[0]
    start = min(max(clip.moment + REPLAYED[0], clip.start), clip.end - length)
    start = round(max(0, start), 3)
    # In whole twentieths, so that it lasts whole tenths of the reel.
    length, why = min(length, int(20 * (clip.source.seconds - start)) / 20), "a slow-motion replay"
    return replace(
        clip,
        start=start,
        end=round(start + length, 3),
        at=round(clip.until, 1),
        speed=SPEED,
        reason=why,
    )


def deserves_replay(play: Play, match: Match, request: Request) -> bool:
    """A goal does by default, and any good play once slow motion has been asked for. Not if
    its moment is so vague that the replay could miss it."""
    source, _ = match.footage.locate(play.moment)
    broadcasts = request.replays and match.replays
    too_little = source.seconds < REPLAYED[1] - REPLAYED[0] or play.vague > REPLAYED[1]
    if request.slow_motion is False or broadcasts or too_little:
        return False
    goal = play.kind.scores and play.confidence >= SURE_ENOUGH
    return goal or bool(request.slow_motion and play.kind.worth > 1)


def _opening(match: Match, request: Request) -> Card | None:
    filmed = {match.heading.day or part.recorded_on for part in match.footage.parts}
    days = sorted(filter(None, filmed))
    sure = None not in filmed and (request.season or len(days) == 1)
    when = " \u2013 ".join(dict.fromkeys(map(_day_words, days[:1] + days[-1:]))) * sure
    if request.season:
        return Card(OPENING_SECONDS, home="Season highlights", below=when)
    home, away = match.heading.home, match.heading.away
    if not (home or away or when):
        return None
    return Card(OPENING_SECONDS, "Highlights" * bool(home or away), home, away, below=when)


def _closing(scoreline: Scoreline | None, request: Request) -> Card | None:
    if not (scoreline and request.scoreboard):
        return None
    score = "{}\u2013{}".format(*scoreline.result)
    return Card(CLOSING_SECONDS, scoreline.verdict or "Full time", *scoreline.names, score)


def _day_words(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
