"""Tennis. `reading` runs the stages, from where the court is to a sentence for each point."""

from matchreel.domain.match import Sport
from matchreel.settings import read_settings
from matchreel.sports import reader_in
from matchreel.sports.tennis.kinds import KINDS

SPORT = Sport(
    "tennis",
    KINDS,
    reader_in(__name__),
    "2 min, longest rallies first",
    "12:30 in the video rally Mia",
    stop_start=True,
    own_files=lambda: list(filter(None, [read_settings().commentary])),
    shortcuts=(
        ("Longest rallies", "longest rallies first"),
        ("Net play", "net play first"),
        ("All the points", "all the points"),
    ),
)
