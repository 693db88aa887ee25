"""What the phrases of one message have said so far."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from matchreel.domain.errors import RequestError
from matchreel.domain.match import Sport
from matchreel.domain.request import Corrections, PlayFilter
from matchreel.requests.phrases import Phrase


@dataclass
class Reading:
    sport: Sport
    stated: dict[str, Any] = field(default_factory=dict)
    """The fields of the request that have been given."""
    defaults: dict[str, Any] = field(default_factory=dict)
    """What it implies, as a destination does a shape, unless it also says otherwise."""
    corrections: Corrections = field(default_factory=Corrections)
    leading: list[PlayFilter] = field(default_factory=list)
    others: list[PlayFilter] = field(default_factory=list)
    team: str | None = None
    """Of the last wish: "our goals, then corners" are both ours."""
    only: bool = False
    every: bool = False
    """Whether the reel is to hold all that is wished for, if no length is given."""
    follows: bool = False
    lacking: bool = False
    """Whether it says that something is not in the reel."""
    remarks: list[str] = field(default_factory=list)
    doubts: list[RequestError] = field(default_factory=list)
    """Questions that are asked unless the message turns out to be mere talk."""

    def state(self, name: str, value: object, about: str) -> None:
        if self.stated.setdefault(name, value) != value:
            self.doubts.append(RequestError(f"That gives two {about}; which one do you want?"))

    def correct(self, **more: tuple[Any, ...]) -> None:
        joined = {name: (*getattr(self.corrections, name), *items) for name, items in more.items()}
        self.corrections = replace(self.corrections, **joined)  # type: ignore[arg-type]


Meaning = Callable[[Reading, Phrase], None]
"""A function of this type is named after its patterns in a language's file."""
