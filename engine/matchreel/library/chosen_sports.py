"""The sport that each member last named, and that each video was last cut as."""

from matchreel.domain.match import Sport
from matchreel.library.database import Library
from matchreel.library.memos import Memos
from matchreel.sports import DEFAULT_SPORT, sport_named


class ChosenSports:
    def __init__(self, library: Library) -> None:
        self._choices: Memos[dict[str, str]] = Memos(library, "sport", dict)

    def of(self, chooser: int | str) -> Sport:
        """A member's id, or a video's fingerprint."""
        choice = self._choices.get(str(chooser))
        return sport_named(choice["sport"] if choice else DEFAULT_SPORT)

    def choose(self, chooser: int | str, sport: Sport) -> None:
        if sport != self.of(chooser):
            self._choices.put(str(chooser), {"sport": sport.name})
