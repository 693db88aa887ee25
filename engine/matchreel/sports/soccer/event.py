"""Something that was noticed, before it is given its place among the other plays."""

from dataclasses import dataclass

from matchreel.domain.play import Kind


@dataclass(frozen=True)
class Event:
    kind: Kind
    moment: float
    core: tuple[float, float]
    span: tuple[float, float]
    """As `Play.core`, and the most that is worth showing."""
    description: str
    """With `{for_team}` where " for red" goes if the team is known."""
    confidence: float
    interest: float
    team: int | None = None
    origin: Kind | None = None


def around(moment: float, offsets: tuple[float, float]) -> tuple[float, float]:
    return moment + offsets[0], moment + offsets[1]
