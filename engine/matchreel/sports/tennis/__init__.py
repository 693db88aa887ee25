"""Tennis. `pipeline` runs the stages, from where the court is to a sentence for each point."""

from matchreel.domain.match import Jargon, Sport
from matchreel.sports import lazy_pipeline
from matchreel.sports.tennis.kinds import KINDS
from matchreel.sports.tennis.likeness import likeness

SPORT = Sport(
    "tennis",
    KINDS,
    lazy_pipeline(__name__),
    "2 min, longest rallies first",
    "12:30 in the video rally Mia",
    stop_start=True,
    jargon=Jargon(counted="shots|rallies|points|games|sets|aces|faults"),
    likeness=likeness,
    file_settings=("commentary",),
    shortcuts=(
        ("Longest rallies", "longest rallies first"),
        ("Net play", "net play first"),
        ("All the points", "all the points"),
    ),
)
