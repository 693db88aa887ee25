"""Soccer. `pipeline` runs the stages, from who the players are to what each play is."""

from matchreel.domain.arrays import Floats
from matchreel.domain.match import Scene, Sport
from matchreel.sports import lazy_pipeline
from matchreel.sports.soccer.jargon import HALF_MINUTES, JARGON, minute_of
from matchreel.sports.soccer.kinds import KINDS


def close_look(scene: Scene, picture: Floats) -> tuple[Floats, Floats]:
    from matchreel.sports.soccer.finish import look_closely  # OpenCV is slow to import

    return look_closely(scene, picture)


SPORT = Sport(
    "soccer",
    KINDS,
    lazy_pipeline(__name__),
    "90s, goals then corners, no captions",
    "23' goal Mia",
    words=("footy", "futsal", "association football"),
    can_be_skimmed=True,
    start_name="kick-off",
    half_minutes=HALF_MINUTES,
    minute=minute_of,
    jargon=JARGON,
    close_look=close_look,
    shortcuts=(
        ("Attacks", "attacks first"),
        ("Goals only", "only goals"),
        ("Corners", "corners first"),
        ("Our attacks", "our attacks"),
        ("Our defending", "our defending"),
    ),
)
