"""American football. `reading` runs the stages, from the camera's motion to what each play is."""

from matchreel.domain.match import Sport
from matchreel.sports import reader_in
from matchreel.sports.american_football.kinds import KINDS
from matchreel.sports.american_football.naming import learn

SPORT = Sport(
    "american-football",
    KINDS,
    reader_in(__name__),
    "90s, long passes first, then sacks",
    "12:30 in the video touchdown Mia",
    words=("american football", "gridiron", "tackle football", "nfl"),
    stop_start=True,
    learn=learn,
    shortcuts=(
        ("Big plays", "long passes and long runs first"),
        ("Passes", "passes first"),
        ("Runs", "runs first"),
        ("Sacks", "sacks first"),
    ),
)
