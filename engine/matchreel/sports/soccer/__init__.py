"""Soccer. `reading` runs the stages, from who the players are to what each play is."""

from matchreel.domain.match import Sport
from matchreel.sports import reader_in
from matchreel.sports.soccer.jargon import read_event
from matchreel.sports.soccer.kinds import KINDS

SPORT = Sport(
    "soccer",
    KINDS,
    reader_in(__name__),
    "90s, goals then corners, no captions",
    "23' goal Mia",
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
