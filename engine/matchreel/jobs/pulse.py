"""How workers notice that one of them has gone, so that its jobs are not stranded."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from matchreel.library.database import Library
from matchreel.library.memos import Memos

BEAT_SECONDS = 2
DEAD_SECONDS = 20


@dataclass(frozen=True)
class Beat:
    at: float


class Pulse:
    """A worker is dead when its beat has not changed for a while by our own steady clock, so
    neither a wrong clock nor a computer's sleep makes it look so."""

    def __init__(self, library: Library, name: str, on_death: Callable[[str], object]) -> None:
        self._beats, self._name, self._on_death = _beats(library), name, on_death
        self._unchanged_since: dict[tuple[str, Beat], float] = {}
        self._last = -float("inf")
        self.beat()

    def beat(self) -> None:
        if time.monotonic() - self._last < BEAT_SECONDS:
            return
        self._beats.put(self._name, Beat(time.time()))
        beats, now = self._beats.all(), time.monotonic()
        # While we could not reach the database, the others probably could not either.
        earlier = self._unchanged_since if now - self._last < DEAD_SECONDS / 2 else {}
        self._last = now
        self._unchanged_since = {beat: earlier.get(beat, now) for beat in beats.items()}
        for (name, _), since in self._unchanged_since.items():
            if now - since > DEAD_SECONDS:
                self._on_death(name)
                self._beats.drop(name)


def live_workers(library: Library) -> list[str]:
    beats = _beats(library).all()
    return [name for name, beat in beats.items() if time.time() - beat.at < DEAD_SECONDS]


def _beats(library: Library) -> Memos[Beat]:
    return Memos(library, "worker", Beat)
