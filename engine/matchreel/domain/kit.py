"""Shirt colours, by the names that parents use."""

import math
from dataclasses import dataclass

Lab = tuple[float, float, float]

HUES = {
    "red": 28,
    "orange": 58,
    "yellow": 95,
    "green": 145,
    "blue": 277,
    "purple": 327,
    "pink": 355,
}
"""CIELAB hue angles of kits as cameras record them."""
SHADES = {"black": 15, "grey": 50, "white": 85}
"""CIELAB lightness."""
OTHER_NAMES = {
    "red": ("maroon", "claret", "burgundy", "crimson", "scarlet"),
    "orange": ("amber", "tangerine"),
    "yellow": ("gold",),
    "green": ("lime", "teal"),
    "blue": ("navy", "navy blue", "sky blue", "royal blue", "turquoise"),
    "purple": ("violet",),
    "grey": ("gray", "silver"),
    "black": ("dark",),
    "white": ("light",),
}
COLOURS = (*HUES, *SHADES)
PINK_LIGHTNESS = 55
"""Any darker, and it is red."""
TINT_CHROMA = 11.0
TINT_A_LIGHTNESS = 0.13
"""White picks up a tint from grass and sky, so a light shirt needs more chroma to be a colour."""


@dataclass(frozen=True)
class Team:
    name: str
    """Its colour, with "light" or "dark" in front if the other team has the same."""
    shirt: Lab


def misfit(shirt: Lab, colour: str) -> float:
    """How badly a name suits a shirt. Below 1 it is a name that a parent might use."""
    lightness, a, b = shirt
    vivid = math.hypot(a, b) / (TINT_CHROMA + TINT_A_LIGHTNESS * lightness)
    if colour in SHADES:
        return 0.55 * vivid + abs(lightness - SHADES[colour]) / 60
    turn = abs((math.degrees(math.atan2(b, a)) - HUES[colour] + 180) % 360 - 180)
    too_dark = max(0, PINK_LIGHTNESS - lightness) / 25 if colour == "pink" else 0
    return turn / 60 + too_dark + 0.65 / max(vivid, 0.01)


def named_teams(first: Lab, second: Lab) -> tuple[Team, Team]:
    """Grey is left to referees: on a pitch it is nearly always white in the shade, or black."""
    names = [
        min((name for name in COLOURS if name != "grey"), key=lambda name: misfit(shirt, name))
        for shirt in (first, second)
    ]
    if names[0] == names[1]:
        hue = names[0]
        pair = ["black", "white"] if hue in SHADES else [f"dark {hue}", f"light {hue}"]
        names = pair if first[0] < second[0] else pair[::-1]
    return Team(names[0], first), Team(names[1], second)


def team_in(colour: str, teams: tuple[Team, ...]) -> Team | None:
    """The team that someone means by a colour such as "blue" or "light blue"; None if unclear."""
    for name in (colour, colour.split()[-1]):
        if named := [team for team in teams if team.name == name]:
            return named[0]
    (best, team), (other, _) = sorted(
        ((misfit(team.shirt, colour.split()[-1]), team) for team in teams), key=lambda fit: fit[0]
    )
    # Light can tint a white or black shirt more than it can change a colour.
    return team if best < (1.6 if colour in SHADES else 1.1) and other - best > 0.2 else None
