"""How workers notice that one of them has gone, so that its jobs are not stranded."""

import time
from dataclasses import dataclass

from engine.library.database import Library
from engine.library.memos import Memos

BEAT_SECONDS = 3
DEAD_SECONDS = 30


@dataclass(frozen=True)
class Beat:
    at: float


class Pulse:
    """A worker is dead when its beat has not changed for a while by our own steady clock, so
    neither a wrong clock nor a computer's sleep makes it look so."""

    def __init__(self, library: Library, name: str) -> None:
        self._beats, self._name = Memos(library, "worker", Beat), name
        self._unchanged_since: dict[tuple[str, Beat], float] = {}
        self._last = -float("inf")
        self.beat()

    def beat(self) -> list[str]:
        """Says that this worker is alive, and gives the names of those that have just died."""
        now = time.monotonic()
        if now - self._last < BEAT_SECONDS:
            return []
        self._last = now
        self._beats.put(self._name, Beat(time.time()))
        earlier = self._unchanged_since
        self._unchanged_since = {beat: earlier.get(beat, now) for beat in self._beats.all().items()}
        dead = [name for (name, _), at in self._unchanged_since.items() if now - at > DEAD_SECONDS]
        for name in dead:
            self._beats.drop(name)
        return dead
