"""How workers notice that one of them has gone, which DBOS leaves to us."""

import time
from collections.abc import Callable

from matchreel.library.database import Library
from matchreel.library.memos import Memos

BEAT_SECONDS, DEAD_SECONDS = 2, 20


class Heartbeat:
    """A worker is dead when its beat has not changed for a while by our own steady clock, so
    neither a wrong clock nor a computer's sleep makes it look so."""

    def __init__(self, library: Library, name: str, on_death: Callable[[str], object]) -> None:
        self._beats, self._name, self._on_death = _beats(library), name, on_death
        self._unchanged_since: dict[tuple[str, float], float] = {}
        self._last = -float("inf")

    def beat(self) -> None:
        self._beats.put(self._name, {"at": time.time()})
        beats = [(name, beat["at"]) for name, beat in self._beats.all().items()]
        now = time.monotonic()
        # While we could not reach the database, the others probably could not either.
        earlier = self._unchanged_since if now - self._last < DEAD_SECONDS / 2 else {}
        self._last, self._unchanged_since = now, {beat: earlier.get(beat, now) for beat in beats}
        for (name, _), since in self._unchanged_since.items():
            if now - since > DEAD_SECONDS:
                self._on_death(name)
                self._beats.drop(name)


def live_workers(library: Library) -> list[str]:
    beats = _beats(library).all()
    return [name for name, beat in beats.items() if time.time() - beat["at"] < DEAD_SECONDS]


def _beats(library: Library) -> Memos[dict[str, float]]:
    return Memos(library, "worker", dict[str, float])
