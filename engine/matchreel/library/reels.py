"""What a reel's job is given and what it leaves behind, as both are stored."""

from dataclasses import dataclass, field, replace
from typing import Annotated

from pydantic import Field, TypeAdapter

from matchreel.domain.cut_list import Draft
from matchreel.domain.match import Mark
from matchreel.domain.request import THEM, US, Corrections
from matchreel.rendering.exports import CutRow
from matchreel.sports import DEFAULT_SPORT

REEL_FILE, PICTURE_FILE, POSTER_FILE = "reel.mp4", "picture.jpg", "poster.jpg"


@dataclass(frozen=True)
class Order:
    """Everything that decides a reel, apart from its matches."""

    draft: Draft
    corrections: Corrections = field(default_factory=Corrections)
    most_bytes: int | None = None
    marks: tuple[Mark, ...] = ()
    """Corrections that were made to plays, not to numbered clips."""
    revises: str | None = None
    """The reel whose revision it comes from, which is cleared once this one is made."""
    sport: str = DEFAULT_SPORT
    """A reel keeps its sport if its match is given another."""
    remarks: tuple[str, ...] = ()
    """What the message asked for that will not be done."""
    text: str = field(default="", compare=False)
    """What was typed, so that it can be asked again of another video."""
    change: str = field(default="", compare=False)
    """How it differs from the reel that it follows, in words."""

    def for_team_in(self, colour: str) -> "Order":
        """With the answer to "which team is yours?"."""
        request = self.draft.request
        # A colour that fitted neither team was meant for ours.
        wishes = [w if w.team in (None, US, THEM) else replace(w, team=US) for w in request.wishes]
        request = replace(request, wishes=tuple(wishes), our_colour=colour, their_colour=None)
        return replace(self, draft=replace(self.draft, request=request))


@dataclass(frozen=True)
class Outcome:
    """A finished reel with its thumbnail, or the question of whose team is whose with a picture."""

    draft: Draft
    teams: tuple[str, ...]
    lines: tuple[str, ...] = ()
    """One for each clip. There are none if the reel waits for the question to be answered."""
    warnings: Annotated[tuple[str, ...], Field(alias="notes")] = ()
    size_wh: tuple[int, int] = (0, 0)
    seconds: float = 0
    rows: tuple[CutRow, ...] = ()
    heading: str = ""
    """The title that it opens with."""
    name: str = ""
    """Of its match, for its file."""
    squeezed: bool = False
    """Whether its picture was made smaller to fit the order's bytes."""
    doubts: int = 0
    """How many of its match's plays are worth asking about."""
    likelier_sport: str | None = None
    """As `Match.likelier_sport`."""
    basis: str = ""
    """`Editor.basis` when it was made."""


ORDER, OUTCOME = TypeAdapter(Order), TypeAdapter(Outcome)
