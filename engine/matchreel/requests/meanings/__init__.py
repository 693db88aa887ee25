"""What each pattern means. A language's file names these functions, and they know no language."""

from matchreel.requests.meanings import corrections, form, plays, teams
from matchreel.requests.reading import Meaning

MEANINGS: dict[str, Meaning] = {
    meaning.__name__: meaning
    for module in (corrections, form, plays, teams)
    for meaning in module.MEANINGS
}
