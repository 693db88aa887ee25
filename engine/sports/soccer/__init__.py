"""Soccer. `reading` runs the stages, from who the players are to what each play is."""

from engine.domain.match import Sport
from engine.sports import reader_in
from engine.sports.soccer.jargon import read_event
from engine.sports.soccer.kinds import KINDS

SPORT = Sport(
    "soccer",
    KINDS,
    reader_in(__name__),
    "90s, goals then corners, no captions",
    words=("footy", "futsal", "association football"),
    read_event=read_event,
    shortcuts=(
        ("Attacks", "attacks first"),
        ("Goals only", "only goals"),
        ("Corners", "corners first"),
        ("Our attacks", "our attacks"),
        ("Our defending", "our defending"),
    ),
)
