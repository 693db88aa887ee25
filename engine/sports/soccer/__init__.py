"""Soccer. `reading` runs the stages, from who the players are to what each play is."""

from engine.domain.match import Sport
from engine.sports.soccer.kinds import KINDS
from engine.sports.soccer.reading import read_match

SPORT = Sport("soccer", KINDS, read_match, "90s, goals then corners, no captions")
