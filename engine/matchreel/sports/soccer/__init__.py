"""Soccer. `pipeline` runs the stages, from who the players are to what each play is."""

from matchreel.domain.match import Sport
from matchreel.sports import lazy_pipeline
from matchreel.sports.soccer.jargon import HALF_MINUTES, JARGON, minute_of
from matchreel.sports.soccer.kinds import KINDS

SPORT = Sport(
    "soccer",
    KINDS,
    lazy_pipeline(__name__),
    "90s, goals then corners, no captions",
    "23' goal Mia",
    words=("footy", "futsal", "association football"),
    start_name="kick-off",
    half_minutes=HALF_MINUTES,
    minute=minute_of,
    jargon=JARGON,
    shortcuts=(
        ("Attacks", "attacks first"),
        ("Goals only", "only goals"),
        ("Corners", "corners first"),
        ("Our attacks", "our attacks"),
        ("Our defending", "our defending"),
    ),
)
