"""People's corrections and last reels, as small JSON files under the home folder."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from engine.domain.cut_list import Draft
from engine.domain.match import Mark
from engine.domain.source import Source
from engine.files import written_whole

MARKS = TypeAdapter(list[Mark])
DRAFT = TypeAdapter(Draft)


@dataclass(frozen=True)
class Notebook:
    """Marks are filed with their video, so they hold whichever other parts it is given with."""

    home: Path
    sport: str
    parts: Sequence[Source]

    def marks(self) -> list[Mark]:
        return [mark for part in self.parts for mark in self._marks_in(part.fingerprint)]

    def add_marks(self, marks: Sequence[Mark]) -> None:
        for mark in marks:
            earlier = [other for other in self._marks_in(mark.spot.fingerprint) if other != mark]
            _write(self._marks_path(mark.spot.fingerprint), MARKS.dump_json([*earlier, mark]))

    def last_draft(self, person: str) -> Draft | None:
        path = self._draft_path(person)
        return DRAFT.validate_json(path.read_bytes()) if path.exists() else None

    def save_draft(self, person: str, draft: Draft) -> None:
        _write(self._draft_path(person), DRAFT.dump_json(draft))

    def _marks_in(self, fingerprint: str) -> list[Mark]:
        path = self._marks_path(fingerprint)
        return MARKS.validate_json(path.read_bytes()) if path.exists() else []

    def _marks_path(self, fingerprint: str) -> Path:
        return self.home / "marks" / self.sport / f"{fingerprint}.json"

    def _draft_path(self, person: str) -> Path:
        key = "/".join([*sorted(part.fingerprint for part in self.parts), person])
        return (
            self.home
            / "drafts"
            / self.sport
            / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.json"
        )


def _write(path: Path, content: bytes) -> None:
    with written_whole(path) as unfinished:
        unfinished.write_bytes(content)
