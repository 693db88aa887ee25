"""The plays in as much of a video as has been measured, to show to someone who is waiting."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import takewhile

from matchreel.club.values import ClubMatch
from matchreel.domain.errors import NoPlayError
from matchreel.domain.footage import Footage, Spot
from matchreel.domain.match import Sport
from matchreel.domain.request import Request
from matchreel.domain.signals import Signals
from matchreel.domain.source import Source
from matchreel.library.database import Library
from matchreel.library.videos import stored_source
from matchreel.signals.piece import PIECE_SECONDS, Piece, pieces_of
from matchreel.signals.store import SignalStore, detectors_of
from matchreel.sports import club_files

GROWTH = 1.2
"""It looks again once this much more is measured, so all the looks cost a few whole ones."""
UNSETTLED_SECONDS = 20
"""What a play is may depend on what follows it."""
MOST_VIDEOS = 32


@dataclass(frozen=True)
class EarlyPlay:
    spot: Spot
    description: str


@dataclass
class Look:
    pieces: int
    pending: Future[list[EarlyPlay]]
    earlier: list[EarlyPlay]

    @property
    def plays(self) -> list[EarlyPlay]:
        return self.pending.result() if self.pending.done() else self.earlier


class EarlyPlays:
    """They are read in the background, and only while someone asks."""

    def __init__(self, library: Library) -> None:
        self._library, self._reader = library, ThreadPoolExecutor(1)
        self._looks: dict[tuple[str, str], Look] = {}

    def of(self, match: ClubMatch) -> list[EarlyPlay]:
        sources = (stored_source(self._library, video.fingerprint) for video in match.videos)
        return [play for source in sources if source for play in self._in(source, match.sport)]

    def _in(self, source: Source, sport: Sport) -> list[EarlyPlay]:
        home, key = self._library.home, (source.fingerprint, sport.name)
        look = self._looks.get(key)
        for store in (SignalStore(home, detector) for detector in detectors_of(home, source)[:1]):
            pieces = list(takewhile(store.pictures.holds, pieces_of(source, skimmed=True)))
            if pieces and (
                not look or (look.pending.done() and len(pieces) > GROWTH * look.pieces)
            ):
                reading = self._reader.submit(self._read, store, pieces, sport)
                look = Look(len(pieces), reading, look.plays if look else [])
                self._looks = dict([*self._looks.items(), (key, look)][-MOST_VIDEOS:])
        return look.plays if look else []

    def _read(self, store: SignalStore, pieces: list[Piece], sport: Sport) -> list[EarlyPlay]:
        source, stored = pieces[0].source, [s for s in map(store.get, pieces) if s]
        if len(stored) < len(pieces):
            return []
        part = replace(source, seconds=min(source.seconds, len(pieces) * PIECE_SECONDS))
        footage = Footage((part,), lambda: Signals.joined(stored))
        try:
            match = sport.read_match(footage, Request(), *club_files(sport, self._library.settings))
        except NoPlayError:
            return []
        settled = part.seconds - UNSETTLED_SECONDS * (part.seconds < source.seconds)
        usual = sorted(kind.worth for kind in sport.kinds)[len(sport.kinds) // 2]
        return [
            EarlyPlay(footage.spot(play.moment), play.description)
            for play in match.plays
            if play.kind.worth > usual and play.moment < settled
        ]
