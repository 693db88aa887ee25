"""American football. `pipeline` runs the stages, from the camera's motion to what each play is."""

from matchreel.domain.match import Jargon, Sport
from matchreel.sports import lazy_pipeline
from matchreel.sports.american_football.kinds import KINDS
from matchreel.sports.american_football.learning import learn

SPORT = Sport(
    "american-football",
    KINDS,
    lazy_pipeline(__name__),
    "90s, long passes first, then sacks",
    "12:30 in the video touchdown Mia",
    words=("american football", "gridiron", "tackle football", "nfl"),
    stop_start=True,
    start_name="kick-off",
    half_minutes=(10, 12, 15, 20, 25, 30, 35, 40, 45),  # from a flag game's to a long one
    jargon=Jargon(counted="touchdowns|sacks|passes|runs|carries|catches"),
    learn=learn,
    shortcuts=(
        ("Big plays", "long passes and long runs first"),
        ("Passes", "passes first"),
        ("Runs", "runs first"),
        ("Sacks", "sacks first"),
    ),
)
